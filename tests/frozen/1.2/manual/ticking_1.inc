#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

struct Swarm {
  thigmo::Drone2D drone;
  std::vector<thigmo::Drone2D::State> states;
  std::vector<thigmo::Body2> bodies;
  thigmo::NeighbourGrid2 grid;

  void tick(const thigmo::Target2& player, float dt, const thigmo::StaticWorld2& world) {
    grid.rebuild(bodies, 4);
    std::array<thigmo::Body2, 10> nearest;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto command = drone.tick(
          states[i],
          {.body = bodies[i], .targets = player, .dt = dt, .neighbours = grid.neighbours_of(i, nearest)},
          world);
      bodies[i].velocity = command.velocity;
      bodies[i].crowd_hint = command.crowd_hint;
      bodies[i].position += command.velocity * dt;
    }
  }
};
