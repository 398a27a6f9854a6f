#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// One agent's claim on a ray budget. Keep one for each agent from frame to frame.
struct RayClaim {
  std::size_t rays = 0;  ///< Set on every frame, to `agent.list_rays(state, input).size()`.
  float priority = 1;    ///< Twice the priority waits half as long. [0.001, 1000]
  bool granted = false;  ///< The answer: pass it as the input's `may_cast`.
  std::uint32_t frames_waited = 0;  ///< Since it was last granted; `grant_rays` counts them.

  static void fields(auto& self, auto&& visit) {
    visit("priority", self.priority, Range{0.001, 1000});
    visit("frames_waited", self.frames_waited);
  }
};

/// Grants the most urgent claims that fit in `budget` rays, and returns the rays granted. Urgency
/// is priority times the wait, so none starves, unless it asks for more than the whole budget.
inline std::size_t grant_rays(std::span<RayClaim> claims, std::size_t budget) {
  // Urgencies fall into eight bands an octave, by the top bits of a float, which saves a sort.
  constexpr std::size_t bands = 512;
  const auto band_of = [](const RayClaim& claim) -> std::size_t {
    const float urgency = math::clamped(claim.priority, 0.001F, 1000.0F) *
                          (static_cast<float>(claim.frames_waited) + 1);
    return (std::bit_cast<std::uint32_t>(urgency) - std::bit_cast<std::uint32_t>(0x1p-10F)) >> 20U;
  };
  std::array<std::size_t, bands> wanted{};
  for (const RayClaim& claim : claims) {
    if (claim.rays <= budget) wanted[band_of(claim)] += claim.rays;
  }
  // Bands from `cut` up are served whole; the one below shares what is left.
  std::size_t cut = bands;
  std::size_t left = budget;
  for (; cut > 0 && wanted[cut - 1] <= left; --cut) left -= wanted[cut - 1];
  for (RayClaim& claim : claims) {
    const std::size_t band = band_of(claim);
    const bool shares = band + 1 == cut && claim.rays <= left;
    if (shares) left -= claim.rays;
    claim.granted = claim.rays == 0 || shares || (band >= cut && claim.rays <= budget);
    claim.frames_waited = claim.granted ? 0 : math::smaller(claim.frames_waited, 1U << 30U) + 1;
  }
  return budget - left;
}

}  // namespace thigmo
