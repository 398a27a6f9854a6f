#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/core/validate.hpp>
#include <thigmo/navigation/detail/change_log.hpp>
#include <thigmo/navigation/detail/endpoints.hpp>
#include <thigmo/navigation/detail/lattice_search.hpp>
#include <thigmo/navigation/detail/string_pulling.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <vector>

namespace thigmo {

template <Vector V>
struct GridPlannerConfig {
  using Real = Scalar<V>;

  /// m that paths keep from walls: at least the widest body's radius. [> 0]
  Real radius = Real(0.5);
  /// m. A gap is sure to be found if it is this much wider than the body. [> 0]
  Real cell_size = Real(0.5);
  V origin = V(0);  ///< A corner of a cell. Paths run between the cells' centres.
  Bounds<V> bounds = {V(Real(-1e9)), V(Real(1e9))};  ///< Paths stay inside.
  /// The weight of A*'s estimate. More is faster, with longer detours. [1, 10]
  Real greed = Real(1.2);
  std::uint32_t nudge_cells = 3;  ///< How far a start or goal is moved to get it off a wall. [1, 8]
  /// Nodes searched before it settles for a partial path. [1, 4e9]
  std::uint32_t most_expansions = 200000;
  /// Bytes, reserved at construction and touched as needed. [65536, 6.4e10]
  std::uint64_t memory_limit = 32U << 20U;

  static void fields(auto& self, auto&& visit) {
    visit("radius", self.radius, ranges::positive);
    visit("cell_size", self.cell_size, ranges::positive);
    visit("origin", self.origin, ranges::place);
    visit("bounds", self.bounds);
    visit("greed", self.greed, Range{1, 10});
    visit("nudge_cells", self.nudge_cells, Range{1, 8});
    visit("most_expansions", self.most_expansions, Range{1, 4e9});
    visit("memory_limit", self.memory_limit, Range{65536, 6.4e10});
  }
};

/// A navigator that needs no baking: it learns a grid from the world's own queries as it searches,
/// and returns any-angle paths. It keeps a reference to the world. Use one for each thread.
template <Vector V, class W>
class GridPlanner {
 public:
  using Real = Scalar<V>;
  using Vec = V;
  using Config = GridPlannerConfig<V>;
  /// A search cannot advance on a smaller budget than this.
  static constexpr std::size_t least_budget =
      math::larger(detail::overlap_cost<W, V>, detail::tube_cost<W, V> + 4) + 1;

  struct Report {
    SearchEnd end = SearchEnd::found;
    std::size_t expansions = 0;
    std::size_t bytes_used = 0;  ///< By the cache and this search together.
  };

  /// With a config that `validate` rejects, every search ends as a `bad_request`.
  explicit GridPlanner(const W& world, const Config& config = {})
      : world_(&world),
        config_(config),
        is_valid_(!validate(config)),
        search_({config.origin, config.cell_size, most_blocks()},
                most_blocks() * frontier_per_block,
                is_valid_ ? static_cast<float>(config.greed) : 1, config.most_expansions) {
    chain_.reserve(most_blocks() * 64);
  }
  explicit GridPlanner(const W&& world, const Config& config = {}) = delete;

  // A copy would not keep the reserved memory.
  GridPlanner(const GridPlanner&) = delete;
  GridPlanner& operator=(const GridPlanner&) = delete;
  GridPlanner(GridPlanner&&) noexcept = default;
  GridPlanner& operator=(GridPlanner&&) noexcept = default;
  ~GridPlanner() = default;

  /// Searches to the end; never `pending`.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners) {
    cancel();
    std::size_t unlimited = ~std::size_t{0};
    return advance(request, corners, unlimited);
  }

