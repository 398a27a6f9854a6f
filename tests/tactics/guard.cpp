#include <tactics/sentry.hpp>
#include <thigmo/core/validate.hpp>

namespace test::tactical {

TEST_CASE_TEMPLATE("up and down the whole ladder, each event comes once", AnyGuard, Guard2D,
                   Guard) {
  using V = VectorOf<AnyGuard>;
  for (const float hz : {15.0F, 240.0F}) {
    INFO(hz, " Hz");
    Sentry<AnyGuard> guard;
    guard.dt = 1 / hz;
    guard.world.build({wall<V>(2, 2, 12, 3), wall<V>(-9, 9, 30, 10)});
    guard.waypoints = {V(0)};
    guard.posts = {{.facing = ground<V>(0, -1)}};
    guard.wait(1);

    const auto coin = Stimulus<V>::noise(ground<V>(6), 8);
    for (int i = 0; i < 2; ++i) {
      guard.stimuli = {coin};
      guard.wait(1);
      CHECK(guard.command.activity == Activity::glancing);
      CHECK(guard.command.mood == GuardMood::calm);
      CHECK(angle_between(guard.body.facing, ground<V>(1)) < 0.02);
    }
    guard.stimuli = {coin};
    guard.wait(1);
    CHECK(guard.command.activity == Activity::investigating);
    CHECK(glm::length(guard.body.velocity) == about(1.8, 0.01));

    guard.targets = {{.id = 7, .position = ground<V>(13, 0)}};
    REQUIRE(guard.until(Event::began_fighting, 5) > 1);
    CHECK(guard.until(Event::fired, 5) == about(1, 1.01 / hz));
    V& player = guard.targets[0].position;
    guard.until(
        [&] { return player += ground<V>(0, 4 * guard.dt), guard.count(Event::sight_lost) > 0; },
        3);
    player = ground<V>(0, 20);
    const double lost_at = guard.time;
    guard.wait(1.2);
    CHECK(glm::length(guard.body.velocity) == about(4, 0.05));
    guard.until(Event::began_chasing, 1);
    CHECK(guard.time - lost_at == about(2, 1.51 / hz));
    REQUIRE(guard.until(Event::began_searching, 9) < 9);
    INFO("it ran on the way that the player went, as far as the wall");
    CHECK(guard.distance_to(ground<V>(13, 8)) < 1.3);
    const V first = guard.body.position;
    CHECK(guard.until([&] { return guard.distance_to(first) > 2; }, 15) < 15);
    REQUIRE(guard.until(Event::began_patrolling, 60) < 60);
    guard.wait(1);
    CHECK(guard.distance_to(V(0)) < 0.2);
    CHECK(angle_between(guard.body.facing, ground<V>(0, -1)) < 0.02);

    std::vector<Event> story;
    for (const Events::Entry& entry : guard.events) story.push_back(entry.event);
    CHECK(story == std::vector{Event::began_glancing, Event::alerted, Event::began_investigating,
                               Event::sight_gained, Event::noticed, Event::began_fighting,
                               Event::fired, Event::sight_lost, Event::began_chasing,
                               Event::began_searching, Event::calmed, Event::began_returning,
                               Event::began_patrolling});
    CHECK(guard.world.bad_rays == 0);
  }
}

TEST_CASE_TEMPLATE("omniscience: what no guard senses changes no command and no cell", AnyGuard,
                   Guard2D, Guard) {
  using V = VectorOf<AnyGuard>;
  const auto play = [](double stray) {
    Sentry<AnyGuard> guard;
    guard.has_map = true;
    guard.world.build({wall<V>(12, -90, 13, 90), wall<V>(4, 2, 8, 3)});
    guard.targets = {{.id = 7, .position = ground<V>(9)}};
    guard.wait(3);
    while (guard.time < 16) {
      const V hidden = ground<V>(15, stray * std::sin(guard.time));
      guard.targets[0] = {.id = 7, .position = hidden, .velocity = ground<V>(0, stray)};
      guard.clues = {{.id = 9, .position = hidden}};
      guard.stimuli = {Stimulus<V>::noise(hidden, 1)};
      guard.play();
    }
    REQUIRE(guard.map.place_for(guard.search, 0));
    return std::pair(guard.hash, snapshot(guard.search));
  };
  CHECK(play(1) == play(-9));
}

TEST_CASE("a coin earns a look, a gunshot a walk, and a coin is forgotten") {
  const auto coin = Stimulus2::noise({-6, 0}, 8);
  for (const Stimulus2& loud : {Stimulus2::noise({-20, 0}, 40), coin.weighted(3)}) {
    Sentry2 guard;
    for (int i = 0; i < 5; ++i) {
      guard.stimuli = {coin, loud.weighted(0)};
      guard.wait(12);
    }
    CHECK(guard.count(Event::began_glancing) == 5);
    CHECK(guard.count(Event::alerted) == 0);
    guard.stimuli = {coin, loud};
    CHECK(guard.play().activity == Activity::investigating);
    guard.stimuli = {coin.weighted(nan)};
    CHECK(guard.play().bad_input);
    CHECK(guard.until(Event::began_returning, 30) < 30);
    CHECK(guard.distance_to(loud.position) < 1.2);
  }
}

TEST_CASE("after a noise, a player in the dark is still in the dark") {
  Sentry2 guard;
  guard.stimuli = {Stimulus2::noise({4, 0}, 20)};
  guard.targets = {{.id = 7, .position = {9, 1}, .visibility = 0.02F}};
  CHECK(guard.until(Event::noticed, 12) == infinity);
  CHECK(guard.count(Event::began_investigating) == 1);
}

TEST_CASE("a fight leaves it wary for a while: it notices sooner and gives up later") {
  Sentry2 guard;
  const auto fight = [&] {
    guard.targets = {{.id = 7, .position = guard.body.position + guard.body.facing * 10.0F}};
    const double alarm = guard.until(Event::began_fighting, 9);
    guard.targets.clear();
    guard.until(Event::began_searching, 20);
    CHECK(guard.until(Event::calmed, 60) == about(30, 0.05));
    guard.until(Event::began_patrolling, 60);
    return alarm;
  };
  const double first = fight();
  CHECK(fight() == about(first / 2, 0.05));
  guard.wait(60);
  guard.stimuli = {Stimulus2::alert({5, 0})};
  CHECK(guard.play().activity == Activity::chasing);
  guard.until(Event::began_searching, 20);
  CHECK(guard.until(Event::calmed, 60) == about(20, 0.05));
  guard.until(Event::began_patrolling, 60);
  CHECK(fight() == about(first, 0.05));
}

TEST_CASE("it closes to its weapon's range, and no nearer") {
  for (const float range : {1.0F, 6.0F}) {
    Sentry2 guard(tuned([&](auto& config) { config.tactics.weapon_range = range; }));
    guard.targets = {{.id = 7, .position = {12, 0}}};
    REQUIRE(guard.until(Event::fired, 12) < 12);
    CHECK(guard.distance_to({12, 0}) <= range + 0.4);
    guard.wait(4.1);
    CHECK(guard.count(Event::fired) == 5);
    CHECK(guard.distance_to({12, 0}) > range * 0.7);
    INFO("it keeps up with one that backs away");
    guard.until([&] { return guard.targets[0].position.x += 1.5F * tick, false; }, 8);
    CHECK(guard.count(Event::fired) >= 10);
  }
}

TEST_CASE_TEMPLATE("it steps aside for a line of fire, past glass or an ally", AnyGuard, Guard2D,
                   Guard) {
  using V = VectorOf<AnyGuard>;
  for (const bool is_glass : {false, true}) {
    Sentry<AnyGuard> guard;
    guard.targets = {{.id = 7, .position = ground<V>(8)}};
    if (is_glass) {
      guard.world.build(
          {wall<V>(4, -1, 4.1, 1).stopping({Purpose::avoid, Purpose::fire, Purpose::plan})});
    } else {
      guard.allies = {{.position = ground<V>(4), .id = 8, .radius = 1}};
    }
    REQUIRE(guard.until(Event::fired, 9) < 5);
    CHECK(glm::distance(math::nearest_on_segment(guard.body.position, ground<V>(8), ground<V>(4)),
                        ground<V>(4)) > 0.95);
    CHECK(guard.distance_to(V(0)) < 5);
  }
}

TEST_CASE("a clue is seen, looked into once and never shot; an ally is neither clue nor foe") {
  Sentry2 guard;
  guard.world.build({wall<vec2>(3, -20, 3.2, -3)});
  guard.clues = {{.id = 1, .position = {-20, 0}},
                 {.id = 2, .position = {4, -5}, .visibility = 0},
                 {.id = 3, .position = {8, 2}},
                 {.id = 4, .position = {5, 0}},
                 {.id = 5, .position = {5, -8}}};
  guard.allies = {{.position = {5, 0}, .id = 4}};
  guard.targets = {guard.clues[3]};
  CHECK(guard.until(Event::clue_found, 2) == about(0.5, 0.1));
  CHECK(guard.command.events.has(Event::clue_found, 3));
  CHECK(guard.command.events.has(Event::began_investigating, 3));
  guard.clues.pop_back();
  guard.until(Event::began_returning, 20);
  CHECK(guard.distance_to({8, 2}) < 1.2);
  guard.wait(30);
  CHECK(guard.command.activity == Activity::patrolling);
  CHECK(angle_between(guard.body.facing, vec2(1, 0)) < 0.02);
  CHECK(guard.count(Event::clue_found) == 1);
  CHECK(guard.count(Event::sight_gained) + guard.count(Event::fired) == 0);

  INFO("a foe that falls is not hunted");
  guard.targets = {{.id = 7, .position = {6, 0}}};
  guard.until(Event::fired, 9);
  guard.clues = std::exchange(guard.targets, {});
  guard.until(Event::calmed, 15);
  CHECK(guard.count(Event::clue_found) == 2);
  CHECK(guard.count(Event::began_searching) == 0);
  CHECK(guard.count(Event::fired) == 1);
}

TEST_CASE("each post has its own direction, sweep and wait, for any guard") {
  for (const auto& config : {Guard2D::Config{}, Guard2D::Config::tactical()}) {
    Sentry2 guard(config);
    guard.waypoints = {{3, 0}, {-3, 0}, {-3, 5}};
    guard.posts = {{.facing = {0, 2}, .sweep = 1, .wait = 8}, {.facing = {nan, 0}, .wait = 9}};
    guard.until([&] { return guard.command.arrived; }, 9);
    CHECK(guard.command.bad_input);
    guard.wait(2);
    CHECK(angle_between(guard.body.facing, vec2(-std::sin(0.5), std::cos(0.5))) < 0.02);
    guard.wait(4);
    CHECK(angle_between(guard.body.facing, vec2(std::sin(0.5), std::cos(0.5))) < 0.02);
    CHECK(guard.until([&] { return guard.distance_to({3, 0}) > 0.2; }, 9) == about(2.1, 0.15));
    CHECK(guard.until([&] { return guard.distance_to({-3, 5}) < 0.2; }, 20) < 8);
  }
}

TEST_CASE("a noise carries round a corner by the length of the way") {
  for (const float door : {3.0F, 9.0F}) {
    Sentry2 guard;
    guard.world.build({wall<vec2>(2, -50, 2.2, door)});
    guard.stimuli = {Stimulus2::noise({4, 0}, 10)};
    guard.wait(1);
    CHECK((guard.command.activity == Activity::glancing) == (door == 3));
    if (door > 3) continue;
    CHECK(angle_between(guard.body.facing, vec2(2, 3.5)) < 0.2);
    guard.stimuli = {Stimulus2::noise({4, 0}, 15)};
    guard.until(Event::began_returning, 20);
    CHECK(guard.distance_to({4, 0}) < 1.2);
  }
}

TEST_CASE("a noise round a corner waits for a pending path") {
  struct Slow {
    [[nodiscard]] PathResult find_path(const PathRequest2& request, std::span<vec2> corners) const {
      corners[0] = request.goal;
      return request.ticket < 3 ? PathResult{PathStatus::pending, 0, request.ticket + 1}
                                : PathResult{PathStatus::complete, 1};
    }
  };
  const Slow slow;
  Hearing<vec2>::Listing listing;
  listing.faint.add(Stimulus2::noise({4, 0}, 10), 6.0F);
  Echo<vec2> echo;
  for (int i = 0; i < 3; ++i) {
    CHECK_FALSE(hear_round_corners(echo, {}, listing, {}, slow));
    listing.faint.shorten(0);
  }
  CHECK(hear_round_corners(echo, {}, listing, {}, slow).value_or(Heard<vec2>{}).impact == 6);
  CHECK_FALSE(echo.is_waiting);
}

TEST_CASE("every state on the way is valid, and any valid state is safe to tick") {
  Sentry2 guard;
  guard.has_map = true;
  guard.world.build({wall<vec2>(4, -1, 4.1, 1).stopping({Purpose::fire}), wall<vec2>(2, 3, 9, 4)});
  Random random(1);
  const auto scramble = [&](auto& state) {
    for_each_field(state, [&]<class Number>(const FieldPath&, Number& value, Range range) {
      if (random.below(8) > 0) return;
      const double lowest = std::is_floating_point_v<Number> ? -40 : 0;
      const double highest = std::is_same_v<Number, bool> ? 1 : sizeof(Number) == 2 ? 4095 : 200;
      const double drawn =
          random.between(std::max(range.lowest, lowest), std::min(range.highest, highest));
      if constexpr (std::is_floating_point_v<Number>) {
        value = static_cast<Number>(drawn);
      } else {
        value = static_cast<Number>(std::lround(drawn));
      }
    });
  };
  for (int round = 0; round < 200; ++round) {
    guard.targets = {{.id = 7, .position = {8, 0}, .visibility = round % 10 < 3 ? 1.0F : 0.0F}};
    guard.clues = {{.id = 9, .position = {3, -3}}};
    guard.wait(0.5);
    REQUIRE_FALSE(validate(guard.state));
    REQUIRE_FALSE(validate(guard.search));
    if (round < 50) continue;
    scramble(guard.state.tactics);
    scramble(guard.search);
  }
  CHECK(guard.world.bad_rays == 0);
}

}  // namespace test::tactical
