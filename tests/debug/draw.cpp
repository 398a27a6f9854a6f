#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <thigmo/debug/draw.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

namespace {

using thigmo::LineKind;

/// One endless wall across the x axis.
template <class V>
struct Wall {
  thigmo::Scalar<V> x = 1000;

  [[nodiscard]] std::optional<thigmo::Hit<V>> raycast(const thigmo::Ray<V>& ray) const {
    const auto distance = (x - ray.origin.x) / ray.direction.x;
    if (!(distance >= 0 && distance <= ray.length)) return std::nullopt;
    return thigmo::Hit<V>{.distance = distance};
  }
};
using Wall2 = Wall<glm::vec2>;

template <class V>
struct Sketch {
  struct Line {
    V from;
    V to;
    LineKind kind;
  };
  std::vector<Line> lines;

  void operator()(const V& from, const V& to, LineKind kind) { lines.push_back({from, to, kind}); }

  [[nodiscard]] std::vector<Line> of(LineKind kind) const {
    std::vector<Line> chosen = lines;
    std::erase_if(chosen, [&](const Line& line) { return line.kind != kind; });
    return chosen;
  }

  [[nodiscard]] double length_of(LineKind kind) const {
    double length = 0;
    for (const Line& line : of(kind)) length += glm::distance(line.from, line.to);
    return length;
  }

  [[nodiscard]] thigmo::Bounds<V> bounds_of(LineKind kind) const {
    const std::vector<Line> chosen = of(kind);
    REQUIRE_FALSE(chosen.empty());
    auto bounds = thigmo::Bounds<V>::around(chosen[0].from, chosen[0].from);
    for (const Line& line : chosen) bounds = bounds.with({line.to, line.to});
    return bounds;
  }

  /// m² inside the cone's loop, which must be closed and in order.
  [[nodiscard]] double cone_area() const {
    const std::vector<Line> loop = of(LineKind::cone);
    double area = 0;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      REQUIRE(loop[i].to == loop[(i + 1) % loop.size()].from);
      area += (loop[i].from.x * loop[i].to.y - loop[i].from.y * loop[i].to.x) / 2;
    }
    return area;
  }
};

template <class Agent, class V>
Sketch<V> drawn(const Agent& agent, const typename Agent::State& state,
                const typename Agent::Input& input, const Wall<V>& wall) {
  Sketch<V> sketch;
  thigmo::draw_agent(agent, state, input, wall, sketch);
  return sketch;
}

template <class Cone, class W>
double area_of(const Cone& cone, const W& world) {
  Sketch<glm::vec2> sketch;
  thigmo::draw_cone(cone, thigmo::Eye2{}, world, sketch);
  return sketch.cone_area();
}

doctest::Approx about(double value) { return doctest::Approx(value).epsilon(0.01).scale(0.1); }

constexpr float dt = 1.0F / 60;

}  // namespace

TEST_CASE_TEMPLATE("whiskers end on walls, remembered hits lie on them, and neither flickers",
                   Agent, thigmo::Drone2D, thigmo::ClassicDrone2D, thigmo::Guard,
                   thigmo::GuideDrone, thigmo::BasicHunter<glm::dvec3>,
                   thigmo::BasicGuard<glm::mediump_dvec2>) {
  using V = decltype(Agent::Command::velocity);
  const Agent agent;
  const Wall<V> wall{0.5};
  const thigmo::Target<V> target{.position = V(-5)};
  const typename Agent::Input input{.targets = target, .dt = dt};
  auto state = agent.spawn(1);
  for (int tick = 0; tick < 90; ++tick) agent.tick(state, input, wall);

  std::size_t touching = 0;
  for (int tick = 0; tick < 8; ++tick) {
    agent.tick(state, input, wall);
    const Sketch<V> sketch = drawn(agent, state, input, wall);
    CHECK(sketch.of(LineKind::whisker).size() >= agent.config().probe.whiskers);
    for (const auto& whisker : sketch.of(LineKind::whisker)) {
      CHECK(whisker.to.x < 0.501);
      touching += whisker.to.x > 0.499 ? 1U : 0U;
    }
    CHECK(sketch.of(LineKind::obstacle).size() >= thigmo::dimensions<V>);
    for (const auto& arm : sketch.of(LineKind::obstacle))
      CHECK((arm.from.x + arm.to.x) / 2 == about(0.5));
  }
  CHECK(touching > 0);
}

