#pragma once

#include <cstddef>
#include <optional>
#include <thigmo/core/bounds.hpp>
#include <thigmo/core/id.hpp>
#include <vector>

namespace thigmo::detail {

/// Where rays have met each id. It tells what part of a shared cache is wrong for a request that
/// ignores that id.
template <Vector V>
class StruckBodies {
 public:
  explicit StruckBodies(std::size_t capacity) : slots_(2 * capacity) {}

  /// Once it is full, a note may have been lost.
  [[nodiscard]] bool is_full() const { return 2 * count_ >= slots_.size(); }

  void note(Id id, const V& point) {
    if (id == no_id || is_full()) return;
    Slot& slot = slots_[slot_of(id)];
    if (slot.id == no_id) ++count_;
    slot = {id, slot.region.value_or(Bounds<V>{point, point}).with({point, point})};
  }

  /// Where `id` was met since it was last taken.
  std::optional<Bounds<V>> take(Id id) {
    Slot& slot = slots_[slot_of(id)];
    const std::optional<Bounds<V>> region = slot.region;
    slot.region.reset();
    return region;
  }

  void clear() {
    slots_.assign(slots_.size(), Slot{});
    count_ = 0;
  }

 private:
  struct Slot {
    Id id = no_id;
    std::optional<Bounds<V>> region;
  };

  [[nodiscard]] std::size_t slot_of(Id id) const {
    auto slot = static_cast<std::size_t>(((id * 0x9E3779B97F4A7C15U) >> 32U) % slots_.size());
    while (slots_[slot].id != id && slots_[slot].id != no_id) slot = (slot + 1) % slots_.size();
    return slot;
  }

  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

}  // namespace thigmo::detail
