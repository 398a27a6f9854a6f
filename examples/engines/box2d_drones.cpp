// Drones fly past pillars to a ring round the player, are knocked off it by debris, and return.
#include <cstdio>
#include <kit/engines/box2d.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

using thigmo::Drone2D;
using thigmo::Shape2;

struct Flier {
  kit::Box2DPhysics::Handle body;
  Drone2D::State state;
  bool was_knocked_off = false;
  bool is_on_ring = false;
};

int main() {
  constexpr float dt = 1.0F / 60;
  const Drone2D drone;
  const thigmo::Target2 player{.position = {0, 0}};

  kit::Box2DPhysics physics;
  std::vector<Flier> fliers;
  for (const glm::vec2 side : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    physics.add(Shape2::box(side * 8.0F - 0.6F, side * 8.0F + 0.6F));
    const auto body = physics.add(Shape2::ball(side * 12.0F, 0.2F), kit::Motion::dynamic);
    fliers.push_back({body, drone.spawn(fliers.size())});
  }

  const thigmo::Box2DWorld world(physics.engine());
  const auto fly_for = [&](int seconds) {
    for (int tick = 0; tick < seconds * 60; ++tick) {
      for (Flier& flier : fliers) {
        const thigmo::Body2 body = world.read(flier.body);
        const auto command =
            drone.tick(flier.state, {.body = body, .targets = player, .dt = dt}, world);
        world.apply(flier.body, command);
        flier.is_on_ring = command.arrived;
        flier.was_knocked_off |= glm::length(body.velocity) > 1.5F * drone.config().motor.top_speed;
      }
      physics.step(dt);
    }
  };

  fly_for(10);
  for (const Flier& flier : fliers) {
    const glm::vec2 place = world.read(flier.body).position;
    const glm::vec2 throw_direction = glm::normalize(glm::vec2(-place.y, place.x) + place);
    const auto rock =
        physics.add(Shape2::ball(place - throw_direction, 0.3F), kit::Motion::dynamic);
    kit::Box2DPhysics::push(rock, throw_direction * 12.0F);
  }
  fly_for(15);

  std::size_t recovered = 0;
  for (const Flier& flier : fliers) recovered += flier.was_knocked_off && flier.is_on_ring ? 1 : 0;
  std::printf("Box2D: %zu of %zu drones were knocked away by debris and are back on their ring\n",
              recovered, fliers.size());
  return recovered == fliers.size() ? 0 : 1;
}
