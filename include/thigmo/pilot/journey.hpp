#pragma once

#include <cstdint>
#include <thigmo/navigation/guidance.hpp>
#include <thigmo/pilot/decision.hpp>
#include <thigmo/pilot/intent.hpp>

namespace thigmo {
namespace detail {

/// Who is waiting to hear how a journey goes.
enum class Sender : std::uint8_t {
  mind,
  order,
  nobody,  ///< The mind has heard that it ended, and has chosen something else.
};

}  // namespace detail

/// What a pilot remembers of the intent that it last flew.
template <Vector V>
struct Journey {
  V goal = V(0);  ///< The place of the last `go_to` or `approach`; zero after `along` or `steer`.
  Move move = Move::none;  ///< The last that went anywhere: a `hold` only breaks a journey.
  Progress progress = Progress::under_way;       ///< How the last intent stands.
  detail::Sender sender = detail::Sender::mind;  ///< Whose intent that was. It is opaque.
  bool has_stopped_to_fight = false;             ///< Whether it has set an `attack_move` aside.
  bool is_clear_of_ledges = false;  ///< Internal: a 3D walker found none when it last looked.
  V looked_from = V(0);             ///< Internal: where that was.
  /// What a paced pilot flies until it next thinks. It is opaque.
  detail::Decision<V> decision = {};

  /// Internal: whether the last move was the game's order, and not the mind's own.
  [[nodiscard]] bool is_ordered() const { return sender == detail::Sender::order; }

  static void fields(auto& self, auto&& visit) {
    visit("goal", self.goal, ranges::place);
    visit("move", self.move, ranges::up_to(Move::approach));
    visit("progress", self.progress, ranges::up_to(Progress::timed_out));
    visit("decision", self.decision);
    visit("sender", self.sender, ranges::up_to(detail::Sender::nobody));
    visit("has_stopped_to_fight", self.has_stopped_to_fight);
    if constexpr (dimensions<V> == 3) {
      visit("is_clear_of_ledges", self.is_clear_of_ledges);
      visit("looked_from", self.looked_from, ranges::place);
    }
  }
};

}  // namespace thigmo
