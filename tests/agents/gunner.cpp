#include <kit/levels.hpp>
#include <support/actor.hpp>
#include <support/data.hpp>

namespace test::gunner {

Drone2D::Config preset() {
  Drone2D::Config config = Drone2D::Config::gunner();
  config.wake.wake_time = 0;
  config.trigger.cooldown = 0.3F;
  return config;
}

/// Flies shots at 15 m/s, and counts where they end.
struct Shots {
  std::vector<Ray2> flying;  ///< Each one's length is what is left of its range.
  int fired = 0;
  int hits = 0;
  int wasted = 0;  ///< In a wall or an ally.

  void fire(const Body2& body, const Drone2D::Command& command) {
    if (!command.events.has(Event::fired)) return;
    ++fired;
    flying.push_back({body.position, command.aim, 20, Purpose::fire, {body.id, no_id}});
  }

  void fly(float dt, const StaticWorld2& world, const Target2& target, Items<Body2> allies = {}) {
    for (Ray2& shot : flying) {
      Ray2 step = shot;
      step.length = 15 * dt;
      const auto wall = world.raycast(step);
      const vec2 end = wall ? step.at(wall->distance) : step.end();
      const auto touches = [&](vec2 centre, vec2 velocity, float radius) {
        return glm::distance(math::nearest_on_segment(shot.origin, end - velocity * dt, centre),
                             centre) < radius;
      };
      bool is_wasted = wall.has_value();
      for (const Body2& ally : allies)
        is_wasted |= !shot.ignores(ally.id) && touches(ally.position, ally.velocity, 0.2F);
      const bool is_hit = touches(target.position, target.velocity, target.radius);
      hits += is_hit ? 1 : 0;
      wasted += is_wasted && !is_hit ? 1 : 0;
      shot.length = is_hit || is_wasted ? 0 : shot.length - step.length;
      shot.origin = end;
    }
    std::erase_if(flying, [](const Ray2& shot) { return shot.length <= 0; });
  }
};

TEST_CASE("nine in ten of a gunner's shots hit a target that crosses at 3 m/s, 8 m away") {
  for (const float dt : {1.0F / 15, tick, 1.0F / 240}) {
    for (const float turn_time : {0.1F, 0.6F}) {
      Shots shots;
      for (Id seed = 0; seed < 10; ++seed) {
        Drone2D::Config config = preset();
        config.seek.hold_distance = 8;
        config.turret.turn_time = turn_time;
        config.motor.top_speed *= static_cast<float>(seed % 2);
        Actor<Drone2D> drone(config, seed);
        drone.dt = dt;
        drone.targets = {{.id = 7, .position = {-6, 8}, .velocity = {3, 0}}};
        while (drone.time < 4 || !shots.flying.empty()) {
          const Body2 body = drone.body;
          if (drone.time < 4) shots.fire(body, drone.step());
          shots.fly(dt, {}, drone.targets[0]);
          drone.targets[0].position += drone.targets[0].velocity * dt;
        }
      }
      CHECK(shots.fired > 60);
      CHECK(shots.hits >= 0.9 * shots.fired);
    }
  }
}

TEST_CASE("under 2 % of a squad's shots end in a wall or an ally") {
  for (const kit::Level& level : kit::read_levels(levels_folder())) {
    if (level.name != "pillars" && level.name != "thin_walls" && level.name != "winding") continue;
    INFO(level.name);
    const TestWorld<vec2> world({level.world.shapes().begin(), level.world.shapes().end()});
    const Drone2D drone(preset());
    std::vector<Drone2D::State> states;
    std::vector<Body2> bodies;
    for (Id id = 0; id < 5; ++id) {
      states.push_back(drone.spawn(id));
      bodies.push_back(
          {.position = level.runs[0].start + vec2(0, 0.6F * static_cast<float>(id)), .id = id});
    }
    // The target is an agent too, which runs from place to place and rests at each.
    Actor<Drone2D> runner;
    runner.world = world;
    runner.body.position = level.runs[0].start + vec2(2, 0);
    Random random(1);
    Shots shots;
    for (int i = 0; i < 180 * 60; ++i) {
      if (i % 480 == 0)
        runner.order = Intent2::go_to(kit::random_point(random, vec2(1), vec2(22, 15))).at_speed(2);
      runner.step();
      const Target2 target{7, runner.body.position, runner.body.velocity, 0.3F};
      for (std::size_t j = 0; j < bodies.size(); ++j) {
        const auto command = drone.tick(states[j],
                                        {.body = bodies[j],
                                         .targets = target,
                                         .dt = tick,
                                         .neighbours = bodies,
                                         .allies = bodies},
                                        world);
        shots.fire(bodies[j], command);
        kit::obey(bodies[j], command, 0.2F, tick, level.world);
      }
      shots.fly(tick, level.world, target, bodies);
    }
    CHECK(shots.fired > 1000);
    CHECK(shots.wasted < 0.02 * shots.fired);
    CHECK(world.bad_rays == 0);
  }
}

/// It starts on its ring, with a wall between it and its target.
void check_gets_a_line(float dt, double half_length, bool plans) {
  INFO(half_length, " m at ", 1 / dt, " Hz; plans: ", plans);
  Actor<Drone2D> drone(preset());
  drone.dt = dt;
  drone.world.build({wall<vec2>(1.4, -half_length, 1.6, half_length)});
  Actor<Drone2D>::Planner planner(drone.world, {.bounds = {vec2(-9), vec2(9)}});
  drone.send_to({3, 0});
  Shots shots;
  double first = 0;
  while (drone.time < 12) {
    const Body2 body = drone.body;
    shots.fire(body, plans ? drone.step(planner) : drone.step());
    shots.fly(dt, drone.world.fixed, drone.targets[0]);
    if (shots.fired == 0) first = drone.time;
    if (drone.time > dt && drone.time < 0.3) REQUIRE_FALSE(drone.command.arrived);
  }
  CHECK(first < 6);
  CHECK(shots.hits > 15);
  CHECK(shots.wasted == 0);
  CHECK(drone.command.arrived);
  CHECK(drone.contacts.count() == 0);
}

TEST_CASE("in range, no line: a gunner moves to where it has one, and wastes no shot") {
  for (const float dt : {1.0F / 15, tick, 1.0F / 240}) {
    for (const double half_length : {0.3, 1.5, 4.0}) {
      for (const bool plans : {false, true}) {
        check_gets_a_line(dt, half_length, plans);
      }
    }
  }
}

TEST_CASE("a gunner steps aside for an ally in its line, and holds its fire out of range") {
  const Drone2D drone(preset());
  const TestWorld<vec2> world;
  auto state = drone.spawn(1);
  Body2 body;
  const Body2 ally{.position = {1.5F, 0}, .id = 2};
  const Target2 target{.position = {3, 0}};
  Shots shots;
  for (int i = 0; i < 180; ++i) {
    const auto command =
        drone.tick(state, {.body = body, .targets = target, .dt = tick, .allies = ally}, world);
    shots.fire(body, command);
    shots.fly(tick, {}, target, ally);
    kit::obey(body, command, 0.2F, tick, {});
  }
  CHECK(shots.hits > 5);
  CHECK(shots.wasted == 0);

  Actor<Drone2D> far(preset());
  far.send_to({30, 0});
  far.run_until(Event::fired, 9);
  CHECK(far.distance_to({30, 0}) == about(15, 0.1));
}

TEST_CASE("a gunner waits for an ally who passes, but not for one who keeps jigging in its line") {
  for (const bool passes : {true, false}) {
    const Drone2D drone(preset());
    auto state = drone.spawn(1);
    Body2 body;
    Body2 ally{.position = {1.5F, passes ? -1 : 0}, .id = 2};
    const Target2 target{.position = {3, 0}};
    Shots shots;
    for (int i = 0; i < 420; ++i) {
      ally.velocity.y = passes || i / 10 % 2 == 0 ? 0.5F : -0.5F;
      ally.position += ally.velocity * tick;
      const auto command = drone.tick(
          state, {.body = body, .targets = target, .dt = tick, .allies = ally}, StaticWorld2{});
      shots.fire(body, command);
      kit::obey(body, command, 0.2F, tick, {});
    }
    CHECK((glm::length(body.position) < 0.05F) == passes);
    CHECK(shots.fired > 3);
  }
}

TEST_CASE("a gunner who looks for a line takes no place in the line of an ally") {
  const Drone2D drone(preset());
  auto state = drone.spawn(1);
  Body2 body{.id = 1};
  const Target2 target{.position = {3, 0}};
  std::vector<Body2> allies = {{.position = {1.5F, 0}, .id = 2}};
  for (int i = -4; i <= 4; ++i) {
    const float angle = 0.15F * static_cast<float>(i);
    allies.push_back({.position = target.position - vec2(std::cos(angle), std::sin(angle)) * 8.0F,
                      .id = 2 + allies.size()});
  }
  Drone2D::Command command;
  for (int i = 0; i < 300; ++i) {
    command = drone.tick(state, {.body = body, .targets = target, .dt = tick, .allies = allies},
                         StaticWorld2{});
    kit::obey(body, command, 0.2F, tick, {});
  }
  CHECK(command.arrived);
  for (const Body2& ally : allies)
    CHECK_FALSE(preset().gunnery.endangers({ally.position}, target, body, 0.2F));
}

TEST_CASE("a gunner whom an ally shuts out time after time holds back, until its target moves") {
  const Drone2D drone(preset());
  auto state = drone.spawn(1);
  Body2 body{.id = 1};
  Target2 target{.position = {3, 0}};
  Body2 ally{.id = 2};
  // m that it strays in five seconds, once the ally has stepped into its line.
  const auto dodges = [&] {
    const vec2 start = body.position;
    ally.position = (start + target.position) / 2.0F;
    for (int i = 0; i < 300; ++i) {
      const auto command = drone.tick(
          state, {.body = body, .targets = target, .dt = tick, .allies = ally}, StaticWorld2{});
      kit::obey(body, command, 0.2F, tick, {});
    }
    return math::length_of(
        math::across(body.position - start, glm::normalize(target.position - start)));
  };
  for (int i = 0; i < 5; ++i) CHECK(dodges() > 0.3F);
  CHECK(dodges() < 0.05F);
  target.velocity = {1, 0};
  CHECK(dodges() > 0.3F);
}

TEST_CASE("a gunner gives up a place that an ally has got to first") {
  const Target2 target{.id = 7, .position = {0, 0}};
  const auto keeps_place = [&](const vec2& allys_position) {
    Vantage2::State state{.place = {3, 0}, .tried = -5, .range = 3};
    const Body2 ally{.position = allys_position, .id = 2};
    const Situation2 now{
        .mover = {.position = {0, 3}, .id = 1}, .dt = tick, .allies = Items<Body2>(ally)};
    Vantage2{}.steer(state, now, target, {}, RayBatch<vec2, Vantage2::most_rays>{});
    return state.has_place();
  };
  CHECK(keeps_place({2, 2}));
  CHECK_FALSE(keeps_place({3, 0.3F}));
}

TEST_CASE("asleep on an attack-move, a drone does not stop to fight, and so does not drift") {
  Actor<Drone2D> drone(preset());
  drone.send_to({0, 5});
  drone.on_screen = false;
  drone.order = Intent2::attack_move({6, 0});
  CHECK(drone.run_until_arrived(5) < 5);
}

TEST_CASE("unhittable target: a gunner turns to the one that it can hit") {
  Actor<Drone2D> drone(preset());
  drone.world.build(
      {wall<vec2>(1, -30, 1.1, 30).stopping({Purpose::avoid, Purpose::fire, Purpose::plan})});
  for (Id id = 0; id < 6; ++id) drone.targets.push_back({id, {3, 0.1F * static_cast<float>(id)}});
  drone.targets.push_back({9, {-7, 1}});
  drone.run(5);
  CHECK(drone.count(Event::fired) > 10);
  for (const auto& entry : drone.events) CHECK(entry.target == 9);
  CHECK(drone.distance_to({-7, 1}) == about(3, 0.1));
}

TEST_CASE("shot before aim: no shot until a slow turret is on its target") {
  Drone2D::Config config = preset();
  config.turret.turn_time = 1;
  Actor<Drone2D> drone(config);
  drone.run(2);
  drone.send_to({-3, 0});
  CHECK(drone.run_until(Event::fired, 5) > 1);
  CHECK(angle_between(drone.command.aim, vec2(-1, 0)) < 0.2 / 3);
}

TEST_CASE("with no target a gunner comes to rest, and the default drone coasts") {
  Actor<Drone2D> gunner(preset());
  Actor<Drone2D> plain;
  gunner.body.velocity = plain.body.velocity = {3, 0};
  gunner.run(1);
  plain.run(1);
  CHECK(gunner.body.velocity == vec2(0));
  CHECK(plain.body.velocity == vec2(3, 0));
}

TEST_CASE("asleep, a gunner casts nothing") {
  Actor<Drone2D> drone(Drone2D::Config::gunner());
  drone.on_screen = false;
  drone.send_to({3, 0});
  drone.run(2);
  CHECK(drone.world.rays() == 0);
}

TEST_CASE("a gunner obeys orders, and fires nothing unchecked when it may not cast") {
  Actor<Drone2D> drone(preset());
  drone.send_to({3, 0});
  drone.may_cast = false;
  drone.run(1);
  drone.may_cast = true;
  drone.order = Intent2().holding_fire();
  drone.run(1);
  drone.order = Intent2().facing({0, 1});
  drone.order.holds_fire = true;
  drone.run(1);
  drone.order.holds_fire = false;
  drone.run(1);
  CHECK(drone.count(Event::fired) == 0);
  drone.world.build({wall<vec2>(1, -9, 2, 9)});
  drone.order = Intent2::go_to({-2, 0});
  CHECK(drone.run_until_arrived(3) < 3);
}

}  // namespace test::gunner
