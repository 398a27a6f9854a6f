#include <support/actor.hpp>
#include <support/paths.hpp>

namespace test::guard {

/// The closed form of docs/stealth.md, for a fully visible target that stands still.
double seconds_to_alarm(double distance) {
  const double gain = 15 - distance;
  return 4 / gain + (16 - 4) / (gain + 4);
}

template <class AnyGuard = Guard2D>
Actor<AnyGuard> watching(double distance, const typename AnyGuard::Config& config = {}) {
  Actor<AnyGuard> guard(config);
  guard.targets = {{.id = 7, .position = ground<VectorOf<AnyGuard>>(distance)}};
  return guard;
}

TEST_CASE_TEMPLATE("a whole scene: patrol, glimpse, alarm, search, look around, return", AnyGuard,
                   Guard2D, Guard) {
  using V = VectorOf<AnyGuard>;
  Actor<AnyGuard> guard;
  guard.world.build({wall<V>(2, 2, 12, 8), wall<V>(-5, -3, 30, -2)});
  typename Actor<AnyGuard>::Planner planner(guard.world, {.bounds = {V(-30), V(30)}});
  guard.waypoints = {V(0), ground<V>(8)};
  guard.run(1, planner);
  CHECK(glm::length(guard.body.velocity) == about(1.5));

  INFO("a distant glimpse does not stop it");
  guard.targets = {{.id = 7, .position = ground<V>(15, 1)}};
  guard.run(0.5, planner);
  CHECK(guard.command.detection > 0.03);
  CHECK(glm::length(guard.body.velocity) == about(1.5));
  REQUIRE(guard.run_until(Event::noticed, 5, planner) < 2);
  REQUIRE(guard.run_until(Event::alerted, 5, planner) < 3);
  CHECK(glm::length(guard.body.velocity) == about(0));

  Target<V>& player = guard.targets[0];
  while (guard.count(Event::sight_lost) == 0 && guard.time < 9) {
    player.position += ground<V>(0, 5 * tick);
    guard.step(planner);
  }
  const V last_seen = player.position - ground<V>(0, 5 * tick);
  player.position = ground<V>(7, 9);
  REQUIRE(guard.run_until_arrived(15, planner) < 12);
  CHECK(guard.command.mood == GuardMood::suspicious);
  CHECK(glm::distance(guard.command.last_known.value(), last_seen) < 1e-3);
  CHECK(guard.distance_to(last_seen) < 0.15);

  const V arrived_facing = guard.body.facing;
  guard.run(1.5, planner);
  CHECK(dot(guard.body.facing, arrived_facing) < -0.9);
  CHECK(guard.run_until(Event::calmed, 5, planner) == about(1.5, 2 * tick));
  CHECK(guard.command.detection == 0);
  CHECK(guard.run_until([&] { return guard.distance_to(V(0)) < 0.2; }, 30, planner) < 20);
  CHECK(guard.contacts.count() == 0);
  std::vector<Event> story;
  for (const Events::Entry& entry : guard.events) story.push_back(entry.event);
  CHECK(story == std::vector{Event::sight_gained, Event::noticed, Event::alerted, Event::sight_lost,
                             Event::calmed});
}

TEST_CASE("tick rate: the times to alarm, to shoot and to give up agree with their closed forms") {
  for (const double distance : {1.0, 2.5, 5.0, 7.3, 10.0, 13.0, 14.5}) {
    std::vector<double> slower;
    for (const float hz : {15.0F, 30.0F, 60.0F, 240.0F}) {
      INFO(distance, " m at ", hz, " Hz");
      auto guard = watching(distance);
      guard.dt = 1 / hz;
      const double one_tick = 1.001 / hz;
      const double alarm = guard.run_until(Event::alerted, 30);
      CHECK(alarm == about(seconds_to_alarm(distance), one_tick));
      for (std::size_t i = 0; i < slower.size(); ++i)
        CHECK(alarm == about(slower[i], 1.001 / (15 << i)));
      slower.push_back(alarm);
      CHECK(guard.run_until(Event::fired, 9) == about(2, one_tick));
      CHECK(guard.run_until(Event::fired, 9) == about(2, one_tick));
      guard.targets.clear();
      const double lost_at = guard.time;
      while (guard.think().mood == GuardMood::suspicious) {
      }
      CHECK(guard.time - lost_at == about(16, one_tick));
    }
  }
}

TEST_CASE("visibility scales the time to alarm, and the invisible cost no ray") {
  auto guard = watching(5);
  guard.targets[0].visibility = 0;
  guard.run(5);
  CHECK(guard.world.rays(Purpose::sight) == 0);
  guard.targets[0].visibility = 0.5F;
  CHECK(guard.run_until(Event::alerted, 9) == about(2 * seconds_to_alarm(5), tick));
}

TEST_CASE("a target out of range or cone costs no ray") {
  auto guard = watching(15.1);
  guard.targets.push_back({.id = 8, .position = {-2, 0}});
  guard.run(2);
  CHECK(guard.world.rays() == guard.world.rays(Purpose::avoid));
}

TEST_CASE("it holds fire while glass blocks the line of fire") {
  auto guard = watching(5);
  guard.world.build({wall<vec2>(3, -9, 3.1, 9).stopping({Purpose::avoid, Purpose::fire})});
  CHECK(guard.run_until(Event::fired, 10) == infinity);
  CHECK(guard.command.mood == GuardMood::suspicious);
  guard.world.build({});
  CHECK(guard.step().events.has(Event::fired, 7));
  CHECK(guard.command.aim == vec2(1, 0));
}

TEST_CASE("one blind tick resets the aim only under the classic config") {
  for (const bool is_classic : {false, true}) {
    auto guard = watching(5, is_classic ? Guard2D::Config::classic() : Guard2D::Config{});
    guard.run_until(Event::alerted, 9);
    guard.run(1.5);
    guard.targets[0].visibility = 0;
    guard.step();
    guard.targets[0].visibility = 1;
    CHECK(guard.run_until(Event::fired, 9) == about(is_classic ? 2 : 0.5, 1.1 * tick));
  }
}

TEST_CASE("a noise, an alert or damage sends it to look, and reveals nothing more") {
  for (const Stimulus2& stimulus :
       {Stimulus2::noise({-6, 0}, 8), Stimulus2::alert({-6, 0}), Stimulus2::damage({-6, 0})}) {
    auto guard = watching(-40);
    guard.stimuli = {stimulus};
    CHECK(guard.step().events.has(Event::alerted, no_id));
    CHECK(guard.command.detection == 1);
    CHECK(guard.command.target == no_id);
    CHECK(guard.run_until(Event::calmed, 20) == about(4 + 3, 0.3));
    CHECK(guard.distance_to({-6, 0}) < 0.11);
    CHECK(guard.count(Event::fired) == 0);
  }
}

TEST_CASE_TEMPLATE("unreachable goal: it gives up on time and resumes its round", AnyGuard, Guard2D,
                   Guard) {
  using V = VectorOf<AnyGuard>;
  for (const bool plans : {false, true}) {
    Actor<AnyGuard> guard;
    guard.world.build(sealed_box(ground<V>(8), 2));
    typename Actor<AnyGuard>::Planner planner(guard.world);
    const auto run_until = [&](auto&& is_done, double limit) {
      return plans ? guard.run_until(is_done, limit, planner) : guard.run_until(is_done, limit);
    };
    guard.waypoints = {V(0), ground<V>(-5)};
    guard.stimuli = {Stimulus<V>::alert(ground<V>(8))};
    CHECK(run_until([&] { return guard.count(Event::calmed) == 1; }, 30) <= (plans ? 12 : 16.1));
    CHECK(guard.distance_to(ground<V>(8)) < 4.5);
    CHECK(guard.command.unreachable == plans);
    CHECK(run_until([&] { return guard.distance_to(ground<V>(-5)) < 0.2; }, 40) < 25);
    CHECK(guard.contacts.count() == 0);
  }
}

TEST_CASE("along a path it takes doorways of one metre without a touch or a pause") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Actor<Guard2D> guard({}, seed);
    guard.world.build({wall<vec2>(-20, 0, 0, 1), wall<vec2>(1, 0, 20, 1)});
    Actor<Guard2D>::Planner planner(guard.world, {.radius = 0.4F, .cell_size = 1});
    guard.waypoints = {{3.5F, -2.5F}, {2.5F, 3.5F}};
    guard.body.position = guard.waypoints[0];
    int legs = 0;
    while (guard.time < 120) {
      REQUIRE_FALSE(guard.step(planner).stuck);
      legs += guard.command.arrived ? 1 : 0;
    }
    CHECK(guard.contacts.count() == 0);
    CHECK(legs >= 18);
  }
}

