#include <support/actor.hpp>
#include <support/paths.hpp>

namespace test::hunter {

using Hunter = Actor<Drone3D>;

Hunter facing_target(const vec3& position, std::uint64_t seed = 1) {
  Hunter hunter({}, seed);
  hunter.targets = {{.id = 7, .position = position}};
  hunter.body.facing = glm::normalize(position);
  return hunter;
}

TEST_CASE("1: with nobody seen it flies to one random beacon after another") {
  Hunter hunter;
  hunter.waypoints = {{8, 0, 0}, {0, 8, 0}, {0, 0, 8}, {-8, -8, 0}};
  std::array<std::array<int, 4>, 4> flights{};
  std::size_t from = 0;
  for (int leg = 0; leg < 120; ++leg) {
    REQUIRE(hunter.run_until_arrived(20) < 8);
    const auto is_here = [&](const vec3& beacon) { return hunter.distance_to(beacon) < 0.6; };
    const auto to = static_cast<std::size_t>(
        std::find_if(hunter.waypoints.begin(), hunter.waypoints.end(), is_here) -
        hunter.waypoints.begin());
    flights.at(std::exchange(from, to)).at(to) += leg > 0 ? 1 : 0;
  }
  for (std::size_t i = 0; i < 16; ++i) CHECK((flights[i / 4][i % 4] > 0) == (i / 4 != i % 4));
}

TEST_CASE("2: unless it sees a target it cruises and faces the way it travels") {
  Hunter hunter;
  hunter.send_to({-20, 20, 5});
  hunter.targets = {{.id = 7, .position = {0, -9, 0}}};
  hunter.run(2);
  CHECK(glm::length(hunter.body.velocity) == about(3));
  CHECK(angle_between(hunter.body.facing, hunter.body.velocity) < 1e-3);
  CHECK_FALSE(hunter.command.beam);
}

TEST_CASE("3: gaining and losing sight each raise one event") {
  Hunter hunter = facing_target({20, 0, 0});
  CHECK(hunter.step().events.has(Event::sight_gained, 7));
  hunter.run(1);
  hunter.world.build({wall<vec3>(18, -50, 19, 50)});
  CHECK(hunter.step().events.has(Event::sight_lost, 7));
  hunter.run(3);
  CHECK(hunter.count(Event::sight_gained) == 1);
  CHECK(hunter.count(Event::sight_lost) == 1);
}

TEST_CASE("4: in sight it flies at hunting speed, keeps facing the target and holds its laser on") {
  Hunter hunter = facing_target({28, 0, 0});
  for (int i = 0; i < 120; ++i) {
    hunter.targets[0].position += vec3(0, 3, 4) * tick;
    REQUIRE(hunter.step().beam.value().on_target);
    REQUIRE(angle_between(hunter.body.facing, hunter.targets[0].position - hunter.body.position) <
            0.01);
  }
  CHECK(hunter.command.mood == HunterMood::hunting);
  CHECK(glm::length(hunter.body.velocity) == about(8, 0.01));
}

TEST_CASE("5: it flies a true 3D path, replanned at the interval while the target is far") {
  struct Counted : Hunter::Planner {
    using Hunter::Planner::GridPlanner;
    int plans = 0;
    PathResult find_path(const PathRequest3& request, std::span<vec3> corners) {
      ++plans;
      return Hunter::Planner::find_path(request, corners);
    }
  };
  Hunter hunter = facing_target({28, 0, 0});
  // A glass wall that is open only at the top.
  hunter.world.build(
      {Shape3::box({12, -50, -50}, {12.2F, 5, 50}).stopping({Purpose::avoid, Purpose::plan})});
  Counted planner(hunter.world);
  hunter.run(2, planner);
  CHECK(planner.plans == about(4, 1));
  CHECK(hunter.body.position.y > 3);
  CHECK(hunter.run_until_arrived(9, planner) < 4);
  const int plans = planner.plans;
  hunter.run(3, planner);
  CHECK(planner.plans == plans);
  CHECK(hunter.contacts.count() == 0);
}

TEST_CASE("6: inside the stand-off it watches and shoots, and comes no closer") {
  for (const float start : {20.0F, 2.0F}) {
    Hunter hunter = facing_target({start, 0, 0});
    hunter.run(5);
    const int shots = hunter.count(Event::fired);
    hunter.run(5);
    CHECK(hunter.distance_to({start, 0, 0}) == about(std::min(start, 3.0F), 0.06));
    CHECK(hunter.count(Event::fired) - shots == 10);
  }
}

TEST_CASE("7: on losing sight it flies to the last known position, then cruises again") {
  const auto lose = [](const vec3& place, float hz) {
    Hunter hunter = facing_target(place);
    hunter.dt = 1 / hz;
    hunter.think();
    hunter.targets.clear();
    return hunter;
  };
  const auto cruises = [](const Hunter& hunter) {
    return [&] { return hunter.command.mood == HunterMood::cruising; };
  };
  SUBCASE("it arrives") {
    Hunter hunter = lose({6, 3, 0}, 60);
    CHECK(hunter.step().last_known == vec3(6, 3, 0));
    CHECK(hunter.run_until(cruises(hunter), 9) < 3);
    CHECK(hunter.distance_to({6, 3, 0}) < 0.6);
  }
  SUBCASE("it finds no path") {
    Hunter hunter = lose({6, 0, 0}, 60);
    hunter.world.build(sealed_box(vec3(0), 1.5F));
    Hunter::Planner planner(hunter.world);
    CHECK(hunter.run_until(cruises(hunter), 9, planner) < 1.5);
  }
  SUBCASE("it does not give up while it is still closing") {
    Hunter hunter = lose({29, 0, 0}, 60);
    CHECK(hunter.run_until(cruises(hunter), 20) < 11);
    CHECK(hunter.distance_to({29, 0, 0}) < 0.6);
  }
  SUBCASE("held back, it runs out of time, alike at any tick rate") {
    for (const float hz : {15.0F, 30.0F, 60.0F, 240.0F}) {
      Hunter hunter = lose({29, 0, 0}, hz);
      while (hunter.think().mood == HunterMood::searching && hunter.time < 9) {
      }
      CHECK(hunter.time == about(5 + 1 / hz, 1.01 / hz));
    }
  }
}

TEST_CASE("8: the laser trails the target, passes through it and ends on the world behind") {
  Hunter hunter = facing_target({10, 0, 0});
  hunter.world.build({wall<vec3>(15, -50, 16, 50)});
  for (int i = 0; i < 30; ++i) {
    hunter.targets[0].position.z += 4 * tick;
    hunter.think();
  }
  const Beam beam = hunter.command.beam.value();
  CHECK(beam.from == hunter.body.position);
  CHECK(beam.to.x == about(15));
  CHECK(beam.to.z * 10 / 15 == about(2 - 4 * 0.05, 0.01));
}

TEST_CASE(
    "9: the taser fires at a cooldown while the beam is on the target, with spread for speed "
    "across") {
  const auto widest_miss = [](const vec3& velocity) {
    Hunter hunter = facing_target({10, 0, 0});
    hunter.targets[0].velocity = velocity;
    double widest = 0;
    while (hunter.time < 99.9) {
      if (hunter.think().events.has(Event::fired, 7))
        widest = std::max(widest, angle_between(hunter.command.aim, vec3(1, 0, 0)));
    }
    CHECK(hunter.count(Event::fired) == 200);
    return widest / degrees(1.0);
  };
  CHECK(widest_miss({6, 0, 0}) == about(0.5, 0.05));
  CHECK(widest_miss({0, 0, 6}) == about(6.5, 0.2));

  Hunter behind_glass = facing_target({10, 0, 0});
  behind_glass.world.build({wall<vec3>(8, -50, 8.1, 50).stopping({Purpose::fire})});
  CHECK(behind_glass.run_until(Event::fired, 3) == infinity);
  CHECK(behind_glass.command.mood == HunterMood::hunting);
}

TEST_CASE("10: a hit slows its victim, and hits in quick succession stun") {
  Hunter hunter = facing_target({3, 0, 0});
  const StunMeter meter;
  StunMeter<float>::State victim;
  std::vector<float> speeds;
  while (!meter.is_stunned(victim) && hunter.time < 9) {
    meter.update(victim, tick);
    if (!hunter.step().events.has(Event::fired)) continue;
    meter.hit(victim);
    speeds.push_back(meter.speed_factor(victim));
  }
  CHECK(speeds == std::vector{0.6F, 0.6F, 0.6F, 0.0F});
}

TEST_CASE("it never rams a target that stands still") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const vec3 place = random_direction<vec3>(random) * random.between(3.5F, 29.0F);
    Hunter hunter = facing_target(place, seed);
    hunter.dt = 1.0F / static_cast<float>(15U << random.below(4));
    hunter.body.velocity = hunter.body.facing * random.between(0.0F, 8.0F);
    hunter.waypoints = {place * 2.0F};
    REQUIRE(hunter.run_until([&] { return hunter.distance_to(place) < 1.5; }, 8) == infinity);
    REQUIRE(hunter.command.arrived);
  }
}

TEST_CASE("poles: a target straight above or below is faced and shot") {
  for (const float height : {9.0F, -9.0F}) {
    Hunter hunter({.vision = {.cone = {.close_range = 20}}});
    hunter.targets = {{.id = 7, .position = {0, height, 0}}};
    hunter.run(3);
    CHECK(angle_between(hunter.body.facing, vec3(0, height, 0)) < 1e-3);
    CHECK(hunter.count(Event::fired) >= 5);
  }
}

}  // namespace test::hunter
