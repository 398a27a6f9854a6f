// NOLINTBEGIN
#include <cstdio>
#include <thigmo/debug/world_check.hpp>

struct MyWorld {
  thigmo::Id add(const thigmo::Shape3& shape);  // makes a fixed box or ball in an empty world
  std::optional<thigmo::Hit3> raycast(const thigmo::Ray3& ray) const;
};

bool is_sound(MyWorld& world) {
  auto scene = thigmo::check_scene<glm::vec3>();
  for (auto& shape : scene) shape.id = world.add(shape);
  const auto faults = thigmo::check_world(world, scene);
  for (const auto& fault : faults) std::puts(fault.message.c_str());
  return faults.empty();
}
// NOLINTEND
