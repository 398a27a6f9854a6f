#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <thigmo/navigation/detail/lattice.hpp>
#include <thigmo/navigation/detail/surveyor.hpp>

// Joins a path's two ends, which lie anywhere, to the lattice.
namespace thigmo::detail {

/// Calls `visit(cell)` for the shell of nodes `ring` steps out from the square or cube round
/// `point`.
template <Vector V, class Visit>
void for_each_cell_around(const Lattice<V>& lattice, const V& point, int ring, Visit&& visit) {
  const V exact = lattice.coordinates_of(point);
  const int side = 2 * ring + 2;
  const int count = dimensions<V> == 2 ? side * side : side * side * side;
  for (int i = 0; i < count; ++i) {
    Cell cell{};
    bool is_on_shell = false;
    int rest = i;
    for_each_axis<V>([&](auto axis) {
      is_on_shell |= rest % side == 0 || rest % side == side - 1;
      cell[axis] = static_cast<std::int32_t>(std::floor(exact[axis])) - ring + rest % side;
      rest /= side;
    });
    if (is_on_shell) visit(cell);
  }
}

/// `point` if the body fits there; else a place nearby, on the same side of any wall, where it
/// does.
template <Vector V, class W>
std::optional<V> nudged(const Lattice<V>& lattice, const V& point, int rings,
                        JournalledSurveyor<V, W>& ask) {
  if (ask.fits(point)) return point;
  std::optional<V> best;
  for (int ring = 0; ring < rings && !best; ++ring) {
    for_each_cell_around(lattice, point, ring, [&](const Cell& cell) {
      const V node = lattice.point_of(cell);
      if (best && length_squared(node - point) >= length_squared(*best - point)) return;
      if (ask.fits(node) && ask.opens_onto(point, node)) best = node;
    });
  }
  if (!best) return std::nullopt;
  return ask.farthest(*best, point, 4, [&](const V& nearer) {
    return ask.fits(nearer) && ask.passes(*best, nearer);
  });
}

/// Calls `visit(cell)` for the nearest nodes that the body can move to from `point`, where it fits.
template <Vector V, class W, class Visit>
void for_each_doorstep(const Lattice<V>& lattice, const V& point, int rings,
                       JournalledSurveyor<V, W>& ask, Visit&& visit) {
  bool found = false;
  for (int ring = 0; ring < rings && !found; ++ring) {
    for_each_cell_around(lattice, point, ring, [&](const Cell& cell) {
      if (!ask.passes(point, lattice.point_of(cell)) || !ask.fits(lattice.point_of(cell))) return;
      found = true;
      visit(cell);
    });
  }
}

}  // namespace thigmo::detail
