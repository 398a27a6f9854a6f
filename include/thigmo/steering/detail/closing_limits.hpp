#pragma once

#include <cstddef>
#include <thigmo/core/detail/fixed_list.hpp>

namespace thigmo::detail {

/// Limits on how fast a body may close on the things around it.
template <Vector V>
class ClosingLimits {
 public:
  using Real = Scalar<V>;

  struct Limit {
    V towards;      ///< Unit.
    Real wanted;    ///< m/s. Below 0, it asks the body to back away.
    Real absolute;  ///< m/s, at least 0, so that standing still always keeps to it.
  };

  [[nodiscard]] bool empty() const { return limits_.empty(); }

  /// When full, it keeps the tightest.
  void add(const Limit& limit) {
    if (limits_.room() > 0) return limits_.add(limit);
    std::size_t loosest = 0;
    for (std::size_t i = 1; i < limits_.size(); ++i)
      loosest = limits_[i].absolute > limits_[loosest].absolute ? i : loosest;
    if (limit.absolute < limits_[loosest].absolute) limits_[loosest] = limit;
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
  FixedList<Limit, 24> limits_;
};

}  // namespace thigmo::detail
