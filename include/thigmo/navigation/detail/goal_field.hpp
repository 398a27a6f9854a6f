#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/navigation/detail/endpoints.hpp>
#include <thigmo/navigation/detail/field_ticket.hpp>
#include <thigmo/navigation/detail/string_pulling.hpp>
#include <thigmo/navigation/grid_planner_config.hpp>
#include <thigmo/navigation/navigator.hpp>

namespace thigmo::detail::planning {

/// The ways to one goal from every box in range. One tree answers while the other grows from where
/// the goal has moved to.
template <Vector V, class W>
class GoalField {
 public:
  using Real = Scalar<V>;
  using Map = TileMap<V, W>;
  using Config = GridPlannerConfig<V>;

  /// `range` and `tolerance` are in m; `bytes` is for each tree.
  GoalField(const Traveller<V>& who, Real range, Real tolerance, std::size_t bytes)
      : trees_{Tree(bytes), Tree(bytes)},
        corridor_(most_gates),
        who_(who),
        range_(range),
        tolerance_(tolerance) {}

  /// Whether the newer tree is finished.
  [[nodiscard]] bool is_settled() const { return trees_[newer_].stage == Stage::done; }

  void grow(Map& map, const Config& config, const V& goal, std::size_t& left) {
    follow_shift(map);
    goal_ = goal;
    if (const Tree& last = trees_[newer_];
        last.stage == Stage::unused ||
        (is_settled() && (last.revision != map.changes.revision() ||
                          length_of(last.goal - goal) > config.cell_size))) {
      newer_ = 1 - newer_;
      begin(map, goal);
    }
    Tree& tree = trees_[newer_];
    Budget budget(left);
    if (tree.stage < Stage::growing) plant_roots(map, config, budget);
    while (tree.stage == Stage::growing && !budget.is_exhausted()) {
      if (tree.search.has_overflowed || tree.search.heap(from_goal).empty())
        tree.stage = Stage::done;
      else
        tree.search.step(
            map, from_goal, budget,
            [&](std::uint32_t /*node*/, const CellRange& cells, const Terrain& /*terrain*/) {
              tree.reached = tree.reached ? tree.reached->with(cells) : cells;
            });
    }
  }

  /// The most queries in a reading of up to four corners.
  static constexpr std::size_t most_queries = 1000 + 250 * tube_cost<W, V>;

  /// A path, if the reading's outcome is `answered`.
  PathResult read(Map& map, const Config& config, const PathRequest<V>& request,
                  std::span<V> corners, FieldReading& reading) {
    follow_shift(map);
    if (!(request.radius <= who_.radius) || request.closed_areas != who_.closed_areas) return {};
    std::size_t allowance = most_queries * larger<std::size_t>(corners.size() / 4, 1);
    Budget budget(allowance);
    asking_.clear();
    auto ask = map.surveyor(who_.radius, request.ignore, budget, asking_);
    // An agent that has been waiting still asks for the goal where it was.
    if (!reading.ticket.is_shared && is_another_goal(request.goal, ask)) return {};
    reading.ticket.is_shared = true;
    reading.outcome = reading.may_read ? Outcome::needs_search : Outcome::put_off;
    if (!goal_) reading.outcome = Outcome::pending;
    if (reading.outcome != Outcome::needs_search || map.may_block(request.ignore)) return {};
    const int rings = static_cast<int>(config.nudge_cells);
    if (is_beyond_first_spread(map, request.start, rings)) {
      reading.outcome = Outcome::pending;
      return {};
    }
    const std::optional<V> start = nudged(map.grid, request.start, rings, ask);
    if (!start) return {};
    for (const std::size_t which : {newer_, 1 - newer_}) {
      const Tree& tree = trees_[which];
      // A ticket from before a load may await a spread that this field has no cause to make.
      const bool is_current = tree.revision == map.changes.revision();
      if (tree.stage == Stage::unused || !(is_current || reading.ticket.accepts(tree.serial)))
        break;
      const auto entry = entry_to(tree, map, *start, rings);
      const auto path =
          entry ? lead(tree, *entry, map, config, request, *start, corners, ask) : std::nullopt;
      if (path && !budget.is_exhausted()) {
        reading.outcome = Outcome::answered;
        return *path;
      }
      if (!entry && may_yet_reach(tree, map, *start)) continue;
      if (needs_own_search(tree, map, reading.ticket, entry.has_value())) {
        reading.ticket.is_unreadable = entry.has_value();
        return {};
      }
      reading.ticket.awaits_tree = true;
      reading.ticket.tree = tree.serial + 1;
      break;
    }
    reading.outcome = Outcome::pending;
    return {};
  }

