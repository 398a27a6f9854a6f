#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/navigation/detail/heap.hpp>
#include <thigmo/navigation/detail/search_tree.hpp>
#include <thigmo/navigation/detail/tile_map.hpp>

namespace thigmo::detail::planning {

/// Weighted A* over a map's boxes, a step at a time and from either end. The faces of a tile wait
/// in the heap like boxes do, so a neighbour is surveyed only if the search really heads into it.
template <Vector V, class W>
class BoxSearch {
 public:
  using Map = TileMap<V, W>;

  struct Entry {
    float key;
    std::uint32_t node;
    Move face;  ///< The move out of the node's tile, or `stay` for the node itself.
  };
  static constexpr std::size_t entries_per_node = 2;
  static constexpr std::size_t bytes_per_node =
      SearchTree::bytes_per_node + 2 * entries_per_node * sizeof(Entry);

  Traveller<V> who;
  Cell base{};                    ///< Where points are counted from.
  std::array<GridPoint, 2> aims;  ///< The far end, for each side.
  float weight = 1;               ///< 0 floods evenly.
  CellRange window;               ///< It keeps to the boxes that meet this.
  SearchTree tree;
  typename Map::Survey survey;
  bool has_overflowed = false;

  explicit BoxSearch(std::size_t capacity)
      : aims{},
        tree(capacity),
        heaps_{Heap<Entry>(entries_per_node * capacity), Heap<Entry>(entries_per_node * capacity)} {
  }

  void clear() {
    tree.clear();
    for (auto& heap : heaps_) heap.clear();
    has_overflowed = false;
    cursor_ = 0;
  }

  [[nodiscard]] const Heap<Entry>& heap(Side side) const { return heaps_[side]; }
  /// The side whose step the budget cut short, which must be the next to step.
  [[nodiscard]] bool is_in_step(Side side) const { return cursor_ > 0 && stepping_ == side; }
  [[nodiscard]] GridPoint offset_of(const Cell& cell) const {
    return converted<float>(minus(cell, base));
  }
  [[nodiscard]] Gate gate_of(const CellRange& cells, Move move = stay) const {
    return {offset_of(cells.lower), offset_of(cells.upper), offset_of(cells.lower), move};
  }

  /// Makes a root of a box, entered at `cell`.
  void plant(const Map& map, Side side, std::uint32_t tile, std::uint16_t box, const Cell& cell) {
    reach(map, {no_index, side, aims[1 - side], 0, {}}, tile, box, {cell, cell}, stay);
  }

  /// Takes the top entry of a side. Calls `expanded(node, cells, terrain)` if that was a new box.
  /// False if the budget ran out first.
  template <class Expanded>
  bool step(Map& map, Side side, Budget& budget, Expanded&& expanded) {
    const Entry entry = heaps_[side].top();
    SearchTree::Node& node = tree[entry.node];
    if (cursor_ > 0) return cross_face(map, budget);
    if (entry.face == stay && node.is_expanded) {
      heaps_[side].pop();
      return true;
    }
    if (!refresh(map, node, budget) || !budget.pay(1)) return false;
    heaps_[side].pop();
    const Tile& tile = map.cache[node.tile];
    const FreeBox* const box = box_of(map, node);
    if (box == nullptr) return true;
    const Origin origin{entry.node, side, node.gate.at, node.cost, box->terrain};
    const CellRange cells = box->cells.from(tile.key.corner);
    if (entry.face != stay) {
      crossing_ = {origin, face_of(cells, entry.face), tile.key.corner, tile.key.level, entry.face};
      // The entry stays in the heap until the last neighbour is done, so the side is not empty.
      heaps_[side].push({-1, entry.node, entry.face});
      stepping_ = side;
      cursor_ = 1;
      return cross_face(map, budget);
    }
    node.is_expanded = true;
    for (const Portal& portal : map.cache.portals_of(tile, *box))
      reach(map, origin, node.tile, portal.box, portal.cells.from(tile.key.corner), portal.move,
            &map.cache.boxes_of(tile)[portal.box]);
    queue_faces(origin, cells, Map::cells_of(tile.key), map.limits);
    budget.surcharge(1U + box->portal_count / 2U);
    expanded(entry.node, cells, origin.terrain);
    return true;
  }

  /// The box of a node of the cache's present generation. A change to the world may have cut the
  /// tile into other boxes; then it is the one that the node's gate leads into.
  FreeBox* box_of(Map& map, const SearchTree::Node& node) const {
    const Tile& tile = map.cache[node.tile];
    const std::span<FreeBox> boxes = map.cache.boxes_of(tile);
    if (!node.is_refetched) return &boxes[node.box];
    const Cell way_in = plus(base, converted<std::int32_t>(node.gate.lower));
    const auto box = map.cache.box_at(node.tile, way_in);
    return box ? &boxes[*box] : nullptr;
  }

 private:
  /// The box that a step starts from.
  struct Origin {
    std::uint32_t node;
    Side side;
    GridPoint at;
    float cost;
    Terrain terrain;
  };

  struct Crossing {
    Origin origin;
    CellRange face;
    Cell corner;  // of the tile that is left
    std::uint32_t level;
    Move move;
  };

