#pragma once

#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/situation.hpp>

namespace thigmo {

/// What a behaviour needs to know of a body, for a game that turns behaviours into orders and has
/// no mind of its own. `config` is any agent's or pilot's.
template <class Config, Vector V>
[[nodiscard]] Situation<V> situation_of(const Config& config, const Body<V>& body, Scalar<V> dt) {
  Situation<V> now;
  const V facing = math::polar(math::is_usable(body.facing) ? body.facing : V(0)).direction;
  now.mover = {body.position,          body.velocity,      facing, body.id, config.radius,
               config.motor.top_speed, config.motor.thrust};
  if (math::is_time_step(dt)) now.mover.dt = now.dt = dt;
  now.eye = {body.position, facing, body.id};
  if constexpr (dimensions<V> == 3 && requires { config.up; }) {
    now.eye.up = unit_along<V>(config.up);
    if constexpr (requires { config.whisker_height; }) {
      bool walks = true;
      if constexpr (requires { config.walks; }) walks = config.walks;
      now.mover.up = walks ? now.eye.up : V(0);
      now.mover.position += now.mover.up * config.whisker_height;
      now.mover.velocity = math::flattened(body.velocity, now.mover.up);
    }
  }
  return now;
}

/// The same, with a bare pilot's progress, which lets a behaviour give up a way that is shut.
template <class Config, class State, Vector V>
[[nodiscard]] Situation<V> situation_of(const Config& config, const State& state,
                                        const Body<V>& body, Scalar<V> dt) {
  Situation<V> now = situation_of(config, body, dt);
  now.progress = state.journey.progress;
  now.goal = state.journey.goal;
  now.went_to_goal = state.journey.move == Move::go_to;
  return now;
}

}  // namespace thigmo
