#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/world/detail/tile_grid.hpp>
#include <thigmo/world/shape.hpp>
#include <utility>
#include <vector>

// Sorts shapes of any sizes, however they are spread, into groups that each suit one grid.
namespace thigmo::detail {

template <Vector V>
using Boxes = std::vector<IndexedBox<V>>;

/// m; the power of two just above the median of the boxes' longest sides.
template <Vector V>
Scalar<V> usual_side(const Boxes<V>& boxes) {
  constexpr int least_exponent = -20;
  std::array<std::size_t, 80> counts{};
  for (const IndexedBox<V>& item : boxes) {
    int exponent = 0;
    std::frexp(larger(item.longest_side(), Scalar<V>(1e-6)), &exponent);
    ++counts[static_cast<std::size_t>(exponent - least_exponent)];
  }
  std::size_t bin = 0;
  for (std::size_t seen = counts[0]; 2 * seen < boxes.size();) seen += counts[++bin];
  return std::ldexp(Scalar<V>(1), static_cast<int>(bin) + least_exponent);
}

/// From a shape's one end to the other, along its longest side; zero if it cannot lie aslant.
template <Vector V>
V spine_of(const Shape<V>& shape) {
  if (shape.kind == Shape<V>::Kind::segment) return shape.b - shape.a;
  V spine(0);
  if (!shape.is_rotated_box()) return spine;
  for_each_axis<V>([&](auto axis) {
    const V edge = shape.rotation.axis(axis) * (shape.b[axis] - shape.a[axis]);
    if (length_squared(edge) > length_squared(spine)) spine = edge;
  });
  return spine;
}

/// A box for each shape. A long one that lies aslant gets a row of them, since one would be mostly
/// empty.
template <Vector V>
Boxes<V> boxes_round(std::span<const Shape<V>> shapes) {
  using Real = Scalar<V>;
  Boxes<V> boxes;
  boxes.reserve(shapes.size());
  for (const Shape<V>& shape : shapes)
    boxes.push_back({shape.bounds(), static_cast<std::uint32_t>(boxes.size())});
  const Real usual = usual_side(boxes);
  const auto reach_of = [](const V& spine) { return Bounds<V>::around(spine, -spine).upper; };
  const auto pieces_wanted = [&](std::size_t i) {
    const V reach = reach_of(spine_of(shapes[i]));
    const Real slant = dot(reach, V(1)) - IndexedBox<V>{{V(0), reach}}.longest_side();
    const Real thickness =
        IndexedBox<V>{{boxes[i].box.lower + reach, boxes[i].box.upper}}.longest_side();
    return static_cast<std::size_t>(clamped(slant / (thickness + 2 * usual), 1, 32));
  };
  std::size_t slanted = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) slanted += pieces_wanted(i) > 1 ? 1U : 0U;
  for (std::size_t i = 0; i < shapes.size() && slanted > 0; ++i) {
    // In a large world the pieces at most double the boxes.
    const std::size_t pieces = smaller(pieces_wanted(i), (shapes.size() + 8192) / slanted);
    if (pieces == 1) continue;
    const V stride = spine_of(shapes[i]) / static_cast<Real>(pieces);
    const V centre = boxes[i].centre();
    const V half = boxes[i].box.upper - centre -
                   reach_of(stride) * (static_cast<Real>(pieces - 1) / 2) + slack_for(boxes[i].box);
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const V middle =
          centre + stride * (static_cast<Real>(piece) - static_cast<Real>(pieces - 1) / 2);
      (piece == 0 ? boxes[i] : boxes.emplace_back()) =
          IndexedBox<V>{{middle - half, middle + half}, static_cast<std::uint32_t>(i)};
    }
  }
  return boxes;
}

/// Moves the boxes that pass `test` out of `boxes`, unless all do. Both lists keep their order.
template <Vector V, class Test>
Boxes<V> take_if(Boxes<V>& boxes, Test&& test) {
  Boxes<V> taken;
  std::size_t kept = 0;
  for (const IndexedBox<V>& item : boxes)
    (test(item) ? taken.emplace_back() : boxes[kept++]) = item;
  if (kept == 0) return {};
  boxes.resize(kept);
  return taken;
}

