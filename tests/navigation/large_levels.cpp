#include <kit/maze.hpp>
#include <support/paths.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/navigation/with_options.hpp>

namespace test::large_levels {

using Planner = GridPlanner2<StaticWorld2>;

/// What a search costs, in the planner's unit.
std::size_t cost_of(Planner& planner, const PathRequest2& request) {
  std::array<vec2, 4> corners{};
  std::size_t left = 1U << 30U;
  planner.find_path(request, corners, left);
  return (1U << 30U) - left;
}

/// A wall along x = 5, with a gap between two values of y, and ends that `across` seals.
StaticWorld2 doorway(double from, double to) {
  return StaticWorld2({wall<vec2>(5, -30, 6, from), wall<vec2>(5, to, 6, 30)});
}
const Bounds2 across{vec2(-20), vec2(20)};

TEST_CASE("the boxes searched grow with a wall, and not with the ground beside it") {
  const auto boxes_round = [](double half) {
    const StaticWorld2 world({wall<vec2>(0, -half, 1, half)});
    Planner planner(world);
    const Path<vec2> path = plan(planner, vec2(-3, 0), vec2(4, 0));
    CHECK(path.status == PathStatus::complete);
    CHECK(length_of(vec2(-3, 0), path.corners) < 2.05 * half);
    return planner.last_search().expansions;
  };
  // The ground that a search over cells floods is four times as large.
  CHECK(boxes_round(400) < 3 * boxes_round(200));
}

TEST_CASE("the defaults pass a door of one metre wherever it lies") {
  for (double at = 0; at < 0.5; at += 0.03) {
    const StaticWorld2 world = doorway(at, at + 1);
    Planner planner(world, {.bounds = across});
    CHECK(plan(planner, vec2(0, 5), vec2(11, 5), 0.35F).status == PathStatus::complete);
  }
}

TEST_CASE("bodies of several radii each get the gaps that they fit") {
  const StaticWorld2 world(
      {wall<vec2>(5, -30, 6, 0), wall<vec2>(5, 1.2, 6, 10), wall<vec2>(5, 13, 6, 30)});
  Planner planner(world, {.bounds = across, .widest_radius = 2});
  const auto way_of = [&](float radius) {
    const Path<vec2> path = plan(planner, vec2(0, -2), vec2(11, -2), radius);
    CHECK_FALSE(touches(world, vec2(0, -2), path.corners, radius * 0.999F));
    return path.status == PathStatus::complete ? length_of(vec2(0, -2), path.corners) : 0;
  };
  CHECK(way_of(0.3F) == about(12, 1));
  CHECK(way_of(1) == about(30, 2));
  CHECK(way_of(1.8F) == 0);
  CHECK(way_of(0.3F) == about(12, 1));
}

TEST_CASE("a body in a gap too tight for the planner or its grid is led out") {
  const StaticWorld2 world(
      {wall<vec2>(-9, -5, 4, -0.37), wall<vec2>(-9, 0.37, 4, 5), wall<vec2>(-9, -1, -8, 1)});
  Planner planner(world, {.radius = 1, .cell_size = 0.5F});
  const Path<vec2> path = plan(planner, vec2(-4, 0), vec2(0, 8), 0.35F);
  CHECK(path.status == PathStatus::complete);
  CHECK_FALSE(touches(world, vec2(-4, 0), path.corners, 0.349F));
}

TEST_CASE("a sealed goal is remembered for everyone, until a change near it") {
  StaticWorld2 world(sealed_box(vec2(0), 60));
  Planner warm(world, {.cell_size = 0.1F});
  const std::size_t first = cost_of(warm, {{70, 3}, {0, 0}, 0.3F, {1, no_id}});
  const std::size_t flooded = warm.last_search().expansions;
  warm.mark_changed({vec2(900), vec2(901)});
  CHECK_FALSE(warm.reopened_since(0, {70, 3}, {0, 0}));
  CHECK(cost_of(warm, {{70, 4}, {0, 0}, 0.3F, {2, no_id}}) < first / 20);
  CHECK(warm.last_search().expansions < flooded / 4);

  Planner cold(world, {.cell_size = 0.1F});
  const Path<vec2> expected = plan(cold, vec2(-20, 80), vec2(5, 5), 0.3F);
  CHECK(expected.status == PathStatus::partial);
  CHECK(plan(warm, vec2(-20, 80), vec2(5, 5), 0.3F).corners == expected.corners);

  auto sides = sealed_box(vec2(0), 60);
  sides.front().b.y -= 3;
  world = StaticWorld2(sides);
  warm.mark_changed({{-60, 57}, {-59, 60}});
  CHECK(warm.reopened_since(1, {70, 3}, {0, 0}));
  CHECK(plan(warm, vec2(70, 3), vec2(0), 0.3F).status == PathStatus::complete);
}

TEST_CASE("a door is open only to those who ignore it, whoever asked first") {
  auto shapes = sealed_box(vec2(0), 4);
  shapes.front().id = 7;
  const StaticWorld2 world(shapes);
  Planner planner(world);
  std::array<vec2, 8> corners{};
  for (const Id id : {Id{1}, Id{7}, Id{2}, Id{7}}) {
    CHECK(planner.find_path({{9, 0}, {0, 0}, 0.3F, {no_id, id}}, corners).status ==
          (id == 7 ? PathStatus::complete : PathStatus::partial));
  }
}

TEST_CASE("a search that runs out of effort goes on from call to call, and is never partial") {
  const kit::Maze maze(5, 8, 2, 1);
  Planner planner(maze.world, {.most_expansions = 100});
  vec2 at = maze.centre_of(0, 0);
  Path<vec2> path;
  int asks = 0;
  for (; asks < 200 && path.status != PathStatus::complete; ++asks) {
    path = plan(planner, at, maze.centre_of(4, 4), 0.3F);
    REQUIRE(path.status != PathStatus::partial);
    REQUIRE(path.status != PathStatus::no_path);
    if (!path.corners.empty()) at = path.corners.back();
  }
  CHECK(asks > 3);
  CHECK(at == maze.centre_of(4, 4));
}

TEST_CASE("after marked changes a warm cache still gives a cold one's path") {
  const kit::Maze maze(4, 8, 3, 2);
  std::vector shapes(maze.world.shapes().begin(), maze.world.shapes().end());
  StaticWorld2 world(shapes);
  const Planner::Config config{.memory_limit = 1U << 18U};
  Planner warm(world, config);
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    if (round % 3 == 2) {
      warm.mark_changed(shapes.back().bounds());
      shapes.pop_back();
    } else {
      shapes.push_back(Shape2::ball(maze.free_point(random), random.between(0.2F, 2.5F)));
      warm.mark_changed(shapes.back().bounds());
    }
    world = StaticWorld2(shapes);
    for (int ask = 0; ask < 2; ++ask) {
      const vec2 start = maze.free_point(random);
      const vec2 goal = maze.free_point(random);
      Planner cold(world, config);
      REQUIRE(plan(warm, start, goal, 0.3F).corners == plan(cold, start, goal, 0.3F).corners);
    }
  }
}