  /// Spends from `budget`, one for each world query and for each node searched. While the answer is
  /// `pending`, the same request takes the search further and any other replaces it. It writes at
  /// most 64 corners.
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget) {
    // The journal has room for the questions about this many corners.
    return advance(request, corners.first(math::smaller<std::size_t>(corners.size(), 64)), budget);
  }

  /// Drops a pending search.
  void cancel() { stage_ = Stage::idle; }

  /// Call after anything in `region` has appeared, moved or gone. A bad region counts as
  /// everywhere.
  void mark_changed(const Bounds<V>& region) {
    const bool is_usable = detail::is_usable(region.lower) && detail::is_usable(region.upper);
    const Bounds<V> sorted =
        is_usable ? Bounds<V>::around(region.lower, region.upper) : config_.bounds;
    changes_.add(sorted);
    search_.lattice().forget(sorted.grown(2 * config_.radius + config_.cell_size));
  }

  [[nodiscard]] std::uint32_t revision() const { return changes_.revision(); }
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return changes_.touches(revision, from, to, config_.radius);
  }

  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] Report last_search() const {
    return {end_, search_.expansions(),
            search_.lattice().bytes_used() + search_.frontier_bytes() +
                chain_.size() * sizeof(detail::Node)};
  }

  template <Vector U, class Other>
  friend void shift(GridPlanner<U, Other>& planner, const std::type_identity_t<U>& offset);

 private:
  enum class Stage : std::uint8_t { idle, joining, searching, pulling };
  using Ask = detail::JournalledSurveyor<V, W>;
  using Search = detail::LatticeSearch<V>;

  static constexpr std::size_t frontier_per_block = 32;

  [[nodiscard]] std::size_t most_blocks() const {
    constexpr std::size_t bytes_per_block =
        sizeof(typename detail::Lattice<V>::Block) +
        2 * frontier_per_block * sizeof(detail::Frontier::Entry) + (64 + 2) * sizeof(detail::Node);
    return is_valid_ ? static_cast<std::size_t>(config_.memory_limit / bytes_per_block) : 1;
  }

  [[nodiscard]] bool is_plannable(const PathRequest<V>& request) const {
    const auto is_on_lattice = [&](const V& point) {
      return detail::is_usable(point) &&
             math::length_of(search_.lattice().coordinates_of(point)) < Real(1e9);
    };
    return is_valid_ && is_on_lattice(request.start) && is_on_lattice(request.goal);
  }

  PathResult advance(const PathRequest<V>& request, std::span<V> corners, std::size_t& budget) {
    if (!is_plannable(request) || corners.empty()) return finish(SearchEnd::bad_request, {});
    if (!(request.radius <= config_.radius)) return finish(SearchEnd::too_wide, {});
    if (stage_ == Stage::idle || request != request_) {
      request_ = request;
      has_retried_ = false;
      search_.begin(request.start, request.goal);
      enter(Stage::joining);
    }
    detail::Surveyor<V, W> surveyor(*world_, config_.bounds, config_.radius, config_.cell_size,
                                    request.ignore, budget);
    Ask ask{surveyor, journal_};
    std::optional<PathResult> result;
    while (!result && !surveyor.is_exhausted()) {
      journal_.rewind();
      if (stage_ == Stage::joining)
        result = join(corners, ask);
      else if (stage_ == Stage::pulling)
        result = pull(corners, ask);
      else if (search_.run(surveyor))
        enter(Stage::pulling);
    }
    return result.value_or(PathResult{PathStatus::pending});
  }

  void enter(Stage stage) {
    stage_ = stage;
    journal_.clear();
  }

  PathResult finish(SearchEnd end, PathResult result) {
    end_ = end;
    cancel();
    return result;
  }

  /// Gets both ends off the walls, then tries the straight line, then starts the search.
  std::optional<PathResult> join(std::span<V> corners, Ask& ask) {
    const auto& lattice = search_.lattice();
    const int rings = static_cast<int>(config_.nudge_cells);
    const std::optional<V> start = detail::nudged(lattice, request_.start, rings, ask);
    const std::optional<V> goal =
        start ? detail::nudged(lattice, request_.goal, rings, ask) : std::nullopt;
    const bool is_straight = goal && ask.passes(*start, *goal);
    if (ask.surveyor.is_exhausted()) return std::nullopt;
    if (!start) return finish(SearchEnd::no_room, {});
    start_ = *start;
    goal_ = goal.value_or(request_.goal);
    if (is_straight) {
      const std::size_t first = write_start(corners);
      if (first == corners.size()) return finish(SearchEnd::found, {PathStatus::truncated, first});
      corners[first] = goal_;
      return finish(SearchEnd::found, {PathStatus::complete, first + 1});
    }
    search_.begin(start_, goal_);
    detail::for_each_doorstep(lattice, start_, rings, ask, [&](const detail::Cell& cell) {
      search_.seed(Search::from_start, cell);
    });
    if (goal)
      detail::for_each_doorstep(lattice, goal_, rings, ask, [&](const detail::Cell& cell) {
        search_.seed(Search::from_goal, cell);
      });
    if (!ask.surveyor.is_exhausted()) enter(Stage::searching);
    return std::nullopt;
  }

  std::optional<PathResult> pull(std::span<V> corners, Ask& ask) {
    search_.trace(chain_);
    const bool is_found = search_.end() == SearchEnd::found;
    const auto point_at = [&](std::size_t i) {
      return i == 0               ? start_
             : i <= chain_.size() ? search_.lattice().point_of(chain_[i - 1])
                                  : goal_;
    };
    const std::size_t first = write_start(corners);
    const auto pulled = detail::pull_string(point_at, chain_.size() + (is_found ? 1 : 0),
                                            corners.subspan(first), ask);
    if (ask.surveyor.is_exhausted()) return std::nullopt;
    if (pulled.is_blocked && !has_retried_) {
      // The world changed unannounced, so nothing in the cache can be trusted.
      has_retried_ = true;
      search_.lattice().forget_all();
      enter(Stage::joining);
      return std::nullopt;
    }
    PathResult result{PathStatus::truncated, first + pulled.count};
    if (pulled.reaches_end || pulled.is_blocked)
      result.status = is_found && pulled.reaches_end ? PathStatus::complete : PathStatus::partial;
    if (result.count == 0) result.status = PathStatus::no_path;
    return finish(search_.end(), result);
  }

  /// A start that was nudged is the first corner. Returns the corners written.
  [[nodiscard]] std::size_t write_start(std::span<V> corners) const {
    corners[0] = start_;
    return start_ == request_.start ? 0 : 1;
  }

  const W* world_;
  Config config_;
  bool is_valid_;
  Search search_;
  std::vector<detail::Node> chain_;
  detail::ChangeLog<V> changes_;
  detail::Journal journal_;
  PathRequest<V> request_;
  V start_ = V(0);  // both after nudging
  V goal_ = V(0);
  Stage stage_ = Stage::idle;
  SearchEnd end_ = SearchEnd::found;
  bool has_retried_ = false;
};

/// For a game that has just moved its world by `offset`. The cache stays good.
template <Vector V, class W>
void shift(GridPlanner<V, W>& planner, const std::type_identity_t<V>& offset) {
  shift(planner.config_, offset);
  planner.search_.lattice().shift(offset);
  planner.changes_.shift(offset);
  for (V* point :
       {&planner.request_.start, &planner.request_.goal, &planner.start_, &planner.goal_})
    *point += offset;
}

template <class W>
using GridPlanner2 = GridPlanner<glm::vec2, W>;
template <class W>
using GridPlanner3 = GridPlanner<glm::vec3, W>;

}  // namespace thigmo
