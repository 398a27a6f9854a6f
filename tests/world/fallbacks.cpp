#include <support/basics.hpp>
#include <thigmo/world/ray_batch.hpp>
#include <thigmo/world/volume.hpp>

namespace test::fallbacks {

static_assert(World<TestWorld<vec2>, vec2> && !World<TestWorld<vec2>, vec3> && !World<int, vec2>);
static_assert(!OffersFan<TestWorld<vec2>, vec2> && OffersFan<StaticWorld2, vec2>);

TEST_CASE_TEMPLATE("a world with raycast alone answers a fan ray by ray", V, vec2, vec3) {
  const TestWorld<V> world({wall<V>(2, -1, 3, 1)});
  Fan<V> fan;
  fan.add(V(0), ground<V>(1), 5);
  fan.add(V(0), ground<V>(-1), 5);
  raycast_fan(world, fan);
  CHECK(world.rays() == 2);
  CHECK(fan.distance(0) == 2);
  CHECK_FALSE(fan.distance(1));
  CHECK(any_hit(world, fan.ray(0)));
  CHECK_FALSE(any_hit(world, fan.ray(1)));
}

TEST_CASE_TEMPLATE("rays find every large box that a body touches, and none that is well clear", V,
                   vec2, vec3) {
  Random random(1);
  int touches = 0;
  for (int round = 0; round < 4000; ++round) {
    const V corner = kit::random_point(random, V(-3), V(1));
    const TestWorld<V> world(
        {Shape<V>::box(corner, corner + kit::random_point(random, V(1.5F), V(3)))});
    const Ray<V> ray{kit::random_point(random, V(-3), V(3)), random_direction<V>(random), 4};
    const bool found = sweep_hits(world, ray, 0.5F);
    if (world.fixed.sweep_hits(ray, 0.5F)) {
      REQUIRE(found);
      ++touches;
    }
    if (!world.fixed.sweep_hits(ray, 0.9F)) REQUIRE_FALSE(found);
    if (world.fixed.clearance({ray.origin, 0.5F}) < 0.5F)
      REQUIRE(overlaps(world, Ball<V>{ray.origin, 0.5F}));
  }
  CHECK(touches > 500);
}

TEST_CASE("a batch keeps the nearest good answer, and reports bad ones") {
  RayBatch<vec2> rays;
  rays.whiskers.add({0, 0}, {1, 0}, 5);
  rays.lines.add(Ray2{.length = 5});
  for (std::size_t i = 0; i < rays.size(); ++i) {
    for (const float distance : {9.0F, 3.0F, 4.0F}) rays.answer(i, Hit2{distance});
  }
  rays.answer(rays.size(), Hit2{1});
  CHECK_FALSE(rays.has_bad_hit());
  for (std::size_t i = 0; i < rays.size(); ++i) {
    for (const float distance : {nan, -1.0F, infinity}) {
      RayBatch<vec2> spoiled = rays;
      spoiled.answer(i, Hit2{distance});
      CHECK(spoiled.has_bad_hit());
      CHECK(spoiled.whiskers.distance(0) == 3);
      CHECK(spoiled.lines[0].hit->distance == 3);
    }
  }
}

}  // namespace test::fallbacks
