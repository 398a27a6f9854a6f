#include <cstdio>
#include <thigmo/debug/world_check.hpp>

struct MyWorld {
  thigmo::Id add(const thigmo::Shape3& shape);  // makes a fixed box or ball
  std::optional<thigmo::Hit3> raycast(const thigmo::Ray3& ray) const;
};

void report(MyWorld& world) {
  auto scene = thigmo::check_scene<glm::vec3>();
  for (auto& shape : scene) shape.id = world.add(shape);
  for (const auto& fault : thigmo::check_world(world, scene)) std::puts(fault.message.c_str());
}
