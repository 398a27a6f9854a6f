#pragma once

#include <cstdint>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/agents/detail/flier_tuning.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

namespace detail {

/// The types that `BasicGuide` offers as its own.
template <Vector V, class Policies>
struct GuideParts {
  using Real = Scalar<V>;

  struct Config {
    Real radius = Real(0.3);  ///< m. [> 0]
    typename Policies::Probe probe = tuned<typename Policies::Probe>(flier_probe<V>());
    typename Policies::Separation separation{};
    typename Policies::Dodge dodge = tuned<typename Policies::Dodge>(flier_dodge<V>());
    typename Policies::Motor motor =
        tuned<typename Policies::Motor>(Motor<V>{.top_speed = 4, .thrust = 12});
    PathFollower<V> follower{};
    Real turn_rate = degrees(Real(270));  ///< rad/s. [> 0]
    /// m. It waits while its follower is farther behind than this; 0 never waits. [>= 0]
    Real wait_distance = 0;
    /// It goes on once the follower is within this share of that. [0, 1]
    Real resume_share = Real(0.6);

    static void fields(auto& self, auto&& visit) {
      steering_config_fields(self, visit);
      visit("turn_rate", self.turn_rate, ranges::positive);
      visit("wait_distance", self.wait_distance, ranges::not_negative);
      visit("resume_share", self.resume_share, ranges::share);
    }
  };

  struct State {
    typename Policies::Probe::State probe{};
    typename Policies::Dodge::State dodge{};
    typename PathFollower<V>::State follower{};
    bool is_waiting = false;

    static void fields(auto& self, auto&& visit) {
      steering_state_fields(self, visit);
      visit("is_waiting", self.is_waiting);
    }
  };

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};  ///< Whoever follows it. It waits for the nearest.
    Items<V> waypoints = {};        ///< The destination: the first usable one.
    Real dt = 0;                    ///< s.
    bool enabled = true;
    Items<Body<V>> neighbours = {};  ///< Other agents to keep apart from.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
  };

  using Rays = RayBatch<V, 0>;

  struct Command {
    V velocity = V(0);
    V facing = unit_along<V>(Axis::x);
    Events events = {};
    bool arrived = false;
    bool stuck = false;
    bool bad_input = false;    ///< Something non-finite was ignored.
    bool unreachable = false;  ///< It is as near as it can get. It goes on if a way opens.
    bool waiting = false;      ///< For its follower.
  };
};

}  // namespace detail

/// Shows the way to a destination, and can wait for whoever follows it.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>>
class BasicGuide : public detail::Agent<BasicGuide<V, Policies>, detail::GuideParts<V, Policies>> {
  using Base = detail::Agent<BasicGuide, detail::GuideParts<V, Policies>>;
  friend Base;

 public:
  using Base::Base;
  using Base::config;
  using typename Base::Command;
  using typename Base::Input;
  using typename Base::Rays;
  using typename Base::State;

  [[nodiscard]] State spawn(std::uint64_t seed) const {
    Random random(seed);
    return {.probe = detail::spawn(config().probe, random),
            .dodge = detail::spawn(config().dodge, random)};
  }

 private:
  void list(const State& state, const Input& input, const Mover<V>& mover, Rays& rays) const {
    if (input.may_cast) config().probe.list_rays(state.probe, mover, rays.whiskers);
  }

  template <class N>
  void act(State& state, const Input& input, const Mover<V>& mover, const Rays& /*rays*/,
           N& navigator, Command& command) const {
    command.bad_input |= !detail::all_usable(input.targets) || !detail::all_usable(input.waypoints);
    if (!input.enabled) return;
    const V* destination = input.waypoints.begin();
    while (destination != input.waypoints.end() && !detail::is_usable(*destination)) ++destination;

    Guidance<V> path{{mover.facing}};
    const Target<V>* straggler = nullptr;
    if (destination == input.waypoints.end()) {
      state.follower = {};
    } else {
      path = config().follower.follow(state.follower, mover, {*destination, mover.top_speed},
                                      navigator);
      if (!path.has_ended()) straggler = find_straggler(state, input, *destination);
    }
    state.is_waiting = straggler != nullptr;
    if (state.is_waiting) {
      path = {{mover.facing}};
      state.follower.stall = {};
    }

    command.velocity = detail::steer(config(), state, mover, input.neighbours, path.course);
    command.facing = detail::face(
        mover, state.is_waiting ? straggler->position - mover.position : command.velocity,
        config().turn_rate);
    detail::report_progress(path, command);
  }

  static void report(const State& state, Command& command) { command.waiting = state.is_waiting; }

  /// The nearest follower, if even that one is too far behind. One who has run ahead is not behind.
  [[nodiscard]] const Target<V>* find_straggler(const State& state, const Input& input,
                                                const V& destination) const {
    if (config().wait_distance == 0) return nullptr;
    const V& position = input.body.position;
    const Target<V>* nearest = nullptr;
    const auto remoteness = [&](const Target<V>& target) {
      return math::length_squared(target.position - position);
    };
    for (const Target<V>& target : input.targets) {
      if (detail::is_usable(target) &&
          (nearest == nullptr || remoteness(target) < remoteness(*nearest)))
        nearest = &target;
    }
    const Scalar<V> leash = config().wait_distance * (state.is_waiting ? config().resume_share : 1);
    if (nearest == nullptr || remoteness(*nearest) <= leash * leash) return nullptr;
    const auto& path = state.follower;
    const V ahead = (path.next < path.count ? path.corners[path.next] : destination) - position;
    const bool has_run_ahead = dot(nearest->position - position, ahead) > 0 &&
                               math::length_squared(destination - nearest->position) <
                                   math::length_squared(destination - position);
    return has_run_ahead ? nullptr : nearest;
  }
};

using GuideDrone = BasicGuide<glm::vec3>;

}  // namespace thigmo
