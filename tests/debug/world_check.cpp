#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <kit/worlds.hpp>
#include <string>
#include <thigmo/debug/world_check.hpp>
#include <thigmo/world/static_world.hpp>

namespace {

using namespace thigmo;
using Answer = std::optional<Hit3>;

/// The names of the rules that a world breaks, as its messages begin.
template <class W, Vector V = glm::vec3>
std::string broken_by(const W& world, const std::vector<Shape<V>>& scene = check_scene<V>()) {
  std::string names;
  for (const WorldFault& fault : check_world(world, scene))
    names += (names.empty() ? "" : " ") + fault.message.substr(0, fault.message.find(':'));
  return names;
}

const StaticWorld3& sound() {
  static const StaticWorld3 world(check_scene<glm::vec3>());
  return world;
}

StaticWorld3 scene_with(const std::function<void(Shape3&)>& change) {
  std::vector<Shape3> scene = check_scene<glm::vec3>();
  std::for_each(scene.begin(), scene.end(), change);
  return StaticWorld3(scene);
}

/// Glue as a user might write it. What a test leaves out is right.
struct Glue {
  std::function<Answer(Ray3)> cast = [](const Ray3& ray) { return sound().raycast(ray); };

  [[nodiscard]] Answer raycast(const Ray3& ray) const { return cast(ray); }
};

struct FullGlue : Glue {
  std::function<bool(Ray3)> any_hit = [](const Ray3& ray) { return sound().any_hit(ray); };
  std::function<void(Fan3&)> raycast_fan = [](Fan3& fan) { sound().raycast_fan(fan); };
  std::function<float(Ball3)> clearance = [](const Ball3& ball) { return sound().clearance(ball); };
  std::function<bool(Ray3, float)> sweep_hits = [](const Ray3& ray, float radius) {
    return sound().sweep_hits(ray, radius);
  };
};

Glue with_rays(const std::function<void(Ray3&)>& change) {
  return {[=](Ray3 ray) { return change(ray), sound().raycast(ray); }};
}

Glue with_hits(const std::function<void(Hit3&, const Ray3&)>& change, const Glue& glue = {}) {
  return {[=](const Ray3& ray) {
    Answer hit = glue.raycast(ray);
    if (hit) change(*hit, ray);
    return hit;
  }};
}

void to_fraction(Hit3& hit, const Ray3& ray) { hit.distance /= ray.length; }
void ignore_nothing(Ray3& ray) { ray.ignore = {no_id, no_id}; }

}  // namespace

TEST_CASE_TEMPLATE("the built-in worlds keep the contract", V, glm::vec2, glm::vec3, glm::dvec3) {
  const StaticWorld<V> world(check_scene<V>());
  CHECK(broken_by(world, check_scene<V>()) == "");
  CHECK(check_world(world, check_scene<V>(), Scalar<V>(0.001)).empty());
}

TEST_CASE("a world needs only distances") { CHECK(broken_by(kit::RaysOnly(sound())) == ""); }

TEST_CASE("the checker names a wrong distance") {
  CHECK(broken_by(with_hits(to_fraction)) == "distance");
  CHECK(broken_by(with_hits([](Hit3& hit, auto) { hit.distance = NAN; })) == "distance");
  const auto in_centimetres = with_hits([](Hit3& hit, auto) { hit.distance *= 100; });
  CHECK(broken_by(in_centimetres).starts_with("distance"));
}

TEST_CASE("the checker names the first hit given for the nearest") {
  std::vector<StaticWorld3> each;
  for (const Shape3& shape : check_scene<glm::vec3>()) each.emplace_back(shape);
  const Glue first_found{[&](const Ray3& ray) -> Answer {
    for (const StaticWorld3& one : each) {
      if (const Answer hit = one.raycast(ray)) return hit;
    }
    return std::nullopt;
  }};
  CHECK(broken_by(first_found) == "nearest");
}

TEST_CASE("the checker names each way to mishandle the ignored ids") {
  CHECK(broken_by(with_rays(ignore_nothing)) == "ignore");
  CHECK(broken_by(with_rays([](Ray3& ray) { ray.ignore[1] = no_id; })) == "ignore");
  const Glue zero_is_none = with_rays(
      [](Ray3& ray) { std::replace(ray.ignore.begin(), ray.ignore.end(), Id{0}, no_id); });
  CHECK(broken_by(zero_is_none) == "ignore");
  const Glue drops_afterwards{[](const Ray3& ray) {
    const Answer hit = with_rays(ignore_nothing).raycast(ray);
    return hit && ray.ignores(hit->id) ? std::nullopt : hit;
  }};
  CHECK(broken_by(drops_afterwards) == "ignore");
}

