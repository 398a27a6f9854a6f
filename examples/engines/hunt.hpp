#pragma once

#include <cstdio>
#include <kit/engines/physics.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

/// Hunters cruise round a tower until they see the player drifting behind it, then chase and shoot.
/// The code is the same for every engine. Returns the program's exit status.
template <class Physics, class World>
int hunt(const char* engine_name, Physics& physics, const World& world) {
  using thigmo::Drone3D;
  using thigmo::Shape3;
  struct Hunter {
    typename Physics::Handle body;
    Drone3D::State state;
    int hits = 0;
  };

  constexpr float dt = 1.0F / 60;
  Drone3D::Config config;
  config.patrol.order = thigmo::PatrolOrder::loop;
  const Drone3D drone(config);
  const std::vector<glm::vec3> beacons = {{-12, 6, -8}, {-12, 4, 8}, {8, 3, 8}, {8, 5, -8}};

  physics.add(Shape3::box({-40, -1, -40}, {40, 0, 40}));
  physics.add(Shape3::box({-3, 0, -4}, {3, 12, 4}));
  const auto player = physics.add(Shape3::ball({18, 3, -2}, 0.4F), kit::Motion::dynamic);
  physics.push(player, {0, 0, 0.5F});
  std::vector<Hunter> hunters;
  for (const float z : {-2.0F, 0.0F, 2.0F}) {
    const auto body = physics.add(Shape3::ball({-10, 4, z}, 0.4F), kit::Motion::dynamic);
    hunters.push_back({body, drone.spawn(hunters.size())});
  }

  int ticks_on_walls = 0;
  for (int tick = 0; tick < 60 * 60; ++tick) {
    const thigmo::Body3 prey = world.read(player);
    const thigmo::Target3 target{
        .id = prey.id, .position = prey.position, .velocity = prey.velocity};
    for (Hunter& hunter : hunters) {
      const thigmo::Body3 body = world.read(hunter.body);
      const auto command = drone.tick(
          hunter.state, {.body = body, .targets = target, .waypoints = beacons, .dt = dt}, world);
      world.apply(hunter.body, command);
      if (command.events.has(thigmo::Event::fired)) {
        const auto shot = world.raycast(
            {body.position, command.aim, 50, thigmo::Purpose::fire, {body.id, thigmo::no_id}});
        hunter.hits += shot && shot->id == prey.id ? 1 : 0;
      }
      ticks_on_walls += physics.touches_wall(hunter.body) ? 1 : 0;
    }
    physics.step(dt);
  }

  std::size_t successful = 0;
  for (const Hunter& hunter : hunters) successful += hunter.hits > 0 ? 1 : 0;
  std::printf("%s: %zu of %zu hunters found and hit the player; ticks spent on a wall: %d\n",
              engine_name, successful, hunters.size(), ticks_on_walls);
  return successful == hunters.size() && ticks_on_walls < 30 ? 0 : 1;
}
