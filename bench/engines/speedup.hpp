#pragma once

#include <cstdio>
#include <cstdlib>
#include <kit/engines/physics.hpp>
#include <kit/worlds.hpp>

#include "../crowd.hpp"

namespace bench {

/// The city's boxes as the fixed bodies of an engine. The agents have no bodies in it.
template <class Physics>
struct EngineCity {
  kit::City<typename Physics::V> city;
  Physics physics;
  const decltype(physics.world()) adapter = physics.world();
  const kit::RaysOnly<decltype(physics.world())> rays_only{adapter};

  EngineCity() {
    kit::add_all(physics, city.world.shapes());
    // Engines tidy their trees during the first steps.
    for (int step = 0; step < 60; ++step) physics.step(frame_time);
  }

  template <class Agent, class W>
  [[nodiscard]] Travellers<Agent, W> crowd(const W& world,
                                           const typename Agent::Config& config) const {
    return Travellers<Agent, W>(world, city, usual_crowd, config);
  }
};

inline constexpr int engine_rounds = 11;

/// How many times faster the agents tick with the adapter's optional queries than with its
/// `raycast` alone. Ends the program unless both crowds got the very same commands.
template <class Agent, class Physics>
double speedup(const EngineCity<Physics>& place) {
  auto slow = place.template crowd<Agent>(place.rays_only, city_config<Agent>());
  auto fast = place.template crowd<Agent>(place.adapter, city_config<Agent>());
  const double ratio = cost_ratio(slow, fast, engine_rounds);
  for (std::size_t i = 0; i < slow.size(); ++i) {
    const auto& a = slow.bodies[i];
    const auto& b = fast.bodies[i];
    if (a.position == b.position && a.velocity == b.velocity && a.facing == b.facing) continue;
    std::fprintf(stderr, "agent %zu got other commands with the optional queries\n", i);
    std::exit(EXIT_FAILURE);
  }
  return ratio;
}

}  // namespace bench
