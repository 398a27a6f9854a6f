#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <thigmo/navigation/grid_planner.hpp>

namespace thigmo {
namespace detail {

/// A level cut through a world. It offers only rays, since a ball at this height would touch the
/// floor.
template <Vector V, class W>
struct FloorSlice {
  using Real = Scalar<V>;
  using Flat = typename Resized<V, 2>::Type;

  const W* world;
  Real height;
  Axis up;

  [[nodiscard]] Flat flat(const V& v) const {
    return {up == Axis::x ? v.y : v.x, up == Axis::z ? v.y : v.z};
  }

  [[nodiscard]] V lifted(const Flat& v, Real level) const {
    return up == Axis::x   ? V(level, v.x, v.y)
           : up == Axis::y ? V(v.x, level, v.y)
                           : V(v.x, v.y, level);
  }

  [[nodiscard]] std::optional<Hit<Flat>> raycast(const Ray<Flat>& ray) const {
    const auto hit =
        detail::raycast(*world, Ray<V>{lifted(ray.origin, height), lifted(ray.direction, 0),
                                       ray.length, ray.purpose, ray.ignore});
    if (!hit) return std::nullopt;
    return Hit<Flat>{.distance = hit->distance, .id = hit->id};
  }
};

}  // namespace detail

/// Plans in 2D for a 3D walker on a level floor, from a slice through the world at one height.
/// Corners come back at the height of the start. Use one for each thread.
template <Vector V, class W>
requires(dimensions<V> == 3) class FloorPlanner {
 public:
  using Real = Scalar<V>;
  using Vec = V;
  /// The two axes other than `up`, in order: x and z for Y up.
  using Flat = typename detail::Resized<V, 2>::Type;
  /// In the floor's two axes.
  using Config = GridPlannerConfig<Flat>;
  /// As `GridPlanner`'s.
  using Search = detail::planning::PathSearch<Flat, detail::FloorSlice<V, W>>;
  /// A search cannot advance on a smaller budget than this.
  static constexpr std::size_t least_budget =
      GridPlanner<Flat, detail::FloorSlice<V, W>>::least_budget;

  /// `height` is where walls are felt for, as a coordinate: a little above the floor.
  FloorPlanner(const W& world, Real height, const Config& config = {}, Axis up = Axis::y)
      : slice_(std::make_unique<Slice>(Slice{&world, height, up})), planner_(*slice_, config) {}
  FloorPlanner(const W&& world, Real height, const Config& config = {}, Axis up = Axis::y) = delete;

  /// As `GridPlanner::find_path`, with or without a budget, for up to 64 corners.
  template <class... Budget>
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, Budget&... budget) {
    const auto room =
        std::span<Flat>(corners_).first(math::smaller(corners.size(), corners_.size()));
    const PathResult result = planner_.find_path(flat(request), room, budget...);
    const Real level = dot(request.start, unit_along<V>(slice_->up));
    for (std::size_t i = 0; i < result.count; ++i) corners[i] = slice_->lifted(room[i], level);
    return result;
  }

  /// As `GridPlanner::make_search`.
  [[nodiscard]] Search make_search(std::size_t most_budget = ~std::size_t{0}) const {
    return planner_.make_search(most_budget);
  }
  /// As `GridPlanner::add_area`. The area's height is ignored.
  std::uint32_t add_area(const Area<V>& area) {
    return planner_.add_area({flat(area.bounds), area.cost, area.flags, area.link});
  }
  /// As `GridPlanner::learn`. The region's height is ignored.
  float learn(const Bounds<V>& region, std::size_t budget, Real radius = 0) {
    return planner_.learn(flat(region), budget, radius);
  }
  /// As `GridPlanner::link_between`.
  [[nodiscard]] std::optional<Link<V>> link_between(const V& from, const V& to) const {
    const auto link = planner_.link_between(slice_->flat(from), slice_->flat(to));
    return link ? std::optional(Link<V>{from, to, link->id, link->kind}) : std::nullopt;
  }
  /// As `GridPlanner::extra_cost`.
  [[nodiscard]] std::optional<Real> extra_cost(const PathRequest<V>& leg) {
    return planner_.extra_cost(flat(leg));
  }
  /// False if there is no such area.
  bool remove_area(std::uint32_t handle) { return planner_.remove_area(handle); }
  /// Drops a pending search.
  void cancel() { planner_.cancel(); }
  /// Call after anything in `region` has appeared, moved or gone. Its height is ignored.
  void mark_changed(const Bounds<V>& region) { planner_.mark_changed(flat(region)); }
  /// Moves on with each change that is marked.
  [[nodiscard]] std::uint32_t revision() const { return planner_.revision(); }
  /// Whether a change after `revision` lies on the straight way between two points.
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return planner_.changed_since(revision, slice_->flat(from), slice_->flat(to));
  }
  /// Whether a change after `revision` could bear on a path that fell short.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    return planner_.reopened_since(revision, slice_->flat(start), slice_->flat(goal));
  }
  /// The `GridPlanner::Report` of the latest search to end.
  [[nodiscard]] auto last_search() const { return planner_.last_search(); }

  template <Vector U, class Other>
  friend void shift(FloorPlanner<U, Other>& planner, const std::type_identity_t<U>& offset);

 private:
  friend class FlowField<FloorPlanner>;
  using Slice = detail::FloorSlice<V, W>;
  using Field = detail::planning::GoalField<Flat, Slice>;

  [[nodiscard]] Bounds<Flat> flat(const Bounds<V>& bounds) const {
    return {slice_->flat(bounds.lower), slice_->flat(bounds.upper)};
  }
  [[nodiscard]] PathRequest<Flat> flat(const PathRequest<V>& request) const {
    return {slice_->flat(request.start),
            slice_->flat(request.goal),
            request.radius,
            request.ignore,
            request.ticket,
            request.closed_areas};
  }

  [[nodiscard]] Field make_field(Real radius, Real range, Real tolerance,
                                 std::uint32_t closed_areas) const {
    return planner_.make_field(radius, range, tolerance, closed_areas);
  }
  void grow(Field& field, const V& goal, std::size_t& budget) {
    planner_.grow(field, slice_->flat(goal), budget);
  }

  std::unique_ptr<Slice> slice_;  // on the heap, so that the planner's reference survives a move
  GridPlanner<Flat, Slice> planner_;
  std::array<Flat, 64> corners_{};
};

/// For a game that has just moved its world by `offset`. The slice's height moves too.
template <Vector V, class W>
void shift(FloorPlanner<V, W>& planner, const std::type_identity_t<V>& offset) {
  planner.slice_->height += dot(offset, unit_along<V>(planner.slice_->up));
  shift(planner.planner_, planner.slice_->flat(offset));
}

template <class W>
using FloorPlanner3 = FloorPlanner<glm::vec3, W>;

}  // namespace thigmo
