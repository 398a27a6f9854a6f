#include <support/basics.hpp>
#include <thigmo/core/bounds.hpp>
#include <thigmo/core/detail/lanes.hpp>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/core/trigonometry.hpp>

namespace test::maths {

TEST_CASE("our trigonometry agrees with the C library's") {
  for (int i = -1000; i <= 1000; ++i) {
    const double angle = pi<double> * i / 1000;
    const auto ours = detail::cos_sin(static_cast<float>(angle));
    REQUIRE(ours.cos == about(std::cos(angle), 1e-6));
    REQUIRE(ours.sin == about(std::sin(angle), 1e-6));
    REQUIRE(detail::angle_of(std::cos(angle), std::abs(std::sin(angle))) ==
            about(std::abs(angle), 1e-6));
  }
}

TEST_CASE("lanes give the bits of scalar code") {
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    std::array<float, 4> angles{};
    for (float& angle : angles) angle = random.between(-3.14F, 3.14F);
    const auto wide = detail::cos_sin(detail::Lanes<float>::load(angles.data()));
    std::array<float, 4> found{};
    root(larger(wide.cos, magnitude(wide.sin)) / detail::Lanes<float>(3)).store(found.data());
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const auto narrow = detail::cos_sin(angles[lane]);
      REQUIRE(found[lane] == std::sqrt(std::max(narrow.cos, std::abs(narrow.sin)) / 3));
    }
  }
}

TEST_CASE("every axis has a unit perpendicular, the poles too") {
  for (const vec3& axis : {vec3(0, 1, 0), vec3(0, -1, 0), vec3(1, 0, 0), vec3(0, 0, -1)}) {
    for (const vec3& up : {vec3(0), vec3(0, 1, 0), vec3(0, 0, 1)}) {
      const vec3 side = thigmo::math::perpendicular(axis, up);
      CHECK(is_unit(side));
      CHECK(dot(side, axis) == about(0));
    }
  }
}

TEST_CASE_TEMPLATE("a turn goes the short way, by the limit at most", V, vec2, vec3) {
  Random random(2);
  for (int round = 0; round < 1000; ++round) {
    const V from = random_direction<V>(random);
    const V to = round % 10 == 0 ? -from : random_direction<V>(random);
    const float limit = random.between(0.0F, 3.0F);
    const V turned = detail::turned_at_most(from, to, V(0), limit);
    REQUIRE(is_unit(turned));
    REQUIRE(angle_between(turned, to) ==
            about(std::max(angle_between(from, to) - limit, 0.0), 1e-3));
  }
}

TEST_CASE_TEMPLATE("the distance from a box to a segment is the least over its points", V, vec2,
                   vec3) {
  Random random(3);
  const auto point = [&] { return kit::random_point(random, V(-5), V(5)); };
  for (int round = 0; round < 300; ++round) {
    const std::array corners = {point(), point(), point(), point()};
    const auto box = Bounds<V>::around(corners[0], corners[1]);
    float least = infinity;
    for (int i = 0; i <= 2000; ++i) {
      const V along = corners[2] + (corners[3] - corners[2]) * (static_cast<float>(i) / 2000);
      least = std::min(least, glm::distance(along, box.nearest(along)));
    }
    REQUIRE(box.distance_to(corners[2], corners[3]) == about(least, 5e-3));
  }
}

TEST_CASE("random numbers are even, and neighbouring seeds are unrelated") {
  std::array<int, 10> along{};
  std::array<int, 10> across{};
  Random random(0);
  for (std::uint64_t seed = 0; seed < 20000; ++seed) {
    ++along.at(static_cast<std::size_t>(random.between(0.0F, 10.0F)));
    ++across.at(Random(seed).below(10));
  }
  for (const int count : along) CHECK(count == about(2000, 150));
  for (const int count : across) CHECK(count == about(2000, 150));
  CHECK(Random(1).next() != Random(1 + (1ULL << 32U)).next());
}

TEST_CASE("the public trigonometry agrees with the C library's, for any angle") {
  for (double angle = -40; angle < 40; angle += 0.037) {
    const glm::dvec2 exact(std::cos(angle), std::sin(angle));
    CHECK(thigmo::math::sin(angle) == about(exact.y, 2e-6));
    CHECK(thigmo::math::cos(angle) == about(exact.x, 2e-6));
    CHECK(thigmo::math::atan2(3 * exact.y, 3 * exact.x) ==
          about(std::atan2(exact.y, exact.x), 2e-6));
    CHECK(glm::distance(thigmo::math::rotated(glm::dvec2(1, 0), angle), exact) < 2e-6);
    CHECK(glm::distance(thigmo::math::rotated(glm::dvec3(1, 0, 2), angle, {0, 0, 1}),
                        glm::dvec3(exact, 2)) < 4e-6);
  }
  CHECK(thigmo::math::atan2(0.0F, 0.0F) == 0);
}

}  // namespace test::maths
