#include <kit/engines/jolt.hpp>
// The kit brings Jolt/Jolt.h, which this needs first.
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "contract.hpp"

using kit::JoltPhysics;
using test::about;

TEST_CASE("Jolt was built with the settings that this is") { CHECK(JPH::VerifyJoltVersionID()); }
TEST_CASE("Jolt's queries") { test::check_queries<JoltPhysics, thigmo::JoltWorld>(); }
TEST_CASE("Jolt's bodies") {
  test::check_bodies<JoltPhysics, thigmo::BasicJoltWorld, thigmo::JoltWorld>();
}
TEST_CASE("Jolt's triangles have two sides") { test::check_mesh<JoltPhysics>(); }
TEST_CASE("turning leaves a Jolt body upright") { test::check_upright<JoltPhysics>(); }
TEST_CASE("two threads may query Jolt") { test::check_threads<JoltPhysics>(); }

TEST_CASE("a compound shape is found in its place, away from its centre of mass") {
  JoltPhysics physics;
  JPH::StaticCompoundShapeSettings pair;
  pair.AddShape({-5, 0, 0}, JPH::Quat::sIdentity(), new JPH::SphereShape(0.5F));
  pair.AddShape({5, 0, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape({1, 1, 1}));
  const JPH::BodyID body = physics.add(pair.Create().Get(), {0, 10, 0}, kit::Motion::dynamic);
  const auto world = physics.world();
  CHECK(world.read(body).position.x == about(0));
  CHECK(world.clearance({{-1, 10, 0}, 8}) == about(3.5));
  CHECK(world.clearance({{1, 10, 0}, 8}) == about(3));
  CHECK(world.raycast({{0, 10, 0}, {-1, 0, 0}, 8}).value_or(thigmo::Hit3{}).distance == about(4.5));
  CHECK_FALSE(world.sweep_hits({{0, 0, 0}, {0, 1, 0}, 20}, 3));
}

TEST_CASE("a body that is gone reads as nothing and ignores commands") {
  JoltPhysics physics;
  const JPH::BodyID body = physics.add(thigmo::Shape3::ball({1, 0, 0}, 1), kit::Motion::dynamic);
  physics.engine().GetBodyInterface().RemoveBody(body);
  physics.engine().GetBodyInterface().DestroyBody(body);
  const auto world = physics.world();
  world.apply(body, test::Order<glm::vec3>{{1, 0, 0}, {0, 0, 1}});
  CHECK(world.read(body).id == thigmo::no_id);
  CHECK(world.read(body).facing == thigmo::Body3().facing);
  CHECK_FALSE(world.any_hit({{-3, 0, 0}, {1, 0, 0}, 6}));
}
