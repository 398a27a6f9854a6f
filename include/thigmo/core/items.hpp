#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <new>
#include <span>
#include <thigmo/core/detail/compiler.hpp>
#include <thigmo/core/detail/plain_data.hpp>
#include <type_traits>

// Marks an argument that the result points into, so that clang warns when the result outlives it.
#if defined(__clang__)
#define THIGMO_BORROWED [[clang::lifetimebound]]
#else
#define THIGMO_BORROWED
#endif

namespace thigmo {

namespace detail {

template <class List, class Item>
concept ListOf = std::constructible_from < std::span<const Item>,
const List& > ;

/// Whether a list's items die with it. Spans and their like have nothing to destroy.
template <class List>
inline constexpr bool holds_its_items =
    std::is_array_v<List> || !std::is_trivially_destructible_v<List>;
template <class Item, std::size_t Count>
inline constexpr bool holds_its_items<std::array<Item, Count>> = true;

template <class List, class Item>
concept ContainerOf = ListOf<List, Item> && holds_its_items<List>;

template <class List, class Item>
concept ViewOf = ListOf<List, Item> && !holds_its_items<List>;

}  // namespace detail

/// A view of an array, a vector, a span or one item. Like a span, it must not outlive them: clang
/// warns where it is kept beyond a temporary, and g++ cannot.
template <class Item>
class Items {
 public:
  // With `= default`, g++ 12 crashes on a braced list of structs that hold one of these.
  constexpr Items() noexcept {}  // NOLINT(modernize-use-equals-default)
  /// A list of that one item.
  constexpr Items(const Item& one THIGMO_BORROWED) : first_(&one), size_(1) {}
  /// A braced list lasts only to the end of the statement.
  constexpr Items(std::initializer_list<Item> many THIGMO_BORROWED)
      : Items(std::span<const Item>(many.begin(), many.size())) {}
  /// Views an array or a vector.
  template <detail::ContainerOf<Item> Container>
  constexpr Items(const Container& many THIGMO_BORROWED) : Items(std::span<const Item>(many)) {}
  /// Views what a span views. The span itself may be a temporary.
  template <detail::ViewOf<Item> View>
  constexpr Items(const View& many)
      : first_(std::span<const Item>(many).data()), size_(std::span<const Item>(many).size()) {}

  [[nodiscard]] THIGMO_TINY constexpr std::size_t size() const { return size_; }
  [[nodiscard]] THIGMO_TINY constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] THIGMO_TINY constexpr const Item* begin() const { return first_; }
  [[nodiscard]] THIGMO_TINY constexpr const Item* end() const { return first_ + size_; }
  /// `index` is below `size()`.
  THIGMO_TINY constexpr const Item& operator[](std::size_t index) const { return first_[index]; }

 private:
  // A span would cost a debug build two more calls for each use.
  const Item* first_ = nullptr;
  std::size_t size_ = 0;
};

/// Like `Items`, to which it converts, but it keeps a copy of a temporary vector, and of a braced
/// list or a temporary `std::array` of up to `Room` vectors. All else it only views.
template <class V, std::size_t Room = 8>
class Points {
  static_assert(detail::is_plain_data<V>);

 public:
  constexpr Points() noexcept : viewed_(nullptr) {}
  /// Views that one point.
  constexpr Points(const V& one THIGMO_BORROWED) : size_(1), viewed_(&one) {}
  /// Keeps a copy of a temporary point.
  Points(const V&& one) { keep(&one, 1); }
  /// A list longer than `Room` lasts only to the end of the statement.
  Points(std::initializer_list<V> many) { keep(many.begin(), many.size()); }
  /// Keeps a copy of a temporary array.
  template <std::size_t Count, std::enable_if_t<(Count <= Room), int> = 0>
  Points(const std::array<V, Count>&& many) {
    keep(many.data(), Count);
  }
  /// Views an array or a vector.
  template <detail::ContainerOf<V> Container>
  constexpr Points(const Container& many THIGMO_BORROWED) : Points(std::span<const V>(many)) {}
  /// Views what a span views. The span itself may be a temporary.
  template <detail::ViewOf<V> View>
  constexpr Points(const View& many)
      : size_(std::span<const V>(many).size()), viewed_(std::span<const V>(many).data()) {}

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr const V* begin() const {
    return is_kept_ ? std::launder(reinterpret_cast<const V*>(kept_.data())) : viewed_;
  }
  [[nodiscard]] constexpr const V* end() const { return begin() + size(); }
  /// `index` is below `size()`.
  constexpr const V& operator[](std::size_t index) const { return begin()[index]; }

 private:
  void keep(const V* first, std::size_t count) {
    size_ = count;
    is_kept_ = count > 0 && count <= Room;
    if (!is_kept_) {
      viewed_ = first;
      return;
    }
    ::new (static_cast<void*>(&kept_)) Bytes;
    for (std::size_t i = 0; i < count; ++i) {
      ::new (static_cast<void*>(kept_.data() + i * sizeof(V))) V(first[i]);
    }
  }

  using Bytes = std::array<std::byte, Room * sizeof(V)>;

  // No pointer to its own bytes, so that it can be copied as plain memory.
  std::size_t size_ = 0;
  bool is_kept_ = false;
  union {
    const V* viewed_;
    alignas(V) Bytes kept_;
  };
};

}  // namespace thigmo