TEST_CASE("a wall that nobody marked is noticed from afar, even with a short buffer") {
  StaticWorld2 world({wall<vec2>(40, -2, 41, 2)});
  Planner planner(world, {.cell_size = 1});
  CHECK(plan(planner, vec2(0), vec2(45, 0)).status == PathStatus::complete);
  world = StaticWorld2({wall<vec2>(40, -2, 41, 2), wall<vec2>(13, -9, 13.2, 9)});
  std::array<vec2, 2> corners{};
  REQUIRE(planner.find_path({{0, 0}, {45, 0}, 0.3F}, corners).count > 0);
  CHECK(std::abs(corners[0].y) > 8);
}

TEST_CASE("a dear area is crossed only if that is cheaper than the way round") {
  const StaticWorld2 world;
  for (const float cost : {1.1F, 10.0F}) {
    Planner planner(world);
    const std::uint32_t mud = planner.add_area({{{8, -6}, {12, 6}}, cost});
    CHECK(length_of(vec2(0), plan(planner, vec2(0), vec2(20, 0)).corners) ==
          about(cost < 2 ? 20 : 24.3, 0.5));
    CHECK(planner.remove_area(mud));
    CHECK_FALSE(planner.remove_area(mud));
    CHECK(plan(planner, vec2(0), vec2(20, 0)).corners.size() == 1);
  }
}

TEST_CASE("a closed area bars only those that it is closed to, and they may leave it") {
  const StaticWorld2 world = doorway(-1, 1);
  Planner planner(world, {.bounds = across});
  planner.add_area({.bounds = {{4, -2}, {7, 2}}, .flags = 2});
  WithOptions barred(planner, {.closed_areas = 6});
  WithOptions allowed(planner, {.closed_areas = 1});
  CHECK(plan(barred, vec2(0), vec2(11, 0)).status == PathStatus::partial);
  CHECK(plan(barred, vec2(0), vec2(5.5F, 0)).corners.back().x < 4);
  CHECK(plan(allowed, vec2(0, 5), vec2(11, 5)).status == PathStatus::complete);
  CHECK(plan(barred, vec2(5.5F, 0), vec2(11, 5)).status == PathStatus::complete);
}

TEST_CASE("a planned world can be moved") {
  std::vector<PlannedWorld2<StaticWorld2>> levels;
  for (double at = 0; levels.size() < 3; at += 3) levels.emplace_back(doorway(at, at + 2));
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Path<vec2> path = plan(levels[i].planner(), vec2(0, -5), vec2(11, -5));
    CHECK(path.corners.front().y == about(3 * static_cast<double>(i) + 0.7, 0.7));
  }
}

}  // namespace test::large_levels
