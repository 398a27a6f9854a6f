#pragma once

#include <array>
#include <cstdint>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo::detail {

/// The cells of a search map: which are joined, and how likely each is to hold the target. It works
/// in whole numbers, and knows nothing of the world.
struct SearchGrid {
  using Cell = std::uint16_t;
  static constexpr int side = 64;
  static constexpr int capacity = side * side;
  static constexpr Cell middle = side / 2 * side + side / 2;
  /// East, north, west and south. A way's opposite is two further on.
  static constexpr std::array<int, 4> steps = {1, side, -1, -side};

  // The low four bits of a cell's flags are its open ways.
  static constexpr std::uint8_t linked = 16;    ///< Joined to the middle.
  static constexpr std::uint8_t surveyed = 32;  ///< All four of its ways have been tried.
  static constexpr std::uint8_t seen = 64;      ///< Found empty at some time in this search.

  std::uint16_t count = 0;             ///< Of the cells that are linked.
  std::array<Cell, capacity> cells{};  ///< Those, from the middle outwards.
  std::array<std::uint8_t, capacity> flags{};
  std::array<std::uint8_t, capacity> chance{};  ///< 0 is none.

  static int column(Cell cell) { return cell % side - side / 2; }
  static int row(Cell cell) { return cell / side - side / 2; }

  /// It wraps round, so that no saved flag can lead outside the arrays.
  static Cell next_to(Cell cell, unsigned way) {
    return static_cast<Cell>((cell + steps[way] + capacity) % capacity);
  }

  [[nodiscard]] bool has(Cell cell, unsigned flag) const { return (flags[cell] & flag) != 0; }
  [[nodiscard]] bool is_open(Cell cell, unsigned way) const { return has(cell, 1U << way); }
  void set(Cell cell, unsigned flag) {
    flags[cell] = static_cast<std::uint8_t>(flags[cell] | flag);
  }

  /// Forgets everything, and puts the target in the middle.
  void restart() {
    for (std::size_t i = 0; i < count; ++i) flags[cells[i]] = chance[cells[i]] = 0;
    count = 0;
    link(middle);
    chance[middle] = 255;
  }

  void open(Cell cell, unsigned way) {
    set(cell, 1U << way);
    set(next_to(cell, way), 1U << (way + 2) % 4);
    link(next_to(cell, way));
  }

  void clear(Cell cell) {
    chance[cell] = 0;
    set(cell, seen);
  }

  /// Moves the front on by one cell, less `losses` for each way. `cuts_corners` on every other step
  /// makes it an octagon, which is within 8 % of a circle. Returns whether any chance is left.
  bool spread(const std::array<std::uint8_t, 4>& losses, bool cuts_corners) {
    std::array<std::uint8_t, capacity> before = chance;
    bool is_any_left = false;
    for (unsigned axis = 0; axis < 2; ++axis) {
      if (axis == 1 && cuts_corners) before = chance;
      for (std::size_t i = 0; i < count; ++i) {
        const Cell cell = cells[i];
        if (before[cell] == 0 && !has(cell, seen)) continue;
        is_any_left |= before[cell] > 0;
        for (const unsigned way : {axis, axis + 2}) {
          if (is_open(cell, way))
            is_any_left |= flow(cell, before[cell], next_to(cell, way), losses[way]);
        }
      }
    }
    return is_any_left;
  }

  /// For when every cell has been cleared: the target must have slipped past, and may be anywhere.
  void start_over() {
    for (std::size_t i = 0; i < count; ++i) {
      flags[cells[i]] &= static_cast<std::uint8_t>(~seen);
      chance[cells[i]] = 48;
    }
  }

  /// The chance in a cell and those that it is open to, so that a nook counts for less than a room.
  [[nodiscard]] int chance_round(Cell cell) const {
    int sum = chance[cell];
    for (unsigned way = 0; way < 4; ++way)
      sum += is_open(cell, way) ? chance[next_to(cell, way)] : 0;
    return sum;
  }

  /// The linked cell nearest a point that is so many cells from the middle, of those that `counts`.
  template <std::floating_point Real, class Test>
  [[nodiscard]] Cell nearest(Real east, Real north, Test&& counts) const {
    Cell found = middle;
    Real least = largest_input<Real>;
    for (std::size_t i = 0; i < count; ++i) {
      const Cell cell = cells[i];
      const Real apart = math::squared(static_cast<Real>(column(cell)) - east) +
                         math::squared(static_cast<Real>(row(cell)) - north);
      if (!(apart < least) || !counts(cell)) continue;
      found = cell;
      least = apart;
    }
    return found;
  }

  /// Calls `visit(cell, steps, via)` for each cell that can be walked to from `start`, nearest
  /// first, until that returns false. `via` is where the way there has got to after a few steps.
  template <class Visit>
  void walk_from(Cell start, Visit&& visit) const {
    std::array<Cell, capacity> queue;  // NOLINT: written before it is read
    std::array<Cell, capacity> via;    // NOLINT: likewise
    std::array<bool, capacity> is_queued{};
    std::size_t size = 0;
    via[size] = start;
    queue[size++] = start;
    is_queued[start] = true;
    for (std::size_t done = 0, ring_end = 1, depth = 0; done < size; ++done) {
      if (done == ring_end) {
        ring_end = size;
        ++depth;
      }
      if (!visit(queue[done], depth, via[done])) return;
      for (unsigned way = 0; way < 4; ++way) {
        const Cell next = next_to(queue[done], way);
        if (!is_open(queue[done], way) || is_queued[next]) continue;
        is_queued[next] = true;
        via[size] = depth < 4 ? next : via[done];
        queue[size++] = next;
      }
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("count", self.count, ranges::up_to(capacity));
    visit("cells", self.cells, ranges::up_to(capacity - 1));
    visit("flags", self.flags);
    visit("chance", self.chance);
  }

 private:
  void link(Cell cell) {
    if (has(cell, linked) || count >= capacity) return;
    set(cell, linked);
    cells[count++] = cell;
  }

  /// A target may have slipped past a guard's look, or may double back into where one has looked.
  /// Both are unlikely, and the second soon fades.
  bool flow(Cell from, int amount, Cell to, int loss) {
    const int arriving = !has(to, seen)    ? larger(amount - loss, clamped(amount, 48, 96))
                         : has(from, seen) ? amount - 2
                                           : amount / 16;
    if (arriving <= chance[to]) return false;
    chance[to] = static_cast<std::uint8_t>(arriving);
    return true;
  }
};

/// The place that one searcher has been given.
template <std::floating_point Real>
struct SearchClaim {
  bool is_held = false;
  std::uint16_t cell = 0;
  Real age = 0;  ///< s.

  static void fields(auto& self, auto&& visit) {
    visit("is_held", self.is_held);
    visit("cell", self.cell, ranges::up_to(SearchGrid::capacity - 1));
    visit("age", self.age, ranges::elapsed);
  }
};

}  // namespace thigmo::detail
