#pragma once

#include <thigmo/agents/detail/piloting.hpp>
#include <thigmo/core/save.hpp>
#include <type_traits>

namespace thigmo::detail {

// Configs and states are declared in this namespace, so unqualified calls look here.
using thigmo::for_each_field;
using thigmo::load;
using thigmo::save;
using thigmo::shift;
using thigmo::validate;

/// The ways to tick an agent. Each is built on the agent's own `list`, `act` and `report`, so that
/// synchronous and deferred rays run the same code.
template <class Self, class Parts>
class Agent {
 public:
  using Config = typename Parts::Config;
  using State = typename Parts::State;
  using Input = typename Parts::Input;
  using Rays = typename Parts::Rays;
  using Command = typename Parts::Command;

  Agent() = default;
  /// Check the config with `validate` first.
  explicit Agent(const Config& config) : config_(config) {}

  [[nodiscard]] const Config& config() const { return config_; }

  /// Senses the world and decides. Without a navigator the agent steers straight for its goal.
  template <class W, class N = NoNavigator>
  requires(!std::is_same_v<W, Rays>) Command
      tick(State& state, const Input& input, const W& world, N&& navigator = {})
  const {
    const auto start = outset_of(input);
    Rays rays;
    if (start.can_tick && input.enabled) self().list(state, input, start.mover, rays);
    rays.cast(world);
    return decide(state, input, start, rays, navigator);
  }

  /// The rays that `tick` would cast, for a game that counts, batches or defers them.
  [[nodiscard]] Rays list_rays(const State& state, const Input& input) const {
    const auto start = outset_of(input);
    Rays rays;
    if (start.can_tick && input.enabled) self().list(state, input, start.mover, rays);
    return rays;
  }

  /// Decides from answered rays, which were listed since the last tick of this state.
  template <class N = NoNavigator>
  Command tick(State& state, const Input& input, const Rays& rays, N&& navigator = {}) const {
    return decide(state, input, outset_of(input), rays, navigator);
  }

 private:
  [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }

  [[nodiscard]] THIGMO_INLINE auto outset_of(const Input& input) const {
    using V = decltype(input.body.position);
    if constexpr (dimensions<V> == 3 && requires { config_.whisker_height; }) {
      const V up = unit_along<V>(config_.up);
      Outset<V> start = outset(config_, input, up);
      start.mover.position += up * config_.whisker_height;
      return start;
    } else {
      return outset(config_, input, V(0));
    }
  }

  template <Vector V, class N>
  THIGMO_INLINE Command decide(State& state, const Input& input, const Outset<V>& start,
                               const Rays& rays, N& navigator) const {
    Command command;
    coast(command, start, input.body);
    if (start.can_tick) {
      command.bad_input |= rays.has_bad_hit();
      if (!input.neighbours.empty()) command.bad_input |= has_bad_neighbour(input.neighbours);
      config_.probe.take_hits(state.probe, start.mover, rays.whiskers);
      self().act(state, input, start.mover, rays, navigator, command);
    }
    self().report(state, command);
    return command;
  }

  Config config_{};
};

}  // namespace thigmo::detail
