#pragma once

#include <limits>
#include <thigmo/adapters/detail/rotation.hpp>
#include <thigmo/core/bounds.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo::detail {

/// The box round a body's shapes, in its own frame.
template <Vector V>
struct Outline {
  using Real = Scalar<V>;

  Bounds<V> box = {};
  bool is_round = false;  ///< A ball or a capsule, which leaves the box's corners empty.
  Real reach = (std::numeric_limits<Real>::max)();  ///< m from the origin that no shape passes.

  [[nodiscard]] V half() const { return (box.upper - box.lower) / Real(2); }

  /// m; half of the narrowest side.
  [[nodiscard]] Real least_half() const {
    Real least = half().x;
    for_each_axis<V>([&](auto axis) { least = smaller(half()[axis], least); });
    return least;
  }

  /// From the origin to the middle, in the world. Exactly zero if only rounding parts them.
  [[nodiscard]] V centre_offset(const Axes<V>& axes) const {
    const V centre = box.lower + half();
    const bool is_off = length_squared(centre) > length_squared(half()) * Real(1e-8);
    return is_off && is_usable(centre) ? rotated(axes, centre) : V(0);
  }

  /// m from the middle to the farthest point along the unit vector `direction`.
  [[nodiscard]] Real extent(const Axes<V>& axes, const V& direction) const {
    Real sum = rounding();
    for_each_axis<V>([&](auto axis) {
      sum += magnitude(dot(axes[axis], direction)) * (half()[axis] - rounding());
    });
    return sum;
  }

  /// m; of the circle about the origin that covers it, as seen along `up` in 3D.
  [[nodiscard]] Real radius(const Axes<V>& axes, const V& up) const {
    const Bounds<V> core = box.grown(-rounding());
    Real farthest = 0;
    for (unsigned which = 0; which < 1U << dimensions<V>; ++which) {
      V corner = core.lower;
      for_each_axis<V>([&](auto axis) {
        if ((which >> axis & 1U) != 0) corner[axis] = core.upper[axis];
      });
      farthest = larger(length_squared(flattened(rotated(axes, corner), up)), farthest);
    }
    return smaller(root(farthest) + rounding(), reach);
  }

 private:
  [[nodiscard]] Real rounding() const { return is_round ? least_half() : 0; }
};

/// All that is read from a body.
template <Vector V>
struct Pose {
  V position = V(0);
  V velocity = V(0);
  Axes<V> axes = unturned<V>();
  Id id = no_id;
  Outline<V> outline = {};
};

}  // namespace thigmo::detail
