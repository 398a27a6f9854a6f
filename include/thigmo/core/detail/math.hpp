#pragma once

#include <concepts>
#include <cstddef>
#include <thigmo/core/math.hpp>
#include <type_traits>

namespace thigmo::detail {

// Lanes overloads `smaller`, `larger`, `root`, `magnitude` and `select`, so that one formula serves
// one number or four.
using namespace math;
using math::is_usable;
using math::length_squared;

template <std::floating_point Real>
constexpr Real select(bool condition, Real if_true, Real if_false) {
  return condition ? if_true : if_false;
}

/// Calls `visit` with each axis as a constant, because -O2 does not unroll such loops.
template <Vector V, class Visit>
THIGMO_INLINE void for_each_axis(Visit&& visit) {
  visit(std::integral_constant<unsigned char, 0>{});
  visit(std::integral_constant<unsigned char, 1>{});
  if constexpr (dimensions<V> == 3) visit(std::integral_constant<unsigned char, 2>{});
}

/// The same vector, copied axis by axis. Where a call's result meets a computed one, g++ otherwise
/// merges them in memory, and the wide load stalls on the narrow stores.
template <Vector V>
THIGMO_TINY V unpacked(const V& v) {
  if constexpr (!is_optimised) {
    return v;
  } else if constexpr (dimensions<V> == 2) {
    return V(v.x, v.y);
  } else {
    return V(v.x, v.y, v.z);
  }
}

}  // namespace thigmo::detail
