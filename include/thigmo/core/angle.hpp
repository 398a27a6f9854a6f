#pragma once

#include <concepts>

namespace thigmo {

/// Half a turn, in radians.
template <std::floating_point Real>
inline constexpr Real pi = Real(3.14159265358979323846L);

/// Radians from degrees: `degrees(120.0F)`.
template <std::floating_point Real>
[[nodiscard]] constexpr Real degrees(Real angle) {
  return angle / 180 * pi<Real>;
}

}  // namespace thigmo
