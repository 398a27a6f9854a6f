#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <span>

namespace thigmo {

/// A view of an array, a vector, a span or one item. Like a span, it must not outlive them.
template <class Item>
class Items {
 public:
  constexpr Items() = default;
  constexpr Items(const Item& one) : view_(&one, 1) {}
  constexpr Items(std::initializer_list<Item> many) : view_(many.begin(), many.size()) {}
  template <class Contiguous>
  requires std::constructible_from < std::span<const Item>,
  const Contiguous& > constexpr Items(const Contiguous& many) : view_(many) {}

  [[nodiscard]] constexpr std::size_t size() const { return view_.size(); }
  [[nodiscard]] constexpr bool empty() const { return view_.empty(); }
  [[nodiscard]] constexpr const Item* begin() const { return view_.data(); }
  [[nodiscard]] constexpr const Item* end() const { return begin() + size(); }
  constexpr const Item& operator[](std::size_t index) const { return view_[index]; }

 private:
  std::span<const Item> view_;
};

}  // namespace thigmo
