#include <cstdlib>
#include <kit/building.hpp>
#include <kit/walking.hpp>
#include <kit/worlds.hpp>
#include <support/basics.hpp>
#include <thigmo/agents/guard.hpp>
#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/navigation/walk_planner.hpp>

namespace test::walking {

/// Offers `raycast` alone, and counts the rays.
struct Site {
  StaticWorld3 shapes;
  bool has_normals = false;
  Axis up = Axis::y;  ///< The shapes have Y up, and the rays this.
  mutable std::size_t rays = 0;
  mutable std::size_t bad_rays = 0;

  [[nodiscard]] vec3 with_y_up(const vec3& v) const {
    return up == Axis::x ? vec3(v.z, v.x, v.y) : up == Axis::y ? v : vec3(v.y, v.z, v.x);
  }

  [[nodiscard]] std::optional<Hit3> raycast(Ray3 ray) const {
    ++rays;
    bad_rays += ray.length > 0 && is_finite(ray.end()) ? 0U : 1U;
    ray.origin = with_y_up(ray.origin);
    ray.direction = with_y_up(ray.direction);
    auto hit = shapes.raycast(ray);
    if (hit && !has_normals) hit->normal = vec3(0);
    return hit;
  }
};

using Planner = WalkPlanner3<Site>;
constexpr float radius = 0.35F;

struct Path {
  PathStatus status;
  std::vector<vec3> corners;

