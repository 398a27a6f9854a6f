#pragma once

#include <array>
#include <cstddef>
#include <thigmo/steering/detail/encounters.hpp>

namespace thigmo::detail {

/// Limits on how fast a body may close on the things around it, four at a time.
template <Vector V>
class ClosingLimits {
 public:
  using Real = Scalar<V>;
  using Number = Lanes<Real>;

  /// It wants to close on a neighbour no sooner than in `time`, and to stop `margin` short. One
  /// that stands firm never backs away.
  THIGMO_INLINE void add_neighbours(const Mover<V>& mover, const Encounters<V>& four, Real margin,
                                    Real time, bool stands_firm) {
    // Each of the two may take half of the gap. With none at all, nothing could slide.
    const Number gap = larger(four.gap() + four.contact * Number(Real(0.02)),
                              four.contact * Number(Real(1e-4) * mover.dt));
    const Number absolute = gap * Number(1 / (2 * mover.dt));
    // It may follow one that draws away, and must get out of the way of one that will not stop.
    const Number receding = dot(four.velocity, four.towards);
    const Number follows = select(Number(0) < receding, Number(Real(0.85)),
                                  four.hints.one_if(Stance::unyielding, Stance::unyielding));
    const Number wanted =
        larger((four.gap() - Number(margin)) * Number(1 / time), Number(-mover.top_speed / 2)) +
        receding * follows;
    add(four.towards, smaller(stands_firm ? larger(wanted, Number(0)) : wanted, absolute),
        absolute);
  }

  THIGMO_INLINE void add_walls(const Mover<V>& mover, const Obstacles<V>& obstacles) {
    ObstacleLanes<V>::for_each_four(
        obstacles, mover.position, [&](Wide<V> offset, Number is_live) THIGMO_INLINE_LAMBDA {
          offset = levelled(offset, mover.up);
          const Number distance = root(length_squared(offset)) + Number(negligible<Real>);
          const Number gap = select(Number(0) < is_live, distance - Number(mover.radius),
                                    Number(largest_input<Real>));
          const Number absolute = larger(gap, Number(mover.radius * mover.dt / 100)) *
                                  Number(1 / larger(mover.dt, Real(0.1)));
          const Number wanted =
              (gap - Number(mover.radius / 5)) * Number(1 / larger(mover.dt, Real(0.2)));
          add(offset * (is_live / distance), smaller(wanted, absolute), absolute);
        });
  }

  [[nodiscard]] THIGMO_INLINE bool allow(const V& velocity) const {
    unsigned broken = 0;
    for (std::size_t first = 0; first < count_; first += lane_count)
      broken |= bits(spare_at(wanted_, first, velocity) < Number(0));
    return broken == 0;
  }

  /// Slides `velocity` along the wanted limits, the most broken first, then slows it to the
  /// absolute ones.
  [[nodiscard]] THIGMO_INLINE V applied_to(V velocity, Real top_speed) const {
    velocity = limited(slid_along(wanted_, velocity, top_speed / 2000, 1), top_speed);
    const V safe = slowed_to_absolute(velocity);
    if (length_squared(safe) >= length_squared(velocity) / 100) [[likely]]
      return safe;
    return squeezed_out(velocity);
  }

  /// For a body that cannot slide: slows `velocity` to the wanted limits.
  [[nodiscard]] V slowed(const V& velocity) const {
    return slowed_to(velocity, [&](std::size_t first, Number closing) {
      // It may brush past, as its motor expects to.
      return select(closing < Number(length_of(velocity) / 4), Number::load(&absolute_[first]),
                    larger(Number::load(&wanted_[first]), Number(0)));
    });
  }

 private:
  static constexpr std::size_t capacity = 24;
  using Limits = std::array<Real, capacity>;

  /// Pressed from both sides, a body cannot back away from either, and would be stopped for trying.
  [[nodiscard]] THIGMO_RARE V squeezed_out(const V& velocity) const {
    // A slide that only just reached a limit of 0 could still break it by rounding.
    return slowed_to_absolute(slid_along(absolute_, velocity, 0, Real(1.05)));
  }

  /// Each slide takes back `share` of what breaks a limit by more than `tolerance` m/s.
  [[nodiscard]] THIGMO_INLINE V slid_along(const Limits& limits, V velocity, Real tolerance,
                                           Real share) const {
    // Sliding along one side of a wedge runs into the other, hence the rounds.
    for (int round = 0; round < 8; ++round) {
      Number least(0);
      Number groups(0);
      for (std::size_t first = 0; first < count_; first += lane_count) {
        const Number spare = spare_at(limits, first, velocity);
        groups = select(spare < least, Number(static_cast<Real>(first)), groups);
        least = smaller(spare, least);
      }
      const Real worst = smallest(least);
      if (!(worst < -tolerance)) break;
      unsigned lanes = bits(least <= Number(worst));
      const std::size_t lane = take_lowest(lanes);
      velocity +=
          towards_.get(static_cast<std::size_t>(lane_of(groups, lane)) + lane) * (worst * share);
    }
    return velocity;
  }

  [[nodiscard]] THIGMO_INLINE V slowed_to_absolute(const V& velocity) const {
    return slowed_to(velocity, [&](std::size_t first, Number /*closing*/) THIGMO_INLINE_LAMBDA {
      return Number::load(&absolute_[first]);
    });
  }

  /// m/s by which `velocity` keeps within four of the limits.
  [[nodiscard]] THIGMO_INLINE Number spare_at(const Limits& limits, std::size_t first,
                                              const V& velocity) const {
    return Number::load(&limits[first]) - dot(towards_.load(first), Wide<V>(velocity));
  }

  [[nodiscard]] THIGMO_INLINE V slowed_to(const V& velocity, const auto& allowed_at) const {
    Number share(1);
    for (std::size_t first = 0; first < count_; first += lane_count) {
      const Number closing = dot(towards_.load(first), Wide<V>(velocity));
      const Number allowed = allowed_at(first, closing);
      share = select(allowed < closing, smaller(allowed / closing, share), share);
    }
    return velocity * smallest(share);
  }

  THIGMO_INLINE void add(const Wide<V>& towards, Number wanted, Number absolute) {
    if (count_ == capacity) [[unlikely]]
      return keep_tightest(towards, wanted, absolute);
    towards_.store(count_, towards);
    wanted.store(&wanted_[count_]);
    absolute.store(&absolute_[count_]);
    count_ += lane_count;
  }

  THIGMO_RARE void keep_tightest(const Wide<V>& towards, Number wanted, Number absolute) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      std::size_t loosest = 0;
      for (std::size_t i = 1; i < capacity; ++i)
        loosest = absolute_[i] > absolute_[loosest] ? i : loosest;
      if (!(lane_of(absolute, lane) < absolute_[loosest])) continue;
      towards_.set(loosest, lane_of(towards, lane));
      wanted_[loosest] = lane_of(wanted, lane);
      absolute_[loosest] = lane_of(absolute, lane);
    }
  }

  Columns<V, capacity> towards_;  // unit, or zero
  Limits wanted_;                 // m/s; below 0, it asks the body to back away
  Limits absolute_;               // m/s; at least 0, so that standing still keeps to it
  std::size_t count_ = 0;
};

}  // namespace thigmo::detail