 private:
  using Outcome = FieldReading::Outcome;
  enum class Stage : std::uint8_t { unused, nudging, rooting, growing, done };

  [[nodiscard]] bool is_another_goal(const V& goal, auto& ask) const {
    return goal_ && goal != *goal_ &&
           !(length_of(goal - *goal_) <= tolerance_ && ask.opens_onto(*goal_, goal));
  }

  /// Spares a whole waiting crowd the rays of a reading that could only say `pending`.
  [[nodiscard]] bool is_beyond_first_spread(const Map& map, const V& start, int rings) const {
    const Tree& tree = trees_[newer_];
    if (is_settled() || trees_[1 - newer_].stage != Stage::unused) return false;
    const Real reach = static_cast<Real>(2 * rings + 2) * map.grid.cell_size;
    return !tree.reached ||
           !tree.reached->meets(map.grid.cells_in(Bounds<V>{start, start}.grown(reach)));
  }

  static constexpr std::size_t most_gates = 256;

  struct Tree {
    explicit Tree(std::size_t bytes)
        : search(clamped<std::size_t>(bytes / BoxSearch<V, W>::bytes_per_node, 16, 1U << 28U)) {}

    BoxSearch<V, W> search;
    V goal = V(0);
    V root = V(0);                     // the goal, off the walls
    std::optional<CellRange> reached;  // round the boxes that it has finished with
    std::uint32_t revision = 0;
    std::uint32_t serial = 0;
    std::uint32_t generation = 0;  // the cache's, when it began
    Stage stage = Stage::unused;
  };

  struct Entry {
    std::uint32_t node;
    Cell cell;
  };

  /// The trees count in cells, which a shift of the planner does not change.
  void follow_shift(const Map& map) {
    const V offset = map.grid.origin - origin_;
    if (offset == V(0)) return;
    origin_ = map.grid.origin;
    for (Tree& tree : trees_) tree.goal += offset, tree.root += offset;
    if (goal_) *goal_ += offset;
    roots_.shift(offset);
  }

  void begin(const Map& map, const V& goal) {
    Tree& tree = trees_[newer_];
    tree.goal = goal;
    tree.revision = map.changes.revision();
    tree.generation = map.cache.generation();
    tree.stage = Stage::nudging;
    tree.search.clear();
    tree.reached.reset();
    tree.serial = trees_[1 - newer_].serial + 1;
    tree.search.who = who_;
    tree.search.who.since = map.cache.clock();
    tree.search.weight = 0;
    tree.search.base = map.grid.cell_below(goal);
    tree.search.window = map.grid.cells_in(Bounds<V>{goal, goal}.grown(range_));
    rooting_.clear();
  }

  void plant_roots(Map& map, const Config& config, Budget& budget) {
    Tree& tree = trees_[newer_];
    const int rings = static_cast<int>(config.nudge_cells);
    auto ask = map.surveyor(who_.radius, who_.ignore, budget, rooting_);
    if (tree.stage == Stage::nudging) {
      rooting_.rewind();
      const std::optional<V> root = nudged(map.grid, tree.goal, rings, ask);
      if (budget.is_exhausted()) return;
      rooting_.clear();
      tree.root = root.value_or(tree.goal);
      roots_.begin(tree.root, root ? rings : 0);
      tree.stage = Stage::rooting;
    }
    const auto skips = [&](std::uint32_t tile, std::uint16_t box) {
      return (map.cache.boxes_of(map.cache[tile])[box].terrain.flags & who_.closed_areas) != 0 ||
             tree.search.tree.find(map.cache[tile].key.corner, box, from_goal) != no_index;
    };
    const auto plant = [&](std::uint32_t tile, std::uint16_t box, const Cell& cell) {
      tree.search.plant(map, from_goal, tile, box, cell);
    };
    if (roots_.run(map, tree.search.who, tree.search.survey, ask, skips, plant))
      tree.stage = Stage::growing;
  }

