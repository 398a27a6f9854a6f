#include <kit/bodies.hpp>
#include <support/basics.hpp>
#include <thigmo/debug/world_check.hpp>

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
Rotation<V> random_rotation(Random& random) {
  const Scalar<V> angle = random.between(-9.0F, 9.0F);
  if constexpr (dimensions<V> == 2) {
    return Rotation<V>::by(angle);
  } else {
    return Rotation<V>::by(angle, random_direction<V>(random));
  }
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

/// Some boxes are rotated; then come a ground slab, a far town, a heap of crumbs and long poles.
template <Vector V>
std::vector<Shape<V>> mixed_shapes(Random& random, std::size_t count) {
  using Real = Scalar<V>;
  std::vector<Shape<V>> shapes = random_shapes<V>(random, count, 40);
  for (std::size_t i = 0; i < count; i += 3)
    shapes[i] = shapes[i].rotated(random_rotation<V>(random));
  if (count < 100) return shapes;
  shapes.push_back(Shape<V>::box(V(-1e4F), V(1e4F) - unit_along<V>(Axis::y) * Real(10005)));
  for (const Shape<V>& shape : random_shapes<V>(random, 60, 40))
    shapes.push_back(shape.moved(V(3e4F)));
  for (const Shape<V>& shape : random_shapes<V>(random, 90, 1))
    shapes.push_back(shape.moved(V(20)));
  for (int i = 0; i < 12; ++i) {
    const V centre = kit::random_point(random, V(0), V(40));
    const V half = V(0.2F) + unit_along<V>(Axis::x) * Real(300);
    shapes.push_back(
        Shape<V>::box(centre - half, centre + half).rotated(random_rotation<V>(random)));
  }
  return shapes;
}

/// Checks every query along one ray against each shape in turn.
template <Vector V>
void check_queries(const StaticWorld<V>& world, const Ray<V>& ray, Scalar<V> radius) {
  Hit<V> nearest{infinity};
  Scalar<V> gap = radius;
  bool is_grazed = false;
  for (const Shape<V>& shape : world.shapes()) {
    const Scalar<V> distance = detail::distance_along(shape, ray.origin, ray.direction);
    if (distance <= nearest.distance) nearest = {.distance = distance, .id = shape.id};
    gap = std::min(gap, detail::gap_to(shape, ray.origin));
    is_grazed |= detail::gap_to(shape, ray) < radius;
  }
  const auto hit = world.raycast(ray);
  REQUIRE(hit.has_value() == (nearest.distance <= ray.length));
  REQUIRE(world.any_hit(ray) == hit.has_value());
  REQUIRE(world.clearance({ray.origin, radius}) == gap);
  REQUIRE(world.sweep_hits(ray, radius) == is_grazed);
  if (!hit) return;
  REQUIRE(hit->distance == nearest.distance);
  REQUIRE(hit->id == nearest.id);
}

/// Makes a random edit, and checks that only the shapes with its id came or went.
template <Vector V>
void check_edit(StaticWorld<V>& world, Random& random) {
  Shape<V> shape = mixed_shapes<V>(random, 4)[random.below(4)];
  shape.id = random.below(300);
  const auto having_id = [&] {
    return std::count_if(world.shapes().begin(), world.shapes().end(),
                         [&](const Shape<V>& other) { return other.id == shape.id; });
  };
  const auto before = having_id();
  const auto others = std::ssize(world.shapes()) - before;
  const std::size_t edit = random.below(4);
  const auto change = edit == 0   ? world.add(shape)
                      : edit == 1 ? world.remove(shape.id)
                      : edit == 2 ? world.replace(shape)
                                  : world.move(shape.id, shape.a - V(20));
  REQUIRE(change.has_value() == (edit == 0 || before > 0));
  REQUIRE(having_id() ==
          std::array<std::ptrdiff_t, 4>{before + 1, 0, before > 0 ? 1 : 0, before}[edit]);
  REQUIRE(std::ssize(world.shapes()) - having_id() == others);
}

TEST_CASE_TEMPLATE("mixed sizes and edits hide no shape", V, vec2, vec3) {
  Random random(5);
  for (const std::size_t count : {0U, 30U, 300U}) {
    StaticWorld<V> world(mixed_shapes<V>(random, count));
    for (int round = 0; round < 1200; ++round) {
      Ray<V> ray = random_ray<V>(random, 70);
      if (round % 5 == 0) ray.origin += V(3e4F);
      if (round % 5 == 1) ray.origin = V(20) + ray.origin / 30.0F;
      check_queries(world, ray, random.between(0.05F, 2.0F));
      if (round < 400) continue;
      check_edit(world, random);
      if (round == 1000) world.rebuild();
    }
  }
}

TEST_CASE("huge, far and long shapes leave a ray few others to test") {
  Random random(6);
  std::vector<Shape2> shapes = {Shape2::box({-1e4, -1e4}, {1e4, -1}), Shape2::ball({1e5, 1e5}, 1)};
  const auto somewhere = [&] { return kit::random_point(random, vec2(0), vec2(300)); };
  for (int i = 0; i < 8000; ++i)
    shapes.push_back(Shape2::ball(somewhere() + vec2(i % 2 * 5000, 0), 0.5F));
  for (int i = 0; i < 100; ++i) shapes.push_back(Shape2::segment(somewhere(), somewhere()));
  std::size_t widest = 0;
  for (const auto& group : detail::group_shapes<vec2>(shapes)) {
    if (group.size() > 1000)
      widest = std::max(widest, static_cast<std::size_t>(detail::TileGrid<vec2>(group).cell_size));
  }
  CHECK(widest < 8);
  const detail::ShapeIndex<vec2> index(shapes);
  int tested = 0;
  for (int i = 0; i < 1000; ++i)
    index.for_each_along({somewhere()}, 1, [&](std::uint32_t) { ++tested; });
  CHECK(tested < 1500);
}

TEST_CASE("a door swings on its hinge, and a bad edit changes nothing") {
  const Shape3 door = Shape3::box({0, 0, 0}, {1, 2, 0.1F}, 7);
  StaticWorld3 world({door});
  const Ray3 through{{0.5F, 1, 3}, {0, 0, -1}, 9};
  CHECK_FALSE(world.move(7, {nan, 0, 0}));
  CHECK_FALSE(world.remove(no_id));
  CHECK_FALSE(world.add(Shape3::ball({0, 0, 0}, -1)));
  CHECK_FALSE(world.replace(door.rotated(Rotation3::by(1, {0, 0, 0}))));
  CHECK_FALSE(world.replace(door.rotated(Rotation3::by(infinity, {0, 1, 0}))));
  CHECK(world.raycast(through)->distance == about(2.9));

  const auto change =
      world.replace(door.rotated(Rotation3::by(degrees(450.0F), {0, 2, 0}), door.a));
  REQUIRE(change);
  CHECK(glm::distance(change->lower, vec3(0, 0, -1)) < 1e-5F);
  CHECK(glm::distance(change->upper, vec3(1, 2, 0.1F)) < 1e-5F);
  CHECK_FALSE(world.raycast(through));
  const auto hit = world.raycast({{3, 1, -0.5F}, {-1, 0, 0}, 9});
  REQUIRE(hit);
  CHECK(hit->distance == about(2.9));
  CHECK(glm::distance(hit->normal, vec3(1, 0, 0)) < 1e-5F);
}

TEST_CASE("a body is pushed out of a rotated box, not out of its bounds") {
  const StaticWorld2 world({Shape2::box({-5, -1}, {5, 1}).rotated(Rotation2::by(degrees(45.0F)))});
  Body2 body{.position = {-1, 1}};
  CHECK(kit::push_out(body, 0.5F, world));
  CHECK(body.position.y == about(1.5 / std::sqrt(2)));
  CHECK(body.position.x == about(-body.position.y));
  CHECK_FALSE(kit::push_out(body, 0.49F, world));
}

TEST_CASE_TEMPLATE("rotated boxes keep the world's contract", V, vec2, vec3) {
  Random random(7);
  std::vector<Shape<V>> scene = check_scene<V>();
  for (Shape<V>& shape : scene) shape = shape.rotated(random_rotation<V>(random));
  CHECK(check_world(StaticWorld<V>(scene), scene).empty());
  CHECK_FALSE(check_world(StaticWorld<V>(check_scene<V>()), scene).empty());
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
  const StaticWorld<V> world(mixed_shapes<V>(random, 200));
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
  const StaticWorld<V> world(mixed_shapes<V>(random, 40));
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
