#pragma once

#include <array>
#include <thigmo/agents/basic_agent.hpp>
#include <thigmo/crowd.hpp>
#include <thigmo/perception/nearest_target.hpp>

// All of a horde game's AI.
namespace demo {

/// Goes for the nearest of the living, wherever they are.
struct Zombie {
  thigmo::NearestTarget<glm::vec2> targeting = {};  ///< Picks whom to go for.
  using State = thigmo::NearestTarget<glm::vec2>::State;
  static constexpr bool reads_neighbours = false;

  static void fields(auto& self, auto&& visit) { visit("targeting", self.targeting); }

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now) const {
    const thigmo::Target2* prey = targeting.choose(state, now.mover.position, now.targets).target;
    return prey != nullptr ? thigmo::Intent2::go_to(*prey) : thigmo::Intent2::hold();
  }
};

struct Horde {
  using Walker = thigmo::Agent2D<Zombie>;

  thigmo::Crowd2<Walker> crowd{{.target_range = 200, .interval = 1.0F / 30, .budget = 40000}};
  std::array<thigmo::AgentKind<Walker>, 3> kinds = {
      crowd.add_kind(Walker({.radius = 0.25F, .motor = {.top_speed = 2.6F}})),
      crowd.add_kind(Walker({.radius = 0.35F, .motor = {.top_speed = 2.0F}})),
      crowd.add_kind(Walker({.radius = 0.45F, .motor = {.top_speed = 1.5F}}))};

  void raise(thigmo::Id id, const glm::vec2& grave) {
    crowd.add(kinds.at(id % 3), {.position = grave, .id = id});
  }

  void place_player(thigmo::Body2 body) {
    body.team = 1;
    crowd.body(body.id) != nullptr ? crowd.set_body(body) : crowd.add_body(body);
  }
};

}  // namespace demo
