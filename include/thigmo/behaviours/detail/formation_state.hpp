#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/behaviours/detail/wake.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo::detail {

/// The memory of one `Formation`.
template <Vector V, std::size_t Capacity>
struct FormationState {
  using Real = Scalar<V>;

  /// What it knows of one member.
  struct Member {
    static constexpr std::uint8_t no_slot = 255;

    Id id = no_id;
    V place = V(0);        ///< Where it is sent.
    V velocity = V(0);     ///< m/s; of that place.
    Real in_file_for = 0;  ///< s for which its slot must yet be free; above 0, it is walled off.
    Real lagged_for = 0;   ///< s.
    std::uint8_t slot = no_slot;
    V slot_place = V(0);
    Real off_slot = 0;  ///< m.

    static void fields(auto& self, auto&& visit) {
      visit("id", self.id);
      visit("place", self.place, ranges::place);
      visit("velocity", self.velocity);
      visit("in_file_for", self.in_file_for, ranges::elapsed);
      visit("lagged_for", self.lagged_for, ranges::elapsed);
      visit("slot", self.slot);
      visit("slot_place", self.slot_place, ranges::place);
      visit("off_slot", self.off_slot, ranges::not_negative);
    }
  };

  std::array<Member, Capacity> members{};  ///< In the order of the last update's list.
  std::uint8_t count = 0;                  ///< Of those in use.
  Wake<V, 2 * Capacity + 8> wake{};
  V heading = V(0);        ///< Level and unit; zero until the first update.
  V dealt_heading = V(0);  ///< When the slots were last dealt.
  Real signature = 0;      ///< Of the slots that were dealt.
  Real since_look = 0;     ///< s.
  Real pace = 1;

  static void fields(auto& self, auto&& visit) {
    visit("members", self.members);
    visit("count", self.count, ranges::up_to(Capacity));
    visit("wake", self.wake);
    visit("heading", self.heading, ranges::direction);
    visit("dealt_heading", self.dealt_heading, ranges::direction);
    visit("signature", self.signature);
    visit("since_look", self.since_look, ranges::elapsed);
    visit("pace", self.pace, ranges::share);
  }
};

}  // namespace thigmo::detail
