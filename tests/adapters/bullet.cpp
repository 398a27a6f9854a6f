#include <BulletCollision/CollisionDispatch/btGhostObject.h>

#include <kit/engines/bullet.hpp>

#include "contract.hpp"

using kit::BulletPhysics;
using test::about;

TEST_CASE("Bullet's queries") { test::check_queries<BulletPhysics, thigmo::BulletWorld>(); }
TEST_CASE("Bullet's bodies") {
  test::check_bodies<BulletPhysics, thigmo::BasicBulletWorld, thigmo::BulletWorld>();
}
TEST_CASE("Bullet's triangles have two sides") { test::check_mesh<BulletPhysics>(); }
TEST_CASE("turning leaves a Bullet body upright") { test::check_upright<BulletPhysics>(); }

TEST_CASE("each child of a compound shape is found in its place") {
  btCapsuleShape post(0.5F, 2);
  btBoxShape block({1, 1, 1});
  auto pair = std::make_unique<btCompoundShape>();
  pair->addChildShape(btTransform(btQuaternion({0, 0, 1}, SIMD_HALF_PI), {-5, 0, 0}), &post);
  pair->addChildShape(btTransform(btQuaternion::getIdentity(), {5, 0, 0}), &block);
  BulletPhysics physics;
  physics.add(std::move(pair), {0, 10, 0}, kit::Motion::fixed);
  const auto world = physics.world();
  CHECK(world.clearance({{-1, 10, 0}, 8}) == about(2.5));
  CHECK(world.clearance({{1, 10, 0}, 8}) == about(3));
  CHECK(world.raycast({{0, 10, 0}, {-1, 0, 0}, 8}).value_or(thigmo::Hit3{}).distance == about(3.5));
  CHECK_FALSE(world.sweep_hits({{0, 0, 0}, {0, 1, 0}, 20}, 3));
}

TEST_CASE("an endless plane is found") {
  BulletPhysics physics;
  physics.add(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0), {}, kit::Motion::fixed);
  const auto world = physics.world();
  CHECK(world.clearance({{50, 2, 50}, 3}) == about(2));
  CHECK(world.raycast({{50, 2, 50}, {0, -1, 0}, 3}).value_or(thigmo::Hit3{}).distance == about(2));
}

TEST_CASE("a ghost is solid when it is a character, and not when it is a trigger") {
  btSphereShape ball(1);
  btGhostObject ghost;
  ghost.setCollisionShape(&ball);
  ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
  BulletPhysics physics;
  physics.engine().addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, 0);
  const thigmo::BulletWorld world(physics.engine());
  const thigmo::Ray3 ray{{-3, 0, 0}, {1, 0, 0}, 6};
  CHECK(world.raycast(ray).value_or(thigmo::Hit3{}).id == world.read(ghost).id);
  ghost.setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
  CHECK_FALSE(world.raycast(ray));
}