  /// A spread does not come back, so not if a full cache may have dropped a tile that it has
  /// passed.
  static bool may_yet_reach(const Tree& tree, const Map& map, const V& start) {
    const bool is_forgotten =
        tree.generation != map.cache.generation() && tree.reached &&
        tree.reached->meets(map.grid.cells_in(Bounds<V>{start, start}.grown(map.grid.cell_size)));
    return tree.stage != Stage::done && !is_forgotten;
  }

  /// For a start that the tree cannot lead. One spread through the world as it now is gets its
  /// chance first.
  static bool needs_own_search(const Tree& tree, const Map& map, const FieldTicket& ticket,
                               bool has_entry) {
    return tree.revision == map.changes.revision() || ticket.awaits_tree ||
           (!has_entry && tree.stage != Stage::done);
  }

  /// The cheapest node that the tree has finished with, of those that a body at `start` can enter.
  std::optional<Entry> entry_to(const Tree& tree, Map& map, const V& start, int rings) {
    if (tree.stage < Stage::growing) return std::nullopt;
    const SearchTree& nodes = tree.search.tree;
    const auto node_of = [&](std::uint32_t tile, std::uint16_t box) {
      return nodes.find(map.cache[tile].key.corner, box, from_goal);
    };
    std::optional<Entry> best;
    const auto skips = [&](std::uint32_t tile, std::uint16_t box) {
      const std::uint32_t node = node_of(tile, box);
      return node == no_index || !nodes[node].is_expanded ||
             (best && nodes[node].cost >= nodes[best->node].cost);
    };
    // Enough to step into known boxes. Surveying new ones is left to `grow`.
    std::size_t allowance = 16 * tube_cost<W, V>;
    Budget budget(allowance);
    asking_.clear();
    auto ask = map.surveyor(who_.radius, who_.ignore, budget, asking_);
    EntryFinder<V, W> finder;
    finder.begin(start, rings);
    finder.run(map, tree.search.who, survey_, ask, skips,
               [&](std::uint32_t tile, std::uint16_t box, const Cell& cell) {
                 best = {node_of(tile, box), cell};
               });
    asking_.clear();
    return best;
  }

  std::optional<PathResult> lead(const Tree& tree, const Entry& entry, Map& map,
                                 const Config& config, const PathRequest<V>& request,
                                 const V& start, std::span<V> corners, Surveyor<V, W>& ask) {
    corridor_.gates.assign(1, tree.search.gate_of({entry.cell, entry.cell}));
    corridor_.is_cut_short = false;
    tree.search.tree.trace_back_from(entry.node, smaller(16 * corners.size() + 16, most_gates),
                                     corridor_);
    std::optional<V> goal;
    if (!corridor_.is_cut_short) {
      goal = nudged(map.grid, request.goal, static_cast<int>(config.nudge_cells), ask);
      const V last = map.grid.point_of(
          plus(tree.search.base, converted<std::int32_t>(corridor_.gates.back().at)));
      if (!goal || map.areas.toll(last, *goal, who_.closed_areas) > 1000 ||
          !ask.passes(last, *goal))
        goal.reset();
      // The goal has left the root's view. From near by, the root is no help.
      const Real to_root = static_cast<Real>(tree.search.tree[entry.node].cost) * config.cell_size;
      if (!goal && to_root < 4 * (length_of(request.goal - tree.root) + 8 * config.cell_size))
        return std::nullopt;
    }
    corridor_.straighten(tree.search.base);
    corners[0] = start;
    const std::size_t first = start == request.start ? 0 : 1;
    const Pulled<V> pulled =
        StringPuller<V, W>{ask,   map.grid,        map.areas, who_.closed_areas,
                           start, corridor_.cells, goal,      false}
            .pull(corners.subspan(first));
    if (pulled.blocked_at || first + pulled.count == 0) return std::nullopt;
    return PathResult{goal && pulled.reaches_end ? PathStatus::complete : PathStatus::truncated,
                      first + pulled.count};
  }

  std::array<Tree, 2> trees_;
  std::size_t newer_ = 0;
  EntryFinder<V, W> roots_;
  Journal rooting_;
  // For answering, which must not disturb the growing.
  typename Map::Survey survey_;
  Journal asking_;
  Corridor corridor_;
  Traveller<V> who_;
  Real range_;
  Real tolerance_;
  std::optional<V> goal_;
  V origin_ = V(0);
};

}  // namespace thigmo::detail::planning
