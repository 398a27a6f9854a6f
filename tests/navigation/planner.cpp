#include <deque>
#include <glm/vector_relational.hpp>
#include <set>
#include <support/basics.hpp>
#include <support/paths.hpp>
#include <thigmo/navigation/floor_planner.hpp>

namespace test::planner {

/// Whether a flood over a lattice of half metres joins two of its nodes, for a body of `radius`.
template <Vector V>
bool floods(const StaticWorld<V>& world, const Bounds<V>& bounds, const V& start, const V& goal,
            float radius) {
  std::set<std::array<float, 3>> reached;
  std::deque<V> open = {start};
  for (; !open.empty() && open.front() != goal; open.pop_front()) {
    for (int move = 0; move < 27; ++move) {
      const V step = V(glm::ivec3(move % 3, move / 3 % 3, move / 9) - 1);
      const V next = open.front() + step * 0.5F;
      const std::array key = {next[0], next[1], next[V::length() - 1]};
      if (step == V(0) || bounds.nearest(next) != next || reached.contains(key) ||
          touches(world, open.front(), next, radius))
        continue;
      reached.insert(key);
      open.push_back(next);
    }
  }
  return !open.empty();
}

/// The longer side of a shape's bounds in 2D, and the middle one in 3D: a pole is narrow, a sheet
/// is not.
template <Vector V>
float width_of(const Shape<V>& shape) {
  const V size = shape.bounds().upper - shape.bounds().lower;
  std::array sides = {size[0], size[1], dimensions<V> == 3 ? size[V::length() - 1] : infinity};
  std::sort(sides.begin(), sides.end());
  return sides[1];
}

/// In 3D the corner of a sheet can slip between rays, so this trims `rim` off every sheet.
template <Vector V>
StaticWorld<V> without_rims(std::vector<Shape<V>> shapes, float rim) {
  for (Shape<V>& shape : shapes) {
    const V size = shape.b - shape.a;
    const V is_thin(glm::lessThan(size, V(0.2F)));
    if (shape.kind != Shape<V>::Kind::box || is_thin == V(0)) continue;
    shape.a += (V(1) - is_thin) * rim;
    shape.b -= (V(1) - is_thin) * rim;
  }
  return StaticWorld<V>(shapes);
}

/// Plans between random nodes of random worlds, through whatever `view(world)` offers.
template <Vector V>
void compare_with_flood(auto&& view, float roomy_radius, float smallest_shape, float rim) {
  constexpr float size = dimensions<V> == 2 ? 16 : 6;
  constexpr float radius = 0.3F;
  const Bounds<V> bounds{V(0), V(size)};
  Random random(1);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 120; ++round) {
    auto shapes = random_shapes<V>(random, dimensions<V> == 2 ? 45 : 70, size);
    std::erase_if(shapes, [&](const Shape<V>& shape) { return width_of(shape) < smallest_shape; });
    // A thin wall, which in some worlds seals one side off.
    shapes.push_back(wall<V>(size / 2, -9, size / 2 + 0.01, size * random.between(0.6F, 1.2F)));
    const StaticWorld<V> world(shapes);
    const auto offered = view(world);
    GridPlanner<V, decltype(offered)> planner(
        offered,
        {.radius = radius, .cell_size = 0.5F, .bounds = bounds, .memory_limit = 1U << 22U});
    std::array<V, 2> ends{};
    for (V& end : ends) {
      do end = glm::floor(kit::random_point(random, V(0), V(2 * size))) * 0.5F + 0.25F;
      while (world.clearance({end, roomy_radius}) < roomy_radius);
    }
    const Path<V> path = plan(planner, ends[0], ends[1], radius);
    INFO("round ", round);
    REQUIRE_FALSE(touches(without_rims(shapes, rim), ends[0], path.corners, radius * 0.99F));
    const bool is_complete = path.status == PathStatus::complete;
    if (is_complete) REQUIRE(path.corners.back() == ends[1]);
    // The straight line is tried first, and can pass where no lattice does.
    if (is_complete && path.corners.size() > 1)
      REQUIRE(floods(world, bounds, ends[0], ends[1], radius * 0.8F));
    if (!is_complete) REQUIRE_FALSE(floods(world, bounds, ends[0], ends[1], roomy_radius));
    ++outcomes[is_complete ? 1 : 0];
  }
  CHECK(outcomes[0] > 10);
  CHECK(outcomes[1] > 30);
}

