#pragma once

#include <cmath>
#include <cstddef>
#include <thigmo/navigation/detail/grid.hpp>
#include <vector>

namespace thigmo::detail::planning {

/// The cells by which a path may leave one box for the next, and the place that it has chosen.
struct Gate {
  GridPoint lower;
  GridPoint upper;
  GridPoint at;
  Move move;  ///< From `at` into the next box.

  [[nodiscard]] GridPoint beyond() const { return plus(at, converted<float>(move_steps[move])); }

  [[nodiscard]] THIGMO_INLINE GridPoint nearest(const GridPoint& point) const {
    return per_axis([&](auto i) { return clamped(point[i], lower[i], upper[i]); });
  }

  /// About the place that makes the way between two others shortest.
  [[nodiscard]] THIGMO_INLINE GridPoint crossing(const GridPoint& from, const GridPoint& to) const {
    const auto height_of = [&](const GridPoint& point) THIGMO_INLINE_LAMBDA {
      const GridPoint off = per_axis([&](auto i) THIGMO_INLINE_LAMBDA {
        return static_cast<float>(lower[i] == upper[i]) * magnitude(point[i] - lower[i]);
      });
      return off[0] + off[1] + off[2];
    };
    const float before = height_of(from);
    const float share = before / (before + height_of(to) + 1e-6F);
    return nearest(per_axis([&](auto i) { return from[i] + (to[i] - from[i]) * share; }));
  }
};

/// The gates along a path, which it turns into a chain of cells. Each two in turn lie in one box or
/// are one clear move apart.
class Corridor {
 public:
  static constexpr std::size_t bytes_per_gate = sizeof(Gate) + 2 * sizeof(Cell);

  std::vector<Gate> gates;
  std::vector<Cell> cells;
  bool is_cut_short = false;  ///< The path goes on beyond the last gate.

  explicit Corridor(std::size_t capacity) : capacity_(capacity) {
    gates.reserve(capacity);
    cells.reserve(2 * capacity);
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// Pulls the path taut through the gates, without a word to the world, and fills `cells`.
  void straighten(const Cell& base) {
    // Aiming at far gates first does in one pass what neighbours would take many to agree on.
    for (const std::size_t stride : {8U, 4U, 2U, 1U, 1U}) {
      if (2 * stride > gates.size()) continue;
      for (std::size_t i = 1; i + 1 < gates.size(); ++i) {
        gates[i].at = gates[i].crossing(gates[i - smaller(stride, i)].beyond(),
                                        gates[smaller(i + stride, gates.size() - 1)].at);
      }
    }
    cells.clear();
    const auto add = [&](const Cell& cell) {
      if (cells.empty() || !is_same_cell(cells.back(), cell)) cells.push_back(cell);
    };
    for (const Gate& gate : gates) {
      const Cell cell = per_axis([&](auto i) {
        const auto whole = static_cast<std::int32_t>(gate.at[i]);
        return base[i] + whole +
               static_cast<std::int32_t>(2 * (gate.at[i] - static_cast<float>(whole)));
      });
      add(cell);
      add(plus(cell, move_steps[gate.move]));
    }
  }

 private:
  std::size_t capacity_;
};

}  // namespace thigmo::detail::planning
