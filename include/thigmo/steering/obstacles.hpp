#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/lanes.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

namespace detail {
template <Vector V>
struct ObstacleLanes;
}

/// The points where whiskers have lately hit something: all that a body knows of what is around it.
template <Vector V>
class Obstacles {
 public:
  using Real = Scalar<V>;
  static constexpr std::size_t capacity = 8;  ///< The most points that it keeps.

  [[nodiscard]] bool empty() const { return live_ == 0; }
  /// Forgets every point.
  void clear() { live_ = 0; }

  /// Whether the probe has nothing new in this tick, so that a dodge may stand by its last choice.
  [[nodiscard]] bool is_resting() const { return is_resting_; }
  /// For a probe to say so.
  void set_resting(bool is_resting) { is_resting_ = is_resting; }

  /// Whether the nearest point has kept coming nearer to a body that is all but at rest.
  [[nodiscard]] bool is_closing() const { return closing_ >= 3; }
  /// Takes one probe's word on that.
  void note_closing(bool came_nearer) {
    closing_ = static_cast<std::uint8_t>(came_nearer ? math::smaller(closing_ + 1, 6)
                                                     : math::larger(closing_ - 1, 0));
  }

  /// Calls `visit(const V& point)` for each.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (unsigned left = live_; left != 0;) visit(points_.get(detail::take_lowest(left)));
  }

  /// `position` itself if there is none.
  [[nodiscard]] THIGMO_INLINE V nearest(const V& position) const {
    if (empty()) return position;
    return points_.get(
        detail::ObstacleLanes<V>::least(*this, position,
                                        [](const detail::Wide<V>& offset)
                                            THIGMO_INLINE_LAMBDA { return dot(offset, offset); })
            .slot);
  }

  /// Forgets all but this point.
  void keep_only(const V& point) {
    points_.set(0, point);
    ages_[0] = 0;
    live_ = 1;
  }

  /// Takes a free slot. With none, or with a point within `spacing`, it replaces that point or the
  /// farthest from `focus`, unless the new one is farther still.
  void add(const V& point, const V& focus, Real spacing);

  /// Forgets the points that are older than `memory_time` after `elapsed` more seconds.
  void age(Real elapsed, Real memory_time) {
    using Number = detail::Lanes<Real>;
    unsigned fresh = 0;
    for (std::size_t first = 0; first < capacity; first += detail::lane_count) {
      const Number older =
          smaller(Number::load(&ages_[first]) + Number(elapsed), Number(memory_time));
      older.store(&ages_[first]);
      fresh |= bits(older < Number(memory_time)) << first;
    }
    live_ &= static_cast<std::uint8_t>(fresh);
  }

  static void fields(auto& self, auto&& visit) {
    for (unsigned char axis = 0; axis < dimensions<V>; ++axis) {
      visit(std::array{"x", "y", "z"}[axis], self.points_.axes[axis],
            Range{ranges::place.lowest, ranges::place.highest, axis});
    }
    visit("ages", self.ages_, ranges::elapsed);
    visit("live", self.live_, ranges::up_to(all));
    visit("is_resting", self.is_resting_);
    visit("closing", self.closing_, ranges::up_to(6));
  }

 private:
  friend detail::ObstacleLanes<V>;
  static constexpr unsigned all = (1U << capacity) - 1;

  detail::Columns<V, capacity> points_{};
  std::array<Real, capacity> ages_{};
  std::uint8_t live_ = 0;  // a bit for each slot in use
  bool is_resting_ = false;
  std::uint8_t closing_ = 0;
};

using Obstacles2 = Obstacles<glm::vec2>;
using Obstacles3 = Obstacles<glm::vec3>;

namespace detail {

template <Vector V>
struct ObstacleLanes {
  /// A bit for each point whose offset from `origin` passes `test`.
  template <class Test>
  THIGMO_INLINE static unsigned where(const Obstacles<V>& obstacles, const V& origin, Test&& test) {
    const Wide<V> from(origin);
    const unsigned low = bits(test(obstacles.points_.load(0) - from));
    const unsigned high = bits(test(obstacles.points_.load(lane_count) - from));
    return (low | high << lane_count) & obstacles.live_;
  }