  friend bool operator==(const Path&, const Path&) = default;
};

Path path_of(auto& planner, const PathRequest3& request, auto&... budget) {
  std::array<vec3, 64> corners{};
  const PathResult result = planner.find_path(request, corners, budget...);
  return {result.status, {corners.data(), corners.data() + result.count}};
}

/// A strip of floor 3 m wide from x = -4 to 0, then `more`.
Site strip_with(std::vector<Shape3> more) {
  more.push_back(Shape3::box({-4, -1, -1.5F}, {0, 0, 1.5F}));
  return {StaticWorld3(more)};
}

Shape3 platform(float from_x, float height) {
  return Shape3::box({from_x, -9, -1.5F}, {from_x + 4, height, 1.5F});
}

/// Whether it is reached from the strip. The way back, and a world with normals, must agree.
bool is_reached(Site site, const vec3& goal, const Planner::Config& config = {}) {
  const vec3 start(-2, 0, 0);
  Planner plain(site, config);
  const bool is_complete = path_of(plain, {start, goal, radius}).status == PathStatus::complete;
  CHECK((path_of(plain, {goal, start, radius}).status == PathStatus::complete) == is_complete);
  site.has_normals = true;
  Planner helped(site, config);
  CHECK((path_of(helped, {start, goal, radius}).status == PathStatus::complete) == is_complete);
  CHECK(site.bad_rays == 0);
  return is_complete;
}

TEST_CASE("a walker keeps to its step height, slope and headroom") {
  CHECK(is_reached(strip_with({platform(0, 0.35F)}), {2, 0.35F, 0}));
  CHECK_FALSE(is_reached(strip_with({platform(0, 0.351F)}), {2, 0.351F, 0}));
  CHECK_FALSE(is_reached(strip_with({platform(0, 0.15F)}), {2, 0.15F, 0}, {.step_height = 0.1F}));
  for (const auto& [rise, is_gentle] : {std::pair(1.9F, true), {2.2F, false}}) {
    const Site site = strip_with({kit::ramp({0, 0, 0}, {2, rise, 0}, 3), platform(2, rise)});
    CHECK(is_reached(site, {4, rise, 0}) == is_gentle);
    CHECK(is_reached(site, {4, rise, 0}, {.step_height = 0}) == is_gentle);
    CHECK(is_reached(site, {4, rise, 0}, {.steepest_ground = degrees(50.0F)}));
  }
  for (const float lintel : {0.6F, 1.799F, 1.81F}) {
    const Shape3 beam = Shape3::box({0.2F, lintel, -2}, {0.22F, 3, 2});
    CHECK(is_reached(strip_with({platform(0, 0), beam}), {2, 0, 0}) == (lintel > 1.8F));
  }
  CHECK(is_reached(strip_with({platform(0.135F, 0), platform(-3.885F, 0)}), {2, 0, 0}));  // a crack
  CHECK_FALSE(is_reached(strip_with({platform(0.4F, 0)}), {2, 0, 0}));
}

TEST_CASE("a door or a bridge of 1 m is passed at any angle, and one of 0.6 m is not") {
  Random random(1);
  for (int round = 0; round < 24; ++round) {
    const float half = round % 2 == 0 ? 0.5F : 0.3F;
    std::vector shapes = {platform(-4.5F, 0), platform(0.5F, 0),
                          Shape3::box({-1, -1, -half}, {1, 0, half})};
    if (round % 4 < 2)
      shapes = {platform(-4, 0), platform(0, 0), Shape3::box({0, 0, half}, {0.02F, 3, 2}),
                Shape3::box({0, 0, -half}, {0.02F, 3, -2})};
    const auto turn = Rotation3::by(round < 8 ? 0 : random.between(0.0F, 7.0F), {0, 1, 0});
    for (Shape3& shape : shapes) shape = shape.rotated(turn, vec3(0));
    const Site site{StaticWorld3(shapes)};
    Planner planner(
        site, {.origin = kit::random_point(random, vec3(0), vec3(1)), .memory_limit = 1 << 20});
    const Path path = path_of(planner, {turn.apply({-3, 0, 1}), turn.apply({3, 0, 1}), radius});
    CHECK(path.status == (half > radius ? PathStatus::complete : PathStatus::partial));
  }
}

TEST_CASE(
    "paths through a building keep the body off ledges and walls, cold, warm or on a budget") {
  const kit::Building building(1);
  const Site site{StaticWorld3(building.shapes)};
  const vec3 lift(0, 0.9F, 0);
  const PathRequest3 request{building.places[0] + lift, building.places[3] + lift, radius};
  Planner planner(site);
  const Path cold = path_of(planner, request);
  REQUIRE(cold.status == PathStatus::complete);
  CHECK(cold.corners.back() == request.goal);
  vec3 from = request.start;
  for (const vec3& to : cold.corners) {
    for (int i = 0; i < 64 * 8; ++i) {
      const vec3 centre = glm::mix(from, to, static_cast<float>(i) / (64 * 8));
      const vec3 out = Rotation3::by(static_cast<float>(i % 8) * pi<float> / 4, {0, 1, 0}).x;
      REQUIRE(
          site.shapes.any_hit({centre + out * (radius - 0.04F) + lift / 2.0F, {0, -1, 0}, 2.2F}));
      REQUIRE_FALSE(site.shapes.any_hit({centre + lift / 2.0F, out, radius - 0.04F}));
    }
    from = to;
  }

  site.rays = 0;
  CHECK(path_of(planner, request) == cold);
  CHECK(site.rays < 100);

  Planner patient(site);
  CHECK(path_of(patient, {building.places[2], building.places[1], 0.2F, {5, 6}}).status ==
        PathStatus::complete);
  Path path{PathStatus::pending, {}};
  for (int frame = 0; frame < 100000 && path.status == PathStatus::pending; ++frame) {
    std::size_t budget = Planner::least_budget;
    site.rays = 0;
    path = path_of(patient, request, budget);
    REQUIRE(site.rays + budget <= Planner::least_budget);
  }
  CHECK(path == cold);
}

TEST_CASE("any axis may be up, and the world may shift") {
  Site site = strip_with({kit::ramp({0, 0, 0}, {4, 2, 0}, 3), platform(4, 2)});
  for (const auto& [up, start, goal] :
       {std::tuple(Axis::x, vec3(0, 0, -2), vec3(2, 0, 6)), {Axis::z, {0, -2, 0}, {0, 6, 2}}}) {
    site.up = up;
    Planner planner(site, {.up = up});
    CHECK(path_of(planner, {start, goal, radius}).status == PathStatus::complete);
  }
  site = strip_with({Shape3::box({0, -1, -1.5F}, {4, 0.2F, 1.5F}, 1)});
  Planner planner(site);
  CHECK(path_of(planner, {{1, 0.2F, 0}, {3, 0.2F, 0}}).status == PathStatus::complete);
  const vec3 offset(-1000, 64, 8);
  site.shapes.move(1, offset);
  shift(planner, offset);
  site.rays = 0;
  CHECK(path_of(planner, {vec3(1, 0.2F, 0) + offset, vec3(3, 0.2F, 0) + offset}).status ==
        PathStatus::complete);
  CHECK(site.rays < 100);
}

TEST_CASE("a marked door is noticed, and an ignored body is no wall to the one that ignores it") {
  Site site = strip_with({platform(0, 0)});
  Planner planner(site);
  const PathRequest3 request{{-3, 0, 0}, {3, 0, 0}, radius};
  const Path open = path_of(planner, request);
  CHECK(open == Path{PathStatus::complete, {request.goal}});
  planner.mark_changed(*site.shapes.add(Shape3::box({0, 0, -2}, {0.1F, 2, 2}, 7)));
  CHECK(planner.changed_since(0, request.start, request.goal));
  CHECK_FALSE(planner.changed_since(0, {-3, 6, 0}, {3, 6, 0}));
  CHECK_FALSE(planner.changed_since(planner.revision(), request.start, request.goal));
  const Path shut = path_of(planner, request);
  REQUIRE(shut.status == PathStatus::partial);
  CHECK(shut.corners.back().x == about(-0.45, 0.1));
  CHECK(path_of(planner, {request.start, request.goal, radius, {no_id, 7}}) == open);
  CHECK(path_of(planner, request) == shut);
  planner.mark_changed(*site.shapes.remove(7));
  CHECK(path_of(planner, request) == open);
}

TEST_CASE("a queue spreads a walker's search over frames") {
  const Site site = strip_with({platform(0, 0.3F)});
  Planner planner(site);
  PathQueue<Planner> queue(planner, 1);
  PathRequest3 request{{-3, 0, 0}, {3, 0.3F, 0}, radius};
  std::array<vec3, 4> corners{};
  PathResult result{PathStatus::pending};
  int frames = 0;
  for (; frames < 100 && result.status == PathStatus::pending; ++frames) {
    result = queue.find_path(request, corners);
    request.ticket = result.ticket;
    site.rays = 0;
    queue.work(1000);
    CHECK(site.rays <= 1000);
  }
  CHECK(result.status == PathStatus::complete);
  CHECK(frames > 3);
}

TEST_CASE("on open ground a goal on a crate is soon given up, and a far one never is") {
  const Site site{StaticWorld3{Shape3::box({-1e3, -1, -1e3}, {1e3, 0, 1e3}),
                               Shape3::box({5, 0, -1}, {7, 1, 1})}};
  Planner planner(site);
  CHECK(path_of(planner, {{0, 0, 0}, {6, 1, 0}, radius}).status == PathStatus::partial);
  CHECK(planner.last_search().end == SearchEnd::walled_off);
  CHECK(planner.last_search().expansions < 4000);

  Planner cramped(site, {.memory_limit = 1U << 18U});
  PathRequest3 request{{0, 0, 0}, {90, 0, 20}, radius};
  Path path = path_of(cramped, request);
  CHECK(cramped.last_search().end == SearchEnd::memory_limit);
  CHECK(path_of(cramped, request) == path);
  for (int asks = 0; asks < 30 && path.status == PathStatus::truncated; ++asks) {
    request.start = path.corners.back();
    path = path_of(cramped, request);
  }
  CHECK(path.status == PathStatus::complete);
}

TEST_CASE("a walker's path starts from a brink, ends beside one, and refuses bad requests") {
  const Site site = strip_with({});
  Planner planner(site);
  const Path path = path_of(planner, {{0.1F, 0.9F, 0}, {-3.95F, 1.7F, 0}, radius});
  REQUIRE(path.status == PathStatus::complete);
  CHECK(path.corners.back().x == about(-3.5, 0.15));
  CHECK(path.corners.back().y == about(0.9, 0.01));
  const auto end_of = [](Planner& asked, const PathRequest3& request) {
    CHECK(path_of(asked, request).status == PathStatus::no_path);
    return asked.last_search().end;
  };
  CHECK(end_of(planner, {{9, 0, 0}, {-2, 0, 0}}) == SearchEnd::no_room);
  CHECK(end_of(planner, {{-1, 0, 0}, {-2, 0, 0}, 0.6F}) == SearchEnd::too_wide);
  CHECK(end_of(planner, {{-1, 0, 0}, {nan, 0, 0}}) == SearchEnd::bad_request);
  CHECK(end_of(planner, {{1e8F, 0, 0}, {-2, 0, 0}}) == SearchEnd::bad_request);
  Planner invalid(site, {.height = nan});
  invalid.mark_changed({});
  CHECK(end_of(invalid, {{-1, 0, 0}, {-2, 0, 0}}) == SearchEnd::bad_request);
}

TEST_CASE("the kit's walker falls off an edge, and is stopped by a high step") {
  for (const bool is_walled : {false, true}) {
    const Site site = strip_with({platform(0, is_walled ? 0.5F : -0.5F)});
    kit::Walker walker{.body = {.position = {-1, 0, 0}}};
    for (int i = 0; i < 120; ++i)
      walker.obey(Body3{.velocity = {1, walker.body.velocity.y, 0}}, tick, site.shapes);
    CHECK(walker.drops == (is_walled ? 0 : 1));
    CHECK(walker.feet().y == about(is_walled ? 0 : -0.5));
    CHECK((walker.feet().x < 0) == is_walled);
  }
}

/// Whether a guard gets to the top of a building and back, with no drop.
bool makes_round_trip(std::uint64_t seed) {
  const kit::Building building(seed);
  const Site site{StaticWorld3(building.shapes)};
  Planner planner(site);

  const vec3 lift(0, seed % 2 == 0 ? 0.9F : 0, 0);
  Guard::Config config;
  config.whisker_height = 0.9F - lift.y;
  const Guard guard(config);
  Guard::State state = guard.spawn(seed);
  kit::Walker walker{.body = {.position = building.places[0] + lift}, .centre_height = lift.y};
  for (const vec3& place : {building.places[3], building.places[0]}) {
    const vec3 goal = place + lift;
    bool has_arrived = false;
    for (int i = 0; i < 60 * 120 && !has_arrived; ++i) {
      const Guard::Input input{.body = walker.body, .waypoints = goal, .dt = tick};
      const auto command = guard.tick(state, input, site, planner);

      walker.obey(command, tick, site.shapes);
      has_arrived = command.arrived;
    }
    if (walker.drops > 0 || glm::distance(walker.feet(), place) > 0.3F) return false;
  }
  return true;
}

TEST_CASE("a guard with rays alone walks to the third floor and back") {
  // THIGMO_BUILDINGS=100 plays the manual's figure.
  const char* const asked = std::getenv("THIGMO_BUILDINGS");
  const std::uint64_t count = asked != nullptr ? std::strtoull(asked, nullptr, 10) : 4;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    CHECK(makes_round_trip(seed));
  }
}

TEST_CASE("a rescaled planner finds in pixels the path that it found in metres") {
  const auto path_at = [](float scale, bool is_flat) {
    const Site site{StaticWorld3{Shape3::box(vec3(-6, -1, -6) * scale, vec3(6, 0, 6) * scale),
                                 Shape3::box(vec3(-1, 0, -2) * scale, vec3(1, 3, 3) * scale)}};
    const PathRequest3 request{vec3(-4, 1, 0) * scale, vec3(4, 1, 0) * scale, radius * scale};
    const auto factor = static_cast<double>(scale);
    Planner walker(site, rescaled(Planner::Config{}, factor));
    FloorPlanner3<Site> slicer(site, scale, rescaled(GridPlannerConfig<vec2>{}, factor));
    Path path = is_flat ? path_of(slicer, request) : path_of(walker, request);
    for (vec3& corner : path.corners) corner /= scale;
    return path;
  };
  for (const bool is_flat : {false, true}) {
    CAPTURE(is_flat);
    const Path path = path_at(1, is_flat);
    CHECK(path.status == PathStatus::complete);
    CHECK(path.corners.size() > 1);
    CHECK(path_at(32, is_flat) == path);
  }
}

}  // namespace test::walking
