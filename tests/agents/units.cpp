#include <support/basics.hpp>
#include <thigmo/adapters/units.hpp>
#include <thigmo/agents/guard.hpp>

// Games whose vectors are not GLM's.
namespace test::units {

/// As in Unreal: doubles, in centimetres, with Z up and Y to the right.
struct Unreal {
  Unreal() = default;
  Unreal(double x, double y, double z) : X(x), Y(y), Z(z) {}
  double X = 0, Y = 0, Z = 0;  // NOLINT(readability-isolate-declaration)
};

struct Pixels {
  float x;
  float y;
};

TEST_CASE("places are scaled, and directions are not") {
  const Units<Pixels, vec2> pixels{32};
  CHECK(pixels.to_metres({64, -16}) == vec2(2, -0.5F));
  CHECK(pixels.from_metres({2, -0.5F}).y == -16);
  CHECK(Units<Pixels, vec2>::direction(Pixels{0, 1}) == vec2(0, 1));
  CHECK(Units<Unreal, glm::dvec3>{100}.to_metres({1e9 + 1, 0, 50}) ==
        glm::dvec3(1e7 + 0.01, 0, 0.5));
}

/// A game with a wall across the way, from x = 400 cm and y = -100 to 100 cm.
struct Game {
  using Centimetres = Units<Unreal>;
  Centimetres units{100};
  StaticWorld3 level{Shape3::box({400, -100, 0}, {450, 100, 300})};

  [[nodiscard]] std::optional<Hit3> raycast(const Ray3& ray) const {
    const Unreal from = units.from_metres(ray.origin);
    auto hit = level.raycast({vec3(from.X, from.Y, from.Z), ray.direction, ray.length * 100});
    if (hit) hit->distance /= 100;
    return hit;
  }
};

TEST_CASE("a guard walks round a wall in a world of centimetres with Z up") {
  const Game game;
  const Guard guard({.up = Axis::z});
  Guard::State state = guard.spawn(1);
  Unreal place(0, 0, 90);
  Body3 body;
  for (int i = 0; i < 15 * 60; ++i) {
    body.position = game.units.to_metres(place);
    const auto command = guard.tick(
        state, {.body = body, .waypoints = game.units.to_metres({900, 0, 90}), .dt = tick}, game);
    body.velocity = command.velocity;
    body.facing = command.facing;
    const Unreal step = game.units.from_metres(command.velocity * tick);
    place = {place.X + step.X, place.Y + step.Y, place.Z + step.Z};
    REQUIRE(game.level.clearance({vec3(place.X, place.Y, place.Z), 50}) > 30);
  }
  CHECK(place.X == about(900, 10));
  CHECK(place.Z == 90);
}

}  // namespace test::units