TEST_CASE("the checker names two faults at once") {
  CHECK(broken_by(with_hits(to_fraction, with_rays(ignore_nothing))) == "distance ignore");
}

TEST_CASE("the checker names the other faults of raycast") {
  CHECK(broken_by(with_rays([](Ray3& ray) { ray.length = 1000; })) == "length");
  CHECK(broken_by(with_rays([](Ray3& ray) { ray.purpose = Purpose::avoid; })) == "purpose");
  CHECK(broken_by(with_hits([](Hit3& hit, auto) { hit.id = 0; })) == "id");
  CHECK(broken_by(with_hits([](Hit3& hit, auto) { hit.normal *= -1; })) == "normal");
  CHECK(broken_by(with_hits([](Hit3& hit, auto) { hit.normal *= 2; })) == "normal");
  CHECK(broken_by(Glue{[](auto) { return Answer(); }}) == "shapes");

  const StaticWorld3 solid_sensor = scene_with([](Shape3& shape) {
    if (!shape.stops.has(Purpose::avoid)) shape.stops = Purposes::all();
  });
  CHECK(broken_by(kit::RaysOnly(solid_sensor)) == "sensor");
  const StaticWorld3 no_balls = scene_with([](Shape3& shape) {
    if (shape.kind == Shape3::Kind::ball) shape.stops = {};
  });
  CHECK(broken_by(kit::RaysOnly(no_balls)) == "shapes");
}

TEST_CASE("the checker names a hit on the way out of a shape") {
  const Glue hollow{[](const Ray3& ray) -> Answer {
    const Answer hit = sound().raycast(ray);
    if (!hit || hit->distance > 0) return hit;
    for (float exit = 0; exit < ray.length; exit += 0.005F) {
      if (sound().clearance({ray.at(exit), 1, ray.purpose, ray.ignore}) > 0) return Hit3{exit};
    }
    return std::nullopt;
  }};
  CHECK(broken_by(hollow) == "start_inside");
}

TEST_CASE("the checker names an optional query that disagrees") {
  FullGlue glue;
  REQUIRE(broken_by(glue) == "");
  const auto fan_from = [](const Glue& other) {
    return [other](Fan3& fan) { thigmo::raycast_fan(other, fan); };
  };
  SUBCASE("any_hit") {
    glue.any_hit = [](Ray3 ray) { return ignore_nothing(ray), sound().any_hit(ray); };
    CHECK(broken_by(glue) == "any_hit");
  }
  SUBCASE("a fan of fractions") {
    glue.raycast_fan = fan_from(with_hits(to_fraction));
    CHECK(broken_by(glue) == "fan");
  }
  SUBCASE("a fan with no normals, which takes the ground for a wall") {
    glue.raycast_fan = fan_from(with_hits([](Hit3& hit, auto) { hit.normal = {}; }));
    CHECK(broken_by(glue) == "fan");
  }
  SUBCASE("a clearance that only tells overlap") {
    glue.clearance = [](Ball3 ball) {
      return sound().clearance(ball) < ball.radius ? 0 : ball.radius;
    };
    CHECK(broken_by(glue) == "clearance");
  }
  SUBCASE("a clearance that never quite reaches the radius") {
    glue.clearance = [](const Ball3& ball) { return sound().clearance(ball) * 0.9999F; };
    CHECK(broken_by(glue) == "clearance");
  }
  SUBCASE("a sweep with no width") {
    glue.sweep_hits = [](const Ray3& ray, float) { return sound().any_hit(ray); };
    CHECK(broken_by(glue) == "sweep");
  }
}

TEST_CASE("a fault gives its rule, and a query to try again") {
  const auto faults = check_world(with_hits(to_fraction), check_scene<glm::vec3>());
  REQUIRE(faults.size() == 1);
  CHECK(faults[0].rule == WorldRule::distance);
  CHECK(faults[0].message.find("not a fraction") != std::string::npos);
  CHECK(faults[0].message.find("The ray from (") != std::string::npos);
  CHECK(faults[0].message.find("; expected a hit at ") != std::string::npos);
}

TEST_CASE("an empty scene is no pass") {
  CHECK(broken_by(StaticWorld3(), std::vector<Shape3>()) == "shapes");
}
