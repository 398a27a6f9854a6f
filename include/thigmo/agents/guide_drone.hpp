#pragma once

#include <optional>
#include <thigmo/agents/agent_base.hpp>
#include <thigmo/agents/policies.hpp>

namespace thigmo {

/// The types that `BasicGuide` offers as its own.
template <Vector V, class Policies>
struct GuideTypes {
  using Real = Scalar<V>;

  /// Tuning, which any number of agents may share.
  struct Config {
    Real radius = Real(0.3);  ///< m; of its body. [> 0]
    /// Feels for walls.
    typename Policies::Probe probe = slot_default<typename Policies::Probe>(flier_probe<V>());
    typename Policies::Separation separation{};  ///< Keeps it clear of `Input::neighbours`.
    /// Steers round what the probe finds.
    typename Policies::Dodge dodge = slot_default<typename Policies::Dodge>(flier_dodge<V>());
    /// Its top speed and thrust.
    typename Policies::Motor motor =
        slot_default<typename Policies::Motor>(Motor<V>{.top_speed = 4, .thrust = 12});
    PathFollower<V> follower{};           ///< Leads it along paths.
    Real turn_rate = degrees(Real(270));  ///< rad/s at which its body turns. [> 0]
    /// m. It waits while its follower is farther behind than this; 0 never waits. [>= 0]
    Real wait_distance = 0;
    /// It goes on once the follower is within this share of that. [0, 1]
    Real resume_share = Real(0.6);
    /// s between decisions; 0 is every tick. See `paced`. [0, 1]
    Real think_interval = 0;

    static void fields(auto& self, auto&& visit) {
      pilot_config_fields(self, visit);
      visit("wait_distance", self.wait_distance, ranges::in_metres(ranges::not_negative));
      visit("resume_share", self.resume_share, ranges::share);
    }
  };

  struct State {
    typename Policies::Probe::State probe{};     ///< The walls that it has felt.
    typename Policies::Dodge::State dodge{};     ///< The side that it is passing on.
    typename PathFollower<V>::State follower{};  ///< Its path.
    bool is_waiting = false;                     ///< As the command's `waiting`.
    Journey<V> journey{};                        ///< Where it was last sent.
    SeparationState<V, Policies> separation{};   ///< Its dealings with neighbours.
    bool is_overtaken = false;  ///< Whether its follower has run ahead, and is still far off.

    static void fields(auto& self, auto&& visit) {
      pilot_state_fields(self, visit);
      visit("is_waiting", self.is_waiting);
      visit("is_overtaken", self.is_overtaken);
    }
  };

  /// What the game passes in one tick. The lists are views.
  struct Input {
    Body<V> body = {};               ///< Its own, as it is now.
    Items<Target<V>> targets = {};   ///< Whoever follows it. It waits for the nearest.
    Points<V> waypoints = {};        ///< The destination: the first usable one.
    Real dt = 0;                     ///< s.
    bool enabled = true;             ///< While false it coasts, and senses nothing.
    Items<Body<V>> neighbours = {};  ///< Other bodies to keep clear of.
    bool may_cast = true;            ///< False when a ray budget has none for this agent.
    Intent<V> order = {};            ///< Overrides the mind for as long as it is passed.
    Items<Body<V>> allies = {};      ///< As every agent takes. A guide has no use for them.
  };

  /// The rays of one tick, for a game that casts them itself.
  using Rays = RayBatch<V, 0>;

  /// What it wants of its body in one tick, and what happened to it.
  struct Command {
    V velocity = V(0);                  ///< m/s. Give it to the body.
    V facing = unit_along<V>(Axis::x);  ///< Unit. Copy it to the body.
    Events events = {};                 ///< It raises none.
    bool arrived = false;               ///< At the destination.
    bool stuck = false;                 ///< It is getting no nearer to where it wants to go.
    bool bad_input = false;             ///< Something non-finite was ignored.
    bool unreachable = false;           ///< It is as near as it can get. It goes on if a way opens.
    bool waiting = false;               ///< For its follower.
    CrowdHint crowd_hint = {};          ///< Copy it to the body.
    std::optional<Link<V>> link = {};   ///< A step for the game to perform, which it waits for.
  };
};

/// Goes to the first waypoint, and waits for a straggler.
/// Internal: it may change in any release.
template <Vector V, class Policies>
struct GuideMind {
  using Types = GuideTypes<V, Policies>;
  using Config = typename Types::Config;
  using State = typename Types::State;

  const Config& config;

  Intent<V> think(State& state, const Situation<V>& now, const auto& tick) const {
    const Target<V>* const straggler = now.waypoints.empty() ? nullptr : find_straggler(state, now);
    // Once ahead, a follower stays ahead, however the way winds.
    state.is_overtaken =
        straggler != nullptr && ((state.is_overtaken && now.goal == now.waypoints[0]) ||
                                 is_ahead(straggler->position, now, tick.next_corner));
    state.is_waiting = straggler != nullptr && !state.is_overtaken;
    if (state.is_waiting) return Intent<V>::hold().looking_at(straggler->position);
    return now.waypoints.empty() ? Intent<V>::hold() : Intent<V>::go_to(now.waypoints[0]);
  }

  static void report(const State& state, typename Types::Command& command) {
    command.waiting = state.is_waiting;
  }

 private:
  /// The nearest follower, if even that one is too far off.
  [[nodiscard]] const Target<V>* find_straggler(const State& state, const Situation<V>& now) const {
    const V& destination = now.waypoints[0];
    const V& position = now.mover.position;
    const auto remoteness = [&](const V& point) { return math::length_squared(point - position); };
    if (config.wait_distance == 0 || now.is_done_with(destination) ||
        remoteness(destination) <= math::squared(config.follower.arrival_radius))
      return nullptr;
    const Target<V>* nearest = nullptr;
    for (const Target<V>& target : now.targets) {
      if (nearest == nullptr || remoteness(target.position) < remoteness(nearest->position))
        nearest = &target;
    }
    const Scalar<V> leash = config.wait_distance * (state.is_waiting ? config.resume_share : 1);
    return nearest != nullptr && remoteness(nearest->position) > leash * leash ? nearest : nullptr;
  }

  /// At the destination, or farther along the way to it.
  [[nodiscard]] bool is_ahead(const V& follower, const Situation<V>& now,
                              const V& next_corner) const {
    const V& destination = now.waypoints[0];
    const V& position = now.mover.position;
    const V corner = now.goal == destination ? next_corner : destination;
    const Scalar<V> left = math::length_of(destination - follower);
    return left < config.wait_distance * config.resume_share ||
           (dot(follower - position, corner - position) > 0 &&
            (corner == destination || left < math::length_of(destination - position)));
  }
};

/// Shows the way to a destination, and can wait for whoever follows it.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>>
class BasicGuide : public AgentBase<V, Policies, GuideMind<V, Policies>> {
 public:
  using BasicGuide::AgentBase::AgentBase;
};

using GuideDrone = BasicGuide<glm::vec3>;  ///< The guide in 3D. It flies.

#if defined(THIGMO_COMPILED)
THIGMO_AGENT_STEPS(extern, glm::vec3, SteeringPolicies, GuideMind);
#endif

}  // namespace thigmo
