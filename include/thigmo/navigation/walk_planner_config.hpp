#pragma once

#include <cstdint>
#include <thigmo/core/angle.hpp>
#include <thigmo/core/bounds.hpp>

namespace thigmo {

/// The body that a `WalkPlanner` plans for, and how finely it looks. The defaults suit a person.
template <Vector V>
struct WalkPlannerConfig {
  using Real = Scalar<V>;

  /// m; of the widest body. Each path keeps its own request's radius from walls and ledges. [> 0]
  Real radius = Real(0.5);
  Real height = Real(1.8);                   ///< m of headroom that the body needs. [> 0]
  Real step_height = Real(0.35);             ///< m that it can step up or down. [>= 0]
  Real steepest_ground = degrees(Real(45));  ///< rad; of a slope that it can stand on. [0, 1.4]
  Real margin = Real(0.3);  ///< m more that paths keep from walls and ledges, given room. [>= 0]
  /// m. A gap is found if it is a little over this much wider than the body. [> 0]
  Real cell_size = Real(0.25);
  Axis up = Axis::y;  ///< The axis that points away from the ground.
  V origin = V(0);    ///< A corner of a cell. The ground is sampled at the cells' centres.
  Bounds<V> bounds = {V(Real(-1e9)), V(Real(1e9))};  ///< Ground outside it does not count.
  /// The weight of A*'s estimate. More is faster, with longer detours. [1, 10]
  Real greed = Real(1.05);
  /// Bytes, reserved at construction and touched as needed. [262144, 6.4e10]
  std::uint64_t memory_limit = 32U << 20U;

  static void fields(auto& self, auto&& visit) {
    visit("radius", self.radius, ranges::in_metres(ranges::positive));
    visit("height", self.height, ranges::in_metres(ranges::positive));
    visit("step_height", self.step_height, ranges::in_metres(ranges::not_negative));
    visit("steepest_ground", self.steepest_ground, Range{0, 1.4});
    visit("margin", self.margin, ranges::in_metres(ranges::not_negative));
    visit("cell_size", self.cell_size, ranges::in_metres(ranges::positive));
    visit("up", self.up, ranges::up_to(Axis::z));
    visit("origin", self.origin, ranges::place);
    visit("bounds", self.bounds);
    visit("greed", self.greed, Range{1, 10});
    visit("memory_limit", self.memory_limit, Range{262144, 6.4e10});
  }
};

}  // namespace thigmo
