#pragma once

#include <array>
#include <cstdint>
#include <kit/fingerprint.hpp>
#include <thigmo/agents/guard.hpp>
#include <thigmo/tactics/search_map.hpp>
#include <thigmo/world/static_world.hpp>

namespace test {

/// Two tactical guards keep a post, hear a noise, fight round glass, chase, search with a map and
/// find a clue. Returns a hash of all that they do.
template <thigmo::Vector V>
std::uint64_t play_tactics(std::uint64_t hash = 0) {
  using Guard = thigmo::BasicGuard<V>;
  using Real = thigmo::Scalar<V>;
  using thigmo::Purpose;
  const auto at = [](double x, double y, double height = 0) {
    return V(thigmo::dimensions<V> == 2 ? glm::dvec3(x, y, 0) : glm::dvec3(x, height, y));
  };
  const thigmo::StaticWorld<V> world{
      thigmo::Shape<V>::box(at(6, 2, -3), at(9, 3, 3)),
      thigmo::Shape<V>::box(at(6, -1, -3), at(6.25, 0.5, 3)).stopping({Purpose::fire})};
  const Guard guard(Guard::Config::tactical());
  const thigmo::SearchMap<V> map{.radius = 12};
  typename thigmo::SearchMap<V>::State search;
  std::array states = {guard.spawn(1), guard.spawn(2)};
  std::array<thigmo::Body<V>, 2> bodies = {{{.id = 1}, {.position = at(-2, 0), .id = 2}}};
  const thigmo::Post<V> post{.facing = at(1, 0), .sweep = 1};
  const thigmo::Target<V> clue{.id = 9, .position = at(14, 9)};
  const auto noise = thigmo::Stimulus<V>::noise(at(4, -1), 8);
  thigmo::Target<V> thief{.id = 7, .position = at(10, 0)};
  const Real dt = Real(1) / 32;
  for (int tick = 0; tick < 640; ++tick) {
    thief.visibility = tick > 64 && tick < 230 ? 1 : 0;
    if (tick > 200) thief.position += at(0, 0.125);
    std::array<thigmo::Searcher<V>, 2> searchers;
    for (std::size_t i = 0; i < 2; ++i) {
      typename Guard::Input input{.body = bodies[i],
                                  .targets = thief,
                                  .dt = dt,
                                  .allies = bodies,
                                  .posts = post,
                                  .clues = clue};
      if (tick == 20 || tick == 30) input.stimuli = noise;
      if (i == 0) input.search_place = map.place_for(search, 0);
      const auto command = guard.tick(states[i], input, world);
      bodies[i].velocity = command.velocity;
      bodies[i].facing = command.facing;
      bodies[i].position += command.velocity * dt;
      searchers[i] = as_searcher(guard, bodies[i], command);
      hash = kit::fingerprint(command, hash);
    }
    hash += map.update(search, searchers, guard.config().vision.cone, dt, world);
  }
  return hash;
}

}  // namespace test
