#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

#include <kit/city.hpp>
#include <kit/engines/bullet.hpp>

#include "contract.hpp"

// Shapes at which Bullet's own ray test goes wrong.
namespace test::bullet_shapes {

using glm::vec3;

TEST_CASE("a mesh that is scaled unevenly has the normals of its surface") {
  btTriangleMesh triangles;
  triangles.addTriangle({-1, -1, -9}, {-1, -1, 9}, {1, 1, 0});
  btBvhTriangleMeshShape slope(&triangles, true);
  btScaledBvhTriangleMeshShape ramp(&slope, {4, 1, 1});
  kit::BulletPhysics physics;
  SUBCASE("alone") {
    physics.add(std::make_unique<btScaledBvhTriangleMeshShape>(&slope, btVector3(4, 1, 1)), {},
                kit::Motion::fixed);
  }
  SUBCASE("in a compound") {
    auto level = std::make_unique<btCompoundShape>();
    level->addChildShape(btTransform::getIdentity(), &ramp);
    physics.add(std::move(level), {}, kit::Motion::fixed);
  }
  const auto hit = physics.world().raycast({{-5, 0, 0}, {1, 0, 0}, 9});
  REQUIRE(hit);
  CHECK(hit->distance == about(5));
  CHECK(glm::distance(hit->normal, normalize(vec3(-1, 4, 0))) < 1e-3F);
}

TEST_CASE("a heightfield is hit, whichever way is up, with its accelerator or without") {
  constexpr int side = 129;
  const std::vector<float> heights(std::size_t{side} * side, 100);
  for (const int up : {0, 1, 2}) {
    for (const bool is_accelerated : {false, true}) {
      INFO("up ", up, ", accelerated ", is_accelerated);
      auto terrain = std::make_unique<btHeightfieldTerrainShape>(side, side, heights.data(), 95.0F,
                                                                 105.0F, up, false);
      if (is_accelerated) terrain->buildAccelerator();
      kit::BulletPhysics physics;
      physics.add(std::move(terrain), {}, kit::Motion::fixed);
      thigmo::Random random(1);
      int wrong = 0;
      for (int i = 0; i < 200; ++i) {
        vec3 from = kit::random_point(random, vec3(-60), vec3(60));
        vec3 to = kit::random_point(random, vec3(-60), vec3(60));
        from[up] = 3;
        to[up] = 0;
        const auto hit = physics.world().raycast({from, normalize(to - from), 200});
        wrong += hit && std::abs(hit->distance - glm::distance(from, to)) < 0.05F ? 0 : 1;
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("rays of 500 m are true to 5 cm on a crate, a wide floor and a ball") {
  for (const thigmo::Shape3& shape :
       {thigmo::Shape3::box(vec3(-1), vec3(1)),
        thigmo::Shape3::box({-250, -1, -250}, {250, 1, 250}), thigmo::Shape3::ball({}, 1)}) {
    kit::BulletPhysics physics;
    physics.add(shape);
    const thigmo::StaticWorld3 exact(shape);
    thigmo::Random random(1);
    float worst = 0;
    for (int i = 0; i < 2000; ++i) {
      const vec3 direction = normalize(kit::random_point(random, vec3(-1), vec3(1)));
      const vec3 inside = kit::random_point(random, vec3(-0.5F), vec3(0.5F));
      const thigmo::Ray3 ray{inside - direction * 450.0F, direction, 500};
      const float found = physics.world().raycast(ray).value_or(thigmo::Hit3{}).distance;
      worst = std::max(worst, std::abs(found - exact.raycast(ray).value().distance));
    }
    CHECK(worst < 0.05F);
  }
}

}  // namespace test::bullet_shapes
