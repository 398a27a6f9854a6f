#pragma once

#include <functional>
#include <kit/bodies.hpp>
#include <support/basics.hpp>
#include <thigmo/behaviours.hpp>
#include <thigmo/pilot/pilot.hpp>

namespace test {

/// A body on a bare pilot, which flies whatever it is handed.
template <Vector V>
struct Flier {
  using Mind = std::function<Intent<V>(const Situation<V>&)>;

  PilotConfig<V> config;
  typename Pilot<V>::State state;
  Body<V> body;
  PilotCommand<V> command;
  kit::Contacts contacts;
  float dt = tick;

  explicit Flier(const V& position = V(0), Id id = 1)
      : state(Pilot<V>().spawn(id)), body{.position = position, .id = id} {}

  [[nodiscard]] Situation<V> situation() const { return situation_of(config, state, body, dt); }

  [[gnu::noinline]] void fly(const Intent<V>& intent, const StaticWorld<V>& world = {},
                             Items<Body<V>> neighbours = {}) {
    command = Pilot<V>(config).tick(state, {body, intent, dt, neighbours}, world);
    contacts.record(kit::obey(body, command, config.radius, dt, world), dt);
  }

  /// Calls `mind` before each tick.
  void run(float seconds, const Mind& mind, const StaticWorld<V>& world = {}) {
    for (long left = std::lround(seconds / dt); left > 0; --left) fly(mind(situation()), world);
  }

  [[nodiscard]] float distance_to(const V& point) const {
    return glm::distance(body.position, point);
  }
};

/// The least distance between two of the bodies.
template <Vector V>
float least_distance(const std::vector<Body<V>>& bodies) {
  float least = infinity;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      least = std::min(least, math::length_squared(bodies[i].position - bodies[j].position));
  }
  return std::sqrt(least);
}

}  // namespace test