TEST_CASE_TEMPLATE("with exact queries it agrees with a flood, and touches no wall", V, vec2,
                   vec3) {
  compare_with_flood<V>([](const StaticWorld<V>& world) { return world; }, 0.301F, 0, 0);
}

TEST_CASE_TEMPLATE(
    "with rays alone it does too, among walls of any thickness that are wider than its cage", V,
    vec2, vec3) {
  compare_with_flood<V>([](const StaticWorld<V>& world) { return kit::RaysOnly(world); },
                        dimensions<V> == 2 ? 0.33F : 0.53F, 0.9F, dimensions<V> == 2 ? 0 : 0.15F);
}

TEST_CASE_TEMPLATE("the straight line is tried first, and a detour has few corners at any angle", V,
                   vec2, vec3) {
  const StaticWorld<V> world({wall<V>(10, -4, 11, 4)});
  GridPlanner<V, StaticWorld<V>> planner(world);
  CHECK(plan(planner, V(0), ground<V>(9, 30)).corners == std::vector{ground<V>(9, 30)});
  CHECK(planner.last_search().expansions == 0);
  const Path<V> detour = plan(planner, V(0), ground<V>(21));
  CHECK(detour.status == PathStatus::complete);
  CHECK(detour.corners.size() <= 3);
  CHECK(length_of(V(0), detour.corners) < 1.03 * (2 * std::hypot(10, 4.5) + 1));
}

TEST_CASE_TEMPLATE("body wider than a ray: a gap of 0.8 is no passage for radius 0.5", V, vec2,
                   vec3) {
  for (const double gap : {0.8, 2.0}) {
    const TestWorld<V> world({wall<V>(5, -9, 5.01, -gap / 2), wall<V>(5, gap / 2, 5.01, 9)});
    GridPlanner<V, TestWorld<V>> planner(world, {.bounds = {V(-2), V(8)}});
    CHECK(plan(planner, V(0), ground<V>(7)).status ==
          (gap < 1 ? PathStatus::partial : PathStatus::complete));
  }
}

TEST_CASE("an end against a wall, or in one, is nudged to its own side") {
  const StaticWorld2 world({wall<vec2>(5, -3, 5.01, 3), wall<vec2>(9, -3, 12, 3)});
  GridPlanner2<StaticWorld2> planner(world);
  const Path<vec2> path = plan(planner, vec2(4.9F, 0), vec2(9.2F, 0));
  REQUIRE(path.status == PathStatus::complete);
  CHECK(path.corners.front().x == about(4.45, 0.06));
  CHECK(path.corners.back().x == about(8.45, 0.06));
  CHECK_FALSE(touches(world, path.corners.front(), path.corners, 0.499F));
  CHECK(plan(planner, vec2(10.5F, 0), vec2(0)).status == PathStatus::no_path);
  CHECK(planner.last_search().end == SearchEnd::no_room);
}

TEST_CASE_TEMPLATE("a sealed goal in an endless world ends quickly, as near as can be", V, vec2,
                   vec3) {
  const TestWorld<V> world(sealed_box(ground<V>(20), 2));
  GridPlanner<V, TestWorld<V>> planner(world);
  const Path<V> path = plan(planner, V(0), ground<V>(20));
  REQUIRE(path.status == PathStatus::partial);
  CHECK(glm::distance(path.corners.back(), ground<V>(20)) < 3.5);
  CHECK(planner.last_search().end == SearchEnd::walled_off);
  CHECK(planner.last_search().expansions < 5000);
}

TEST_CASE("a full cache and too much effort each end in a stated result") {
  const StaticWorld3 world({wall<vec3>(5, -500, 6, 500)});
  GridPlanner3<StaticWorld3> small(world, {.memory_limit = 100000});
  CHECK(plan(small, vec3(0), vec3(9, 0, 0)).status == PathStatus::truncated);
  CHECK(small.last_search().end == SearchEnd::memory_limit);
  CHECK(small.last_search().bytes_used <= 100000);
  GridPlanner3<StaticWorld3> lazy(world, {.most_expansions = 500});
  CHECK(plan(lazy, vec3(0), vec3(9, 0, 0)).status == PathStatus::truncated);
  CHECK(lazy.last_search().end == SearchEnd::effort_limit);
}

