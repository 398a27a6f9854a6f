#pragma once

#include <array>
#include <cstdint>
#include <kit/bodies.hpp>
#include <kit/fingerprint.hpp>
#include <thigmo/agents/drone.hpp>
#include <thigmo/behaviours.hpp>

namespace behaviour_scene {

using namespace thigmo;

/// Every behaviour, one after another.
template <Vector V>
struct Repertoire {
  static constexpr std::size_t count = 13;

  typename Evade<V>::State evade;
  typename Wander<V>::State wander;
  typename Follow<V>::State follow;
  typename Hide<V>::State hide;
  typename FollowLine<V>::State line;
  typename Flock<V>::State flock;

  Intent<V> steer(std::size_t which, const Situation<V>& now, const Target<V>& target,
                  Items<V> places, const StaticWorld<V>& world) {
    const Intent<V> roam = Wander<V>{}.steer(wander, now);
    const auto field = [&](const V& at) { return places[0] - at; };
    switch (which % count) {
      case 0:
        return Pursue<V>{}.steer(now, target);
      case 1:
        return Evade<V>{.panic_distance = 50}.steer(evade, now, target, world);
      case 2:
        return Intercept<V>{}.steer(now, target);
      case 3:
        return Orbit<V>{}.steer(now, target);
      case 4:
        return Follow<V>{}.steer(follow, now, target);
      case 5:
        return first_of(Hide<V>{}.steer(hide, now, target, world), roam);
      case 6:
        return Interpose<V>{}.steer(now, {.position = places[0]}, target);
      case 7:
        return MatchVelocity<V>{}.steer(now, target);
      case 8:
        return FollowLine<V>{.loops = true}.steer(line, now, places);
      case 9:
        return FollowFlow<V>{}.steer(now, field);
      case 10:
        return StayWithin<V>{Bounds<V>::around(places[0], places[1])}.steer(now, roam);
      case 11:
        return Flock<V>{.range = 20}.steer(flock, now);
      default:
        return blend(now, {{roam, 2}, {Pursue<V>{}.steer(now, target), 1}});
    }
  }
};

/// A gunner drone that is ordered through every behaviour, three in each formation behind it, and
/// one that is left to itself. `places` are two or more free points. Chain hashes through `hash`.
template <Vector V>
std::uint64_t play(const StaticWorld<V>& world, Items<V> places, std::uint64_t hash = 0) {
  using Real = Scalar<V>;
  using Drone = BasicDrone<V>;
  constexpr std::size_t ticks_each = 240;
  const Drone drone(Drone::Config::gunner());
  std::array<typename Drone::State, 5> states;
  std::array<Body<V>, 5> bodies;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    states[i] = drone.spawn(i);
    bodies[i] = {.position = places[(i + 1) % places.size()], .id = i};
  }
  Repertoire<V> repertoire;
  typename Formation<V>::State slots;
  Target<V> runner{.id = 7, .position = places[0]};
  for (std::size_t tick = 0; tick < Repertoire<V>::count * ticks_each; ++tick) {
    const Real dt = Real(1) / static_cast<Real>(50 + tick % 21);
    runner.velocity = math::limited(places[tick / 500 % places.size()] - runner.position, 2);
    runner.position += runner.velocity * dt;
    const Formation<V> formation{.shape = static_cast<FormationShape>(tick / 600 % 4)};
    formation.update(slots, {bodies[3], std::span(bodies).first(3), dt}, world);
    Situation<V> now = situation_of(drone.config(), states[3], bodies[3], dt);
    now.neighbours = bodies;
    const Intent<V> lead = repertoire.steer(tick / ticks_each, now, runner, places, world);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto command = drone.tick(states[i],
                                      {.body = bodies[i],
                                       .targets = runner,
                                       .dt = dt,
                                       .neighbours = bodies,
                                       .order = i == 3 ? lead : formation.order(slots, i),
                                       .allies = bodies},
                                      world);
      kit::obey(bodies[i], command, drone.config().radius, dt, world);
      hash = kit::fingerprint(command, hash);
    }
  }
  return hash;
}

}  // namespace behaviour_scene