  bool refresh(Map& map, SearchTree::Node& node, Budget& budget) {
    if (node.generation == map.cache.generation()) return true;
    const std::uint32_t tile = map.tile_at(node.corner, who, survey, budget);
    if (tile == no_index) return false;
    node.tile = tile;
    node.is_refetched = true;
    node.generation = map.cache.generation();
    return true;
  }

  static CellRange face_of(const CellRange& cells, Move move) {
    const Cell& step = move_steps[move];
    return {per_axis([&](auto i) { return step[i] > 0 ? cells.upper[i] : cells.lower[i]; }),
            per_axis([&](auto i) { return step[i] < 0 ? cells.lower[i] : cells.upper[i]; })};
  }

  [[nodiscard]] THIGMO_INLINE GridPoint way_through(const Gate& gate, const Origin& origin) const {
    return weight > 0 ? gate.crossing(origin.at, aims[origin.side]) : gate.nearest(origin.at);
  }

  THIGMO_INLINE void push(Side side, const Entry& entry) {
    has_overflowed |= heaps_[side].room() == 0;
    if (!has_overflowed) heaps_[side].push(entry);
  }

  void queue_faces(const Origin& origin, const CellRange& cells, const CellRange& tile,
                   const CellRange& limits) {
    const auto queue = [&](Move move) {
      const GridPoint at = way_through(gate_of(face_of(cells, move)), origin);
      push(origin.side, {origin.cost + span_between(origin.at, at) * origin.terrain.cost +
                             weight * span_between(at, aims[origin.side]),
                         origin.node, move});
    };
    for_each_axis<V>([&](auto axis) {
      if (cells.lower[axis] == tile.lower[axis] && cells.lower[axis] > limits.lower[axis])
        queue(reversed(move_along(axis)));
      if (cells.upper[axis] == tile.upper[axis] && cells.upper[axis] < limits.upper[axis])
        queue(move_along(axis));
    });
  }

  /// Reaches the boxes beyond a face. `cursor_` counts, from 1, through the smallest tiles that
  /// could lie there, in an order in which those of a larger tile come together.
  bool cross_face(Map& map, Budget& budget) {
    constexpr std::uint32_t bits = 2 * (dimensions<V> - 1);  // of the cursor, for each level
    const Crossing& from = crossing_;
    const Cell& step = move_steps[from.move];
    while (cursor_ <= 1U << bits * from.level) {
      Cell cell = from.corner;
      std::uint32_t digits = cursor_ - 1;
      for_each_axis<V>([&](auto axis) {
        if (step[axis] != 0) {
          cell[axis] = from.face.lower[axis] + smaller(step[axis], 0);
          return;
        }
        for (std::uint32_t level = 0; level < from.level; ++level)
          cell[axis] +=
              static_cast<std::int32_t>(digits >> bits * level & 3U) * Map::Survey::side_at(level);
        digits >>= 2U;
      });
      const std::uint32_t index = map.tile_at(cell, who, survey, budget);
      if (index == no_index) return false;
      const Tile& tile = map.cache[index];
      const std::span<FreeBox> boxes = map.cache.boxes_of(tile);
      const CellRange face{minus(from.face.lower, tile.key.corner),
                           minus(from.face.upper, tile.key.corner)};
      for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!boxes[i].cells.meets(face)) continue;
        const CellRange shared = boxes[i].cells.from(tile.key.corner).within(from.face);
        reach(map, from.origin, index, static_cast<std::uint16_t>(i), shared, stay, &boxes[i]);
      }
      cursor_ += 1U << bits * smaller(tile.key.level, from.level);
      budget.surcharge(1);
    }
    cursor_ = 0;
    heaps_[from.origin.side].pop();
    return true;
  }

  THIGMO_INLINE void reach(const Map& map, const Origin& origin, std::uint32_t tile,
                           std::uint16_t box, const CellRange& cells, Move move,
                           const FreeBox* into = nullptr) {
    // A body that starts in a closed area may leave it.
    if (into != nullptr && (into->terrain.flags & who.closed_areas) != 0 &&
        (origin.terrain.flags & who.closed_areas) == 0)
      return;
    const Cell& corner = map.cache[tile].key.corner;
    std::uint32_t index = tree.find(corner, box, origin.side);
    if ((index != no_index && tree[index].is_expanded) || !window.meets(cells)) return;
    Gate gate = gate_of(cells, reversed(move));
    gate.at = way_through(gate, origin);
    const float cost = origin.cost + span_between(origin.at, gate.at) * origin.terrain.cost;
    const float rest = weight > 0 ? span_between(gate.at, aims[origin.side]) : 0;
    const SearchTree::Node node{gate,        corner, tile,        map.cache.generation(),
                                origin.node, cost,   cost + rest, box,
                                origin.side, false,  false};
    if (index != no_index) {
      if (node.estimate >= tree[index].estimate) return;
      tree[index] = node;
    } else {
      has_overflowed |= tree.is_full();
      if (has_overflowed) return;
      index = tree.add(node);
    }
    push(origin.side, {cost + weight * rest, index, stay});
  }

  std::array<Heap<Entry>, 2> heaps_;
  Crossing crossing_{};
  std::uint32_t cursor_ = 0;  // 0 unless it is part of the way across a face
  Side stepping_ = from_start;
};

}  // namespace thigmo::detail::planning
