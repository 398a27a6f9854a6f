#pragma once

#include <thigmo/pilot/journey.hpp>
#include <thigmo/steering/surroundings.hpp>

// Decides how a journey stands, and who is told what. Nothing else changes a `Progress` once the
// router has given it, though a mind's `report` may still clear the command's flags.
namespace thigmo::detail {

/// The router's verdict, corrected by what the router cannot know: the crowd, and a fixed body.
THIGMO_INLINE Progress progress_of(Progress routed, Move move, bool is_fixed,
                                   const CrowdStatus& crowd) {
  if (is_fixed) return move == Move::go_to && !has_ended(routed) ? Progress::unreachable : routed;
  if (crowd.has_settled) return crowd.is_stranded ? Progress::unreachable : Progress::arrived;
  if (crowd.is_jammed && routed == Progress::under_way) return Progress::stuck;
  // Waiting for a turn is not being stuck.
  if (crowd.is_queuing && (routed == Progress::stuck || routed == Progress::timed_out))
    return crowd.is_jammed ? Progress::stuck : Progress::under_way;
  return routed;
}

/// For the game.
THIGMO_INLINE void report_progress(Progress progress, auto& command) {
  command.arrived = command.stuck = command.unreachable = false;
  if (progress == Progress::under_way) return;
  command.arrived = progress == Progress::arrived;
  command.stuck = is_stuck(progress);
  command.unreachable = progress == Progress::unreachable || progress == Progress::timed_out;
}

/// For the mind, which is told only of its own intents.
template <Vector V>
THIGMO_INLINE Progress progress_for_mind(const Journey<V>& journey) {
  if (journey.sender == Sender::mind) return journey.progress;
  return journey.sender == Sender::order ? Progress::waiting : Progress::under_way;
}

}  // namespace thigmo::detail
