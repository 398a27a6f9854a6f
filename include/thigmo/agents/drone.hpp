#pragma once

#include <thigmo/agents/agent_base.hpp>
#include <thigmo/agents/drone_types.hpp>

namespace thigmo {

/// Picks a target, keeps its turret on it and heads for the ring.
template <Vector V, class Policies>
struct DroneMind {
  using Types = DroneTypes<V, Policies>;
  using Config = typename Types::Config;
  using State = typename Types::State;

  const Config& config;

  /// Asleep or with no target, it needs no whiskers.
  [[nodiscard]] THIGMO_INLINE bool will_coast(const State& state, const Situation<V>& now,
                                              const typename Types::Input& input) const {
    auto wake = state.wake;
    return now.targets.empty() || !config.wake.update(wake, input.on_screen, now.dt);
  }

  THIGMO_INLINE Intent<V> think(State& state, const Situation<V>& now, auto& tick) const {
    const V& position = now.mover.position;
    const Target<V>* const target =
        config.targeting.choose(state.targeting, position, now.targets).target;
    const bool is_awake = config.wake.update(state.wake, tick.input.on_screen, now.dt);
    const bool is_active = is_awake && target != nullptr;
    bool may_fire = is_active && now.may_fire;
    if (tick.order.look != Look::none) [[unlikely]] {
      config.turret.track(state.turret, tick.order.look_from(position), now.dt);
      may_fire = may_fire && points_at(state, target->position - position);
    } else if (is_active) {
      config.turret.track(state.turret, target->position - position, now.dt);
    }
    if (config.trigger.update(state.trigger, may_fire, now.dt) && may_fire)
      tick.fire(state.turret.aim);
    if (!is_active) return Intent<V>::coast();
    tick.command.target = target->id;
    return Intent<V>::approach(target->position, target->id,
                               config.seek.seek(now.mover, target->position), Planning::when_stuck);
  }

  /// Its timers run on.
  THIGMO_INLINE void while_disabled(State& state, const Situation<V>& now, const auto& tick) const {
    config.wake.update(state.wake, tick.input.on_screen, now.dt);
    static_cast<void>(config.trigger.update(state.trigger, false, now.dt));
  }

  static void report(const State& state, typename Types::Command& command) {
    command.aim = state.turret.aim;
  }

 private:
  /// To within about 25 degrees.
  THIGMO_INLINE static bool points_at(const State& state, const V& offset) {
    return dot(V(state.turret.aim), math::polar(offset).direction) > Scalar<V>(0.9);
  }
};

/// Flies to a ring round its target, which it need not see, and shoots at it.
template <Vector V, DronePolicySet<V> Policies = DronePolicies<V>>
class BasicDrone : public AgentBase<V, Policies, DroneMind<V, Policies>> {
 public:
  using BasicDrone::AgentBase::AgentBase;
};

using Drone2D = BasicDrone<glm::vec2>;
using ClassicDrone2D = BasicDrone<glm::vec2, ClassicDronePolicies<glm::vec2>>;

}  // namespace thigmo
