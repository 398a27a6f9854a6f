#include <kit/levels.hpp>
#include <support/basics.hpp>
#include <support/data.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/pilot/pilot.hpp>
#include <thigmo/pilot/vehicle_policies.hpp>

namespace test::vehicles {

/// A vehicle that checks, in every tick, that it keeps to its motor's limits.
template <Vector V>
struct Vehicle {
  using Driver = Pilot<V, VehiclePolicies<V>>;

  Driver pilot;
  typename Driver::State state = pilot.spawn(1);
  Body<V> body = {};
  float dt = tick;
  kit::Contacts contacts = {};
  double time = 0;
  bool has_reversed = false;

  explicit Vehicle(const VehicleMotor<V>& motor)
      : pilot({.radius = 0.2F, .probe = {.whiskers = 8, .length = 3}, .motor = motor}) {
    body.velocity = body.facing * motor.least_speed;
  }

  bool step(const Intent<V>& intent, const StaticWorld<V>& world, auto&... navigator) {
    const auto& motor = pilot.config().motor;
    const auto command = pilot.tick(state, {body, intent, dt}, world, navigator...);
    const float speed = dot(command.velocity, command.facing);
    if (world.shapes().empty()) {
      REQUIRE(glm::length(command.velocity - command.facing * speed) < 1e-3);
      REQUIRE(angle_between(body.facing, command.facing) <=
              (std::abs(speed) / motor.turn_radius + motor.spin_rate) * dt + 1e-3);
      REQUIRE(speed >= (motor.least_speed > 0 ? motor.least_speed : -motor.reverse_speed) - 1e-3);
    }
    has_reversed |= speed < -0.1;
    contacts.record(kit::obey(body, command, 0.2F, dt, world), dt);
    time += dt;
    return command.arrived;
  }

