#pragma once

#include <thigmo/pilot/config.hpp>
#include <thigmo/pilot/frame.hpp>
#include <type_traits>

// Sensing: works a mind's `vision` and `hearing` for it, if it has them, before it thinks. `mind`
// and `memory` are the mind's parts of the config and the state.
namespace thigmo::detail {

/// A mind with a `Hearing` named `hearing`.
template <class Mind>
concept HasHearing = requires {
  typename decltype(Mind::hearing)::Listing;
};

/// The rays of an agent that sees have a listing named `sight`, and of one that hears, `noises`.
template <class Rays>
concept ListsSight = !std::is_same_v<decltype(Rays::sight), Empty>;

template <class Rays>
concept ListsNoises = !std::is_same_v<decltype(Rays::noises), Empty>;

template <Vector V, class Rays>
THIGMO_INLINE void list_senses(const auto& mind, const auto& mind_state, const Situation<V>& now,
                               Rays& rays) {
  if constexpr (ListsSight<Rays>)
    mind.vision.list_rays(mind_state.vision, now.eye, now.targets, now.dt, now.may_cast, rays,
                          rays.sight);
  if constexpr (ListsNoises<Rays>) {
    if (!now.stimuli.empty())
      mind.hearing.list_rays(now.eye, now.stimuli, now.may_cast, rays, rays.noises);
  }
}

/// Whether a listing has anything to take in. An alert or damage needs no ray.
template <class Rays>
[[nodiscard]] THIGMO_INLINE bool has_sensed(const Rays& rays) {
  if constexpr (ListsNoises<Rays>) {
    return rays.size() > 0 || !rays.noises.empty();
  } else {
    return rays.size() > 0;
  }
}

/// Updates the mind's memory of targets, and tells the situation what was seen and heard.
template <Vector V, class Rays>
THIGMO_INLINE void read_senses(const auto& mind, auto& mind_state, const Rays& rays,
                               Situation<V>& now, auto& command) {
  if constexpr (ListsSight<Rays>) {
    now.look_time =
        mind.vision.take_hits(mind_state.vision, rays.sight, rays, now.dt, command.events);
    // A game's own vision need not have it.
    if constexpr (requires { mind_state.vision.wounds; })
      mind.vision.take_damage(mind_state.vision, now.eye, now.stimuli, now.dt);
  }
  if constexpr (ListsNoises<Rays>) {
    if (!rays.noises.empty()) now.heard = mind.hearing.hear(rays.noises, rays);
  }
}

}  // namespace thigmo::detail
