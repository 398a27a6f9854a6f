#pragma once

#include <support/actor.hpp>
#include <thigmo/navigation/flow_field.hpp>

namespace test::changing_world {

using World = TestWorld<vec2>;
using Planner = GridPlanner2<World>;

struct Runner {
  Guard2D::State state;
  Body2 body;
  Guard2D::Command command = {};

  explicit Runner(const vec2& start, Id id = 1)
      : state(Guard2D().spawn(id)), body{.position = start, .id = id} {}

  void step(const vec2& goal, const World& world, auto&& navigator) {
    command =
        Guard2D().tick(state, {.body = body, .dt = tick, .order = Intent2::go_to(goal).at_speed(4)},
                       world, navigator);
    body.velocity = command.velocity;
    body.position += body.velocity * tick;
  }
};

/// A house round the origin, with a doorway to the west, and one to the east.
inline std::vector<Shape2> house() {
  return {wall<vec2>(-4, -4.2, 4, -4),      wall<vec2>(-4, 4, 4, 4.2),
          wall<vec2>(-4.2, -4.2, -4, -0.8), wall<vec2>(-4.2, 0.8, -4, 4.2),
          wall<vec2>(4, -4.2, 4.2, -0.8),   wall<vec2>(4, 0.8, 4.2, 4.2)};
}
inline Shape2 west_door() { return wall<vec2>(-4.2, -0.9, -4, 0.9, 71); }
inline Shape2 east_door() { return wall<vec2>(4, -0.9, 4.2, 0.9, 72); }

}  // namespace test::changing_world
