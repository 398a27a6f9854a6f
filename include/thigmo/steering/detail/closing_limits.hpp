#pragma once

#include <cstddef>
#include <thigmo/core/detail/fixed_list.hpp>
#include <thigmo/steering/detail/encounters.hpp>

namespace thigmo::detail {

/// Limits on how fast a body may close on the things around it.
template <Vector V>
class ClosingLimits {
 public:
  using Real = Scalar<V>;

  /// It wants to close on a neighbour no sooner than in `time`, and to stop `margin` short.
  THIGMO_INLINE void add_neighbour(const Mover<V>& mover, const Encounter<V>& other, Real margin,
                                   Real time) {
    // Each of the two may take half of the gap. With none at all, nothing could slide.
    const Real gap =
        larger(other.gap() + other.contact / 50, other.contact * Real(1e-4) * mover.dt);
    const Real absolute = gap / (2 * mover.dt);
    // It may follow one that draws away, and must get out of the way of one that will not stop.
    const Real receding = dot(other.velocity, other.towards);
    const bool will_stop = other.signal.stance() != Stance::unyielding;
    const Real wanted = larger((other.gap() - margin) / time, -mover.top_speed / 2) +
                        (receding > 0 ? receding * Real(0.85)
                         : will_stop  ? 0
                                      : receding);
    add({other.towards, smaller(wanted, absolute), absolute});
  }

  void add_wall(const Mover<V>& mover, const V& point) {
    const auto wall = polar(flattened(point - mover.position, mover.up), mover.facing);
    const Real gap = wall.length - mover.radius;
    const Real absolute = larger(gap, mover.radius * mover.dt / 100) / larger(mover.dt, Real(0.1));
    const Real wanted = (gap - mover.radius / 5) / larger(mover.dt, Real(0.2));
    add({wall.direction, smaller(wanted, absolute), absolute});
  }

  [[nodiscard]] bool allow(const V& velocity) const {
    bool allows = true;
    for (const Limit& limit : limits_) allows &= dot(velocity, limit.towards) <= limit.wanted;
    return allows;
  }

  /// Slides `velocity` along the wanted limits, then slows it to the absolute ones.
  [[nodiscard]] V applied_to(V velocity, Real top_speed) const {
    // Sliding along one side of a wedge runs into the other, hence the rounds.
    bool has_slid = true;
    for (int round = 0; round < 4 && has_slid; ++round) {
      has_slid = false;
      for (const Limit& limit : limits_) {
        const Real excess = dot(velocity, limit.towards) - limit.wanted;
        if (excess <= 0) continue;
        velocity -= limit.towards * excess;
        has_slid = true;
      }
    }
    velocity = limited(velocity, top_speed);
    for (const Limit& limit : limits_) {
      const Real closing = dot(velocity, limit.towards);
      if (closing > limit.absolute) velocity *= limit.absolute / closing;
    }
    return velocity;
  }

  /// For a body that cannot slide: slows `velocity` to the wanted limits.
  [[nodiscard]] V slowed(V velocity) const {
    for (const Limit& limit : limits_) {
      const Real closing = dot(velocity, limit.towards);
      if (closing > larger(limit.wanted, 0)) velocity *= larger(limit.wanted, 0) / closing;
    }
    return velocity;
  }

 private:
  struct Limit {
    V towards;      ///< Unit.
    Real wanted;    ///< m/s. Below 0, it asks the body to back away.
    Real absolute;  ///< m/s, at least 0, so that standing still always keeps to it.
  };

  /// When full, it keeps the tightest.
  void add(const Limit& limit) {
    if (limits_.room() > 0) return limits_.add(limit);
    std::size_t loosest = 0;
    for (std::size_t i = 1; i < limits_.size(); ++i)
      loosest = limits_[i].absolute > limits_[loosest].absolute ? i : loosest;
    if (limit.absolute < limits_[loosest].absolute) limits_[loosest] = limit;
  }

  FixedList<Limit, 24> limits_;
};

}  // namespace thigmo::detail
