#pragma once

#include <optional>
#include <thigmo/core/events.hpp>
#include <thigmo/perception/stimulus.hpp>

namespace thigmo {

/// What a tactical guard calls to its allies in this tick, if anything: an alert when a fight
/// begins, or word of a clue that it has found. A camera cannot look into a clue, so it raises an
/// alert for that too. Pass it to the whole squad in the next tick; the caller may hear it too.
template <class Guard, Vector V = decltype(Guard::Command::velocity)>
[[nodiscard]] std::optional<Stimulus<V>> as_stimulus(const Guard& guard,
                                                     const typename Guard::Command& command) {
  if (!command.last_known) return std::nullopt;
  const bool is_fixed = guard.config().motor.top_speed <= 0;
  for (const Events::Entry& entry : command.events) {
    const bool is_clue = entry.event == Event::clue_found;
    if (entry.event == Event::began_fighting || (is_clue && is_fixed))
      return Stimulus<V>::alert(*command.last_known);
    if (is_clue)
      return Stimulus<V>{.position = *command.last_known, .loudness = 0, .clue = entry.target};
  }
  return std::nullopt;
}

}  // namespace thigmo
