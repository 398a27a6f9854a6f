#include <support/basics.hpp>
#include <thigmo/perception/vision.hpp>

namespace test::sight {

TEST_CASE_TEMPLATE("the cone agrees with an angle in double precision", V, vec2, vec3, glm::dvec3) {
  Random random(1);
  int inside = 0;
  for (int round = 0; round < 50000; ++round) {
    const ViewCone<V> cone{.range = 10,
                           .full_angle = random.between(0.0F, round % 4 == 0 ? 0.05F : 6.283F)};
    const Eye<V> eye{kit::random_point(random, V(-9), V(9)), random_direction<V>(random)};
    const V stray = random_direction<V>(random) * cone.full_angle;
    const V point =
        eye.position + glm::normalize(eye.facing + stray) * Scalar<V>(random.between(1.0F, 12.0F));
    const double spare_angle =
        cone.full_angle / 2 - angle_between(point - eye.position, eye.facing);
    const double spare_range = cone.range - glm::distance(point, eye.position);
    if (std::abs(spare_angle) < (cone.full_angle < 5 ? 1e-5 : 2e-3) || std::abs(spare_range) < 1e-5)
      continue;
    REQUIRE(cone.contains(eye, point) == (spare_angle > 0 && spare_range > 0));
    inside += cone.contains(eye, point) ? 1 : 0;
  }
  CHECK(inside > 10000);
}

TEST_CASE("a vertical angle limits elevation and the other limits bearing, about any up axis") {
  Random random(2);
  for (int round = 0; round < 20000; ++round) {
    const ViewCone<vec3> cone{.full_angle = random.between(0.1F, 6.0F),
                              .full_vertical_angle = random.between(0.1F, 3.0F)};
    const auto up = unit_along<vec3>(static_cast<Axis>(round % 3));
    const vec3 facing = glm::normalize(cross(up, random_direction<vec3>(random)));
    const vec3 offset = random_direction<vec3>(random) * 5.0F;
    const double spare_bearing =
        cone.full_angle / 2 - angle_between(offset - up * dot(offset, up), facing);
    const double spare_elevation =
        cone.full_vertical_angle / 2 - std::abs(pi<double> / 2 - angle_between(offset, up));
    if (std::abs(spare_bearing) < 1e-3 || std::abs(spare_elevation) < 1e-3) continue;
    REQUIRE(cone.contains({.facing = facing, .up = up}, offset) ==
            (spare_bearing > 0 && spare_elevation > 0));
  }
}

vec2 at_bearing(float angle) {
  return vec2(std::cos(degrees(angle)), std::sin(degrees(angle))) * 5.0F;
}

TEST_CASE("wide cone") {
  const ViewCone<vec2> wide{.full_angle = degrees(270.0F)};
  CHECK(wide.contains({}, at_bearing(134)));
  CHECK_FALSE(wide.contains({}, at_bearing(136)));
  CHECK(ViewCone<vec2>{.full_angle = degrees(360.0F)}.contains({}, {-5, 0}));
}

TEST_CASE("rounding at the axis") {
  const ViewCone<vec3> narrow{.full_angle = degrees(0.01F)};
  CHECK(narrow.contains({.facing = glm::normalize(vec3(1, 1, 4))}, {1, 1, 4}));
}

TEST_CASE("no vertical limit") {
  const ViewCone<vec3> cone{.full_vertical_angle = degrees(60.0F)};
  CHECK_FALSE(cone.contains({}, {4, 6, 0}));
  CHECK(cone.contains({}, {4, 0, 6}));
}

TEST_CASE("the close range is sensed all round, and hysteresis keeps what is seen") {
  const ViewCone<vec2> cone{.close_range = 2};
  CHECK(cone.contains({}, {-1.9F, 0}));
  for (const vec2& edge : {vec2(-2.05F, 0), vec2(15.5F, 0), at_bearing(61)}) {
    CHECK_FALSE(cone.contains({}, edge));
    CHECK(cone.contains({}, edge, true));
  }
}

TEST_CASE("a target out of range or cone costs no ray") {
  const TestWorld<vec2> world;
  for (const vec2& place : {vec2(16, 0), vec2(-1, 0), vec2(nan, 0)})
    CHECK(LineOfSight<vec2>{}.look({}, {.position = place}, world).share == 0);
  CHECK(world.rays() == 0);
}

TEST_CASE("one sample point: a head above a wall is one part in three") {
  const TestWorld<vec3> world({Shape3::box({4.3F, 0, -5}, {4.5F, 1.2F, 5})});
  const Eye3 eye{.position = {0, 1.7F, 0}};
  const std::array standing = {vec3(0), vec3(0, 0.9F, 0), vec3(0, 1.7F, 0)};
  const std::array crouched = {vec3(0), vec3(0, 0.45F, 0), vec3(0, 0.9F, 0)};
  const auto seen =
      LineOfSight<vec3>{}.look(eye, {.position = {5, 0, 0}, .samples = standing}, world);
  CHECK(seen.share == about(1.0 / 3));
  CHECK(seen.glimpse.exposure == seen.share);
  CHECK(seen.glimpse.distance == about(std::hypot(5, 1.7)));
  CHECK(seen.point.y == about(1.7));
  CHECK(LineOfSight<vec3>{}.look(eye, {.position = {5, 0, 0}, .samples = crouched}, world).share ==
        0);
}

TEST_CASE("own collider: neither body blocks sight, and nor does glass") {
  const Eye2 eye{.id = 0};
  for (const Id id : {Id{7}, no_id}) {
    const Target2 target{.id = id, .position = {6, 0}};
    std::vector shapes = {Shape2::ball({0, 0}, 0.4F, 0), Shape2::ball({6, 0}, 0.4F, id),
                          wall<vec2>(3, -1, 3.1, 1).stopping({Purpose::avoid, Purpose::fire})};
    CHECK(LineOfSight<vec2>{}.look(eye, target, TestWorld<vec2>(shapes)).share == 1);
    shapes.push_back(wall<vec2>(4, -1, 4.1, 1));
    CHECK(LineOfSight<vec2>{}.look(eye, target, TestWorld<vec2>(shapes)).share == 0);
  }
}

TEST_CASE("a hit within the target's radius reaches it unless its id names something else") {
  const Target2 target{.id = 7, .position = {6, 0}};
  CHECK(LineOfSight<vec2>{}.look({}, target, ConstantWorld<vec2>{Hit2{.distance = 5.7F}}).share ==
        1);
  CHECK(LineOfSight<vec2>{}
            .look({}, target, ConstantWorld<vec2>{Hit2{.distance = 5.7F, .id = 8}})
            .share == 0);
}

TEST_CASE("ray starts inside: sight is blocked") {
  CHECK(LineOfSight<vec2>{}.look({}, {.position = {6, 0}}, ConstantWorld<vec2>{Hit2{}}).share == 0);
}

TEST_CASE("an eye's facing may have any length") {
  for (const float length : {0.2F, 5.0F}) {
    const Eye2 eye{.facing = {0, length}};
    const Target2 target{.position = {1, 6}};
    CHECK(LineOfSight<vec2>{}.look(eye, target, ConstantWorld<vec2>{}).share == 1);
    Vision<vec2>::State state;
    Events events;
    Vision<vec2>{}.look(state, eye, target, tick, ConstantWorld<vec2>{}, events);
    CHECK(events.has(Event::sight_gained));
  }
}

}  // namespace test::sight
