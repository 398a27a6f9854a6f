#include <support/saves.hpp>

#include "house.hpp"

// An agent that is loaded beside a new navigator goes on as it would have.
namespace test::changing_world {

Runner reloaded(const Runner& runner) {
  Runner loaded = runner;
  loaded.state = {};
  check_loads_whole(kit::to_json(runner.state), loaded.state);
  return loaded;
}

std::optional<Bounds2> work_doors(World& world, int frame) {
  if (frame == 20) return world.fixed.add(east_door());
  if (frame == 50) return world.fixed.add(west_door());
  return frame == 260 ? world.fixed.remove(72) : std::nullopt;
}

TEST_CASE("a copy with a new planner goes on with the same bits, though doors have moved") {
  for (const int copied_at : {30, 70, 200}) {
    World world(house());
    Planner planner(world);
    std::optional<Planner> fresh;
    Runner runner({-14, 3});
    Runner copy = runner;
    for (int frame = 0; frame < 700; ++frame) {
      const auto change = work_doors(world, frame);
      if (change) planner.mark_changed(*change);
      if (change && fresh) fresh->mark_changed(*change);
      if (frame == copied_at) {
        copy = runner;
        fresh.emplace(world);
      }
      runner.step({1, 3}, world, planner);
      if (!fresh) continue;
      copy.step({1, 3}, world, *fresh);
      REQUIRE(copy.body.position == runner.body.position);
    }
    CHECK(runner.command.arrived);
  }
}

TEST_CASE("a copy with a new planner agrees on a detour that only leads to another dead end") {
  std::vector<Shape2> walls = house();
  walls.insert(walls.end(), {west_door(), east_door(), wall<vec2>(-20.2, -20, -20, 20),
                             wall<vec2>(-20, -20.2, -8, -20), wall<vec2>(-20, 20, -8, 20.2),
                             wall<vec2>(-8.2, -20, -8, 17), wall<vec2>(-8.2, 17, -8, 20, 5)});
  World world(walls);
  Planner planner(world);
  Runner runner({-14, 0});
  for (int frame = 0; frame < 200; ++frame) {
    if (frame == 100) planner.mark_changed(*world.fixed.remove(5));
    runner.step(vec2(0), world, planner);
  }
  Runner copy = runner;
  Planner fresh(world);
  for (int frame = 0; frame < 100; ++frame) {
    runner.step(vec2(0), world, planner);
    copy.step(vec2(0), world, fresh);
  }
  CHECK(copy.body.position == runner.body.position);
}

TEST_CASE("one who waits for a path through a load still learns of a door that then opens") {
  World world(house());
  world.fixed.add(west_door());
  world.fixed.add(east_door());
  Runner runner({-9, 0});
  Planner old_planner(world);
  old_planner.mark_changed(west_door().bounds());
  PathQueue old_queue(old_planner, 1);
  runner.step({0, 0}, world, old_queue);
  REQUIRE(runner.state.follower.ticket != 0);

  // The new planner's first change gives it the revision that the old one had.
  Planner planner(world);
  PathQueue queue(planner, 1);
  for (int frame = 0; frame < 900; ++frame) {
    if (frame == 2) planner.mark_changed(*world.fixed.remove(71));
    runner.step({0, 0}, world, queue);
    queue.work(frame == 0 ? 1'000'000 : 1000);
  }
  CHECK(runner.command.arrived);
}

TEST_CASE("after a load it sees a door open, though the new planner counts as many changes") {
  World world(house());
  world.fixed.add(east_door());
  Planner old_planner(world);
  old_planner.mark_changed(*world.fixed.add(west_door()));
  Runner runner({-9, 0});
  for (int frame = 0; frame < 300; ++frame) runner.step({0, 0}, world, old_planner);
  REQUIRE(runner.command.unreachable);

  Runner loaded = reloaded(runner);
  Planner planner(world);
  planner.mark_changed(*world.fixed.remove(71));
  REQUIRE(planner.revision() == old_planner.revision());
  for (int frame = 0; frame < 300; ++frame) loaded.step({0, 0}, world, planner);
  CHECK(loaded.command.arrived);
}

TEST_CASE("after a load it leaves a dead end, though its queue cannot measure the way") {
  World world(house());
  world.fixed.add(east_door());
  Planner old_planner(world);
  old_planner.mark_changed(*world.fixed.add(west_door()));
  const auto run = [&](Runner& runner, Planner& planner) {
    PathQueue queue(planner, 1);
    for (int frame = 0; frame < 300; ++frame) {
      queue.work(100'000);
      runner.step({0, 0}, world, queue);
    }
  };
  Runner runner({-9, 0});
  run(runner, old_planner);
  REQUIRE(runner.command.unreachable);

  Runner loaded = reloaded(runner);
  Planner planner(world);
  planner.mark_changed(*world.fixed.remove(71));
  run(loaded, planner);
  CHECK(loaded.command.arrived);
}

TEST_CASE("after a load it sees a door that has shut, though neither planner had seen a change") {
  World world(house());
  Planner old_planner(world);
  Runner runner({-9, 0});
  runner.step({0, 0}, world, old_planner);
  Runner loaded = reloaded(runner);
  old_planner.mark_changed(*world.fixed.add(west_door()));
  Planner planner(world);
  for (int frame = 0; frame < 60; ++frame) {
    runner.step({0, 0}, world, old_planner);
    loaded.step({0, 0}, world, planner);
  }
  CHECK(loaded.body.position == runner.body.position);
}

TEST_CASE("a crowd that awaited a later spread of its old field is led by the new one") {
  const World world(house());
  Planner planner(world);
  FlowField field(planner, {.range = 14});
  const detail::FieldTicket old{.tree = 3, .awaits_tree = true, .is_shared = true};
  std::vector<Runner> runners(8, Runner({-9, 3}));
  for (Runner& runner : runners) {
    runner.step({0, 0}, world, field);
    runner.state.follower.ticket = old.bits();
  }
  for (int frame = 0; frame < 400; ++frame) {
    field.work({0, 0}, 100'000);
    for (Runner& runner : runners) runner.step({0, 0}, world, field);
  }
  CHECK(runners[0].command.arrived);
}

}  // namespace test::changing_world
