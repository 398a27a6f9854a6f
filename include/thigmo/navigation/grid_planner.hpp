#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/core/validate.hpp>
#include <thigmo/navigation/area.hpp>
#include <thigmo/navigation/detail/goal_field.hpp>
#include <thigmo/navigation/detail/path_search.hpp>
#include <thigmo/navigation/grid_planner_config.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <thigmo/navigation/search_end.hpp>
#include <type_traits>

namespace thigmo {

template <class Planner>
class FlowField;
template <Vector V, class W>
requires(dimensions<V> == 3) class FloorPlanner;

/// A navigator that needs no baking: it learns the free space from the world's own queries as it
/// searches, and returns any-angle paths. It keeps a reference to the world; a `PlannedWorld` holds
/// the two together safely. Use one for each thread.
template <Vector V, class W>
class GridPlanner {
 public:
  using Real = Scalar<V>;
  using Vec = V;
  /// Fixed at construction.
  using Config = GridPlannerConfig<V>;
  /// The memory of a search that goes on beside the planner's own, as those of a `PathQueue` do.
  using Search = detail::planning::PathSearch<V, W>;
  /// A search cannot advance on a smaller budget than this.
  static constexpr std::size_t least_budget =
      math::larger(detail::overlap_cost<W, V>, detail::tube_cost<W, V> + 4) + 1;

  /// How a search went, for tuning and debugging.
  struct Report {
    SearchEnd end = SearchEnd::found;  ///< Why it stopped.
    std::size_t expansions = 0;        ///< The boxes of free space that it searched.
    std::size_t bytes_used = 0;        ///< By the cache and this search together.
  };

  /// With a config that `validate` rejects, every search ends as a `bad_request`.
  explicit GridPlanner(const W& world, const Config& config = {})
      : config_(config),
        is_valid_(!validate(config)),
        map_(world,
             is_valid_ ? detail::planning::Grid<V>{config.origin, config.cell_size}
                       : detail::planning::Grid<V>{V(0), 1},
             is_valid_ ? config.bounds : Bounds<V>{}, half_of_memory()),
        search_(half_of_memory()) {}
  explicit GridPlanner(const W&& world, const Config& config = {}) = delete;

  // A copy would not keep the reserved memory.
  GridPlanner(const GridPlanner&) = delete;
  GridPlanner& operator=(const GridPlanner&) = delete;
  GridPlanner(GridPlanner&&) noexcept = default;
  GridPlanner& operator=(GridPlanner&&) noexcept = default;
  ~GridPlanner() = default;

  /// Searches to the end. It is `pending` only if one of its limits left it no corner to give.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners) {
    cancel();
    std::size_t unlimited = ~std::size_t{0};
    return advance(request, corners, unlimited, search_);
  }

