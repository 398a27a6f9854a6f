#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/core/validate.hpp>
#include <thigmo/navigation/detail/change_log.hpp>
#include <thigmo/navigation/detail/ground_ends.hpp>
#include <thigmo/navigation/detail/ground_pulling.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <type_traits>
#include <vector>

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
        search_(capacity_for(config)) {
    chain_.reserve(capacity_for(config));
  }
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
    if (!is_on_map(request.start) || !is_on_map(request.goal) || corners.empty())
      return finish(SearchEnd::bad_request, {});
    if (!(request.radius <= config().radius)) return finish(SearchEnd::too_wide, {});
    if (stage_ == Stage::idle || !is_in_hand(request)) {
      request_ = request;
      map_.pass_through(request.ignore);
      begin();
    }
    map_.probe.budget = budget;
    const PathResult result = advance(corners);
    budget = map_.probe.budget;
    return result;
  }

  /// Drops a pending search.
  void cancel() { stage_ = Stage::idle; }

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
    return changes_.touches(revision, from, to, config().radius);
  }

  /// As it was given, but for any `shift`.
  [[nodiscard]] const Config& config() const { return map_.probe.config; }
  /// While a search is pending, `end` may still be that of the one before.
  [[nodiscard]] Report last_search() const {
    return {end_, search_.expansions(), map_.size() * bytes_per_spot};
  }

  template <Vector U, class Other>
  friend void shift(WalkPlanner<U, Other>& planner, const std::type_identity_t<U>& offset);

 private:
  enum class Stage : std::uint8_t { idle, joining, searching, pulling };
  using Map = detail::GroundMap<V, W>;
  using Search = detail::GroundSearch<V, W>;
  using Shortage = detail::Shortage;

  static constexpr std::size_t bytes_per_spot =
      Map::bytes_per_spot() + Search::bytes_per_spot() + sizeof(detail::GroundSpot);

  static std::size_t capacity_for(const Config& config) {
    return validate(config) ? 1 : static_cast<std::size_t>(config.memory_limit / bytes_per_spot);
  }

  [[nodiscard]] bool is_on_map(const V& point) const {
    return is_valid_ && detail::is_usable(point) && map_.covers(map_.probe.to_local(point));
  }

  [[nodiscard]] bool is_in_hand(PathRequest<V> request) const {
    request.ticket = request_.ticket;
    return request == request_;
  }

  [[nodiscard]] Real radius() const {
    return request_.radius > 0 ? request_.radius : config().radius;
  }

  void begin() {
    start_ = goal_ = {};
    began_cold_ = map_.size() == 0;
    stage_ = Stage::joining;
  }

  PathResult finish(SearchEnd end, PathResult result) {
    end_ = end;
    cancel();
    return result;
  }

  PathResult advance(std::span<V> corners) {
    while (true) {
      map_.shortage = Shortage::none;
      std::optional<PathResult> result;
      if (stage_ == Stage::joining) result = join();
      if (stage_ == Stage::searching) search();
      if (stage_ == Stage::pulling) result = pull(corners);
      if (result) return *result;
      if (map_.shortage == Shortage::budget) return {PathStatus::pending};
      // What other searches left must not change this one's answer, so it gets the whole memory.
      map_.clear();
      begin();
    }
  }

  std::optional<PathResult> join() {
    start_.join_start(map_, map_.probe.to_local(request_.start), radius());
    goal_.join_goal(map_, map_.probe.to_local(request_.goal), radius());
    // The memory cannot hold even the ground round the two ends.
    if (map_.shortage == Shortage::memory && began_cold_) return finish(SearchEnd::bad_request, {});
    if (map_.shortage != Shortage::none) return std::nullopt;
    if (start_.spot == detail::no_spot) return finish(SearchEnd::no_room, {});
    search_.begin(map_, start_.spot, goal_.spot, goal_.foot, radius());
    stage_ = Stage::searching;
    return std::nullopt;
  }

  void search() {
    std::optional<SearchEnd> end = search_.run(map_);
    if (map_.shortage == Shortage::memory && began_cold_)
      end = search_.give_up() ? SearchEnd::memory_limit : SearchEnd::walled_off;
    if (!end) return;
    end_ = *end;
    search_.trace(chain_);
    stage_ = Stage::pulling;
  }

  std::optional<PathResult> pull(std::span<V> corners) {
    const bool is_found = end_ == SearchEnd::found;
    if (end_ == SearchEnd::walled_off && chain_.size() == 1) return finish(end_, {});
    const bool is_exact = is_found && goal_.is_exact();
    const detail::GroundPuller<V, W> puller{
        map_, chain_, start_.foot, is_exact ? goal_.foot : map_.point_of(chain_.back()), radius()};
    const V lift(
        0, 0,
        math::clamped(map_.probe.to_local(request_.start).z - start_.foot.z, 0, config().height));
    PathResult result{PathStatus::truncated};
    std::size_t reached = 0;
    while (reached < puller.last() && result.count < corners.size()) {
      map_.shortage = Shortage::none;
      reached = puller.corner_after(reached);
      // With the memory full, a leg that needs more of it is just shorter.
      if (map_.shortage == Shortage::budget || (map_.shortage == Shortage::memory && !began_cold_))
        return std::nullopt;
      corners[result.count++] = is_exact && reached == puller.last()
                                    ? request_.goal
                                    : map_.probe.to_world(puller.point(reached) + lift);
    }
    if (reached == puller.last() && end_ != SearchEnd::memory_limit)
      result.status = is_found ? PathStatus::complete : PathStatus::partial;
    return finish(end_, result);
  }

  bool is_valid_;
  Map map_;
  Search search_;
  std::vector<detail::GroundSpot> chain_;
  detail::ChangeLog<V> changes_;
  PathRequest<V> request_;
  detail::GroundEnd<V, W> start_;
  detail::GroundEnd<V, W> goal_;
  Stage stage_ = Stage::idle;
  SearchEnd end_ = SearchEnd::found;
  bool began_cold_ = false;
};

/// For a game that has just moved its world by `offset`. The cache stays good.
template <Vector V, class W>
void shift(WalkPlanner<V, W>& planner, const std::type_identity_t<V>& offset) {
  shift(planner.map_.probe.config, offset);
  planner.changes_.shift(offset);
  planner.request_.start += offset;
  planner.request_.goal += offset;
}

template <class W>
using WalkPlanner3 = WalkPlanner<glm::vec3, W>;

}  // namespace thigmo
