#include <kit/bodies.hpp>
#include <support/basics.hpp>

namespace test::static_world {

/// The distance to the nearest shape, by looking at each.
template <Vector V>
Scalar<V> gap_by_brute_force(const StaticWorld<V>& world, const V& point) {
  Scalar<V> least = infinity;
  for (const Shape<V>& shape : world.shapes())
    least = std::min(least, glm::distance(point, kit::nearest_point(shape, point)) - shape.radius);
  return std::max<Scalar<V>>(least, 0);
}

template <Vector V>
Ray<V> random_ray(Random& random, float longest) {
  Ray<V> ray{kit::random_point(random, V(-10), V(50)), random_direction<V>(random),
             random.between(0.1F, longest)};
  if (random.below(8) == 0)
    ray.direction = unit_along<V>(Axis::y) * Scalar<V>(random.below(2) == 0 ? 1 : -1);
  return ray;
}

TEST_CASE("a hit has a distance in metres, a normal and an id") {
  const StaticWorld2 world({Shape2::box({4, -1}, {2, 1}, 0), Shape2::ball({0, 5}, 1, 1),
                            Shape2::segment({-3, -1}, {-3, 1}, 2)});
  for (const auto& [direction, distance, id] :
       {std::tuple(vec2(1, 0), 2, Id{0}), {vec2(0, 1), 4, 1}, {vec2(-1, 0), 3, 2}}) {
    const auto hit = world.raycast({{0, 0}, direction, 10});
    REQUIRE(hit);
    CHECK(hit->distance == about(distance));
    CHECK(hit->normal == -direction);
    CHECK(hit->id == id);
    CHECK_FALSE(world.raycast({{0, 0}, direction, hit->distance - 0.01F}));
  }
  CHECK(world.raycast({{3, 0}})->distance == 0);
}

TEST_CASE("ignored ids and other purposes pass through") {
  const StaticWorld3 world({wall<vec3>(1, -1, 2, 1, 0),
                            wall<vec3>(3, -1, 4, 1, 1).stopping({Purpose::avoid}),
                            wall<vec3>(5, -1, 6, 1)});
  CHECK(world.raycast({.length = 9})->distance == 1);
  CHECK(world.raycast({.length = 9, .ignore = {no_id, 0}})->distance == 3);
  CHECK(world.raycast({.length = 9, .purpose = Purpose::sight, .ignore = {0, no_id}})->distance ==
        5);
}

TEST_CASE("no ray slips through the joint of two segments") {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const vec2 joint = kit::random_point(random, vec2(5, -3), vec2(9, 3));
    const StaticWorld2 world({Shape2::segment({7, -20}, joint), Shape2::segment(joint, {6, 20})});
    REQUIRE(world.raycast({{0, 0}, glm::normalize(joint), 30}));
  }
}

TEST_CASE("bad shapes are set aside, and an empty world has nothing to hit") {
  const StaticWorld2 world({Shape2::box({nan, 0}, {1, 1}), Shape2::ball({0, 0}, -1),
                            Shape2::segment({0, 0}, {infinity, 0})});
  CHECK(world.rejected().size() == 3);
  CHECK_FALSE(world.raycast({}));
  CHECK(world.clearance({}) == 1);
  CHECK_FALSE(world.sweep_hits({}, 1));
}

TEST_CASE_TEMPLATE("the index hides no hit", V, vec2, vec3, glm::dvec3) {
  Random random(2);
  for (const std::size_t count : {1U, 7U, 60U, 400U}) {
    const StaticWorld<V> world(random_shapes<V>(random, count, 40));
    for (int round = 0; round < 1500; ++round) {
      const Ray<V> ray = random_ray<V>(random, 70);
      Scalar<V> nearest = infinity;
      for (const Shape<V>& shape : world.shapes())
        nearest = std::min(nearest, detail::distance_along(shape, ray.origin, ray.direction));
      const auto hit = world.raycast(ray);
      REQUIRE(hit.has_value() == (nearest <= ray.length));
      REQUIRE(world.any_hit(ray) == hit.has_value());
      if (!hit) continue;
      REQUIRE(hit->distance == nearest);
      REQUIRE(gap_by_brute_force(world, ray.at(nearest)) < 1e-3);
    }
  }
}

TEST_CASE_TEMPLATE("a fan gets the bits of single rays", V, vec2, vec3, glm::dvec2) {
  Random random(3);
  const StaticWorld<V> world(random_shapes<V>(random, 200, 40));
  int hits = 0;
  for (std::size_t round = 0; round < 3000; ++round) {
    Fan<V> fan;
    fan.ignore = {random.below(200), no_id};
    const V centre = kit::random_point(random, V(0), V(40));
    while (fan.size() <= round % Fan<V>::capacity) {
      const Ray<V> ray = random_ray<V>(random, 6);
      fan.add(centre + ray.origin / Scalar<V>(100), ray.direction, ray.length);
    }
    world.raycast_fan(fan);
    for (std::size_t i = 0; i < fan.size(); ++i) {
      const auto hit = world.raycast(fan.ray(i));
      REQUIRE(fan.distance(i) == (hit ? std::optional(hit->distance) : std::nullopt));
      hits += hit ? 1 : 0;
    }
  }
  CHECK(hits > 1000);
}

TEST_CASE_TEMPLATE("clearance and sweep agree with brute force", V, vec2, vec3) {
  Random random(4);
  const StaticWorld<V> world(random_shapes<V>(random, 40, 40));
  for (int round = 0; round < 400; ++round) {
    const Ray<V> ray = random_ray<V>(random, 20);
    const float radius = random.between(0.1F, 4.0F);
    REQUIRE(world.clearance({ray.origin, radius}) ==
            about(std::min(gap_by_brute_force(world, ray.origin), radius)));
    float least = infinity;
    for (int i = 0; i <= 200; ++i)
      least = std::min(least,
                       gap_by_brute_force(world, ray.at(ray.length * static_cast<float>(i) / 200)));
    if (std::abs(least - radius) > 0.06F)
      REQUIRE(world.sweep_hits(ray, radius) == (least < radius));
  }
}

}  // namespace test::static_world
