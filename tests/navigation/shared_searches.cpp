#include <kit/maze.hpp>
#include <support/paths.hpp>
#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/navigation/flow_field.hpp>
#include <thigmo/navigation/path_queue.hpp>

namespace test::shared_searches {

using Planner = GridPlanner2<StaticWorld2>;

/// Asks as an agent does, and notes the frame of the answer.
struct Asker {
  PathRequest2 request;
  int answered_in = -1;

  void ask(auto& queue, int frame) {
    if (answered_in >= 0) return;
    std::array<vec2, 4> corners{};
    const PathResult result = queue.find_path(request, corners);
    request.ticket = result.ticket;
    if (result.status != PathStatus::pending) answered_in = frame;
  }
};

/// A planner of a game's own, which can run only one search at a time.
struct OneAtATime {
  using Vec = vec2;
  Planner planner;

  PathResult find_path(const PathRequest2& request, std::span<vec2> corners, std::size_t& budget) {
    return planner.find_path(request, corners, budget);
  }
  void cancel() { planner.cancel(); }
};

const kit::Maze& maze() {
  static const kit::Maze rooms(8, 16, 3, 1);
  return rooms;
}
PathRequest2 long_way() { return {maze().centre_of(0, 0), maze().centre_of(7, 7), 0.3F}; }
/// Round the maze's outer corner.
PathRequest2 short_way() { return {{-2, 3}, {3, -2}, 0.3F}; }

TEST_CASE("neither a long search nor direct use holds up a short one") {
  Planner planner(maze().world);
  PathQueue queue(planner, 2);
  Asker slow{long_way()};
  Asker quick{short_way()};
  for (int frame = 0; frame < 2000 && slow.answered_in < 0; ++frame, queue.work(1000)) {
    slow.ask(queue, frame);
    if (frame >= 10) quick.ask(queue, frame);
    plan(planner, vec2(-9, 0), vec2(-9, 5));
  }
  CHECK(quick.answered_in == about(13, 3));
  CHECK(slow.answered_in > 40);
}

TEST_CASE("a long search gives way even on a planner that runs one at a time") {
  OneAtATime planner{Planner(maze().world)};
  PathQueue queue(planner, 2);
  Asker slow{long_way()};
  Asker quick{short_way()};
  for (int frame = 0; frame < 2000 && slow.answered_in < 0; ++frame, queue.work(2000)) {
    slow.ask(queue, frame);
    quick.ask(queue, frame);
  }
  CHECK(quick.answered_in > 0);
  CHECK(quick.answered_in < slow.answered_in);
}

TEST_CASE("a higher priority goes first") {
  Planner planner(maze().world);
  PathQueue queue(planner, 20);
  std::vector<Asker> askers(20, {short_way()});
  askers.back().request.priority = 1;
  for (int frame = 0; frame < 500; ++frame, queue.work(50)) {
    for (Asker& asker : askers) asker.ask(queue, frame);
  }
  CHECK(askers.back().answered_in > 0);
  CHECK(askers.back().answered_in < askers[1].answered_in);
  CHECK(askers[1].answered_in < askers[18].answered_in);
}

TEST_CASE("agents that tick rarely get their paths, even with too few places") {
  Planner planner(maze().world);
  PathQueue queue(planner, 1);
  std::array<Asker, 2> askers = {Asker{short_way()}, Asker{{{-2, 4}, {4, -2}, 0.3F}}};
  for (int frame = 0; frame < 5000; ++frame, queue.work(16)) {
    if (frame % 50 == 0) askers[frame % 100 == 0 ? 0 : 1].ask(queue, frame);
  }
  for (const Asker& asker : askers) CHECK(asker.answered_in > 0);
}

TEST_CASE("a flow field keeps its budget, and leads everyone to a goal that moves") {
  const kit::Counting counted(maze().world);
  GridPlanner2<kit::Counting<StaticWorld2>> planner(counted);
  Planner alone(maze().world);
  FlowField field(planner, {.range = 150});
  CHECK(plan(field, vec2(8), vec2(40), 0.3F).status == PathStatus::pending);
  Random random(1);
  for (const vec2 goal : {maze().centre_of(7, 7), maze().centre_of(2, 5)}) {
    do {
      const std::size_t before = counted.queries();
      const std::size_t spent = field.work(goal, 3000);
      REQUIRE(spent <= 3000);
      REQUIRE(counted.queries() - before <= spent);
    } while (!field.is_settled());
    for (int agent = 0; agent < 20; ++agent) {
      const vec2 start = maze().free_point(random);
      const Path<vec2> own = plan(alone, start, goal, 0.3F);
      Path<vec2> shared = plan(field, start, goal, 0.3F);
      while (shared.status == PathStatus::truncated && shared.corners.size() < 500) {
        const Path<vec2> more = plan(field, shared.corners.back(), goal, 0.3F);
        shared.corners.insert(shared.corners.end(), more.corners.begin(), more.corners.end());
        shared.status = more.status;
      }
      REQUIRE(shared.status == PathStatus::complete);
      CHECK(shared.corners.back() == goal);
      CHECK_FALSE(touches(maze().world, start, shared.corners, 0.3F));
      CHECK(length_of(start, shared.corners) < 1.1 * length_of(start, own.corners));
    }
  }
  CHECK(planner.last_search().expansions == 0);
  // Another goal is the planner's affair. So is a start that the field does not reach, given the
  // budget.
  CHECK(plan(field, vec2(8), maze().centre_of(1, 1), 0.3F).corners.back() == vec2(24));
  field.work(maze().centre_of(2, 5), 1000000);
  CHECK(plan(field, vec2(-9), maze().centre_of(2, 5), 0.3F).status == PathStatus::partial);
}

TEST_CASE("a flow field serves walkers on a floor, and follows an origin shift") {
  StaticWorld3 world({Shape3::box({4, 0, -3}, {5, 2, 3})});
  FloorPlanner3<StaticWorld3> planner(world, 0.3F);
  FlowField field(planner, {.range = 20});
  field.work({9, 1, 0});
  const Path<vec3> before = plan(field, vec3(0, 1, 0), vec3(9, 1, 0), 0.3F);
  CHECK(before.status == PathStatus::complete);
  CHECK(length_of(vec3(0, 1, 0), before.corners) == about(11.7, 0.7));
  world = StaticWorld3({Shape3::box({-60, 0, -3}, {-59, 2, 3})});
  shift(planner, vec3(-64, 0, 0));
  CHECK(field.work({-55, 1, 0}) == 0);
  CHECK(plan(field, vec3(-64, 1, 0), vec3(-55, 1, 0), 0.3F).corners.size() ==
        before.corners.size());
  CHECK(planner.last_search().expansions == 0);
}

TEST_CASE("one who waits alone for a slow spread gets a search of its own") {
  Planner planner(maze().world);
  FlowField field(planner);
  Asker far_off{{{-200, 3}, {-2, 3}, 0.3F}};
  for (int frame = 0; frame < 3000 && far_off.answered_in < 0; ++frame) {
    field.work({-2, 3}, 300);
    far_off.ask(field, frame);
  }
  CHECK(far_off.answered_in == about(20, 10));
}

TEST_CASE("a flow field's config is validated and rescaled like any other") {
  CHECK_FALSE(validate(FlowFieldConfig<float>{}));
  CHECK(validate(FlowFieldConfig<float>{.range = 0}));
  CHECK(rescaled(FlowFieldConfig<float>{.tolerance = 2}, 32).tolerance == 64);
}

TEST_CASE("a field that has spread past the planner's memory still answers beside its goal") {
  const StaticWorld3 world{Shape3::box({-100, -3, -100}, {100, 0, 100})};
  GridPlanner3<StaticWorld3> planner(world, {.memory_limit = 1U << 20U});
  FlowField field(planner);
  const vec3 goal(0, 1, 0);
  std::array<vec3, 4> corners{};
  // The cache drops the tiles round the goal at some time during the spread.
  for (int spread = 0; spread < 400 && !field.is_settled(); ++spread) {
    PathRequest3 request{{1, 1, 1}, goal, 0.3F};
    field.work(goal, 20'000);
    PathResult path;
    for (int frame = 0; frame < 20; ++frame, field.work(goal, 3000)) {
      path = field.find_path(request, corners);
      request.ticket = path.ticket;
      if (path.status != PathStatus::pending) break;
    }
    REQUIRE(path.status == PathStatus::complete);
  }
}

}  // namespace test::shared_searches
