#include <support/actor.hpp>
#include <thigmo/navigation/walk_planner.hpp>
#include <thigmo/navigation/with_options.hpp>
#include <thigmo/tactics/place_finder.hpp>

#include "house.hpp"

// A budget is a cap, and every request is answered, however the world and the goal change.
namespace test::changing_world {

std::vector<Runner> horde(int count) {
  std::vector<Runner> runners;
  runners.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i)
    runners.emplace_back(vec2(-12 - i % 5, static_cast<float>(i) * 0.1F), 1000 + i);
  return runners;
}

Shape2 leaf(int frame) {
  return wall<vec2>(-6, 3, -5, 3.1, 73)
      .rotated(Rotation2::by(std::sin(static_cast<float>(frame) / 20)), {-6, 3});
}

TEST_CASE("a door that never stops swinging holds up neither a queue nor a field") {
  for (const bool has_field : {false, true}) {
    World world(house());
    world.fixed.add(leaf(0));
    Planner planner(world);
    PathQueue queue(planner, 4);
    FlowField field(planner, {.range = 14});
    Runner runner({-9, 5});
    for (int frame = 0; frame < 1200 && !runner.command.arrived; ++frame) {
      planner.mark_changed(*world.fixed.replace(leaf(frame)));
      has_field ? field.work({2, 2}, 400) : queue.work(400);
      has_field ? runner.step({2, 2}, world, field) : runner.step({2, 2}, world, queue);
    }
    CHECK(runner.command.arrived);
  }
}

TEST_CASE("a field keeps to its budget while a house is barricaded and opened again") {
  World world(house());
  Planner planner(world);
  FlowField field(planner, {.range = 20});
  std::vector<Runner> runners = horde(60);
  int worst = 0;
  for (int frame = 0; frame < 1200; ++frame) {
    if (frame == 100) {
      for (const Shape2& door : {west_door(), east_door()})
        planner.mark_changed(*world.fixed.add(door));
    }
    if (frame == 500) {
      for (const Runner& runner : runners) CHECK(runner.command.unreachable);
      planner.mark_changed(*world.fixed.remove(72));
    }
    const int before = world.rays(Purpose::plan);
    CHECK(field.work(vec2(0), 2000) <= 2000);
    for (Runner& runner : runners) runner.step(vec2(0), world, field);
    worst = std::max(worst, world.rays(Purpose::plan) - before);
  }
  CHECK(worst < 2000 + 60 * 150);
  for (const Runner& runner : runners) CHECK(runner.command.arrived);
}

TEST_CASE("a field answers for another goal at once, unless it caps all requests") {
  for (const bool caps : {false, true}) {
    const World world(house());
    Planner planner(world);
    FlowField field(planner, {.range = 20, .caps_all_requests = caps});
    PathRequest2 request{{-9, 3}, {9, 3}, 0.3F};
    std::array<vec2, 4> corners{};
    int frames = 0;
    for (PathResult path{PathStatus::pending}; path.status == PathStatus::pending && frames < 2000;
         ++frames) {
      const int before = world.rays();
      field.work(vec2(0), 500);
      path = field.find_path(request, corners);
      request.ticket = path.ticket;
      CHECK((world.rays() - before <= 502) == caps);
    }
    CHECK((frames == 1) == !caps);
    CHECK(frames < 2000);
  }
}

TEST_CASE("an army follows a goal that steps, and its searches end when it is called off") {
  const World world({wall<vec2>(20, -9, 20.2, 9)});
  Planner planner(world);
  planner.learn({{-20, -12}, {40, 12}}, ~std::size_t{0});
  PathQueue queue(planner, 40);
  std::vector<Runner> runners = horde(40);
  for (int frame = 0; frame < 300; ++frame) {
    for (Runner& runner : runners) runner.step({24 + (frame - frame % 10) / 20, 0}, world, queue);
    queue.work(1500);
  }
  for (const Runner& runner : runners) CHECK(runner.body.position.x > -4);
  for (Runner& runner : runners) runner.step({24, 11}, world, queue);
  REQUIRE(queue.waiting() > 0);
  for (Runner& runner : runners)
    Guard2D().tick(runner.state, {.body = runner.body, .dt = tick, .order = Intent2::hold()}, world,
                   queue);
  CHECK(queue.work(1500) == 0);
}

