#pragma once

// Every header that needs no engine, and nothing else, so that only the library is on trial.
#include <thigmo/debug/draw.hpp>
#include <thigmo/debug/world_check.hpp>
#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

#if defined(GLM_FORCE_ALIGNED_GENTYPES)
using Vec2 = glm::vec<2, float, glm::aligned_highp>;
using Vec3 = glm::vec<3, float, glm::aligned_highp>;
#else
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
#endif

/// Whether an agent gets round a box without entering it, and shoots if it is of a kind that can.
template <class Agent>
bool runs_errand() {
  using V = decltype(Agent::Command::velocity);
  const V forward = thigmo::unit_along<V>(thigmo::Axis::x);
  const thigmo::StaticWorld<V> world(
      thigmo::Shape<V>::box(forward * 5.0F - 1.0F, forward * 5.0F + 0.8F));
  thigmo::GridPlanner<V, thigmo::StaticWorld<V>> planner(world);
  thigmo::PathQueue queue(planner, 1);
  thigmo::NeighbourGrid<V> grid;
  const Agent agent;
  auto state = agent.spawn(1);
  thigmo::Body<V> body{.id = 1};
  const V goal = forward * 12.0F;
  bool has_fired = !requires { Agent::Command::aim; };
  int lines = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    // A guard stands still once it sees the target, so that shows itself late.
    const thigmo::Target<V> target{
        .id = 2, .position = goal + forward * 3.0F, .visibility = tick < 600 ? 0.0F : 1.0F};
    typename Agent::Input input{.body = body, .targets = target, .dt = 1.0F / 60};
    if constexpr (requires { input.waypoints; }) input.waypoints = goal;
    std::array<thigmo::Body<V>, 2> room;
    grid.rebuild(body, 1);
    input.neighbours = grid.neighbours_of(0, room);
    if (tick == 100) draw_agent(agent, state, input, world, [&](V, V, auto) { ++lines; });
    const auto command = agent.tick(state, input, world, queue);
    queue.work(500);
    body = {body.position + command.velocity * input.dt, command.velocity, command.facing, 1};
    has_fired |= command.events.has(thigmo::Event::fired);
    if (command.bad_input || world.clearance({body.position, 1}) <= 0) return false;
  }
  int saved = 0;
  save(state, [&](const char* /*name*/, auto /*value*/) { ++saved; });
  const auto error = load(state, [](const char*, auto&) { return thigmo::Lookup::missing; });
  return has_fired && body.position.x > 9 && lines > 0 && saved > 0 && !error &&
         !validate(agent.config());
}

bool errands_run_in_3d();