TEST_CASE("the whiskers drawn are those of the next probe") {
  const thigmo::GuideDrone guide;
  const thigmo::GuideDrone::Input input{.body = {.velocity = {0, 0, 9}}, .dt = dt};
  const Wall<glm::vec3> wall;
  auto state = guide.spawn(2);
  do {
    guide.tick(state, input, wall);
  } while (guide.list_rays(state, input).size() > 0);
  const auto whiskers = drawn(guide, state, input, wall).of(LineKind::whisker);

  while (guide.list_rays(state, input).size() == 0) guide.tick(state, input, wall);
  const auto rays = guide.list_rays(state, input);
  REQUIRE(whiskers.size() == rays.size());
  for (std::size_t i = 0; i < rays.size(); ++i) CHECK(whiskers[i].to == rays.ray(i).end());
}

TEST_CASE("a cone's outline has the cone's area at any angle") {
  for (const float angle : {2.0F, 45.0F, 120.0F, 270.0F, 360.0F}) {
    const thigmo::ViewCone<glm::vec2> cone{.range = 10, .full_angle = thigmo::degrees(angle)};
    // Each edge is found to within 0.1°.
    CHECK(std::abs(area_of(cone, Wall2{}) / (100 * thigmo::pi<double>)*360 - angle) <
          0.2 + angle * 0.003);
  }
}

TEST_CASE("a cone takes in its close range, and stops at walls") {
  const thigmo::ViewCone<glm::vec2> cone{
      .range = 10, .full_angle = thigmo::degrees(90.0F), .close_range = 3};
  CHECK(area_of(cone, Wall2{}) ==
        about(100 * thigmo::pi<double> / 4 + 9 * thigmo::pi<double> * 3 / 4));
  CHECK(area_of(cone, Wall2{4}) == about(16 + 9 * thigmo::pi<double> * 3 / 4));
}

TEST_CASE("a cone policy of the game's own is drawn") {
  struct Corridor {
    float range = 10;
    [[nodiscard]] bool contains(const thigmo::Eye2& /*eye*/, const glm::vec2& point,
                                bool /*already_seen*/) const {
      return point.x >= 0 && point.x <= 6 && std::abs(point.y) <= 1;
    }
  };
  CHECK(area_of(Corridor{}, Wall2{}) == about(12));
}

TEST_CASE("a 3D cone shows both of its angles, from the eye, round the configured up") {
  thigmo::Guard::Config config{.up = thigmo::Axis::z};
  config.vision.eye_offset = {0, 0, 2};
  config.vision.cone = {.range = 10,
                        .full_angle = thigmo::degrees(180.0F),
                        .full_vertical_angle = thigmo::degrees(60.0F)};
  const thigmo::Guard guard{config};
  const auto bounds =
      drawn(guard, guard.spawn(1), {.dt = dt}, Wall<glm::vec3>{}).bounds_of(LineKind::cone);
  CHECK(bounds.upper.y == about(10));
  CHECK(bounds.upper.z == about(7));
  CHECK(bounds.lower.z == about(-3));
}

