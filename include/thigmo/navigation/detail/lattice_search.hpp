#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/navigation/detail/frontier.hpp>
#include <thigmo/navigation/detail/lattice.hpp>
#include <thigmo/navigation/search_end.hpp>
#include <utility>
#include <vector>

namespace thigmo::detail {

/// Weighted A* from both ends at once, always growing the smaller frontier, so that an end in a
/// pocket is worked out of (or found sealed) before the open side floods. Moves are assumed clear
/// until a node is expanded, which asks the world about one move in place of up to 26.
template <Vector V>
class LatticeSearch {
 public:
  using Steps = Moves<dimensions<V>>;
  static constexpr std::size_t from_start = 0;
  static constexpr std::size_t from_goal = 1;

  LatticeSearch(Lattice<V> lattice, std::size_t frontier_capacity, float weight,
                std::size_t most_expansions)
      : lattice_(std::move(lattice)),
        frontiers_{Frontier(frontier_capacity), Frontier(frontier_capacity)},
        weight_(weight),
        most_expansions_(most_expansions) {}

  Lattice<V>& lattice() { return lattice_; }
  [[nodiscard]] const Lattice<V>& lattice() const { return lattice_; }
  [[nodiscard]] SearchEnd end() const { return end_; }
  [[nodiscard]] std::size_t expansions() const { return expansions_; }
  [[nodiscard]] std::size_t frontier_bytes() const {
    return (frontiers_[0].size() + frontiers_[1].size()) * sizeof(Frontier::Entry);
  }

  void begin(const V& start, const V& goal) {
    lattice_.start_search();
    for (Frontier& frontier : frontiers_) frontier.clear();
    aims_ = {lattice_.coordinates_of(goal), lattice_.coordinates_of(start)};
    expansions_ = improved_at_ = 0;
    last_ = no_node;
    nearest_ = Lattice<V>::unreached;
    end_ = SearchEnd::found;
  }

  /// Lets the search from `end` begin at a cell that the body can reach from there.
  void seed(std::size_t end, const Cell& cell) {
    const Node node = lattice_.node_at(cell);
    if (node == no_node || frontiers_[end].room() == 0) return;
    // Costs start at 1, so that a sign can mark the expanded nodes.
    reach(end, node, 1 + estimate(offset_from_aim(1 - end, cell)), Steps::stay,
          offset_from_aim(end, cell));
  }

  /// False if the surveyor's budget ran out first; call again to go on.
  template <class Surveyor>
  bool run(Surveyor& surveyor) {
    while (!frontiers_[from_start].empty()) {
      const bool goal_is_sealed = frontiers_[from_goal].empty();
      if (goal_is_sealed && expansions_ - improved_at_ > approach_patience) break;
      if (expansions_ >= most_expansions_) return stop(SearchEnd::effort_limit);
      const bool backwards =
          !goal_is_sealed && frontiers_[from_goal].size() < frontiers_[from_start].size();
      const Step step = advance(backwards ? from_goal : from_start, surveyor);
      if (step == Step::unpaid) return false;
      if (step != Step::taken)
        return stop(step == Step::met ? SearchEnd::found : SearchEnd::memory_limit);
    }
    return stop(SearchEnd::walled_off);
  }

  /// The nodes from the start to the goal, or to the nearest that the search got.
  void trace(std::vector<Node>& path) {
    path.clear();
    if (last_ == no_node) return;
    follow_back(from_start, path);
    for (std::size_t i = 0; i < path.size() / 2; ++i) std::swap(path[i], path[path.size() - 1 - i]);
    if (end_ != SearchEnd::found) return;
    path.pop_back();
    follow_back(from_goal, path);
  }

 private:
  enum class Step : std::uint8_t { taken, met, full, unpaid };
  using Offset = std::array<float, 3>;

  /// Expansions without getting nearer a sealed goal, after which the nearest so far will do.
  static constexpr std::size_t approach_patience = 2000;
  static constexpr float walled = -Lattice<V>::unreached;

  static bool is_expanded(float cost) { return cost < 0 && cost > walled; }

  bool stop(SearchEnd end) {
    end_ = end;
    return true;
  }

  [[nodiscard]] Offset offset_from_aim(std::size_t end, const Cell& cell) const {
    Offset offset{};
    for_each_axis<V>([&](auto axis) {
      offset[axis] = static_cast<float>(static_cast<Scalar<V>>(cell[axis]) - aims_[end][axis]);
    });
    return offset;
  }

  /// The length of the shortest lattice path across open space.
  THIGMO_INLINE static float estimate(const Offset& offset) {
    const float x = magnitude(offset[0]);
    const float y = magnitude(offset[1]);
    const float z = magnitude(offset[2]);
    return 0.58578644F * larger(larger(x, y), z) + 0.41421356F * (x + y + z) -
           0.09637631F * smaller(smaller(x, y), z);
  }

