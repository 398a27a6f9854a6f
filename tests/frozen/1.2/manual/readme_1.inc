#include <cstdio>
#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

struct MyWorld {  // open space, but for a wall along y = 1
  std::optional<thigmo::Hit2> raycast(const thigmo::Ray2& ray) const {
    const float distance = (1 - ray.origin.y) / ray.direction.y;
    if (distance >= 0 && distance <= ray.length) return thigmo::Hit2{distance};
    return std::nullopt;
  }
};

int main() {
  thigmo::Crowd2<thigmo::Drone2D> crowd;
  const auto drones = crowd.add_kind(thigmo::Drone2D{});
  crowd.add(drones, {.position = {0, 0}, .id = 1});
  crowd.add_body({.position = {10, 0}, .id = 2, .team = 1});  // the player
  for (int frame = 0; frame < 300; ++frame) {
    crowd.step(1.0F / 60, MyWorld{});
    for (const thigmo::CrowdEvent& news : crowd.events())
      if (news.event == thigmo::Event::fired) std::printf("fired from x = %.1f\n", crowd.body(1)->position.x);
  }
}
