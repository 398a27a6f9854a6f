#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <thigmo/navigation/detail/tile_cache.hpp>
#include <vector>

namespace thigmo::detail::planning {

/// The cells of one tile while it is surveyed, counted from its corner: where the body fits, and
/// which moves are clear. Only the boxes and portals that they merge into are kept.
class TileCells {
 public:
  /// A tile has at most 17 by 17 cells, or 9 by 9 by 9.
  void reset(const CellRange& range) {
    range_ = range;
    row_ = range.upper[2] > 0 ? 9 : 17;
    range.for_each([&](const Cell& cell) { at(cell) = {}; });
  }

  [[nodiscard]] const CellRange& range() const { return range_; }
  /// With `stay`: whether the body fits.
  bool allows(const Cell& cell, Move move) { return (at(cell).moves >> move & 1U) != 0; }
  bool allows_all(const Cell& cell, std::uint32_t moves) {
    return (at(cell).moves & moves) == moves;
  }
  bool is_solid(const Cell& cell) { return (at(cell).moves & solid) != 0; }
  void set_solid(const Cell& cell) { at(cell).moves |= solid; }

  /// Notes a clear move, and so that the body fits at both of its ends.
  void open(const Cell& cell, Move move) {
    at(cell).moves |= 1U << move | 1U << stay;
    at(plus(cell, move_steps[move])).moves |= 1U << reversed(move) | 1U << stay;
  }

  void add_terrain(const CellRange& range, const Terrain& extra) {
    range.for_each([&](const Cell& cell) {
      at(cell).terrain.cost += extra.cost;
      at(cell).terrain.flags |= extra.flags;
    });
  }

  /// Appends the boxes and the portals between them. It uses the cells up.
  void merge(std::vector<FreeBox>& boxes, std::vector<Portal>& portals) {
    const std::size_t first_box = boxes.size();
    const std::size_t first_portal = portals.size();
    range_.for_each([&](const Cell& cell) {
      if (!allows(cell, stay) || at(cell).box != no_box) return;
      const CellRange box = box_from(cell);
      const auto index = static_cast<std::uint16_t>(boxes.size() - first_box);
      box.for_each([&](const Cell& inner) { at(inner).box = index; });
      boxes.push_back({SmallRange::of(box), 0, 0, at(cell).terrain, 0});
    });
    for (std::size_t i = first_box; i < boxes.size(); ++i) {
      const std::size_t before = portals.size();
      boxes[i].cells.from({}).for_each([&](const Cell& cell) { add_portals(cell, portals); });
      boxes[i].first_portal = static_cast<std::uint16_t>(before - first_portal);
      boxes[i].portal_count = static_cast<std::uint16_t>(portals.size() - before);
    }
  }

 private:
  static constexpr std::uint16_t no_box = 0xFFFF;
  static constexpr std::uint32_t solid = 1U << 27U;

  struct Entry {
    std::uint32_t moves = 0;  // a bit for each that is clear
    Terrain terrain;
    std::uint16_t box = no_box;
  };

  Entry& at(const Cell& cell) {
    const int index = (cell[2] * row_ + cell[1]) * row_ + cell[0];
    return entries_[static_cast<std::size_t>(index)];
  }

  /// Grows a range up from `seed`, along each axis in turn, as far as it `accepts` every cell.
  template <class Accepts>
  CellRange grow(const Cell& seed, Accepts&& accepts) {
    CellRange range{seed, seed};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      while (range.upper[axis] < range_.upper[axis]) {
        CellRange layer = range;
        layer.lower[axis] = ++layer.upper[axis];
        if (!layer.all(accepts)) break;
        range.upper = layer.upper;
      }
    }
    return range;
  }

  CellRange box_from(const Cell& seed) {
    return grow(seed, [&](const Cell& cell) {
      bool is_joined = at(cell).box == no_box && at(cell).terrain == at(seed).terrain;
      for (std::size_t axis = 0; axis < 3; ++axis)
        is_joined &= cell[axis] == seed[axis] || allows(cell, reversed(move_along(axis)));
      return is_joined;
    });
  }

  void add_portals(const Cell& seed, std::vector<Portal>& portals) {
    const std::uint16_t box = at(seed).box;
    for (std::uint32_t rest = at(seed).moves & ~solid; rest != 0; rest &= rest - 1) {
      const auto move = static_cast<Move>(std::countr_zero(rest));
      const Cell& step = move_steps[move];
      const std::uint16_t other = at(plus(seed, step)).box;
      if (other == box) continue;
      const CellRange side = grow(seed, [&](const Cell& cell) {
        return at(cell).box == box && allows(cell, move) && at(plus(cell, step)).box == other;
      });
      side.for_each([&](const Cell& cell) { at(cell).moves &= ~(1U << move); });
      portals.push_back(
          {SmallRange::of({plus(side.lower, step), plus(side.upper, step)}), other, move});
    }
  }

  std::array<Entry, TileCache::most_boxes> entries_{};
  CellRange range_;
  int row_ = 0;
};

}  // namespace thigmo::detail::planning