  THIGMO_INLINE void reach(std::size_t end, Node node, float cost, unsigned move_back,
                           const Offset& offset) {
    lattice_.cost(node, end) = cost;
    lattice_.move_back(node, end) = static_cast<std::uint8_t>(move_back);
    frontiers_[end].push({cost + weight_ * estimate(offset), cost, node});
  }

  /// Changes nothing but the cache until it has every answer it needs, so it can be tried again.
  template <class Surveyor>
  Step advance(std::size_t end, Surveyor& surveyor) {
    Frontier& frontier = frontiers_[end];
    const Node node = frontier.top().node;
    if (frontier.top().cost != lattice_.cost(node, end)) {
      frontier.pop();
      return Step::taken;
    }
    if (frontier.room() < Steps::count) return Step::full;
    const unsigned back = lattice_.move_back(node, end);
    const Node parent = lattice_.neighbour(node, back);
    if (parent == no_node) return Step::full;
    const bool fits = lattice_.fits(node, surveyor);
    const bool passes =
        fits && (back == Steps::stay || lattice_.passes(node, back, parent, surveyor));
    if (fits && !passes) return reattach(end, node, surveyor);
    if (!surveyor.pay(1)) return Step::unpaid;
    frontier.pop();
    if (fits) return expand(end, node);
    lattice_.cost(node, end) = walled;
    return Step::taken;
  }

  /// Finds the top node the best way in that is really clear, if it has one yet.
  template <class Surveyor>
  Step reattach(std::size_t end, Node node, Surveyor& surveyor) {
    float best = Lattice<V>::unreached;
    unsigned best_move = Steps::stay;
    for (unsigned move = 0; move < Steps::count; ++move) {
      const Node other = lattice_.neighbour(node, move);
      if (other == no_node) return Step::full;
      const float cost = Steps::lengths[move] - lattice_.cost(other, end);
      if (!is_expanded(lattice_.cost(other, end)) || cost >= best ||
          !lattice_.passes(node, move, other, surveyor))
        continue;
      best = cost;
      best_move = move;
    }
    if (!surveyor.pay(1)) return Step::unpaid;
    frontiers_[end].pop();
    lattice_.cost(node, end) = best;
    if (best_move != Steps::stay)
      reach(end, node, best, best_move, offset_from_aim(end, lattice_.cell_of(node)));
    return Step::taken;
  }

  Step expand(std::size_t end, Node node) {
    const float cost = lattice_.cost(node, end);
    lattice_.cost(node, end) = -cost;
    ++expansions_;
    const float other = lattice_.cost(node, 1 - end);
    const bool is_other_seed = other > 0 && other < Lattice<V>::unreached &&
                               lattice_.move_back(node, 1 - end) == Steps::stay;
    if (is_expanded(other) || is_other_seed) {
      last_ = node;
      return Step::met;
    }
    const Offset here = offset_from_aim(end, lattice_.cell_of(node));
    if (const float remoteness = here[0] * here[0] + here[1] * here[1] + here[2] * here[2];
        end == from_start && remoteness < nearest_) {
      nearest_ = remoteness;
      last_ = node;
      improved_at_ = expansions_;
    }
    if (end == from_goal) improved_at_ = expansions_;
    for (unsigned move = 0; move < Steps::count; ++move) {
      const Node next = lattice_.neighbour(node, move);
      if (next == no_node) return Step::full;
      const float next_cost = cost + Steps::lengths[move];
      // Sums of the same moves in another order differ by rounding, which is no gain.
      if (next_cost + 0.05F >= lattice_.cost(next, end)) continue;
      const Offset& step = steps[move];
      reach(end, next, next_cost, Steps::count - 1 - move,
            {here[0] + step[0], here[1] + step[1], here[2] + step[2]});
    }
    return Step::taken;
  }

  void follow_back(std::size_t end, std::vector<Node>& path) {
    for (Node node = last_; path.size() < path.capacity();
         node = lattice_.neighbour(node, lattice_.move_back(node, end))) {
      path.push_back(node);
      if (lattice_.move_back(node, end) == Steps::stay) return;
    }
  }

  static constexpr auto steps = [] {
    std::array<Offset, Steps::count> table{};
    for (unsigned move = 0; move < Steps::count; ++move) {
      for (std::size_t axis = 0; axis < 3; ++axis)
        table[move][axis] = static_cast<float>(Steps::step(move)[axis]);
    }
    return table;
  }();

  Lattice<V> lattice_;
  std::array<Frontier, 2> frontiers_;
  float weight_;
  std::size_t most_expansions_;
  std::array<V, 2> aims_ = {V(0), V(0)};  // the far end for each, in cells
  std::size_t expansions_ = 0;
  std::size_t improved_at_ = 0;
  Node last_ = no_node;  // where the ends met, or else the node nearest the goal
  float nearest_ = 0;
  SearchEnd end_ = SearchEnd::found;
};

}  // namespace thigmo::detail
