#pragma once

#include <bit>
#include <cstdint>
#include <thigmo/core/crowd_hint.hpp>
#include <thigmo/core/detail/math.hpp>

namespace thigmo::detail {

enum class Stance : std::uint8_t {
  unyielding,  ///< Not an agent, or one that is not steering.
  moving,
  pressing,  ///< Held up, and asks those in its way to yield.
  settling,  ///< Looks for a place beside those who rest at its goal.
  resting,
};

/// What a `CrowdHint` holds: from the top, 14 bits of distance, 5 for each axis of a heading, and 3
/// of stance. So of two hints, the lower is nearer its goal, and has the right of way.
template <Vector V>
struct CrowdSignal {
  using Real = Scalar<V>;

  CrowdHint hint;

  /// `heading` is unit or zero. `distance` is kept to 0.2 %, from 4 mm to 16,000 km.
  THIGMO_INLINE static CrowdSignal of(Stance stance, const V& heading, Real distance) {
    const auto metres = static_cast<float>(clamped(distance, Real(0x1p-8), Real(0x1.FFp23)));
    std::uint32_t bits = (std::bit_cast<std::uint32_t>(metres) - shortest) >> 14U << 18U;
    for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
      const auto step = static_cast<int>(clamped(heading[axis], -1, 1) * 15 + Real(15.5));
      bits |= static_cast<std::uint32_t>(step) << (3U + 5U * axis);
    });
    return {{bits | static_cast<std::uint32_t>(stance)}};
  }

  [[nodiscard]] Stance stance() const { return static_cast<Stance>(hint.bits & 7U); }

  /// The way that it wants to go.
  [[nodiscard]] THIGMO_INLINE V heading() const {
    V heading(0);
    for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
      heading[axis] = static_cast<Real>(hint.bits >> (3U + 5U * axis) & 31U) / 15 - 1;
    });
    return heading;
  }

  /// m to its goal, or to the goal of the one for whom it makes way.
  [[nodiscard]] Real distance() const {
    return static_cast<Real>(std::bit_cast<float>((hint.bits >> 18U << 14U) + shortest));
  }

 private:
  static constexpr std::uint32_t shortest = std::bit_cast<std::uint32_t>(0x1p-8F);
};

}  // namespace thigmo::detail
