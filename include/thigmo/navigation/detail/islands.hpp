#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <thigmo/navigation/detail/grid.hpp>

namespace thigmo::detail::planning {

/// The latest regions that searches found sealed off. Their boxes carry their labels.
class Islands {
 public:
  /// Returns a new label, never 0. `closed_areas` is that of the search.
  std::uint32_t add(const CellRange& cells, double radius, std::uint32_t closed_areas) {
    std::uint32_t slot = 0;
    while (slot < capacity && !islands_[slot].is_like(cells, radius, closed_areas)) ++slot;
    if (slot == capacity) {
      slot = oldest_++ % capacity;
      const Island& old = islands_[slot];
      if (old.label != 0) dropped_ = dropped_ ? dropped_->with(old.cells) : old.cells;
    }
    serial_ = serial_ % (~0U / capacity) + 1;
    islands_[slot] = {cells, radius, closed_areas, serial_ * capacity + slot, true};
    return islands_[slot].label;
  }

  /// Whether a box bears `label` if and only if it lies in that island.
  [[nodiscard]] bool is_sealed(std::uint32_t label, std::uint32_t closed_areas) const {
    const Island& island = islands_[label % capacity];
    return island.label == label && island.is_sealed && island.closed_areas == closed_areas;
  }

  void unseal(std::uint32_t label) {
    if (islands_[label % capacity].label == label) islands_[label % capacity].is_sealed = false;
  }

  void unseal(const CellRange& cells) {
    for (Island& island : islands_) island.is_sealed &= !island.cells.meets(cells);
  }

  void unseal_all() {
    for (Island& island : islands_) island.is_sealed = false;
  }

  /// Whether `test(cells)` holds for any island that was ever found.
  template <class Test>
  [[nodiscard]] bool any(Test&& test) const {
    for (const Island& island : islands_) {
      if (island.label != 0 && test(island.cells)) return true;
    }
    return dropped_ && test(*dropped_);
  }

 private:
  struct Island {
    CellRange cells;
    double radius = 0;
    std::uint32_t closed_areas = 0;
    std::uint32_t label = 0;
    bool is_sealed = false;

    [[nodiscard]] bool is_like(const CellRange& range, double width, std::uint32_t closed) const {
      return cells.holds(range) && range.holds(cells) && radius == width && closed_areas == closed;
    }
  };
  static constexpr std::uint32_t capacity = 64;

  std::array<Island, capacity> islands_{};
  std::optional<CellRange> dropped_;  // round all that have lost their slots
  std::uint32_t oldest_ = 0;
  std::uint32_t serial_ = 0;
};

}  // namespace thigmo::detail::planning
