#pragma once

#include <thigmo/behaviours/patrolling.hpp>

namespace demo {

/// Walks there and back between two places.
struct Commuter {
  thigmo::Patrol<glm::vec2> patrol{.wait_time = 2, .wait_jitter = 0.5F};  ///< Its wait at each end.

  struct State {
    thigmo::Patrol<glm::vec2>::State patrol;

    static void fields(auto& self, auto&& visit) { visit("patrol", self.patrol); }
  };

  [[nodiscard]] State spawn(thigmo::Random random) const { return {patrol.spawn(random)}; }

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now) const {
    return thigmo::patrol_route(patrol, state.patrol, now);
  }

  static void fields(auto& self, auto&& visit) { visit("patrol", self.patrol); }
};

}  // namespace demo
