#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/core/validate.hpp>
#include <thigmo/navigation/detail/change_log.hpp>
#include <thigmo/navigation/detail/ground_ledges.hpp>
#include <thigmo/navigation/detail/walk_search.hpp>

#include <thigmo/navigation/navigator.hpp>
#include <type_traits>

namespace thigmo {

/// A navigator for a 3D walker, over ramps, stairs and storeys. It needs no baking: it learns the
/// ground from `raycast` as it searches. A request's points may be at any height from a body's feet
/// to its head, and corners come back as far above the ground as the start is. It keeps a
/// reference to the world. Use one for each thread.
template <Vector V, class W>
requires(dimensions<V> == 3) class WalkPlanner {
 public:
  using Real = Scalar<V>;
  using Vec = V;
  /// Fixed at construction.
  using Config = WalkPlannerConfig<V>;
  /// The memory of a search that goes on beside the planner's own, as those of a `PathQueue` do.
  using Search = detail::WalkSearch<V, W>;
  /// A search cannot advance on a smaller budget than this.
  static constexpr std::size_t least_budget = detail::GroundProbe<V, W>::most_rays;

  /// How a search went, for tuning and debugging.
  struct Report {
    SearchEnd end = SearchEnd::found;  ///< Why it stopped.
    std::size_t expansions = 0;        ///< The spots of ground that it searched.
    std::size_t bytes_used = 0;        ///< Of `memory_limit`.
  };

  /// With a config that `validate` rejects, every search ends as a `bad_request`.
  explicit WalkPlanner(const W& world, const Config& config = {})
      : is_valid_(!validate(config)),
        map_(world, config, capacity_for(config)),
        feeler_(world, config, 0),
        search_(capacity_for(config)) {}
  explicit WalkPlanner(const W&& world, const Config& config = {}) = delete;

  // A copy would not keep the reserved memory.
  WalkPlanner(const WalkPlanner&) = delete;
  WalkPlanner& operator=(const WalkPlanner&) = delete;
  WalkPlanner(WalkPlanner&&) noexcept = default;
  WalkPlanner& operator=(WalkPlanner&&) noexcept = default;
  ~WalkPlanner() = default;

  /// Searches to the end; never `pending`. A request with no radius gets the config's.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners) {
    cancel();
    std::size_t unlimited = ~std::size_t{0};
    return find_path(request, corners, unlimited);
  }