TEST_CASE("hearing and cover get one answer from a planner and from a queue") {
  for (const bool is_sealed : {false, true}) {
    std::vector<Shape2> walls = {wall<vec2>(-2, -3.2, 22, -3), wall<vec2>(-2, 3, 22, 3.2),
                                 wall<vec2>(22, -3, 22.2, 3),
                                 wall<vec2>(18, -3, 18.2, is_sealed ? 3 : 1)};
    for (int i = 1; i < 6; ++i)
      walls.push_back(wall<vec2>(3 * i, i % 2 == 0 ? -3 : -1, 3 * i + 0.2, i % 2 == 0 ? 1 : 3));
    const World world(walls);
    Planner planner(world);
    PathQueue queue(planner, 2);
    const Guard2D guard(Guard2D::Config::tactical());
    auto state = guard.spawn(1);
    std::vector noises = {Stimulus2::noise({20, 0}, 60)};
    bool has_heard = false;
    for (int frame = 0; frame < 120; ++frame, noises.clear()) {
      has_heard |= guard.tick(state, {.dt = tick, .stimuli = noises}, world, queue).activity !=
                   GuardActivity{};
      queue.work(20000);
    }
    CHECK(has_heard == !is_sealed);
    const auto query = PlaceQuery2(Mover2{}).on_grid({20, 0}, 1).reachable();
    CHECK(PlaceFinder<vec2>{}.find(query, world, queue).has_value() == !is_sealed);
  }
}

