#pragma once

#include <thigmo/agents/policies.hpp>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/navigation/path_follower.hpp>
#include <type_traits>

// The steps that all agents share. They go by the member names that every Config, State, Input and
// Command has in common.
namespace thigmo::detail {

/// An agent's own tuning for a slot, unless the slot was given another type.
template <class Policy, class Usual>
Policy tuned(const Usual& usual) {
  if constexpr (std::is_same_v<Policy, Usual>) {
    return usual;
  } else {
    return Policy{};
  }
}

template <class Policy>
typename Policy::State spawn(const Policy& policy, Random& random) {
  if constexpr (requires { policy.spawn(random); }) {
    return policy.spawn(random.fork());
  } else {
    return {};
  }
}

/// One tick's input, checked once.
template <Vector V>
struct Outset {
  Mover<V> mover;
  bool can_tick = false;
  bool has_bad_input = false;
};

template <class Config, class Input, Vector V>
THIGMO_INLINE Outset<V> outset(const Config& config, const Input& input, const V& up) {
  const Body<V>& body = input.body;
  Outset<V> start{{body.position, flattened(body.velocity, up), body.facing, body.id, config.radius,
                   config.motor.top_speed, config.motor.thrust, input.dt, up}};
  start.can_tick = is_usable(start.mover) && (dimensions<V> == 2 || is_usable(body.velocity));
  if (start.can_tick && magnitude(length_squared(body.facing) - 1) < Scalar<V>(1e-5)) [[likely]]
    return start;
  const bool is_pause = input.dt >= 0 && input.dt <= negligible<Scalar<V>>;
  start.has_bad_input = !is_usable(body.position) || !is_usable(body.velocity) ||
                        !is_usable(body.facing) || (!start.can_tick && !is_pause);
  start.mover.facing = polar(is_usable(body.facing) ? body.facing : V(0),
                             up == V(0) ? unit_along<V>(Axis::x) : perpendicular(up))
                           .direction;
  return start;
}

/// Starts a command as the one that changes nothing.
template <class Command, Vector V>
THIGMO_INLINE void coast(Command& command, const Outset<V>& start, const Body<V>& body) {
  command.velocity = start.can_tick || is_usable(body.velocity) ? body.velocity : V(0);
  command.facing = start.mover.facing;
  command.bad_input = start.has_bad_input;
}

template <Vector V>
THIGMO_INLINE bool has_bad_neighbour(Items<Body<V>> neighbours) {
  bool is_bad = false;
  for (const Body<V>& neighbour : neighbours)
    is_bad |= !is_usable(neighbour.position) || !is_usable(neighbour.velocity);
  return is_bad;
}

/// The velocity that follows `course` round neighbours and obstacles.
template <class Config, class State, Vector V>
THIGMO_INLINE V steer(const Config& config, State& state, const Mover<V>& mover,
                      Items<Body<V>> neighbours, Course<V> course) {
  using Real = Scalar<V>;
  const Obstacles<V>& obstacles = state.probe.obstacles;
  course = config.separation.steer(mover, neighbours, course);
  course = config.dodge.steer(state.dodge, mover, obstacles, course);
  course.speed *= larger(static_cast<Real>(config.probe.confidence(state.probe)), 0);
  const V velocity = config.motor.drive(mover, obstacles, course);
  // After a time spike the step must stay within the whiskers, even midway between two of them.
  const Real length = config.probe.length;
  if (length_squared(velocity) * squared(4 * mover.dt) <= length * length) [[likely]]
    return velocity;
  const Real probed = larger(length * Real(0.7) - mover.radius, length / 4);
  // At ordinary tick rates, though, speed that the game gave the body is left to play out.
  const Real knocked = mover.dt < Real(0.1) ? length_of(mover.velocity) : 0;
  return is_usable(velocity) ? limited(velocity, larger(probed / mover.dt, knocked)) : V(0);
}

/// Turns the body towards `direction`, of any length, unless that is next to nothing.
template <Vector V>
THIGMO_INLINE V face(const Mover<V>& mover, const V& direction, Scalar<V> turn_rate) {
  const auto wanted = polar(flattened(direction, mover.up));
  if (wanted.length < mover.radius / 4) return mover.facing;
  return turned_at_most(mover.facing, wanted.direction, mover.up, turn_rate * mover.dt);
}

/// The way to the patrol's next waypoint, moving on when one is reached or given up.
template <class Config, class State, Vector V, class N>
THIGMO_INLINE Guidance<V> patrol(const Config& config, State& state, const Mover<V>& mover,
                                 Items<V> waypoints, Scalar<V> speed, N& navigator) {
  const V* const waypoint = config.patrol.destination(state.patrol, waypoints, mover.dt);
  if (waypoint == nullptr) return {{mover.facing}};
  const Guidance<V> guidance =
      config.follower.follow(state.follower, mover, {*waypoint, speed}, navigator);
  // A lone waypoint is a post to hold.
  if (guidance.has_ended() && waypoints.size() > 1) {
    config.patrol.move_on(state.patrol, waypoints);
    state.follower = {};
  }
  return guidance;
}

template <Vector V>
bool is_stuck(const Guidance<V>& guidance) {
  return guidance.progress == Progress::stuck || guidance.progress > Progress::arrived;
}

template <class Command, Vector V>
THIGMO_INLINE void report_progress(const Guidance<V>& guidance, Command& command) {
  command.arrived = guidance.progress == Progress::arrived;
  command.stuck = is_stuck(guidance);
  command.unreachable = guidance.progress > Progress::arrived;
}

void steering_config_fields(auto& self, auto& visit) {
  visit("radius", self.radius, ranges::positive);
  visit("probe", self.probe);
  visit("separation", self.separation);
  visit("dodge", self.dodge);
  visit("motor", self.motor);
  visit("follower", self.follower);
}

void steering_state_fields(auto& self, auto& visit) {
  visit("probe", self.probe);
  visit("dodge", self.dodge);
  visit("follower", self.follower);
}

}  // namespace thigmo::detail
