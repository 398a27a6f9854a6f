#include <support/actor.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thread>

// `.ci/builds` also runs this under ThreadSanitizer.
namespace test::threads {

TEST_CASE("two threads give the bits of one") {
  const kit::City<vec2> city(6);
  const Guard2D guard;
  const auto simulate = [&](std::size_t thread_count) {
    Random random(1);
    std::vector<Guard2D::State> states;
    std::vector<Body2> bodies;
    for (Id id = 0; id < 400; ++id) {
      states.push_back(guard.spawn(id));
      bodies.push_back({.position = city.free_point(random), .id = id});
    }
    const Target2 player{.id = 999, .position = city.free_point(random)};
    std::vector<std::uint64_t> hashes(bodies.size());
    NeighbourGrid2 grid;
    std::vector<GridPlanner2<StaticWorld2>> planners;
    while (planners.size() < thread_count) planners.emplace_back(city.world);
    const auto tick_share = [&](std::size_t share) {
      std::array<Body2, 6> room;
      for (std::size_t i = share; i < bodies.size(); i += thread_count) {
        const auto command = guard.tick(states[i],
                                        {.body = bodies[i],
                                         .targets = player,
                                         .waypoints = player.position,
                                         .dt = 0.05F,
                                         .neighbours = grid.neighbours_of(i, room)},
                                        city.world, planners[share]);
        kit::obey(bodies[i], command, 0.35F, 0.05F, city.world);
        hashes[i] = fingerprint(command, hashes[i]);
      }
    };
    for (int frame = 0; frame < 100; ++frame) {
      grid.rebuild(bodies, 1.4F);
      std::vector<std::thread> threads;
      for (std::size_t share = 0; share < thread_count; ++share)
        threads.emplace_back(tick_share, share);
      for (std::thread& thread : threads) thread.join();
    }
    return hashes;
  };
  CHECK(simulate(2) == simulate(1));
}

}  // namespace test::threads
