#pragma once

#include <kit/bodies.hpp>
#include <kit/fingerprint.hpp>
#include <support/basics.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/thigmo.hpp>

TYPE_TO_STRING(thigmo::Drone2D);
TYPE_TO_STRING(thigmo::ClassicDrone2D);
TYPE_TO_STRING(thigmo::Guard2D);
TYPE_TO_STRING(thigmo::Guard);
TYPE_TO_STRING(thigmo::Drone3D);
TYPE_TO_STRING(thigmo::GuideDrone);
TYPE_TO_STRING(thigmo::Agent2D<>);
TYPE_TO_STRING(thigmo::Agent3D<>);

/// The classic drone is excused from flying well.
#define STEADY_AGENTS Drone2D, Guard2D, Guard, Drone3D, GuideDrone
#define ALL_AGENTS ClassicDrone2D, STEADY_AGENTS
#define SEEING_AGENTS Guard2D, Guard, Drone3D

namespace test {

template <class Agent>
using VectorOf = decltype(Agent::Command::velocity);

template <class Agent>
concept Chases = requires(typename Agent::Input input) {
  input.on_screen;
};

template <class Agent>
concept Hears = requires(typename Agent::Input input) {
  input.stimuli;
};

/// The defaults, but awake from the start.
template <class Agent>
typename Agent::Config ready_config() {
  typename Agent::Config config;
  if constexpr (Chases<Agent>) config.wake.wake_time = 0;
  return config;
}

/// One agent with a body, its inputs and a world, and a record of what it did.
template <class Agent>
struct Actor {
  using V = VectorOf<Agent>;
  using Real = Scalar<V>;
  using Planner = GridPlanner<V, TestWorld<V>>;

  Agent agent;
  typename Agent::State state;
  TestWorld<V> world;
  Body<V> body = {.id = 100};
  std::vector<Target<V>> targets;
  std::vector<V> waypoints;
  std::vector<Stimulus<V>> stimuli;  ///< Cleared by each step.
  std::vector<Body<V>> neighbours;
  Real dt = tick;
  bool enabled = true;
  bool on_screen = true;
  bool may_cast = true;
  Intent<V> order;

  typename Agent::Command command;
  double time = 0;
  kit::Contacts contacts;
  std::vector<Events::Entry> events;

  explicit Actor(const typename Agent::Config& config = ready_config<Agent>(),
                 std::uint64_t seed = 1)
      : agent(config), state(agent.spawn(seed)) {}

  /// Gives any agent somewhere to go. A 2D drone stops short of it, on its ring.
  void send_to(const V& goal) {
    if constexpr (Chases<Agent>) {
      targets = {{.id = 7, .position = goal}};
    } else {
      waypoints = {goal};
    }
  }

  [[nodiscard]] typename Agent::Input input() const {
    typename Agent::Input in{.body = body,
                             .targets = targets,
                             .dt = dt,
                             .enabled = enabled,
                             .neighbours = neighbours,
                             .may_cast = may_cast,
                             .order = order};
    if constexpr (Chases<Agent>) {
      in.on_screen = on_screen;
    } else {
      in.waypoints = waypoints;
    }
    if constexpr (Hears<Agent>) in.stimuli = stimuli;
    return in;
  }

  /// A tick that leaves the body where it is.
  const auto& think(auto&... navigator) {
    command = agent.tick(state, input(), world, navigator...);
    stimuli.clear();
    events.insert(events.end(), command.events.begin(), command.events.end());
    time += dt;
    return command;
  }

  const auto& step(auto&... navigator) {
    think(navigator...);
    contacts.record(kit::obey(body, command, agent.config().radius, dt, world.fixed), dt);
    return command;
  }

  void run(double seconds, auto&... navigator) {
    for (const double end = time + seconds - dt / 2; time < end;) step(navigator...);
  }

  /// The seconds until `is_done()` holds after a step; infinity if that takes over `limit`.
  double run_until(auto&& is_done, double limit, auto&... navigator) {
    for (const double start = time; time < start + limit;) {
      step(navigator...);
      if (is_done()) return time - start;
    }
    return HUGE_VAL;
  }

  double run_until(Event event, double limit, auto&... navigator) {
    return run_until([&] { return command.events.has(event); }, limit, navigator...);
  }

  double run_until_arrived(double limit, auto&... navigator) {
    return run_until([&] { return command.arrived; }, limit, navigator...);
  }

  [[nodiscard]] int count(Event event) const {
    int found = 0;
    for (const Events::Entry& entry : events) found += entry.event == event ? 1 : 0;
    return found;
  }

  [[nodiscard]] double distance_to(const V& point) const {
    return glm::distance(body.position, point);
  }
};

/// An agent with something of everything to do: walls, a route, and a target that comes and goes.
template <class Agent>
struct BusyActor : Actor<Agent> {
  using V = VectorOf<Agent>;

  V home = V(0);

  explicit BusyActor(const typename Agent::Config& config = ready_config<Agent>(),
                     std::uint64_t seed = 1)
      : Actor<Agent>(config, seed) {
    this->world.build({wall<V>(3, -0.5, 4, 1.5), wall<V>(7, -3, 8, -0.8), wall<V>(1, 3, 9, 3.2),
                       wall<V>(-3, -4, -2.5, 4)});
    this->waypoints = {ground<V>(12, 0), ground<V>(5, 6), ground<V>(0, -2)};
    script();
  }

  /// Moves the target to where it is at this time.
  void script() {
    const double angle = this->time * 0.6;
    this->targets = {
        {.id = 7, .position = home + ground<V>(5 + 7 * std::cos(angle), 7 * std::sin(angle))}};
  }

  const auto& play(auto&... navigator) {
    script();
    return this->step(navigator...);
  }
};

template <class Command>
bool is_sound(const Command& command) {
  bool sound = is_finite(command.velocity) && is_unit(command.facing);
  if constexpr (requires { command.aim; }) sound &= is_unit(command.aim);
  if constexpr (requires { command.detection; })
    sound &= command.detection >= 0 && command.detection <= 1;
  if constexpr (requires { command.last_known; })
    sound &= !command.last_known || is_finite(*command.last_known);
  if constexpr (requires { command.beam; })
    sound &= !command.beam || (is_finite(command.beam->from) && is_finite(command.beam->to));
  return sound;
}

using kit::fingerprint;

}  // namespace test