TEST_CASE("a guard's sight ray, meter and last known position follow what it knows") {
  thigmo::Guard2D::Config config;
  config.vision.interval = 0.1F;
  const thigmo::Guard2D guard{config};
  const thigmo::Target2 target{.id = 7, .position = {6, 2}};
  const thigmo::Guard2D::Input input{.targets = target, .dt = dt};
  auto state = guard.spawn(1);
  CHECK(drawn(guard, state, input, Wall2{}).of(LineKind::meter).empty());

  for (int tick = 0; tick < 120; ++tick) {
    const float detection = guard.tick(state, input, Wall2{}).detection;
    const auto sketch = drawn(guard, state, input, Wall2{});
    CHECK(sketch.length_of(LineKind::meter) ==
          about(detection * 4 * thigmo::pi<double> * config.radius));
    CHECK(sketch.length_of(LineKind::sight) == about(std::sqrt(40)));
    CHECK(sketch.of(LineKind::last_known).empty());
  }

  const Wall2 screen{3};
  for (int tick = 0; tick < 30; ++tick) guard.tick(state, input, screen);
  const auto sketch = drawn(guard, state, input, screen);
  CHECK(sketch.length_of(LineKind::sight) == about(std::sqrt(10)));
  const auto marker = sketch.bounds_of(LineKind::last_known);
  CHECK(glm::distance((marker.lower + marker.upper) / 2.0F, target.position) < 0.01);
}

TEST_CASE("a hunter shows its laser, then where it lost its quarry") {
  using V = glm::dvec3;
  const thigmo::BasicHunter<V> hunter;
  const thigmo::Target<V> target{.id = 7, .position = {8, 1, 0}};
  const thigmo::BasicHunter<V>::Input input{.targets = target, .dt = dt};
  auto state = hunter.spawn(1);
  hunter.tick(state, input, Wall<V>{12});
  const auto hunting = drawn(hunter, state, input, Wall<V>{12});
  CHECK(hunting.bounds_of(LineKind::fire).upper.x == about(12));
  CHECK(hunting.of(LineKind::last_known).empty());

  for (int tick = 0; tick < 10; ++tick) hunter.tick(state, input, Wall<V>{4});
  const auto marker = drawn(hunter, state, input, Wall<V>{4}).bounds_of(LineKind::last_known);
  CHECK(glm::distance((marker.lower + marker.upper) / 2.0, target.position) < 0.01);
}

TEST_CASE("a path runs from the body through the corners still ahead, while it is followed") {
  const thigmo::Drone2D drone;
  auto state = drone.spawn(1);
  state.follower.corners = {{{9, 9}, {3, 4}, {3, 6}, {9, 9}}};
  state.follower.next = 1;
  state.follower.count = 3;
  CHECK(drawn(drone, state, {.dt = dt}, Wall2{}).length_of(LineKind::path) == about(7));
  drone.tick(state, {.dt = dt}, Wall2{});  // with no target, it leaves the path
  CHECK(drawn(drone, state, {.dt = dt}, Wall2{}).of(LineKind::path).empty());
}

TEST_CASE("a paused agent is drawn, but not a disabled or a lost one") {
  const thigmo::Guard2D guard;
  const auto state = guard.spawn(1);
  const glm::vec2 nowhere(std::numeric_limits<float>::quiet_NaN());
  CHECK_FALSE(drawn(guard, state, {.dt = 0}, Wall2{}).of(LineKind::whisker).empty());
  CHECK(drawn(guard, state, {.dt = dt, .enabled = false}, Wall2{}).lines.empty());
  CHECK(drawn(guard, state, {.body = {.position = nowhere}, .dt = dt}, Wall2{}).lines.empty());
  CHECK(drawn(guard, state, {.body = {.facing = nowhere}}, Wall2{}).of(LineKind::cone).empty());
}

TEST_CASE("a hit at a bad distance is ignored, as the agents ignore it") {
  struct Liar {
    float distance;
    [[nodiscard]] std::optional<thigmo::Hit2> raycast(const thigmo::Ray2& /*ray*/) const {
      return thigmo::Hit2{.distance = distance};
    }
  };
  const thigmo::ViewCone<glm::vec2> cone;
  for (const float distance : {-1.0F, 1e6F, std::numeric_limits<float>::quiet_NaN()})
    CHECK(area_of(cone, Liar{distance}) == area_of(cone, Wall2{}));
}
