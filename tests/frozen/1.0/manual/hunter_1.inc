// NOLINTBEGIN
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

bool shot_hits_player(glm::vec3 from, glm::vec3 direction);

const thigmo::Drone3D hunter;
const thigmo::StunMeter<> stun;

// Returns what to multiply the player's speed by.
float hunt(thigmo::Drone3D::State& state, const thigmo::Drone3D::Input& input,
           const thigmo::StaticWorld3& world, thigmo::GridPlanner3<thigmo::StaticWorld3>& planner,
           thigmo::StunMeter<>::State& victim) {
  const auto command = hunter.tick(state, input, world, planner);
  if (command.events.has(thigmo::Event::fired) && shot_hits_player(input.body.position, command.aim))
    stun.hit(victim);
  stun.update(victim, input.dt);
  return stun.speed_factor(victim);
}
// NOLINTEND
