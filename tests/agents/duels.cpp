#include <support/actor.hpp>

// The hunter is meant to be beatable. Each claim must hold for 80 of 100 seeds.
namespace test::duels {

using Hunter = Actor<Drone3D>;
constexpr float running_speed = 6;

int seeds_where(auto&& holds) {
  int count = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) count += holds(seed) ? 1 : 0;
  return count;
}

/// Hunters that start `range` metres behind a runner, and the game's part: it decides the hits.
struct Chase {
  std::vector<Hunter> hunters;
  Target3 runner{.id = 7};
  StunMeter<float> meter;
  StunMeter<float>::State victim;
  int hits = 0;

  Chase(std::uint64_t seed, std::uint64_t count, float range) {
    Random random(seed);
    for (std::uint64_t i = 0; i < count; ++i) {
      Hunter& hunter = hunters.emplace_back(Drone3D::Config{}, seed * count + i);
      hunter.body.position =
          kit::random_point(random, vec3(-range - 1, 1, -1), vec3(-range + 1, 2, 1));
    }
  }

  void step(const vec3& heading, auto&... navigator) {
    meter.update(victim, tick);
    runner.velocity = heading * running_speed * meter.speed_factor(victim);
    runner.position += runner.velocity * tick;
    for (Hunter& hunter : hunters) {
      hunter.targets = {runner};
      const vec3 offset = runner.position - hunter.body.position;
      if (!hunter.step(navigator...).events.has(Event::fired)) continue;
      if (glm::length(cross(offset, hunter.command.aim)) > runner.radius) continue;
      ++hits;
      meter.hit(victim);
    }
  }

  /// False if the runner is stunned or out of time first.
  bool run_to(const vec3& place, auto&... navigator) {
    for (int i = 0; i < 1200 && !meter.is_stunned(victim); ++i) {
      if (glm::distance(place, runner.position) < 0.1F) return true;
      step(glm::normalize(place - runner.position), navigator...);
    }
    return false;
  }
};

TEST_CASE("a runner who turns a corner and steps aside comes up behind the hunter unseen") {
  const std::vector shapes = {wall<vec3>(-40, 2, 3, 4.5), wall<vec3>(-40, 4.5, 0, 7),
                              wall<vec3>(-40, 7, 3, 40), Shape3::box({-50, -2, -50}, {50, -1, 50})};
  const TestWorld<vec3> world(shapes);
  Hunter::Planner planner(world);
  const int ambushes = seeds_where([&](std::uint64_t seed) {
    Chase chase(seed, 1, 15);
    Hunter& hunter = chase.hunters[0];
    hunter.world.build(shapes);
    hunter.waypoints = {{5, 1, 35}};
    // Round the corner, and into a niche beside the way.
    for (const vec3& place : {vec3(4, 0, 1), vec3(4, 0, 5.5F), vec3(1, 0, 5.75F)}) {
      if (!chase.run_to(place, planner)) return false;
    }
    while (hunter.body.position.z < 9 && hunter.time < 20) chase.step(vec3(0), planner);
    chase.run_to({4, 0, 5.75F}, planner);
    while (hunter.distance_to(chase.runner.position) > 1.5 && hunter.time < 20)
      chase.step(glm::normalize(hunter.body.position - chase.runner.position), planner);
    const bool is_behind =
        dot(chase.runner.position - hunter.body.position, hunter.body.facing) < 0;
    return is_behind && hunter.time < 20 && hunter.count(Event::sight_gained) == 1;
  });
  CHECK(ambushes >= 80);
}

TEST_CASE("running across the line of fire takes fewer hits than running away") {
  const auto hits_taken = [](std::uint64_t seed, bool crosses) {
    Chase chase(seed, 1, 20);
    chase.meter = {.per_hit = 0, .slow_factor = 1};
    for (int i = 0; i < 180; ++i) {
      const vec3 away = chase.runner.position - chase.hunters[0].body.position;
      chase.step(glm::normalize(crosses ? vec3(-away.z, 0, away.x) : vec3(away.x, 0, away.z)));
    }
    return chase.hits;
  };
  const int wins = seeds_where(
      [&](std::uint64_t seed) { return hits_taken(seed, true) < hits_taken(seed, false); });
  CHECK(wins >= 80);
}

TEST_CASE("three hunters stun a runner who escapes one") {
  // A dash of three seconds across open ground.
  const auto escapes = [](std::uint64_t seed, std::uint64_t hunters) {
    return Chase(seed, hunters, 18).run_to({9, 0, 15});
  };
  const int as_meant =
      seeds_where([&](std::uint64_t seed) { return escapes(seed, 1) && !escapes(seed, 3); });
  CHECK(as_meant >= 80);
}

}  // namespace test::duels
