#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/detail/plain_data.hpp>
#include <type_traits>

namespace thigmo::detail {

/// Room for items that are not made yet.
template <class Item, std::size_t Capacity, bool = std::is_trivially_copyable_v<Item>>
union Slots {
  Slots() {}  // NOLINT(modernize-use-equals-default): that would construct every item
  std::array<Item, Capacity> items;
};

/// `GLM_FORCE_CTOR_INIT` can give vectors copy constructors, which would leave a union without any.
template <class Item, std::size_t Capacity>
union Slots<Item, Capacity, false> {
  static_assert(is_plain_data<Item>);
  Slots() {}  // NOLINT(modernize-use-equals-default)
  Slots(const Slots& other) { *this = other; }
  Slots& operator=(const Slots& other) {
    if (this != &other) std::memcpy(static_cast<void*>(this), &other, sizeof(Slots));
    return *this;
  }
  std::array<Item, Capacity> items;
};

/// A list with inline room for `Capacity` items, which costs nothing until they are added.
template <class Item, std::size_t Capacity>
class FixedList {
 public:
  FixedList() {}  // NOLINT(modernize-use-equals-default): that would construct every item

  /// Makes an item from its members, in place: copying one that was just made would stall on the
  /// stores that made it. When it is full, `has_overflowed` says so.
  template <class... Members>
  THIGMO_INLINE void add(const Members&... members) {
    if (size_ < Capacity) {
      ::new (static_cast<void*>(slots_.items.data() + size_++)) Item{members...};
    } else {
      has_overflowed_ = true;
    }
  }

  /// `size` is at most the present size.
  void shorten(std::size_t size) { size_ = static_cast<std::uint32_t>(size); }

  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t room() const { return Capacity - size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Item* begin() const { return slots_.items.data(); }
  [[nodiscard]] const Item* end() const { return begin() + size_; }
  const Item& operator[](std::size_t index) const { return slots_.items[index]; }
  Item& operator[](std::size_t index) { return slots_.items[index]; }

 private:
  std::uint32_t size_ = 0;
  bool has_overflowed_ = false;
  Slots<Item, Capacity> slots_;
};

}  // namespace thigmo::detail