  bool reaches(const V& goal, double limit, const StaticWorld<V>& world, auto&... navigator) {
    for (const double end = time + limit; time < end;) {
      if (step(Intent<V>::go_to(goal), world, navigator...)) return true;
    }
    return false;
  }
};

TEST_CASE_TEMPLATE("a vehicle never strafes, and reaches goals inside its turning circle", V, vec2,
                   vec3) {
  using Motor = VehicleMotor<V>;
  for (const Motor& motor : {Motor::car(), Motor::plane(), Motor::tank(), Motor{}}) {
    for (const float hz : {15.0F, 240.0F}) {
      for (const V& goal : {ground<V>(0, 0.9), ground<V>(-0.4, -1.2), ground<V>(-6), V(4)}) {
        Vehicle<V> vehicle(motor);
        vehicle.dt = 1 / hz;
        CHECK(vehicle.reaches(goal, 8, {}));
        CHECK(glm::distance(vehicle.body.position, goal) < 0.7);
        if (goal == ground<V>(0, 0.9)) CHECK(vehicle.has_reversed == (motor.reverse_speed > 0));
      }
    }
  }
}

TEST_CASE("told to hold, a car stops and a plane circles") {
  for (const auto& motor : {VehicleMotor<vec2>::car(), VehicleMotor<vec2>::plane()}) {
    Vehicle<vec2> vehicle(motor);
    vehicle.body.velocity = {3, 0};
    while (vehicle.time < 20) vehicle.step(Intent2::hold(), {});
    CHECK(glm::length(vehicle.body.position) < 2.5);
    CHECK(glm::length(vehicle.body.velocity) == about(motor.least_speed, 0.01));
  }
}

TEST_CASE("the car, the plane and the tank reach 98 % of random goals among the pillars") {
  const auto levels = kit::read_levels(levels_folder());
  const auto level = std::find_if(levels.begin(), levels.end(),
                                  [](const kit::Level& one) { return one.name == "pillars"; });
  Bounds2 area = level->world.shapes()[0].bounds();
  for (const Shape2& wall : level->world.shapes()) area = area.with(wall.bounds());
  GridPlanner2<StaticWorld2> planner(level->world, {.radius = 0.4F});
  using Motor = VehicleMotor<vec2>;
  for (const Motor& motor : {Motor::car(), Motor::plane(), Motor::tank()}) {
    Vehicle<vec2> vehicle(motor);
    vehicle.body.position = level->runs[0].start;
    Random random(1);
    int reached = 0;
    for (int goals = 0; goals < 100;) {
      const vec2 goal = kit::random_free_point(random, level->world, area, 0.5F);
      // The pillars are hollow.
      std::array<vec2, 32> corners{};
      if (planner.find_path({level->runs[0].start, goal, 0.2F}, corners).status !=
          PathStatus::complete)
        continue;
      ++goals;
      reached += vehicle.reaches(goal, 30, level->world, planner) ? 1 : 0;
    }
    MESSAGE("reached ", reached,
            "; contacts a minute: ", vehicle.contacts.count() * 60 / vehicle.time);
    CHECK(reached >= 98);
    CHECK(vehicle.contacts.count() * 60 / vehicle.time < (motor.least_speed > 0 ? 2 : 0.3));
  }
}

TEST_CASE("car at a body: it backs off and goes round, and never turns on the spot") {
  for (const float hertz : {30.0F, 240.0F}) {
    Vehicle<vec2> car(VehicleMotor2::car());
    const Body2 parked{.position = {1, 0}, .id = 9, .radius = 0.5F};
    bool has_arrived = false;
    for (int frame = 0; frame < static_cast<int>(12 * hertz) && !has_arrived; ++frame) {
      const auto command = car.pilot.tick(
          car.state, {car.body, Intent2::go_to({9, 0}), 1 / hertz, parked}, StaticWorld2{});
      REQUIRE(angle_between(car.body.facing, command.facing) <=
              glm::length(command.velocity) / hertz + 1e-3);
      car.has_reversed |= dot(command.velocity, command.facing) < -0.1F;
      car.body = {car.body.position + command.velocity / hertz, command.velocity, command.facing};
      REQUIRE(glm::distance(car.body.position, parked.position) > 0.68F);
      has_arrived = command.arrived;
    }
    CHECK((has_arrived && car.has_reversed));
  }
}

TEST_CASE("a car that has all but got to a goal in a corner parks, and does not shunt for ever") {
  const StaticWorld2 corner{wall<vec2>(-9, 0.35, 1, 1), wall<vec2>(0.9, -9, 1, 1)};
  for (const float aside : {0.15F, 0.2F, 0.24F}) {
    Vehicle<vec2> car(VehicleMotor2::car());
    bool has_arrived = false;
    while (car.time < 1) has_arrived = car.step(Intent2::go_to({0, -aside}), corner);
    CHECK(has_arrived);
    CHECK(glm::length(car.body.position) < 0.01F);
  }
}

TEST_CASE("a skid does not let a plane turn tighter than its circle") {
  const Mover2 mover{.velocity = {2, -1.5F}, .dt = 0.1F};
  const Motion2 motion = VehicleMotor2::plane().drive_and_turn(mover, {}, {{0, 1}, 2, 9});
  CHECK(dot(motion.velocity, motion.facing) == about(2, 0.001));
}

TEST_CASE("a car with no room ahead backs into the little that there is behind") {
  Obstacles2 obstacles;
  obstacles.keep_only({0.2F, 0});
  obstacles.add({-0.36F, 0}, vec2(0), 0.01F);
  CHECK(VehicleMotor2::car().drive({}, obstacles, {{0, 1}, 2, 9}).x < 0);
}

TEST_CASE("a car that cannot back to a goal inside its circle turns on towards it") {
  Obstacles2 obstacles;
  obstacles.keep_only({-0.21F, 0});
  const Motion2 motion = VehicleMotor2::car().drive_and_turn({}, obstacles, {{0, 1}, 2, 1});
  CHECK(motion.velocity.x > 0);
  CHECK(motion.facing.y > 0);
}

TEST_CASE("a car at speed does not orbit a goal on the edge of its turning circle") {
  for (const float aside : {1.9F, 1.93F, 1.94F, 1.95F, 1.97F}) {
    Vehicle<vec2> car(VehicleMotor2::car());
    car.body.velocity = {3.2F, 0};
    CHECK(car.reaches({0, aside}, 6, StaticWorld2{}));
  }
}

TEST_CASE("a plane that touches a wall turns away from it, wherever its goal is") {
  Obstacles2 obstacles;
  obstacles.keep_only({0.13F, 0.16F});
  CHECK(VehicleMotor2::plane().drive({.velocity = {2, 0}}, obstacles, {{0, 1}, 2, 9}).y < 0);
}

}  // namespace test::vehicles
