#pragma once

#include <thigmo/navigation/path_follower.hpp>
#include <thigmo/pilot/journey.hpp>
#include <thigmo/pilot/policies.hpp>
#include <thigmo/pilot/traits.hpp>

namespace thigmo {

/// The separation slot's state, which only its richer form has.
template <Vector V, class Policies>
using SeparationState =
    detail::OrEmpty<detail::StateOf,
                    std::conditional_t<AvoidancePolicy<typename Policies::Separation, V>,
                                       typename Policies::Separation, Empty>>;

/// A few points cover a sphere more thinly than a circle, so a flier's probe reaches farther.
template <Vector V>
[[nodiscard]] RotatingProbe<V> flier_probe() {
  return {.length = 2};
}

/// A flier's dodge, which keeps a wider margin because its probe's points are sparser.
template <Vector V>
[[nodiscard]] PerpendicularDodge<V> flier_dodge() {
  return {.margin = Scalar<V>(0.5)};
}

/// Lists the members that every config for a pilot has.
void pilot_config_fields(auto& self, auto& visit) {
  visit("radius", self.radius, ranges::in_metres(ranges::positive));
  visit("probe", self.probe);
  visit("separation", self.separation);
  visit("dodge", self.dodge);
  visit("motor", self.motor);
  visit("follower", self.follower);
  visit("turn_rate", self.turn_rate, ranges::positive);
  visit("think_interval", self.think_interval, ranges::share);
}

/// Lists the members that every state for a pilot has.
void pilot_state_fields(auto& self, auto& visit) {
  visit("probe", self.probe);
  visit("dodge", self.dodge);
  visit("follower", self.follower);
  visit("journey", self.journey);
  visit("separation", self.separation);
}

/// Any agent's config, set to think at the recommended rate.
template <class Config>
[[nodiscard]] Config paced(Config config) {
  config.think_interval = static_cast<decltype(config.think_interval)>(0.15);
  // Fewer probes must each cover more.
  if constexpr (requires { config.probe.sweep_width; })
    config.probe.sweep_width = math::larger(config.probe.sweep_width, 4);
  return config;
}

/// A pilot's tuning, and that of the mind that rides on it, if any.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>, class Mind = Empty>
struct PilotConfig {
  using Real = Scalar<V>;

  Real radius = Real(0.3);  ///< m; of its body. [> 0]
  /// Feels for walls.
  typename Policies::Probe probe = slot_default<typename Policies::Probe>(
      dimensions<V> == 3 ? flier_probe<V>() : RotatingProbe<V>{});
  typename Policies::Separation separation{};  ///< Keeps it clear of `Input::neighbours`.
  /// Steers round what the probe finds.
  typename Policies::Dodge dodge = slot_default<typename Policies::Dodge>(
      dimensions<V> == 3 ? flier_dodge<V>() : PerpendicularDodge<V>{});
  typename Policies::Motor motor{};     ///< Its top speed and thrust.
  PathFollower<V> follower{};           ///< Leads it along paths.
  Real turn_rate = degrees(Real(360));  ///< rad/s at which its body turns. [> 0]
  bool walks = false;                   ///< 3D only: it steers across `up`, and does not fly.
  Axis up = Axis::y;                    ///< 3D only.
  /// m above a 3D walker's position. Raise it if that is the feet. [-1e6, 1e6]
  Real whisker_height = 0;
  Mind mind{};  ///< The mind's own config.
  /// s between decisions; 0 is every tick. See `paced`. [0, 1]
  Real think_interval = 0;

  static void fields(auto& self, auto&& visit) {
    pilot_config_fields(self, visit);
    if constexpr (dimensions<V> == 3) {
      visit("walks", self.walks);
      visit("up", self.up, ranges::up_to(Axis::z));
      visit("whisker_height", self.whisker_height, ranges::in_metres(ranges::offset));
    }
    visit("mind", self.mind);
  }
};

/// A pilot's memory, and its mind's.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>, class MindState = Empty>
struct PilotState {
  typename Policies::Probe::State probe{};     ///< The walls that it has felt.
  typename Policies::Dodge::State dodge{};     ///< The side that it is passing on.
  typename PathFollower<V>::State follower{};  ///< Its path.
  Journey<V> journey{};                        ///< Where it was last sent.
  SeparationState<V, Policies> separation{};   ///< Its dealings with neighbours.
  MindState mind{};                            ///< The mind's own state.

  static void fields(auto& self, auto&& visit) {
    pilot_state_fields(self, visit);
    visit("mind", self.mind);
  }
};

}  // namespace thigmo