TEST_CASE("no re-arming: after ten minutes' hiding, detection takes as long as at first") {
  auto guard = watching(8);
  const double first = guard.run_until(Event::alerted, 9);
  guard.targets[0].visibility = 0;
  guard.run(600);
  guard.targets[0] = {.id = 7, .position = guard.body.position + guard.body.facing * 8.0F};
  CHECK(guard.run_until(Event::alerted, 9) == about(first, 1.1 * tick));
}

TEST_CASE("target lifetime: a newcomer in the same place in the list starts from nothing") {
  auto guard = watching(8);
  guard.run_until([&] { return guard.command.detection >= 0.8F; }, 9);
  guard.targets[0].id = 8;
  CHECK(guard.step().events.has(Event::sight_lost, 7));
  CHECK(guard.command.events.has(Event::sight_gained, 8));
  CHECK(guard.command.detection < 0.02);
  CHECK(guard.run_until(Event::alerted, 9) == about(seconds_to_alarm(8), 2 * tick));
  CHECK(guard.count(Event::sight_lost) == 1);
}

TEST_CASE("each target has a meter of its own") {
  auto guard = watching(13);
  guard.run(2);
  guard.targets.push_back({.id = 8, .position = {2, 1}});
  REQUIRE(guard.run_until(Event::alerted, 9) == about(seconds_to_alarm(std::sqrt(5)), tick));
  CHECK(guard.command.events.has(Event::alerted, 8));
  CHECK(guard.command.target == 8);
}

TEST_CASE("it walks at a steady speed, turns at a limited rate, and leaves gravity to the game") {
  Actor<Guard> guard;
  guard.waypoints = {{6, 0, 0}, {0, 0, 0}};
  int at_full_speed = 0;
  for (int i = 0; i < 1200; ++i) {
    const vec3 facing = guard.body.facing;
    guard.body.position.y = 0;
    guard.body.velocity.y = -2;
    REQUIRE(guard.step().velocity.y == -2);
    REQUIRE(angle_between(facing, guard.body.facing) <=
            guard.agent.config().turn_rate * tick + 1e-4);
    REQUIRE(guard.body.facing.y == 0);
    at_full_speed += std::abs(guard.body.velocity.x) > 1.49F ? 1 : 0;
  }
  CHECK(at_full_speed > 1100);
  CHECK(dot(guard.body.facing, guard.body.velocity) > 0);
}

}  // namespace test::guard
