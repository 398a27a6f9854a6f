#pragma once

#include <cstdio>
#include <kit/engines/physics.hpp>
#include <thigmo/agents/guard.hpp>
#include <vector>

// A flight of ten steps that rises along x to a landing, under gravity and with friction.
namespace stairs {

inline constexpr float dt = 1.0F / 60;
inline constexpr float gravity = 9.8F;  // m/s²
inline constexpr float friction = 0.5F;
inline constexpr float rise = 0.15F;  // m
inline constexpr float tread = 0.3F;  // m

template <class Physics>
void build(Physics& physics) {
  using V = typename Physics::V;
  for (int step = 0; step <= 10; ++step) {
    const glm::vec3 lower(step == 0 ? -10 : tread * static_cast<float>(step), -1, -6);
    const glm::vec3 upper(10, rise * static_cast<float>(step), 6);
    physics.set_friction(physics.add(thigmo::Shape<V>::box(V(lower), V(upper))), friction);
  }
}

/// Where the middle of a guard is at the top and at the bottom.
template <class V>
std::vector<V> route(float z = 0) {
  const float middle = kit::walker_height / 2;
  return {V(glm::vec3(6, 10 * rise + middle, z)), V(glm::vec3(-3, middle, z))};
}

/// Walks a guard up and down twice. `drive(command)` gives its body the command, and `read()` reads
/// it.
template <class Physics, class World, class V>
bool patrol(const char* name, Physics& physics, const World& world, const std::vector<V>& route,
            auto&& read, auto&& drive) {
  const thigmo::BasicGuard<V> guard({.patrol = {.order = thigmo::PatrolOrder::loop}});
  auto state = guard.spawn(1);
  std::size_t stops = 0;
  int tick = 0;
  for (; tick < 90 * 60 && stops < 4; ++tick) {
    const thigmo::Body<V> body = read();
    const auto command = guard.tick(state, {.body = body, .waypoints = route, .dt = dt}, world);
    drive(command);
    physics.step(dt);
    if (command.arrived && glm::distance(body.position, route[stops % 2]) < 0.3F) ++stops;
  }
  std::printf("%s made %zu of 4 flights in %.1f s\n", name, stops, tick * double{dt});
  return stops == 4;
}

/// In 3D: first a guard that is a rigid capsule, then one that is the engine's character
/// controller. Returns the program's exit status.
template <class Physics, class World>
int patrol_both_ways(Physics& physics, const World& world) {
  build(physics);
  const auto walks = [&](const char* name, auto&& body, float z) {
    return patrol(
        name, physics, world, route<glm::vec3>(z), [&] { return world.read(body); },
        [&](const auto& command) { world.apply(body, command); });
  };
  const auto capsule = physics.add_capsule(route<glm::vec3>(-2).back(), kit::Motion::dynamic);
  physics.set_friction(capsule, friction);
  const bool capsule_walks = walks("The rigid capsule", capsule, -2);
  const bool character_walks =
      walks("The character", physics.add_character(route<glm::vec3>(2).back()), 2);
  return capsule_walks && character_walks ? 0 : 1;
}

}  // namespace stairs
