#pragma once

#include <functional>
#include <support/actor.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace test::tactical {

using Activity = GuardActivity;

/// A tactical guard with a planner, the new inputs, and a search map that it may use.
template <class AnyGuard>
struct Sentry : Actor<AnyGuard> {
  using V = VectorOf<AnyGuard>;

  typename Actor<AnyGuard>::Planner planner{this->world, {.bounds = {V(-40), V(40)}}};
  std::vector<Body<V>> allies;
  std::vector<Target<V>> clues;
  std::vector<Post<V>> posts;
  SearchMap<V> map;
  typename SearchMap<V>::State search;
  bool has_map = false;
  std::uint64_t hash = 0;

  explicit Sentry(const typename AnyGuard::Config& config = AnyGuard::Config::tactical())
      : Actor<AnyGuard>(config) {}

  const auto& play() {
    auto input = this->input();
    input.allies = allies;
    input.clues = clues;
    input.posts = posts;
    input.search_place = map.place_for(search, 0);
    const auto& now = this->command = this->agent.tick(this->state, input, this->world, planner);
    REQUIRE(is_sound(now));
    this->stimuli.clear();
    this->events.insert(this->events.end(), now.events.begin(), now.events.end());
    this->time += this->dt;
    kit::obey(this->body, now, this->agent.config().radius, this->dt, this->world.fixed);
    if (has_map) {
      map.update(search, as_searcher(this->agent, this->body, now),
                 this->agent.config().vision.cone, this->dt, this->world);
    }
    hash = fingerprint(now, hash);
    return now;
  }

  /// Seconds until `is_done()`; infinity if that takes over `limit`.
  double until(const std::function<bool()>& is_done, double limit) {
    for (const double start = this->time; this->time < start + limit;) {
      play();
      if (is_done()) return this->time - start;
    }
    return HUGE_VAL;
  }
  double until(Event event, double limit) {
    return until([&] { return this->command.events.has(event); }, limit);
  }
  void wait(double seconds) {
    until([] { return false; }, seconds);
  }
};

using Sentry2 = Sentry<Guard2D>;

inline Guard2D::Config tuned(const std::function<void(Guard2D::Config&)>& change) {
  auto config = Guard2D::Config::tactical();
  change(config);
  return config;
}

}  // namespace test::tactical