  /// Spends from `budget`, one for each ray and for each node searched. While the answer is
  /// `pending`, the same request takes the search further and any other replaces it.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget) {
    return find_path(request, corners, budget, search_);
  }

  /// Likewise in a `search` of the caller's, which no other call disturbs unless the memory fills.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget,
                       Search& search) {
    PathResult result;
    map_.probe.budget = budget;
    if (!is_on_map(request.start) || !is_on_map(request.goal) || corners.empty())
      search.finish(SearchEnd::bad_request, {});
    else if (!(request.radius <= config().radius))
      search.finish(SearchEnd::too_wide, {});
    else
      result = search.advance(map_, request, corners);
    budget = map_.probe.budget;
    report_ = {search.end(), search.expansions(), map_.size() * bytes_per_spot};
    return result;
  }

  /// Allocates a search that is as large as the planner's own. It has a place for every spot of
  /// ground, so a budget makes it no smaller.
  [[nodiscard]] Search make_search(std::size_t /*most_budget*/ = 0) const {
    return Search(capacity_for(config()));
  }

  /// Surveys a region ahead of time, as a loading screen might. Call it until it returns 1: it
  /// spends at most `budget`, and returns the share that is done. It stops early if the memory
  /// fills.
  float learn(const Bounds<V>& region, std::size_t budget) {
    if (!is_on_map(region.lower) || !is_on_map(region.upper)) return 1;
    // Two floors that a body can stand on are never in one layer.
    const V step(config().cell_size, config().cell_size, config().height / 2);
    const Bounds<V> local = Bounds<V>::around(map_.probe.to_local(region.lower) / step,
                                              map_.probe.to_local(region.upper) / step);
    const auto cell_of = [](const V& point) {
      return detail::planning::Cell{Map::floored(point.x), Map::floored(point.y),
                                    Map::floored(point.z)};
    };
    lesson_.resume({cell_of(local.lower), cell_of(local.upper)});
    if (lesson_.done == 0) lesson_began_ = map_.clock();
    open_map({no_id, no_id}, budget);
    map_.since = lesson_began_;
    while (!lesson_.has_ended() && map_.can_probe()) {
      const auto [x, y, layer] = lesson_.cell;
      const auto ground =
          map_.probe.ground_near((V(x, y, layer) + Real(0.5)) * step, step.z * Real(0.6));
      const detail::GroundSpot spot = ground ? map_.spot_at(x, y, *ground) : detail::no_spot;
      if (spot != detail::no_spot) map_.edge_near(spot);
      if (map_.shortage == Shortage::none) lesson_.advance();
    }
    return map_.shortage == Shortage::memory ? 1 : lesson_.share();
  }

  /// The nearest point of a ledge within a ball round a walker. It takes ten rays on level ground,
  /// and at most 150.
  [[nodiscard]] std::optional<V> nearest_ledge(const Ball<V>& round) {
    if (!is_on_map(round.centre) || !(round.radius > 0)) return std::nullopt;
    feeler_.ignore = round.ignore;
    const auto ledge =
        detail::LedgeFinder<V, W>{feeler_, feeler_.to_local(round.centre), round.radius}.find();
    return ledge ? std::optional(feeler_.to_world(*ledge)) : std::nullopt;
  }

  /// The more, the less of the straight way from a request's start to its goal has room for the
  /// body.
  [[nodiscard]] std::optional<Real> extra_cost(const PathRequest<V>& leg) {
    if (!is_on_map(leg.start) || !is_on_map(leg.goal)) return std::nullopt;
    for (const bool may_clear : {true, false}) {
      open_map(leg.ignore, ~std::size_t{0});
      const Real toll = detail::squeeze_along(map_, map_.probe.to_local(leg.start),
                                              map_.probe.to_local(leg.goal), leg.radius);
      if (map_.shortage == Shortage::none) return toll;
      if (may_clear) map_.clear();
    }
    return std::nullopt;
  }

  /// Drops a pending search.
  void cancel() { search_.cancel(); }

  /// Call after anything in `region` has appeared, moved or gone. A bad region counts as
  /// everywhere.
  void mark_changed(const Bounds<V>& region) {
    if (!is_valid_) return;
    const bool is_usable = detail::is_usable(region.lower) && detail::is_usable(region.upper);
    const Bounds<V> sorted = is_usable ? Bounds<V>::around(region.lower, region.upper)
                                       : Bounds<V>{}.grown(math::largest_input<Real>);
    map_.forget({map_.probe.to_local(sorted.lower), map_.probe.to_local(sorted.upper)});
    // A path may be drawn at any height of the body, and its floor and its headroom both count.
    const V tall = unit_along<V>(config().up) * math::larger(config().height - config().radius, 0);
    changes_.add({sorted.lower - tall, sorted.upper + tall});
  }

  /// Moves on with each `mark_changed`.
  [[nodiscard]] std::uint32_t revision() const { return changes_.revision(); }
  /// Whether a change after `revision` bears on the leg between two corners.
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return changes_.touches(revision, from, to, config().radius + config().cell_size);
  }

  /// Whether a change after `revision` could bear on a path that fell short: one between its ends,
  /// or at the edge of a sealed region that holds either.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    const Real margin = map_.reach() + 4 * config().cell_size;
    const auto round = [&](const detail::planning::CellRange& cells) {
      const auto corner = [&](const detail::planning::Cell& cell, Real height) {
        return map_.probe.to_world(V(V(cell[0], cell[1], 0) * config().cell_size) +
                                   V(0, 0, height));
      };
      return Bounds<V>{corner(cells.lower, -math::largest_input<Real>),
                       corner(cells.upper, math::largest_input<Real>)}
          .grown(margin);
    };
    return revision != this->revision() &&
           (changes_.touches(revision, Bounds<V>::around(start, goal).grown(margin)) ||
            map_.islands.may_have_joined(
                [&](const auto& cells) {
                  return round(cells).nearest(start) == start || round(cells).nearest(goal) == goal;
                },
                [&](const auto& cells) { return changes_.touches(revision, round(cells)); }));
  }

  /// As it was given, but for any `shift`.
  [[nodiscard]] const Config& config() const { return map_.probe.config; }
  /// While a search is pending, `end` may still be that of the one before.
  [[nodiscard]] Report last_search() const { return report_; }

  template <Vector U, class Other>
  friend void shift(WalkPlanner<U, Other>& planner, const std::type_identity_t<U>& offset);

 private:
  using Map = detail::GroundMap<V, W>;

  using Shortage = detail::Shortage;

  static constexpr std::size_t bytes_per_spot = Map::bytes_per_spot() + Search::bytes_per_spot;

  static std::size_t capacity_for(const Config& config) {
    return validate(config) ? 1 : static_cast<std::size_t>(config.memory_limit / bytes_per_spot);
  }

  [[nodiscard]] bool is_on_map(const V& point) const {
    return is_valid_ && detail::is_usable(point) && map_.covers(map_.probe.to_local(point));
  }

  /// Readies the map for a use that is no search.
  void open_map(const Ignored& ignore, std::size_t budget) {
    map_.pass_through(ignore);
    map_.since = map_.clock();
    map_.shortage = Shortage::none;
    map_.probe.budget = budget;
  }

  bool is_valid_;
  Map map_;
  detail::GroundProbe<V, W> feeler_;  // for ledges, which it leaves out of the map
  Search search_;
  detail::ChangeLog<V> changes_;
  Report report_;
  detail::planning::CellSweep lesson_{};
  std::uint32_t lesson_began_ = 0;
};

/// For a game that has just moved its world by `offset`. The cache stays good.
template <Vector V, class W>
void shift(WalkPlanner<V, W>& planner, const std::type_identity_t<V>& offset) {
  shift(planner.map_.probe.config, offset);
  planner.changes_.shift(offset);
  shift(planner.feeler_.config, offset);
  planner.search_.shift(offset);
}

template <class W>
using WalkPlanner3 = WalkPlanner<glm::vec3, W>;

}  // namespace thigmo