TEST_CASE("a bad request or config is named, and asks the world nothing") {
  const TestWorld<vec2> world;
  GridPlanner2<TestWorld<vec2>> planner(world);
  GridPlanner2<TestWorld<vec2>> invalid(world, {.cell_size = 0});
  const auto refuses = [](auto& navigator, vec2 start, vec2 goal, float radius) {
    return plan(navigator, start, goal, radius).status == PathStatus::no_path &&
           navigator.last_search().end == SearchEnd::bad_request;
  };
  CHECK(refuses(planner, {nan, 0}, {1, 1}, 0.5F));
  CHECK(refuses(planner, {0, 0}, {1e30F, 1}, 0.5F));
  CHECK(plan(planner, vec2(0), vec2(1), 0.6F).status == PathStatus::no_path);
  CHECK(planner.last_search().end == SearchEnd::too_wide);
  CHECK(refuses(invalid, {0, 0}, {1, 1}, 0.5F));
  CHECK(world.rays() == 0);
}

TEST_CASE_TEMPLATE("neither a warm cache, a reused one nor a budget changes a path", V, vec2,
                   vec3) {
  const kit::City<V> city(5);
  const TestWorld<V> world(std::vector(city.world.shapes().begin(), city.world.shapes().end()));
  using Planner = GridPlanner<V, TestWorld<V>>;
  const typename Planner::Config config{.cell_size = 1,
                                        .memory_limit = dimensions<V> == 2 ? 100000 : 1000000};
  Planner warm(world, config);
  Planner sliced(world, config);
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    const V start = city.free_point(random);
    const V goal = city.far_point(random, start);
    Planner cold(world, config);
    const Path<V> expected = plan(cold, start, goal);
    REQUIRE(plan(warm, start, goal).corners == expected.corners);
    std::vector<V> corners(most_corners);
    PathResult result{PathStatus::pending};
    while (result.status == PathStatus::pending) {
      const int rays_before = world.rays();
      std::size_t budget = Planner::least_budget;
      result = sliced.find_path({start, goal}, corners, budget);
      REQUIRE(world.rays() - rays_before <= static_cast<int>(Planner::least_budget - budget));
    }
    corners.resize(result.count);
    REQUIRE(corners == expected.corners);
  }
}

TEST_CASE("a short buffer gets a truncated path, and a shifted planner keeps its cache") {
  TestWorld<vec2> world({wall<vec2>(3, -9, 4, 2), wall<vec2>(7, -2, 8, 9)});
  GridPlanner2<TestWorld<vec2>> planner(world, {.bounds = {vec2(-5), vec2(12, 5)}});
  const Path<vec2> before = plan(planner, vec2(0), vec2(11, 0));
  const int cold_rays = std::exchange(world.counts[3], 0);
  std::array<vec2, 1> first{};
  CHECK(planner.find_path({{0, 0}, {11, 0}}, first).status == PathStatus::truncated);
  world.build({wall<vec2>(-997, -9, -996, 2), wall<vec2>(-993, -2, -992, 9)});
  shift(planner, vec2(-1000, 0));
  world.counts = {};
  const Path<vec2> after = plan(planner, vec2(-1000, 0), vec2(-989, 0));
  CHECK(length_of(vec2(-1000, 0), after.corners) == about(length_of(vec2(0), before.corners), 0.1));
  CHECK(world.rays() < cold_rays / 2);
}

TEST_CASE("a floor planner serves a 3D walker, with Y or Z up") {
  for (const Axis axis : {Axis::y, Axis::z}) {
    const auto up = unit_along<vec3>(axis);
    const vec3 aside = cross(up, vec3(1, 0, 0));
    const StaticWorld3 world(
        {Shape3::box(vec3(-50), vec3(50) - up * 50.0F),
         Shape3::box(vec3(4, 0, 0) - aside * 3.0F, vec3(5, 0, 0) + aside * 3.0F + up)});
    FloorPlanner3<StaticWorld3> planner(world, 0.3F, {}, axis);
    const Path<vec3> path = plan(planner, up * 0.6F, vec3(9, 0, 0));
    CHECK(path.status == PathStatus::complete);
    CHECK_FALSE(touches(world, up * 0.6F, path.corners, 0.49F));
    for (const vec3& corner : path.corners) CHECK(dot(corner, up) == 0.6F);
  }
}

}  // namespace test::planner
