#pragma once

#include <cmath>
#include <cstdint>
#include <thigmo/core/bounds.hpp>

namespace thigmo {

/// The tuning of a `GridPlanner` or a `FloorPlanner`. In 2D the defaults take the default guard
/// through any door of 1 m.
template <Vector V>
struct GridPlannerConfig {
  using Real = Scalar<V>;

  /// m. While `radius` is this, a request with no radius is planned for `widest_radius`.
  static constexpr Real default_radius = dimensions<V> == 2 ? Real(0.37) : Real(0.5);

  /// The least m that paths keep from walls. All bodies up to this radius share one cache. [> 0]
  Real radius = default_radius;
  /// m. A gap is sure to be found if it is this much wider than the body. [> 0]
  Real cell_size = dimensions<V> == 2 ? Real(0.25) : Real(0.5);
  V origin = V(0);  ///< A corner of a cell. Paths run between the cells' centres.
  Bounds<V> bounds = {V(Real(-1e9)), V(Real(1e9))};  ///< Paths stay inside.
  /// The weight of A*'s estimate. More is faster, with longer detours. [1, 10]
  Real greed = Real(1.2);
  /// How far a start or goal is moved to get it off a wall. [1, 8]
  std::uint32_t nudge_cells = dimensions<V> == 2 && cell_size == Real(0.25) ? 6 : 3;
  /// How much new ground one search may learn before it settles for a `truncated` path: 1 for an
  /// empty tile, 16 for a cluttered one. The next search gets that much farther. [1, 4e9]
  std::uint32_t most_expansions = 200000;
  /// Bytes, reserved at construction and touched as needed. [65536, 6.4e10]
  std::uint64_t memory_limit = 32U << 20U;
  /// m. A body wider than `radius`, up to this, gets paths for its own radius, rounded up to a
  /// quarter of a cell. [>= 0]
  Real widest_radius = Real(0.5);

  static void fields(auto& self, auto&& visit) {
    visit("radius", self.radius, ranges::in_metres(ranges::positive));
    visit("cell_size", self.cell_size, ranges::in_metres(ranges::positive));
    visit("origin", self.origin, ranges::place);
    visit("bounds", self.bounds);
    visit("greed", self.greed, Range{1, 10});
    visit("nudge_cells", self.nudge_cells, Range{1, 8});
    visit("most_expansions", self.most_expansions, Range{1, 4e9});
    visit("memory_limit", self.memory_limit, Range{65536, 6.4e10});
    visit("widest_radius", self.widest_radius, ranges::in_metres(ranges::not_negative));
  }
};

namespace detail {

/// The m that paths keep from walls for a body of `radius`.
template <Vector V>
Scalar<V> clearance_for(const GridPlannerConfig<V>& config, Scalar<V> radius) {
  // With nothing said of the body on either side, it may be any that the planner serves.
  if (radius == 0 && config.radius == config.default_radius)
    return larger(config.radius, config.widest_radius);
  if (radius <= config.radius) return config.radius;
  const Scalar<V> step = config.cell_size / 4;
  return smaller(config.radius + step * std::ceil((radius - config.radius) / step),
                 config.widest_radius);
}

}  // namespace detail
}  // namespace thigmo
