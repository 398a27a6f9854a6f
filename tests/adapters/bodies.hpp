#pragma once

#include <array>
#include <thigmo/navigation/grid_planner.hpp>

#include "contract.hpp"

// Bodies as games have them, in any engine.
namespace test {

/// `Plain` is the adapter with its default rules.
template <class Physics, class Plain>
void check_game_bodies() {
  using V = typename Physics::V;
  using Shape = thigmo::Shape<V>;
  Physics physics;
  const Plain world(physics.engine());

  SUBCASE("plans pass through a kinematic body in a doorway, and whiskers do not") {
    physics.add(Shape::box(at<V>(-0.2F, 0.6F, -20), at<V>(0.2F, 20, 20)));
    physics.add(Shape::box(at<V>(-0.2F, -20, -20), at<V>(0.2F, -0.6F, 20)));
    physics.add(Shape::box(at<V>(-0.3F, -0.5F, -20), at<V>(0.3F, 0.5F, 20)),
                kit::Motion::kinematic);
    physics.step(dt);
    CHECK(world.any_hit({at<V>(-3), at<V>(1), 6}));
    thigmo::GridPlanner<V, Plain> planner(world);
    std::array<V, 8> corners;
    const thigmo::PathResult path = planner.find_path({at<V>(-3), at<V>(3), 0.3F}, corners);
    CHECK(path.status == thigmo::PathStatus::complete);
    CHECK(path.count == 1);
  }

  SUBCASE("a command drives a kinematic body, whose velocity reads true") {
    const auto lift = physics.add(Shape::ball(V(0), 0.5F), kit::Motion::kinematic);
    for (int step = 0; step < 600; ++step) {
      world.apply(lift, Order<V>{at<V>(0, 0.5F), at<V>(-1)});
      physics.step(dt);
    }
    CHECK(world.read(lift).position.y == about(5));
    CHECK(world.read(lift).velocity.y == about(0.5));
    CHECK(world.read(lift).facing.x == about(-1));
    world.apply(lift, Order<V>{});
    physics.step(dt);
    CHECK(world.read(lift).velocity.y == about(0));
  }

  const auto ball = physics.add(Shape::ball(at<V>(50), 0.5F), kit::Motion::dynamic);

  SUBCASE("a locked rotation holds") {
    physics.lock_rotation(ball);
    world.apply(ball, Order<V>{at<V>(2), at<V>(0, 1)});
    CHECK(world.read(ball).facing == at<V>(1));
    CHECK(world.read(ball).velocity == at<V>(2));
  }

  SUBCASE("a body that has left the world is left alone") {
    physics.remove(ball);
    world.apply(ball, Order<V>{at<V>(2), at<V>(0, 1)});
    physics.step(dt);
    CHECK(world.read(ball).facing == at<V>(1));
    CHECK(world.read(ball).velocity == V(0));
  }

  SUBCASE("a velocity that is not finite is ignored") {
    world.apply(ball, Order<V>{at<V>(NAN)});
    CHECK(world.read(ball).velocity == V(0));
  }

  SUBCASE("a body whose origin is its middle is looked at there") {
    CHECK(as_target(world.read(ball)).samples.empty());
  }
}

template <class Physics>
void check_drive() {
  using V = typename Physics::V;
  Physics physics;
  const auto world = physics.world();
  const auto ball = physics.add(thigmo::Shape<V>::ball(V(0), 0.5F), kit::Motion::dynamic);
  const Order<V> order{at<V>(2), at<V>(0, 1)};
  world.apply(ball, order, {.turn = thigmo::Turn::never});
  CHECK(world.read(ball).velocity == order.velocity);
  CHECK(world.read(ball).facing == at<V>(1));
  physics.lock_rotation(ball);
  world.apply(ball, order, {.turn = thigmo::Turn::always});
  physics.step(dt);
  CHECK(world.read(ball).facing.y == about(1));
}

template <class Physics>
void check_bodies_near() {
  using V = typename Physics::V;
  using Shape = thigmo::Shape<V>;
  Physics physics;
  const auto world = physics.world();
  const auto add = [&](const Shape& shape, kit::Motion motion = kit::Motion::dynamic) {
    return world.read(physics.add(shape, motion)).id;
  };
  const thigmo::Id self = add(Shape::ball(V(0), 0.3F));
  const thigmo::Id crate = add(Shape::box(at<V>(-5.5F, -0.5F, -0.5F), at<V>(-4.5F, 0.5F, 0.5F)));
  const auto rock = physics.add(Shape::ball(at<V>(2), 0.5F), kit::Motion::dynamic);
  // Its centre is the farthest, but not its surface.
  const thigmo::Id boulder = add(Shape::ball(at<V>(0, 7), 4), kit::Motion::kinematic);
  add(Shape::ball(at<V>(0, -2), 0.5F), kit::Motion::fixed);
  add(Shape::ball(at<V>(5, -5), 1));  // only its bounds are in range
  Shape sensor = Shape::ball(at<V>(-2), 0.5F);
  sensor.stops = {};
  add(sensor);
  world.apply(rock, Order<V>{at<V>(-5), normalize(at<V>(1, 1, 1))});
  const thigmo::Ball<V> range{V(0), 6, thigmo::Purpose::avoid, {self, thigmo::no_id}};

  std::array<thigmo::Body<V>, 8> room;
  const thigmo::Items<thigmo::Body<V>> found = world.bodies_near(range, room);
  REQUIRE(found.size() == 3);
  CHECK(found[0].id == world.read(rock).id);
  CHECK(found[0].velocity == at<V>(-5));
  CHECK(found[0].radius == about(0.5));
  CHECK(found[1].id == boulder);
  CHECK(found[1].radius == about(4));
  CHECK(found[2].id == crate);
  CHECK(found[2].radius == about(std::sqrt(0.5)));

  for (std::size_t size = 0; size <= 3; ++size) {
    std::array<thigmo::Body<V>, 3> little;
    const auto nearest = world.bodies_near(range, std::span(little).first(size));
    REQUIRE(nearest.size() == size);
    for (std::size_t i = 0; i < size; ++i) CHECK(nearest[i].id == found[i].id);
  }
  CHECK(world.bodies_near({at<V>(NAN), 6}, room).empty());
  CHECK(world.bodies_near({V(0), -1}, room).empty());
}

}  // namespace test
