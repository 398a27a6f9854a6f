#include <support/basics.hpp>
#include <thigmo/steering/dodge.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/steering/motor.hpp>
#include <thigmo/steering/stall.hpp>

namespace test::moving {

template <Vector V>
Obstacles<V> obstacle_at(const V& point) {
  Obstacles<V> obstacles;
  obstacles.keep_only(point);
  return obstacles;
}

template <Vector V>
void fly(Mover<V>& mover, const Obstacles<V>& obstacles, const Course<V>& course) {
  mover.velocity = Motor<V>{}.drive(mover, obstacles, course);
  mover.position += mover.velocity * mover.dt;
}

TEST_CASE_TEMPLATE("never settles: keep-distance rests on its ring from either side", V, vec2,
                   vec3) {
  for (const float hz : {15.0F, 60.0F, 240.0F}) {
    for (const double start : {8.0, 1.0, 0.0}) {
      Mover<V> mover{.position = ground<V>(start), .dt = 1 / hz};
      for (float time = 0; time < 4; time += mover.dt)
        fly(mover, {}, KeepDistance<V>{}.seek(mover, V(0)));
      CHECK(glm::length(mover.position) == about(3, 0.01));
      CHECK(glm::length(mover.velocity) < 0.01);
    }
  }
}

TEST_CASE("the motor limits its own thrust, so a knock plays out") {
  const Motor<vec2> motor;
  CHECK(motor.drive({}, {}, {{1, 0}, 3, 9}).x == about(motor.thrust * tick));
  CHECK(motor.drive({.velocity = {-20, 0}}, {}, {{1, 0}, 3, 9}).x ==
        about(-20 + motor.thrust * tick));
}

TEST_CASE_TEMPLATE("the motor stops short of an obstacle whatever the course says", V, vec2, vec3) {
  Mover<V> mover{.velocity = ground<V>(3.2)};
  for (int i = 0; i < 300; ++i) {
    const V before = mover.velocity;
    fly(mover, obstacle_at(ground<V>(1)), {ground<V>(1), 3.2F, 9});
    REQUIRE(mover.position.x < 1 - mover.radius);
    REQUIRE(glm::distance(before, mover.velocity) <= 2 * mover.thrust * tick + 1e-4F);
  }
  CHECK(mover.position.x > 0.7);
}

TEST_CASE("the dodge takes the side nearer the goal, and holds it") {
  const PerpendicularDodge<vec2> dodge;
  PerpendicularDodge<vec2>::State state;
  const Course<vec2> course{{1, 0}, 3, 9};
  CHECK(dodge.steer(state, {}, {}, course).heading == course.heading);
  CHECK(dodge.steer(state, {}, obstacle_at<vec2>({0.8F, -0.05F}), course).heading.y > 0.1);
  CHECK(dodge.steer(state, {}, obstacle_at<vec2>({0.8F, 0.02F}), course).heading.y > 0.1);
  for (float time = 0; time <= dodge.hold_time + tick; time += tick)
    CHECK(dodge.steer(state, {}, {}, course).heading == course.heading);
  CHECK(dodge.steer(state, {}, obstacle_at<vec2>({0.8F, 0.02F}), course).heading.y < -0.1);
}

TEST_CASE("poles: close up the dodge is perpendicular along any axis") {
  for (const vec3& axis :
       {vec3(0, 1, 0), vec3(0, -1, 0), vec3(1, 0, 0), glm::normalize(vec3(1, 1, 4))}) {
    PerpendicularDodge<vec3>::State state;
    const vec3 heading = PerpendicularDodge<vec3>{.comfort = 0}
                             .steer(state, {}, obstacle_at(axis * 0.24F), {axis, 3, 9})
                             .heading;
    CHECK(is_unit(heading));
    CHECK(dot(heading, axis) == about(0, 0.01));
  }
}

TEST_CASE("a full memory keeps the nearest obstacles") {
  Obstacles<vec2> obstacles;
  CHECK(obstacles.nearest({1, 2}) == vec2(1, 2));
  for (int i = 0; i < 20; ++i) obstacles.add({(i * 7) % 20, 0}, {0, 0}, 0.1F);
  float sum = 0;
  obstacles.for_each([&](const vec2& point) { sum += point.x; });
  CHECK(sum == 0 + 1 + 2 + 3 + 4 + 5 + 6 + 7);
}

TEST_CASE("a body that stands is stalled, and one whose goal outruns it is not") {
  const StallDetector<vec2> stall;
  StallDetector<vec2>::State standing;
  StallDetector<vec2>::State chasing;
  for (float time = tick; time < 5; time += tick) {
    const bool is_stalled = stall.update(standing, {}, {9, 0}, 1);
    if (std::abs(time - stall.patience) > tick) REQUIRE(is_stalled == (time > stall.patience));
    REQUIRE_FALSE(stall.update(chasing, {.position = {time, 0}}, {9 + 3 * time, 0}, 1));
  }
}

}  // namespace test::moving