/// Takes the far half of the boxes, along the axis on which they are most spread.
template <Vector V>
Boxes<V> take_half(Boxes<V>& boxes) {
  Bounds<V> centres{boxes.front().centre(), boxes.front().centre()};
  for (const IndexedBox<V>& item : boxes) centres = centres.with({item.centre(), item.centre()});
  const V size = centres.upper - centres.lower;
  glm::length_t widest = 0;
  for_each_axis<V>([&](auto axis) { widest = size[axis] > size[widest] ? axis : widest; });
  const Scalar<V> middle = centres.lower[widest] + size[widest] / 2;
  return take_if(boxes, [&](const IndexedBox<V>& item) { return item.centre()[widest] > middle; });
}

/// The most small boxes that a tile should hold. So few are never split up.
inline constexpr std::size_t tile_load = 16;

/// Takes out some of the boxes if one grid would serve them badly: the large ones, if they fill
/// most of its memory or make its cells coarse; else those that lie in heaps; else half.
template <Vector V>
Boxes<V> take_misfits(Boxes<V>& boxes) {
  using Real = Scalar<V>;
  if (boxes.size() <= tile_load) return {};
  const TileGrid<V> grid(boxes);
  const Real usual = usual_side(boxes);
  const auto is_large = [&](const IndexedBox<V>& item) { return item.longest_side() > 6 * usual; };
  std::vector<std::uint32_t> loads(grid.tile_count());
  double excess = -4096;  // tiles that the large boxes fill, beyond those that the others do
  for (const IndexedBox<V>& item : boxes) {
    excess += static_cast<double>(grid.tiles_on(item.box)) * (is_large(item) ? 1 : -1);
    // A finer grid would not part boxes that are larger than a cell.
    if (item.longest_side() < grid.cell_size)
      grid.for_each_tile_on({item.centre(), item.centre()},
                            [&](std::size_t tile) { ++loads[tile]; });
  }
  const auto load_at = [&](const IndexedBox<V>& item) -> std::size_t {
    if (item.longest_side() >= grid.cell_size) return 0;
    return loads[grid.tile_at(grid.cell_of(item.centre() - grid.cell_size / 2))];
  };
  const auto is_heaped = [&](const IndexedBox<V>& item) { return load_at(item) > 3 * tile_load; };
  std::size_t crowded = 0;
  std::size_t heaped = 0;
  for (const IndexedBox<V>& item : boxes) {
    crowded += load_at(item) > tile_load ? 1U : 0U;
    heaped += is_heaped(item) ? 1U : 0U;
  }
  const bool is_coarse = crowded > boxes.size() / 4;
  if (is_coarse || excess > 0) {
    if (Boxes<V> large = take_if(boxes, is_large); !large.empty()) return large;
  }
  // Heaps are taken where they stand out, not where that would tear an even crowd in two.
  if (heaped > 0 && (!is_coarse || crowded - heaped < heaped / 64)) {
    if (Boxes<V> heaps = take_if(boxes, is_heaped); !heaps.empty()) return heaps;
  }
  return is_coarse ? take_half(boxes) : Boxes<V>();
}

/// The groups, in no particular order; none is empty.
template <Vector V>
std::vector<Boxes<V>> group_shapes(std::span<const Shape<V>> shapes) {
  std::vector<Boxes<V>> groups;
  if (!shapes.empty()) groups.push_back(boxes_round(shapes));
  for (std::size_t i = 0; i < groups.size();) {
    Boxes<V> misfits = take_misfits(groups[i]);
    if (misfits.empty()) {
      groups[i++].shrink_to_fit();
    } else {
      groups.push_back(std::move(misfits));
    }
  }
  return groups;
}

}  // namespace thigmo::detail
