#pragma once

// Debian 12's Emscripten has libc++ 13, which lacks two things that Thigmo takes from C++20. The
// web build includes this before all else.
#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
#include <type_traits>

_LIBCPP_BEGIN_NAMESPACE_STD

template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

/// Its `span` takes only what has a `data`, where the standard's takes any contiguous range.
template <class List>
requires(is_pointer_v<decltype(declval<const List&>().begin())> &&
         !requires(const List& list) { list.data(); }) constexpr auto data(const List& list) {
  return list.begin();
}

_LIBCPP_END_NAMESPACE_STD
#endif
