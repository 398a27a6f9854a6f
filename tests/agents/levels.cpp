#include <kit/arena.hpp>
#include <kit/random_levels.hpp>
#include <support/actor.hpp>
#include <support/data.hpp>

namespace test::levels {

const Drone2D awake_drone(kit::awake_config<Drone2D>());

TEST_CASE("on the nine levels the drone keeps off walls, arrives in good time and stays") {
  const auto levels = kit::read_levels(levels_folder());
  REQUIRE(levels.size() == 9);
  for (const kit::Level& level : levels) {
    for (const int hz : {30, 60, 120}) {
      INFO(level.name, " at ", hz, " Hz");
      const kit::Quality quality = kit::score_drone(level, hz, awake_drone);
      CHECK(quality.contacts_per_min <= 0.1);
      if (level.name != "u_trap") CHECK(quality.reached_pct >= 98);
      CHECK(quality.stayed_pct == quality.reached_pct);
      if (level.baseline_reach.contains(hz))
        CHECK(quality.median_reach_s <= 1.3 * level.baseline_reach.at(hz));

      const kit::RaysOnly world(level.world);
      GridPlanner2<kit::RaysOnly<StaticWorld2>> planner(world,
                                                        {.radius = 0.25F, .cell_size = 0.25F});
      const kit::Quality planned = kit::score_drone(level, hz, awake_drone, planner);
      CHECK(planned.reached_pct == 100);
      CHECK(planned.contacts_per_min <= quality.contacts_per_min);
    }
  }
}

TEST_CASE("paced, it holds the same limits") {
  const Drone2D drone(paced(awake_drone.config()));
  for (const kit::Level& level : kit::read_levels(levels_folder())) {
    INFO(level.name);
    const kit::Quality quality = kit::score_drone(level, 60, drone);
    CHECK(quality.contacts_per_min <= 0.1);
    if (level.name != "u_trap") CHECK(quality.reached_pct >= 98);
    CHECK(quality.stayed_pct == quality.reached_pct);
  }
}

TEST_CASE("it does as well on random levels of the same kinds") {
  for (const auto kind :
       {kit::LevelKind::thin_walls, kit::LevelKind::pillars, kit::LevelKind::doorway}) {
    constexpr int count = 100;  // with fewer, one contact would be over the limit
    kit::Quality mean;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
      const kit::Quality quality =
          kit::score_drone(kit::random_level(kind, seed, 4), 60, awake_drone);
      mean.stayed_pct += quality.stayed_pct / count;
      mean.contacts_per_min += quality.contacts_per_min / count;
    }
    CHECK(mean.stayed_pct >= 98);
    CHECK(mean.contacts_per_min <= 0.1);
  }
}

TEST_CASE("in a trap the drone reports that it is stuck") {
  Actor<Drone2D> drone;
  drone.world.build(
      {wall<vec2>(5, -4, 5.1, 4), wall<vec2>(1, 4, 5, 4.1), wall<vec2>(1, -4.1, 5, -4)});
  drone.send_to({15, 0});
  CHECK(drone.run_until([&] { return drone.command.stuck; }, 20) == about(3.5, 2));
}

// `bench/run levels` flies all hundred.
TEST_CASE_TEMPLATE("in arenas it reaches every beacon, up shafts and through windows", Drone,
                   Drone3D, GuideDrone) {
  const kit::Tour tour = kit::tour_arenas(Drone(), 8);
  CHECK(tour.reached == 32);
  CHECK(tour.contacts <= 0.1 * tour.minutes);
}

}  // namespace test::levels
