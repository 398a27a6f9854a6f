#pragma once

#include <cstddef>
#include <kit/city.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

#include "timing.hpp"

namespace bench {

inline constexpr std::size_t usual_crowd = 10000;

/// An agent's default config with the city's body: radius 0.5 m, 5 m/s, whiskers of 2 m.
template <class Agent>
typename Agent::Config city_config() {
  typename Agent::Config config;
  config.radius = 0.5F;
  config.motor.top_speed = 5;
  config.probe.length = 2;
  return config;
}

/// Agents in plain arrays, each with one target, at random free points of a city.
/// Bodies move by their commands and collide with nothing.
template <class Agent>
struct Crowd {
  using V = decltype(Agent::Command::velocity);
  static constexpr bool has_route = requires(typename Agent::Input input) { input.waypoints; };

  const kit::City<V>* city;
  Agent agent;
  thigmo::Random random{2};
  std::vector<typename Agent::State> states;
  std::vector<thigmo::Body<V>> bodies;
  std::vector<thigmo::Target<V>> targets;
  std::vector<V> goals;  ///< The waypoint of each agent that takes one.

  Crowd(const kit::City<V>& home, std::size_t count,
        const typename Agent::Config& config = city_config<Agent>())
      : city(&home), agent(config) {
    for (std::size_t i = 0; i < count; ++i) {
      const V start = home.free_point(random);
      states.push_back(agent.spawn(i));
      bodies.push_back({.position = start, .id = i});
      targets.push_back({.id = count + i, .position = home.far_point(random, start)});
      goals.push_back(home.far_point(random, start));
    }
  }

  [[nodiscard]] std::size_t size() const { return states.size(); }

  [[nodiscard]] typename Agent::Input input(std::size_t i) const {
    if constexpr (has_route) {
      return {.body = bodies[i], .targets = targets[i], .waypoints = goals[i], .dt = frame_time};
    } else {
      return {.body = bodies[i], .targets = targets[i], .dt = frame_time};
    }
  }

  void move(std::size_t i, const typename Agent::Command& command) {
    bodies[i].velocity = command.velocity;
    bodies[i].facing = command.facing;
    bodies[i].position += command.velocity * frame_time;
  }

  /// Ticks the agents from `first` up to `last`.
  template <class W, class... Navigator>
  void tick(std::size_t first, std::size_t last, const W& world, Navigator&... navigator) {
    for (std::size_t i = first; i < last; ++i)
      move(i, agent.tick(states[i], input(i), world, navigator...));
  }

  /// Gives a far goal to each agent that is about to arrive.
  void keep_under_way() {
    for (std::size_t i = 0; i < size(); ++i) {
      V& goal = has_route ? goals[i] : targets[i].position;
      if (glm::distance(goal, bodies[i].position) < 10)
        goal = city->far_point(random, bodies[i].position);
    }
  }
};

/// A crowd that is awake and under way in some world, which must outlive it.
template <class Agent, class W>
struct Travellers : Crowd<Agent> {
  const W* world;

  template <class... CrowdArguments>
  explicit Travellers(const W& sensed, const CrowdArguments&... arguments)
      : Crowd<Agent>(arguments...), world(&sensed) {
    for (int warm_up = 0; warm_up < 150; ++warm_up) frame();
  }

  void refresh() { this->keep_under_way(); }
  void frame() { this->tick(0, this->size(), *world); }
};

/// The mean over one round.
double rays_per_tick(Subject auto& crowd) {
  std::size_t rays = 0;
  crowd.refresh();
  for (int frame = 0; frame < frames_per_round; ++frame) {
    for (std::size_t i = 0; i < crowd.size(); ++i)
      rays += crowd.agent.list_rays(crowd.states[i], crowd.input(i)).size();
    crowd.frame();
  }
  return static_cast<double>(rays) / frames_per_round / static_cast<double>(crowd.size());
}

}  // namespace bench
