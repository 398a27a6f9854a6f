#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/behaviours/slot.hpp>

namespace thigmo {

/// How members stand round their leader.
enum class FormationShape : std::uint8_t {
  line,    ///< Abreast, with the leader in the middle.
  column,  ///< In file, in the leader's tracks.
  wedge,   ///< A V, with the leader at its point.
  ring,    ///< Round the leader.
};

/// Slot number `index` of `count`, for neighbours `spacing` m apart. The slots run from the front
/// to the back, and from the middle outwards, left first.
template <std::floating_point Real>
[[nodiscard]] Slot<Real> slot_in(FormationShape shape, std::size_t index, std::size_t count,
                                 Real spacing) {
  const std::size_t pair = index / 2 + 1;
  const Real out = static_cast<Real>(pair) * spacing;
  const Real side = index % 2 == 0 ? 1 : -1;
  if (shape == FormationShape::line) return {0, side * out};
  if (shape == FormationShape::wedge)
    return {-out * Real(0.70710678), side * out * Real(0.70710678)};
  if (shape == FormationShape::column) return {-static_cast<Real>(index + 1) * spacing};
  const Real half_step = pi<Real> / static_cast<Real>(math::larger(count, 1));
  const Real radius = count > 6 ? spacing / (2 * math::sin(half_step)) : spacing;
  const Real angle = half_step * static_cast<Real>(2 * pair - 1);
  return {radius * math::cos(angle), side * radius * math::sin(angle)};
}

}  // namespace thigmo
