#include <support/actor.hpp>

// Origin shifts, double precision and other up axes.
namespace test::spaces {

using glm::dvec2;
using glm::dvec3;
using ClassicDouble = BasicDrone<dvec2, ClassicDronePolicies<dvec2>>;

#define DOUBLE_AGENTS BasicDrone<dvec2>, BasicGuard<dvec3>, BasicHunter<dvec3>, BasicGuide<dvec3>

template <class Agent>
void shift_world(BusyActor<Agent>& actor, const VectorOf<Agent>& offset) {
  const auto shapes = actor.world.fixed.shapes();
  std::vector moved(shapes.begin(), shapes.end());
  for (auto& shape : moved) {
    shape.a += offset;
    shape.b += offset;
  }
  actor.world.build(moved);
  for (auto& waypoint : actor.waypoints) waypoint += offset;
  actor.home += offset;
  actor.body.position += offset;
}

// In double precision, rounding at the new origin is too small to hide a point left behind.
TEST_CASE_TEMPLATE("origin shift: one call moves every remembered point", Agent, DOUBLE_AGENTS) {
  using V = VectorOf<Agent>;
  using Planner = typename Actor<Agent>::Planner;
  const V offset(dvec3(-1000, 250, 64));
  BusyActor<Agent> actor;
  Planner planner(actor.world);
  for (int second = 1; second < 25; ++second) {
    CAPTURE(second);
    BusyActor<Agent> moved = actor;
    Planner its_planner(moved.world);
    shift_world(moved, offset);
    shift(moved.state, offset);
    thigmo::shift(its_planner, offset);
    while (actor.time < second) {
      moved.play(its_planner);
      REQUIRE(glm::distance(actor.play(planner).velocity, moved.command.velocity) < 1e-3);
    }
  }
}

TEST_CASE_TEMPLATE("origin shift: a search goes on to the place that has moved", Agent,
                   SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  actor.targets = {{.id = 7, .position = ground<V>(9)}};
  actor.run(2);
  actor.targets[0].visibility = 0;
  actor.run(0.4);
  REQUIRE(actor.command.last_known == ground<V>(9));
  actor.body.position += ground<V>(-1000);
  shift(actor.state, ground<V>(-1000));
  CHECK(actor.step().last_known == ground<V>(-991));
  CHECK(actor.run_until_arrived(10) < 10);
  CHECK(actor.distance_to(ground<V>(-991)) < 0.6);
}

TEST_CASE_TEMPLATE("in double precision it works a million kilometres out", Agent, ClassicDouble,
                   DOUBLE_AGENTS) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  const V goal = ground<V>(1e9 + 12);
  actor.body.position = ground<V>(1e9);
  actor.world.build({wall<V>(1e9 + 4, -0.5, 1e9 + 5, 0.8)});
  actor.send_to(goal);
  CHECK(actor.run_until([&] { return actor.distance_to(goal) < 3.1; }, 20) < 20);
  if (!std::is_same_v<Agent, ClassicDouble>) CHECK(actor.contacts.count() == 0);
  CHECK_FALSE(actor.command.bad_input);
}

TEST_CASE_TEMPLATE("with Z up it rounds a wall to its goal", Agent, Guard, Drone3D, GuideDrone) {
  typename Agent::Config config;
  if constexpr (requires { config.up; }) config.up = Axis::z;
  Actor<Agent> actor(config);
  actor.world.build(
      {Shape3::box({-20, -20, -2}, {20, 20, -1}), Shape3::box({4, -1, -1}, {5, 2, 9})});
  actor.send_to({12, 3, 0});
  CHECK(actor.run_until_arrived(20) < 20);
  CHECK(actor.contacts.count() == 0);
  CHECK(actor.distance_to({12, 3, 0}) < 0.6);
  if constexpr (requires { config.whisker_height; }) CHECK(actor.body.position.z == 0);
}

TEST_CASE_TEMPLATE("with Z up its vertical view angle is about Z", Agent, Guard, Drone3D) {
  typename Agent::Config config{.up = Axis::z};
  config.vision.cone.full_angle = degrees(120.0F);
  config.vision.cone.full_vertical_angle = degrees(60.0F);
  for (const vec3 place : {vec3(4, 5, 0), vec3(4, 0, 5)}) {
    Actor<Agent> actor(config);
    actor.targets = {{.id = 7, .position = place}};
    CHECK(actor.think().events.has(Event::sight_gained) == (place.z == 0));
  }
}

// A power of two leaves the rounding as it was, so any length that was not scaled shows.
TEST_CASE_TEMPLATE("a rescaled agent does in pixels what it did in metres", Agent, ALL_AGENTS) {
  constexpr float scale = 32;
  BusyActor<Agent> actor;
  Actor<Agent> pixels(rescaled(actor.agent.config(), scale));
  REQUIRE_FALSE(validate(pixels.agent.config()));
  std::vector shapes(actor.world.fixed.shapes().begin(), actor.world.fixed.shapes().end());
  for (auto& shape : shapes) shape = {shape.a * scale, shape.b * scale};
  pixels.world.build(shapes);
  for (const auto& waypoint : actor.waypoints) pixels.waypoints.push_back(waypoint * scale);
  while (actor.time < 20) {
    actor.script();
    pixels.targets = {
        {.id = 7, .position = actor.targets[0].position * scale, .radius = 0.4F * scale}};
    pixels.body = {actor.body.position * scale, actor.body.velocity * scale, actor.body.facing,
                   actor.body.id};
    const auto& command = actor.step();
    REQUIRE(glm::distance(pixels.think().velocity / scale, command.velocity) < 0.05);
    REQUIRE(pixels.command.events.size() == command.events.size());
  }
}

}  // namespace test::spaces
