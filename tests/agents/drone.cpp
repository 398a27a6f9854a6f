#include <support/actor.hpp>

namespace test::drone {

TEST_CASE("never settles: with no drag it rests within 2 % of its ring") {
  for (const float hz : {15.0F, 30.0F, 60.0F, 240.0F}) {
    Actor<Drone2D> drone;
    drone.dt = 1 / hz;
    drone.send_to({8, 0});
    CHECK(drone.run_until_arrived(9) < 3);
    drone.run(1);
    CHECK(drone.run_until(
              [&] {
                return drone.distance_to({8, 0}) != about(3, 0.06);
              },
              10) == infinity);
    CHECK(glm::length(drone.body.velocity) < 1e-3);
  }
}

TEST_CASE_TEMPLATE("asleep, disabled or with no target it coasts, holds fire and casts nothing",
                   Drone, Drone2D, ClassicDrone2D) {
  for (int reason = 0; reason < 3; ++reason) {
    Actor<Drone> drone;
    drone.body.velocity = {9, -1};
    drone.on_screen = reason != 0;
    drone.enabled = reason != 1;
    if (reason != 2) drone.send_to({8, 0});
    drone.run(5);
    CHECK(drone.body.velocity == vec2(9, -1));
    CHECK(drone.events.empty());
    CHECK(drone.world.rays() == 0);
  }
}

TEST_CASE("it needs the wake time after spawning and after being off screen") {
  Actor<Drone2D> drone(Drone2D::Config{});
  drone.send_to({80, 0});
  for (int round = 0; round < 2; ++round) {
    drone.body.velocity = {0, 0};
    CHECK(drone.run_until([&] { return drone.body.velocity.x > 0; }, 9) == about(1, 1.1 * tick));
    drone.on_screen = false;
    drone.step();
    drone.on_screen = true;
  }
}

TEST_CASE("it aims and fires at a target that it cannot see") {
  Actor<Drone2D> drone;
  drone.world.build({wall<vec2>(-9, 1.5, 9, 2)});
  drone.send_to({0, 3});
  drone.run(60);
  CHECK(drone.count(Event::fired) == about(40, 3));
  CHECK(drone.events.front().target == 7);
  CHECK(angle_between(drone.command.aim, vec2(0, 1)) < 1e-3);
}

TEST_CASE("knockback plays out, where the classic rule erases it") {
  const auto speed_after_knock = []<class Drone>(Actor<Drone> drone) {
    drone.send_to({9, 0});
    drone.body.velocity = {0, 15};
    drone.run(0.25);
    return glm::length(drone.body.velocity);
  };
  CHECK(speed_after_knock(Actor<Drone2D>()) == about(13, 0.1));
  CHECK(speed_after_knock(Actor<ClassicDrone2D>()) <= 3.201);
}

TEST_CASE("retreat into a wall: it slides or holds") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Actor<Drone2D> drone({.seek = {.hold_distance = 5}, .wake = {0}}, seed);
    drone.world.build({wall<vec2>(-1, -50, 0, 50)});
    drone.body.position = {1, 0};
    drone.send_to({2, 0});
    drone.run(10);
    CHECK(drone.contacts.count() == 0);
  }
}

TEST_CASE("a target is an obstacle like any other, and the drone's own body is none") {
  Actor<Drone2D> drone({.seek = {.hold_distance = 0}, .wake = {0}});
  drone.send_to({5, 0});
  for (int i = 0; i < 600; ++i) {
    drone.world.build(
        {Shape2::ball({5, 0}, 0.4F, 7), Shape2::ball(drone.body.position, 0.2F, drone.body.id)});
    drone.body.velocity = drone.think().velocity;
    drone.body.position += drone.body.velocity * tick;
    REQUIRE(drone.distance_to({5, 0}) > 0.6);
  }
  CHECK(drone.distance_to({5, 0}) < 1.5);
}

struct Freeze {
  struct State {
    int scares = 0;
  };

  static Course<vec2> steer(State& state, const Mover<vec2>& /*mover*/,
                            const Obstacles<vec2>& obstacles, const Course<vec2>& course) {
    state.scares += obstacles.empty() ? 0 : 1;
    return state.scares > 0 ? Course<vec2>{} : course;
  }
};

struct TimidPolicies : DronePolicies<vec2> {
  using Dodge = Freeze;
};

TEST_CASE("one policy is swapped in one line, and brings its own state") {
  Actor<BasicDrone<vec2, TimidPolicies>> drone;
  drone.world.build({Shape2::ball({4, 0}, 0.5F)});
  drone.send_to({20, 0});
  drone.run(5);
  CHECK(drone.state.dodge.scares > 0);
  CHECK(drone.body.position.x == about(2.8, 0.5));
}

}  // namespace test::drone