TEST_CASE("a search on a ring that keeps growing gets its path from a queue") {
  const World world;
  Planner planner(world);
  PathQueue queue(planner, 2);
  const PlaceFinder<vec2> finder;
  PlaceFinder<vec2>::State state;
  const auto query_in = [](int frame) {
    return PlaceQuery2(Mover2{.radius = 0.3F})
        .on_ring({9, 0}, 4 + static_cast<float>(frame) * tick)
        .reachable();
  };
  finder.start(state, query_in(0));
  for (int frame = 0; frame < 20 && state.status == PlaceStatus::searching; ++frame) {
    RayBatch<vec2, 16> rays;
    const auto listing = finder.list_rays(state, query_in(frame), rays);
    rays.cast(world);
    finder.take_hits(state, query_in(frame), listing, rays, queue);
    queue.work(100'000);
  }
  CHECK(state.status == PlaceStatus::found);
}

TEST_CASE("an agent goes for the cheapest barricade, reports it, and waits as long as it takes") {
  for (const bool is_west_stout : {false, true}) {
    World world(house());
    Planner planner(world);
    std::array<std::uint32_t, 2> areas{};
    for (const Shape2& door : {west_door(), east_door()}) {
      world.fixed.add(door.stopping({Purpose::avoid, Purpose::sight}));
      areas.at(door.id - 71) = planner.add_area(
          {door.bounds(), door.id == 71 && is_west_stout ? 300.0F : 5, 8, door.id});
    }
    Runner runner({-9, 2});
    int worked = 0;
    for (int frame = 0; frame < 1800 && !runner.command.arrived; ++frame) {
      runner.step({-1, 2}, world, planner);
      REQUIRE_FALSE(runner.command.stuck);
      const std::optional<Link2> link = runner.command.link;
      if (!link) continue;
      REQUIRE((link->id == (is_west_stout ? 72 : 71) && link->kind == 8));
      REQUIRE(std::abs(std::abs(runner.body.position.x) - 4.7F) < 0.35F);
      if (++worked < 720) continue;
      world.fixed.remove(link->id);
      planner.remove_area(areas.at(link->id - 71));
    }
    CHECK(worked == 720);
    CHECK(runner.command.arrived);
  }
}

/// Learns a region a budget at a time, and returns the rays that a search then takes.
int rays_after_learning(auto& planner, const auto& world, const auto& region, const auto& request) {
  for (float done = 0; done < 1;) {
    const int before = world.rays();
    const float was_done = std::exchange(done, planner.learn(region, 3000));
    REQUIRE((world.rays() - before <= 3000 && done >= was_done));
  }
  const int before = world.rays();
  std::array<std::remove_cvref_t<decltype(request.start)>, 8> corners{};
  CHECK(planner.find_path(request, corners).status == PathStatus::complete);
  return world.rays() - before;
}

TEST_CASE("a region that was learnt ahead of time needs no survey") {
  const World world(house());
  Planner planner(world);
  CHECK(rays_after_learning(planner, world, Bounds2{vec2(-12), vec2(12)},
                            PathRequest2{{-9, 3}, {2, 3}, 0.3F}) < 1000);
  const TestWorld<vec3> yard({Shape3::box({-6, -1, -6}, {6, 0, 6}), wall<vec3>(0, -3, 0.2, 3)});
  WalkPlanner3<TestWorld<vec3>> walks(yard);
  CHECK(rays_after_learning(walks, yard, Bounds3{{-6, -1, -6}, {6, 1, 6}},
                            PathRequest3{{-3, 1, 0}, {3, 1, 0}, 0.3F}) < 200);
}

TEST_CASE("a walk planner remembers what is sealed off until that changes, and takes turns") {
  TestWorld<vec3> world(
      {Shape3::box({-20, -1, -20}, {20, 0, 20}), Shape3::box({0, 0, 0}, {14, 3, 14}, 5)});
  WalkPlanner3<TestWorld<vec3>> planner(world);
  PathQueue queue(planner, 2);
  PathRequest3 roof{{-5, 1, 7}, {7, 4, 7}, 0.3F};
  PathRequest3 next_door{{-5, 1, 0}, {-4, 1, 0}, 0.3F};
  std::array<vec3, 4> corners{};
  for (int frame = 0; frame < 40; ++frame, queue.work(5000))
    roof.ticket = queue.find_path(roof, corners).ticket;
  next_door.ticket = queue.find_path(next_door, corners).ticket;
  for (int frame = 0; frame < 5; ++frame) queue.work(5000);
  CHECK(queue.find_path(next_door, corners).status == PathStatus::complete);
  CHECK(queue.find_path(roof, corners).status == PathStatus::pending);

  CHECK(planner.find_path(roof, corners).status == PathStatus::partial);
  const std::size_t cold = planner.last_search().expansions;
  const auto first = corners;
  const std::uint32_t revision = planner.revision();
  planner.mark_changed({{-19, 0, -19}, {-18, 1, -18}});
  CHECK_FALSE(planner.reopened_since(revision, roof.start, roof.goal));
  planner.find_path(roof, corners);
  CHECK((corners == first && planner.last_search().expansions < cold / 3));
  for (int step = 0; step < 10; ++step)
    planner.mark_changed(
        *world.fixed.add(Shape3::box(vec3(14, 0, 2), vec3(19 - 0.5 * step, 0.3 * step + 0.3, 5))));
  CHECK(planner.reopened_since(revision, roof.start, roof.goal));
  std::array<vec3, 32> many{};
  CHECK(planner.find_path(roof, many).status == PathStatus::complete);
}

TEST_CASE("a walker who is shut in learns of a way out, though its goal was once sealed too") {
  TestWorld<vec3> world({Shape3::box({0, -1, 0}, {30, 0, 12}), wall<vec3>(4, -1, 4.2, 9),
                         wall<vec3>(26, -1, 26.2, 13, 5)});
  WalkPlanner3<TestWorld<vec3>> planner(world);
  const PathRequest3 request{{2, 1, 1}, {28, 1, 1}, 0.3F};
  std::array<vec3, 8> corners{};
  REQUIRE(planner.find_path(request, corners).status == PathStatus::partial);
  planner.mark_changed(*world.fixed.remove(5));
  planner.mark_changed(*world.fixed.add(wall<vec3>(4, 9, 4.2, 13, 6)));
  REQUIRE(planner.find_path(request, corners).status == PathStatus::partial);
  const std::uint32_t revision = planner.revision();
  planner.mark_changed(*world.fixed.remove(6));
  CHECK(planner.reopened_since(revision, request.start, request.goal));
}

TEST_CASE("a drone whose barricade has gone collects the path that it then asks for") {
  Actor<Drone2D> drone;
  drone.world.build(house());
  drone.world.fixed.add(east_door());
  drone.world.fixed.add(west_door().stopping({Purpose::avoid}));
  Planner planner(drone.world);
  const auto area = planner.add_area({.bounds = west_door().bounds(), .link = 71});
  PathQueue queue(planner, 1);
  drone.body.position = {-9, 0};
  drone.send_to({3, 0});
  const auto run_until = [&](const auto& is_done, double seconds) {
    return drone.run_until([&] { return queue.work(1000), is_done(); }, seconds, queue) < seconds;
  };
  REQUIRE(run_until([&] { return drone.command.link.has_value(); }, 30));
  drone.world.fixed.remove(71);
  planner.remove_area(area);
  REQUIRE(run_until([&] { return drone.state.follower.ticket != 0; }, 1));
  CHECK(run_until([&] { return drone.state.follower.ticket == 0; }, 0.3));
}

TEST_CASE("an agent that is steered away from a barricade does not go on reporting it") {
  Actor<Guard2D> guard;
  guard.world.build(house());
  guard.world.fixed.add(east_door());
  Planner planner(guard.world);
  planner.add_area({.bounds = west_door().bounds(), .link = 71});
  guard.body.position = {-9, 0};
  guard.order = Intent2::go_to({0, 0});
  REQUIRE(guard.run_until([&] { return guard.command.link.has_value(); }, 9, planner) < 9);
  guard.order = Intent2::along({-2, 0});
  REQUIRE(guard.run_until([&] { return guard.body.position.x < -7; }, 30, planner) < 30);
  CHECK_FALSE(guard.command.link.has_value());
}

}  // namespace test::changing_world
