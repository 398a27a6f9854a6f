#include <tactics/sentry.hpp>

namespace test::tactical {

/// A wall at x = 10, with a door of 1 m at y = 0.
std::vector<Shape2> wall_with_door() {
  return {wall<vec2>(10, -50, 10.2, -0.5), wall<vec2>(10, 0.5, 10.2, 50)};
}

Guard2D::Config camera_config() {
  return tuned([](auto& config) {
    config.motor.top_speed = config.tactics.weapon_range = 0;
    config.vision.cone.full_angle = degrees(40.0F);
  });
}

TEST_CASE("a camera raises the alarm, searches by sweeping, and is never stuck") {
  Sentry2 camera(camera_config());
  camera.posts = {{.facing = {1, 0}, .sweep = degrees(120.0F)}};
  camera.targets = {{.id = 7, .position = {4, -4}}};
  bool was_stuck = false;
  const auto until = [&](Event event, double limit) {
    return camera.until(
        [&] { return was_stuck |= camera.command.stuck, camera.command.events.has(event); }, limit);
  };
  CHECK(until(Event::began_fighting, 12) == about(6, 1));
  until(Event::sight_lost, 3);
  CHECK(camera.command.lead.value_or(Lead<vec2>{}).id == 7);
  camera.targets.clear();
  CHECK(camera.until([&] { return camera.body.facing.y > 0.8F; }, 12) < 12);
  CHECK(camera.command.activity == Activity::searching);
  CHECK(camera.count(Event::began_chasing) == 0);
  CHECK(until(Event::began_patrolling, 40) < 40);
  CHECK_FALSE(was_stuck);
  CHECK(camera.count(Event::fired) == 0);
  CHECK(camera.body.position == vec2(0));
}

TEST_CASE("a camera keeps its post through noises and alerts, and turns to a blow") {
  Sentry2 camera(camera_config());
  camera.posts = {{.facing = {0, 1}}};
  camera.waypoints = {{5, 0}};
  for (const Stimulus2& far_off : {Stimulus2::noise({0, -3}, 40), Stimulus2::alert({0, -3})}) {
    camera.stimuli = {far_off};
    camera.wait(1);
    CHECK(camera.events.empty());
    CHECK(camera.body.facing.y > 0.99F);
    CHECK_FALSE(camera.command.stuck);
  }
  camera.stimuli = {Stimulus2::damage({0, -3})};
  camera.wait(1);
  CHECK(camera.body.facing.y < -0.99F);
}

TEST_CASE("a foe that bobs in and out of sight is one fight, and is run after meanwhile") {
  Sentry2 guard;
  guard.targets = {{.id = 7, .position = {11, 0}}};
  guard.until(Event::began_fighting, 9);
  for (int i = 0; i < 6; ++i) {
    guard.targets[0].visibility = i % 2 == 0 ? 0 : 1;
    guard.wait(0.3);
    guard.stimuli = {Stimulus2::alert({11, 0})};
    guard.wait(0.5);
    CHECK(glm::length(guard.body.velocity) == about(i % 2 == 0 ? 4 : 0, 0.1));
  }
  CHECK(guard.count(Event::began_fighting) == 1);
  CHECK(guard.count(Event::began_chasing) == 0);
}

TEST_CASE("a coin does not draw it from a clue, but a gunshot does") {
  for (const bool is_searching : {false, true}) {
    for (const float loudness : {14.0F, 40.0F}) {
      Sentry2 guard;
      if (is_searching) {
        guard.stimuli = {Stimulus2::alert({0.5, 0})};
        guard.until(Event::began_searching, 1);
      }
      guard.clues = {{.id = 3, .position = {9, 0}}};
      REQUIRE(guard.until(Event::clue_found, 9) < 9);
      guard.stimuli = {Stimulus2::noise({-3, 0}, loudness)};
      const double walk = guard.until([&] { return guard.distance_to({9, 0}) < 1.3; }, 6);
      CHECK((walk < 6) == (loudness < 20));
    }
  }
}

TEST_CASE("the first of two chasers does not give way to the second in front of a door") {
  const auto time_to_pass = [](bool is_followed) {
    std::array<Sentry2, 2> pair;
    Target2 foe{.id = 7, .position = {9.5, 0}, .visibility = 9};
    pair[0].body = {.position = {5, 1.7}, .id = 1};
    pair[1].body = {.position = {3.9, 2.2}, .id = 2};
    for (Sentry2& guard : pair) guard.world.build(wall_with_door());
    while (pair[0].body.position.x < 10.3F && pair[0].time < 20) {
      if (pair[0].time > 1) foe.position.x += 4 * tick;
      if (foe.position.x > 10.7F) foe.visibility = 0;
      const std::vector bodies = {pair[0].body, pair[1].body};
      for (Sentry2& guard : pair) {
        guard.targets = {foe};
        if (is_followed) guard.neighbours = bodies;
        guard.play();
      }
    }
    return pair[0].time;
  };
  CHECK(time_to_pass(true) == about(time_to_pass(false), 0.2));
}

TEST_CASE("a guard calls its allies to a fight, and tells them of a clue") {
  Sentry2 finder;
  Sentry2 ally;
  int calls = 0;
  const auto play = [&](double seconds) {
    finder.until(
        [&] {
          if (const auto call = as_stimulus(finder.agent, finder.command)) {
            finder.stimuli = ally.stimuli = {*call};
            ++calls;
          }
          return ally.play(), false;
        },
        seconds);
  };
  finder.clues = {{.id = 3, .position = {5, 0}}};
  play(1);
  ally.clues = finder.clues;
  play(20);
  CHECK(finder.count(Event::clue_found) == 1);
  CHECK(ally.events.empty());

  finder.targets = {{.id = 7, .position = {9, 0}}};
  play(3);
  CHECK(ally.command.activity == Activity::chasing);
  CHECK(ally.command.last_known == vec2(9, 0));
  CHECK(calls == 2);

  INFO("word of a foe's body ends the hunt for it");
  finder.targets.clear();
  finder.until(Event::began_searching, 9);
  finder.stimuli = {Stimulus2{.loudness = 0, .clue = 7}.weighted(2)};
  CHECK(finder.play().activity == Activity::returning);
}

TEST_CASE("a camera calls guards to a clue, and leaves it for them to find") {
  Sentry2 camera(camera_config());
  camera.clues = {{.id = 3, .position = {5, 0}}};
  camera.until(Event::clue_found, 2);
  const Stimulus2 call = as_stimulus(camera.agent, camera.command).value_or(Stimulus2{});
  CHECK(call.kind == StimulusKind::alert);
  CHECK(call.position == vec2(5, 0));
  CHECK(call.clue == no_id);
}

}  // namespace test::tactical
