#pragma once

#include <concepts>
#include <thigmo/core/body.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/perception/nearest_target.hpp>
#include <thigmo/steering/dodge.hpp>
#include <thigmo/steering/motor.hpp>
#include <thigmo/steering/probe.hpp>
#include <thigmo/steering/separation.hpp>
#include <type_traits>

// What each policy slot asks of its type. A policy's members are its config. One with a `State`
// may offer `State spawn(Random) const`, and lists its `fields` to be validated and saved.
namespace thigmo {

template <class Policy>
concept HasState = std::is_trivially_copyable_v<typename Policy::State>;

template <class P, class V>
concept ProbePolicy = HasState<P> &&
    requires(const P& probe, typename P::State& state, const Mover<V>& mover, Fan<V>& fan) {
  { probe.length } -> std::convertible_to<Scalar<V>>;
  { state.obstacles } -> std::convertible_to<const Obstacles<V>&>;
  probe.list_rays(state, mover, fan);
  probe.take_hits(state, mover, fan);
  { probe.confidence(state) } -> std::convertible_to<Scalar<V>>;
};

template <class P, class V>
concept SeparationPolicy = requires(const P& separation, const Mover<V>& mover,
                                    Items<Body<V>> neighbours, const Course<V>& course) {
  { separation.steer(mover, neighbours, course) } -> std::same_as<Course<V>>;
};

template <class P, class V>
concept DodgePolicy = HasState<P> &&
    requires(const P& dodge, typename P::State& state, const Mover<V>& mover,
             const Obstacles<V>& obstacles, const Course<V>& course) {
  { dodge.steer(state, mover, obstacles, course) } -> std::same_as<Course<V>>;
};

template <class P, class V>
concept MotorPolicy = requires(const P& motor, const Mover<V>& mover, const Obstacles<V>& obstacles,
                               const Course<V>& course) {
  { motor.top_speed } -> std::convertible_to<Scalar<V>>;
  { motor.thrust } -> std::convertible_to<Scalar<V>>;
  { motor.drive(mover, obstacles, course) } -> std::same_as<V>;
};

template <class P, class V>
concept SeekPolicy = requires(const P& seek, const Mover<V>& mover, const V& point) {
  { seek.seek(mover, point) } -> std::same_as<Course<V>>;
};

template <class P, class V>
concept TargetingPolicy = HasState<P> && requires(const P& targeting, typename P::State& state,
                                                  const V& position, Items<Target<V>> targets) {
  { targeting.choose(state, position, targets) } -> std::same_as<Choice<V>>;
};

template <class P, class V>
concept TurretPolicy = HasState<P> &&
    requires(const P& turret, typename P::State& state, const V& offset, Scalar<V> dt) {
  turret.track(state, offset, dt);
  { state.aim } -> std::convertible_to<V>;
};

template <class P, class V>
concept TriggerPolicy = HasState<P> &&
    requires(const P& trigger, typename P::State& state, bool may_fire, Scalar<V> dt) {
  { trigger.update(state, may_fire, dt) } -> std::same_as<bool>;
};

template <class P, class V>
concept SpreadPolicy = requires(const P& spread, Random& random, const V& aim,
                                const V& target_velocity) {
  { spread.scatter(random, aim, target_velocity) } -> std::same_as<V>;
};

template <class P, class V>
concept PatrolPolicy = HasState<P> &&
    requires(const P& patrol, typename P::State& state, Items<V> waypoints, Scalar<V> dt) {
  { patrol.destination(state, waypoints, dt) } -> std::same_as<const V*>;
  patrol.move_on(state, waypoints);
};

/// The slots that every agent moves by. Derive from an agent's set and rename one to swap it.
template <Vector V>
struct SteeringPolicies {
  using Probe = RotatingProbe<V>;
  using Separation = thigmo::Separation<V>;
  using Dodge = PerpendicularDodge<V>;
  using Motor = thigmo::Motor<V>;
};

template <class Set, class V>
concept SteeringPolicySet =
    ProbePolicy<typename Set::Probe, V> && SeparationPolicy<typename Set::Separation, V> &&
    DodgePolicy<typename Set::Dodge, V> && MotorPolicy<typename Set::Motor, V>;

}  // namespace thigmo