  /// Spends from `budget`, at least one for each world query and for each box searched. While the
  /// answer is `pending`, the same request takes the search further and any other replaces it. It
  /// writes at most 64 corners.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget) {
    return find_path(request, corners, budget, search_);
  }

  /// Likewise in a `search` of the caller's, which no other call disturbs.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget,
                       Search& search) {
    // The journal has room for the questions about this many corners.
    return advance(request, corners.first(math::smaller<std::size_t>(corners.size(), 64)), budget,
                   search);
  }

  /// Allocates a search that is as large as the planner's own, or enough to spend `most_budget`.
  [[nodiscard]] Search make_search(std::size_t most_budget = ~std::size_t{0}) const {
    constexpr std::size_t bytes_per_unit = 512;
    return Search(math::smaller(half_of_memory() / bytes_per_unit, most_budget) * bytes_per_unit);
  }

  /// Drops a pending search.
  void cancel() { search_.cancel(); }

  /// Call after anything in `region` has appeared, moved or gone. A bad region counts as
  /// everywhere.
  void mark_changed(const Bounds<V>& region) {
    const Bounds<V> sorted = sorted_or_all(region);
    map_.changes.add(sorted);
    map_.forget(sorted);
  }

  /// Surveys a region ahead of time, for bodies of `radius`, as a loading screen might. Call it
  /// until it returns 1: it spends at most `budget`, and returns the share that is done.
  float learn(const Bounds<V>& region, std::size_t budget, Real radius = 0) {
    if (!is_valid_ || !detail::is_usable(region.lower) || !detail::is_usable(region.upper))
      return 1;
    lesson_.resume(Map::tiles_in(map_.grid.cells_in(sorted_or_all(region)).within(map_.limits), 0));
    if (lesson_.done == 0 && !survey_.is_running) lesson_began_ = map_.cache.clock();
    const detail::planning::Traveller<V> who{
        .radius = detail::clearance_for(config_, math::clamped(radius, config_.radius, widest())),
        .since = lesson_began_};
    detail::planning::Budget left(budget);
    for (; !lesson_.has_ended(); lesson_.advance()) {
      const auto corner = detail::planning::per_axis(
          [&](auto axis) { return lesson_.cell[axis] * Map::Survey::finest_side; });
      if (!left.pay(1) || map_.tile_at(corner, who, survey_, left) == detail::planning::no_index)
        break;
    }
    return lesson_.share();
  }

  /// Marks the change too. Returns a handle for `remove_area`, or 0 if the bounds are not finite.
  /// It may allocate.
  std::uint32_t add_area(Area<V> area) {
    if (!detail::is_usable(area.bounds.lower) || !detail::is_usable(area.bounds.upper)) return 0;
    area.bounds = Bounds<V>::around(area.bounds.lower, area.bounds.upper);
    mark_changed(area.bounds);
    return map_.areas.add(area, map_.grid);
  }

  /// False if there is no such area.
  bool remove_area(std::uint32_t handle) {
    const auto bounds = map_.areas.remove(handle);
    if (bounds) mark_changed(*bounds);
    return bounds.has_value();
  }

  /// The step between two successive corners, if they lie either side of an area that has a `link`.
  [[nodiscard]] std::optional<Link<V>> link_between(const V& from, const V& to) const {
    const Area<V>* const step = map_.areas.step_on(from, to);
    return step != nullptr ? std::optional(Link<V>{from, to, step->link, step->flags})
                           : std::nullopt;
  }

  /// What areas add to the straight way from a request's start to its goal; `largest_input` if it
  /// is shut.
  [[nodiscard]] std::optional<Real> extra_cost(const PathRequest<V>& leg) {
    if (!is_plannable(leg.start) || !is_plannable(leg.goal)) return std::nullopt;
    // It must feel no change that `changed_since` would not report.
    const Real radius = math::smaller(detail::clearance_for(config_, leg.radius),
                                      widest() / detail::cage_scale<V>) *
                        Real(0.99);
    std::size_t unlimited = ~std::size_t{0};
    detail::planning::Budget budget(unlimited);
    journal_.clear();
    const bool is_open =
        !link_between(leg.start, leg.goal) &&
        map_.surveyor(radius, leg.ignore, budget, journal_).passes(leg.start, leg.goal);
    return is_open ? map_.areas.toll(leg.start, leg.goal, leg.closed_areas)
                   : math::largest_input<Real>;
  }

  /// Moves on with each change that is marked.
  [[nodiscard]] std::uint32_t revision() const { return map_.changes.revision(); }
  /// Whether a change after `revision` lies on the straight way between two points.
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return map_.changes.touches(revision, from, to, widest());
  }

  /// Whether a change after `revision` could bear on a path that fell short: one between its ends,
  /// or at the edge of a sealed region that holds either.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    const Real margin =
        2 * widest() + config_.cell_size * static_cast<Real>(config_.nudge_cells + 2);
    const auto round = [&](const detail::planning::CellRange& cells) {
      return map_.grid.bounds_of(cells).grown(margin);
    };
    return revision != this->revision() &&
           (map_.changes.touches(revision, Bounds<V>::around(start, goal).grown(margin)) ||
            map_.islands.may_have_joined(
                [&](const auto& cells) {
                  return round(cells).nearest(start) == start || round(cells).nearest(goal) == goal;
                },
                [&](const auto& cells) { return map_.changes.touches(revision, round(cells)); }));
  }

  /// As it was given, but for any `shift`.
  [[nodiscard]] const Config& config() const { return config_; }
  /// Of the latest search to end, a queue's included.
  [[nodiscard]] Report last_search() const { return report_; }

  template <Vector U, class Other>
  friend void shift(GridPlanner<U, Other>& planner, const std::type_identity_t<U>& offset);

 private:
  friend class FlowField<GridPlanner>;
  template <Vector U, class Other>
  requires(dimensions<U> == 3) friend class FloorPlanner;

  using Map = detail::planning::TileMap<V, W>;
  /// The memory of a `FlowField`.
  using Field = detail::planning::GoalField<V, W>;

  /// These three are how a `FlowField` works the planner; see there.
  [[nodiscard]] Field make_field(Real radius, Real range, Real tolerance,
                                 std::uint32_t closed_areas) const {
    const Real clearance =
        detail::clearance_for(config_, math::clamped(radius, config_.radius, widest()));
    return Field({.radius = clearance, .closed_areas = closed_areas},
                 math::clamped(range, 0, Real(1e9)), tolerance, half_of_memory());
  }
  void grow(Field& field, const V& goal, std::size_t& budget) {
    if (is_plannable(goal)) field.grow(map_, config_, goal, budget);
  }
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, Field& field,
                       detail::FieldReading& reading) {
    if (!is_plannable(request.start) || !is_plannable(request.goal) || corners.empty()) return {};
    return cut_at_step(request, corners, field.read(map_, config_, request, corners, reading));
  }

  [[nodiscard]] PathResult cut_at_step(const PathRequest<V>& request, std::span<V> corners,
                                       const PathResult& path) const {
    return map_.areas.cut_at_step(request.start, corners, path,
                                  detail::clearance_for(config_, request.radius) * Real(1.25));
  }

  [[nodiscard]] Bounds<V> sorted_or_all(const Bounds<V>& region) const {
    const bool is_usable = detail::is_usable(region.lower) && detail::is_usable(region.upper);
    return is_usable ? Bounds<V>::around(region.lower, region.upper) : config_.bounds;
  }

  [[nodiscard]] std::size_t half_of_memory() const {
    const std::uint64_t most = ~std::size_t{0} / 4;
    return is_valid_ ? static_cast<std::size_t>(math::smaller(config_.memory_limit / 2, most)) : 0;
  }
  [[nodiscard]] Real widest() const { return math::larger(config_.radius, config_.widest_radius); }

  [[nodiscard]] bool is_plannable(const V& point) const {
    return is_valid_ && detail::is_usable(point) &&
           math::length_of(map_.grid.coordinates_of(point)) < Real(1e9);
  }

  PathResult advance(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget,
                     Search& search) {
    PathResult result;
    if (!is_plannable(request.start) || !is_plannable(request.goal) || corners.empty())
      search.finish(SearchEnd::bad_request, {});
    else if (!(request.radius <= widest()))
      search.finish(SearchEnd::too_wide, {});
    else
      result =
          cut_at_step(request, corners, search.advance(map_, config_, request, corners, budget));
    if (!search.is_running())
      report_ = {search.end(), search.expansions(), map_.cache.bytes_used() + search.bytes_used()};
    return result;
  }

  Config config_;
  bool is_valid_;
  Map map_;
  Search search_;
  Report report_;
  detail::planning::Journal journal_;  // for `extra_cost`
  // For `learn`.
  typename Map::Survey survey_;
  detail::planning::CellSweep lesson_{};
  detail::planning::CacheTime lesson_began_ = 0;
};

/// For a game that has just moved its world by `offset`. The cache stays good.
template <Vector V, class W>
void shift(GridPlanner<V, W>& planner, const std::type_identity_t<V>& offset) {
  shift(planner.config_, offset);
  planner.map_.shift(offset);
  planner.search_.shift(offset);
}

template <class W>
using GridPlanner2 = GridPlanner<glm::vec2, W>;
template <class W>
using GridPlanner3 = GridPlanner<glm::vec3, W>;

}  // namespace thigmo
