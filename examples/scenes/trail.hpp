#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace demo {

/// Where a body has been over the last second and a half.
template <class V>
struct Trail {
  static constexpr std::size_t ticks_per_point = 6;

  std::array<V, 15> points{};  ///< Oldest first.
  std::size_t ticks = 0;

  void extend(const V& position) {
    if (ticks == 0) points.fill(position);
    if (ticks++ % ticks_per_point != 0) return;
    std::shift_left(points.begin(), points.end(), 1);
    points.back() = position;
  }
};

}  // namespace demo
