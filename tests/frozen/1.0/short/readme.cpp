// NOLINTBEGIN
// clang-format off
#include <cstdio>
#include <thigmo/thigmo.hpp>

struct MyWorld {  // open space, but for a wall along y = 1
  std::optional<thigmo::Hit2> raycast(const thigmo::Ray2& ray) const {
    const float distance = (1 - ray.origin.y) / ray.direction.y;
    if (distance >= 0 && distance <= ray.length) return thigmo::Hit2{distance};
    return std::nullopt;
  }
};

int main() {
  const thigmo::Drone2D drone;                    // tuning, shared by many drones
  thigmo::Drone2D::State state = drone.spawn(1);  // one drone's memory
  thigmo::Body2 body;
  const thigmo::Target2 player{.position = {10, 0}};
  const float dt = 1.0F / 60;
  for (int frame = 0; frame < 300; ++frame) {
    const auto command = drone.tick(state, {.body = body, .targets = player, .dt = dt}, MyWorld{});
    body.velocity = command.velocity;
    body.position += body.velocity * dt;
    if (command.events.has(thigmo::Event::fired)) std::printf("fired from x = %.1f\n", body.position.x);
  }
}
// NOLINTEND