  /// The sum of `term(offset, is_live)` over every slot, where `is_live` is 1 or 0.
  template <class Term>
  THIGMO_INLINE static V sum(const Obstacles<V>& obstacles, const V& origin, Term&& term) {
    const Wide<V> from(origin);
    return total(term(obstacles.points_.load(0) - from, is_live(obstacles, 0)) +
                 term(obstacles.points_.load(lane_count) - from, is_live(obstacles, lane_count)));
  }

  struct Least {
    Scalar<V> value;
    std::size_t slot;
  };

  /// The point with the least `measure(offset)`, and the first of those that tie. There must be
  /// one.
  template <class Measure>
  THIGMO_INLINE static Least least(const Obstacles<V>& obstacles, const V& origin,
                                   Measure&& measure) {
    using Number = Lanes<Scalar<V>>;
    const auto measured = [&](std::size_t first) THIGMO_INLINE_LAMBDA {
      return select(Number(0) < is_live(obstacles, first),
                    measure(obstacles.points_.load(first) - Wide<V>(origin)),
                    Number(Scalar<V>(3e38)));
    };
    const Number low = measured(0);
    const Number high = measured(lane_count);
    const Scalar<V> value = smallest(smaller(low, high));
    unsigned tied =
        (bits(low <= Number(value)) | bits(high <= Number(value)) << lane_count) & obstacles.live_;
    tied |= 1U << (Obstacles<V>::capacity - 1);  // in case of a NaN
    return {value, take_lowest(tied)};
  }

  THIGMO_INLINE static Lanes<Scalar<V>> is_live(const Obstacles<V>& obstacles, std::size_t first) {
    return lanes_of_bits<Scalar<V>>(unsigned{obstacles.live_} >> first);
  }

  /// Calls `visit(offsets, is_live)` for each four slots that hold a point.
  THIGMO_INLINE static void for_each_four(const Obstacles<V>& obstacles, const V& origin,
                                          auto&& visit) {
    for (std::size_t first = 0; unsigned{obstacles.live_} >> first != 0; first += lane_count)
      visit(obstacles.points_.load(first) - Wide<V>(origin), is_live(obstacles, first));
  }

  static void forget_if(Obstacles<V>& obstacles, auto&& is_gone) {
    for (unsigned left = obstacles.live_; left != 0;) {
      const std::size_t slot = take_lowest(left);
      if (is_gone(at(obstacles, slot))) obstacles.live_ ^= static_cast<std::uint8_t>(1U << slot);
    }
  }

  THIGMO_INLINE static V at(const Obstacles<V>& obstacles, std::size_t slot) {
    return obstacles.points_.get(slot);
  }
};

}  // namespace detail

template <Vector V>
void Obstacles<V>::add(const V& point, const V& focus, Real spacing) {
  using Number = detail::Lanes<Real>;
  const unsigned twins =
      detail::ObstacleLanes<V>::where(*this, point, [&](const detail::Wide<V>& offset) {
        return dot(offset, offset) < Number(spacing * spacing);
      });
  unsigned free = all ^ live_;
  std::size_t slot = capacity;
  if (twins == 0 && free != 0) {
    slot = detail::take_lowest(free);
  } else {
    Real farthest = math::length_squared(point - focus);
    for (unsigned rivals = twins != 0 ? twins : live_; rivals != 0;) {
      const std::size_t rival = detail::take_lowest(rivals);
      const Real distance = math::length_squared(points_.get(rival) - focus);
      slot = distance >= farthest ? rival : slot;
      farthest = math::larger(distance, farthest);
    }
    if (slot == capacity) return;
  }
  points_.set(slot, point);
  ages_[slot] = 0;
  live_ |= static_cast<std::uint8_t>(1U << slot);
}

}  // namespace thigmo
