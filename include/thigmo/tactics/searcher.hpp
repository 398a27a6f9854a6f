#pragma once

#include <optional>
#include <thigmo/core/body.hpp>
#include <thigmo/perception/stimulus.hpp>

namespace thigmo {

/// What one guard tells a `SearchMap` in one tick.
template <Vector V>
struct Searcher {
  Eye<V> eye = {};           ///< Where it looks from, and which way.
  bool wants_place = false;  ///< Whether it is searching, and so should be given somewhere to look.
  bool has_stopped = false;  ///< Whether it is at that place, or can get no nearer.
  std::optional<Lead<V>> lead = {};  ///< What it has just sensed of the target.
};

using Searcher2 = Searcher<glm::vec2>;  ///< For a `SearchMap2`.
using Searcher3 = Searcher<glm::vec3>;  ///< For a `SearchMap3`.

/// A tactical guard as a searcher, from its body and its latest command.
template <class Guard, Vector V>
[[nodiscard]] Searcher<V> as_searcher(const Guard& guard, const Body<V>& body,
                                      const typename Guard::Command& command) {
  const bool is_searching = command.activity == decltype(command.activity)::searching;
  return {guard.eye_of(body), is_searching && guard.config().motor.top_speed > 0,
          command.arrived || command.unreachable, command.lead};
}

}  // namespace thigmo
