// A guard patrols two storeys: Detour finds its way, and Bullet carries its body up and down a
// ramp.
#include <cstdio>
#include <exception>
#include <kit/engines/bullet.hpp>
#include <kit/engines/navmesh.hpp>
#include <thigmo/adapters/detour.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

int main() try {
  constexpr float dt = 1.0F / 60;
  const thigmo::Guard guard({.patrol = {.order = thigmo::PatrolOrder::loop}});
  // The second waypoint is right above the first.
  const std::vector<glm::vec3> route = {{18, 0.9F, 9}, {18, 3.9F, 9}, {2, 0.9F, 7}};

  const kit::Mesh level = kit::two_storeys();
  kit::NavMesh navmesh(level, 0.6F, 0.2F);
  kit::BulletPhysics physics(9.8F);
  physics.add(level);
  btRigidBody& capsule = physics.add_capsule(route.back(), kit::Motion::dynamic);

  const thigmo::BulletWorld world(physics.engine());
  thigmo::DetourNavigator navigator(navmesh.query());
  thigmo::Guard::State state = guard.spawn(1);
  std::size_t visits = 0;
  for (int tick = 0; tick < 180 * 60 && visits < 2 * route.size(); ++tick) {
    const thigmo::Body3 body = world.read(capsule);
    const auto command =
        guard.tick(state, {.body = body, .waypoints = route, .dt = dt}, world, navigator);
    world.apply(capsule, command);
    physics.step(dt);

    const glm::vec3 due = route[visits % route.size()];
    if (command.arrived && glm::distance(body.position, due) < 0.5F) {
      std::printf("%5.1f s: at (%.0f, %.0f) on the %s floor\n", tick * double{dt}, due.x, due.z,
                  due.y > 3 ? "upper" : "ground");
      ++visits;
    }
  }
  std::printf("Detour: the guard made %zu of %zu stops\n", visits, 2 * route.size());
  return visits == 2 * route.size() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
