#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <thigmo/core/detail/math.hpp>

namespace thigmo::detail {

/// A list with inline room for `Capacity` items, which costs nothing until they are added.
template <class Item, std::size_t Capacity>
class FixedList {
 public:
  FixedList() {}  // NOLINT(modernize-use-equals-default): that would construct every item

  /// Makes an item from its members, in place: copying one that was just made would stall on the
  /// stores that made it. Does nothing when full.
  template <class... Members>
  THIGMO_INLINE void add(const Members&... members) {
    if (size_ < Capacity) ::new (static_cast<void*>(items.data() + size_++)) Item{members...};
  }

  /// `size` is at most the present size.
  void shorten(std::size_t size) { size_ = size; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t room() const { return Capacity - size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Item* begin() const { return items.data(); }
  [[nodiscard]] const Item* end() const { return begin() + size_; }
  const Item& operator[](std::size_t index) const { return items[index]; }
  Item& operator[](std::size_t index) { return items[index]; }

 private:
  std::size_t size_ = 0;
  union {
    std::array<Item, Capacity> items;
  };
};

}  // namespace thigmo::detail
