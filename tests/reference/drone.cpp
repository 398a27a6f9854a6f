#include <kit/walls.hpp>
#include <support/basics.hpp>
#include <support/data.hpp>
#include <thigmo/agents/drone.hpp>

// The recordings are in pixels, and so is the drone here.
namespace test::drone {

/// Plants a row's hit in place of casting rays.
struct RecordedProbe {
  float length = 0;

  struct State {
    Obstacles<vec2> obstacles;
  };

  void list_rays(const State& /*state*/, const Mover<vec2>& /*mover*/, Fan2& /*fan*/) const {}
  void take_hits(State& /*state*/, const Mover<vec2>& /*mover*/, const Fan2& /*fan*/) const {}
  [[nodiscard]] float confidence(const State& /*state*/) const { return 1; }
};

struct ReplayPolicies : ClassicDronePolicies<vec2> {
  using Probe = RecordedProbe;
};
using Replayer = BasicDrone<vec2, ReplayPolicies>;

/// A generator whose next flip falls as the recorded one did.
Random loaded_coin(double recorded) {
  for (std::uint64_t seed = 0;; ++seed) {
    if ((Random(seed).between(0.0, 1.0) >= 0.5) == (recorded < 0.5)) return Random(seed);
  }
}

vec2 heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

void for_each_scenario(auto&& replay) {
  const auto scenarios = kit::read_table(reference_folder() / "constants_drone2d.csv");
  REQUIRE_FALSE(scenarios.empty());
  for (const kit::Row& constants : scenarios) {
    INFO(constants.text("name"));
    const auto rows =
        kit::read_table(reference_folder() / ("drone2d_" + constants.text("name") + ".csv"));
    REQUIRE_FALSE(rows.empty());
    replay(constants, rows);
  }
}

TEST_CASE("the classic policies reproduce each row's velocity and turret") {
  for_each_scenario([](const kit::Row& constants, const std::vector<kit::Row>& rows) {
    const Replayer drone({.radius = constants.real("radius"),
                          .probe = {constants.real("ray_length")},
                          .motor = {constants.real("max_speed"), constants.real("max_thrust")},
                          .seek = {constants.real("ring")},
                          .turret = {constants.real("turret_time")},
                          .wake = {0}});
    for (const kit::Row& row : rows) {
      INFO("line ", row.line);
      Replayer::State state = drone.spawn(0);
      state.turret.aim = heading(row.number("turret_in"));
      state.dodge.coin = loaded_coin(row.number("coin"));
      if (row.number("hit") != 0)
        state.probe.obstacles.keep_only(kit::point_in(row, "hit_x", "hit_y"));
      const Body2 body{kit::point_in(row, "pos_x", "pos_y"), kit::point_in(row, "vin_x", "vin_y")};
      const Target2 player{.position = kit::point_in(row, "player_x", "player_y")};
      const auto command = drone.tick(
          state, {.body = body, .targets = player, .dt = row.real("dt")}, ConstantWorld<vec2>{});
      REQUIRE(glm::distance(command.velocity, kit::point_in(row, "vout_x", "vout_y")) < 1e-3);
      REQUIRE(angle_between(command.aim, heading(row.number("turret_out"))) < 1e-4);
    }
  });
}

TEST_CASE("the classic probe spins its rig as recorded") {
  for_each_scenario([](const kit::Row& constants, const std::vector<kit::Row>& rows) {
    const ClassicProbe<vec2> probe{.spin = constants.real("spin_pi") * pi<float>};
    for (std::size_t i = 1; i < rows.size(); ++i) {
      const double turns = rows[i - 1].number("rig_rot") / (2 * pi<double>);
      const ClassicProbe<vec2>::State state{
          .obstacles = {}, .angle = static_cast<std::uint32_t>(std::llround(turns * 0x1p32))};
      Fan2 fan;
      probe.list_rays(state, {.dt = rows[i].real("dt")}, fan);
      REQUIRE(fan.size() == 4);
      const double turn = angle_between(fan.ray(0).direction, heading(rows[i].number("rig_rot")));
      REQUIRE(std::abs(std::remainder(turn, pi<double> / 2)) < 1e-3);
    }
  });
}

}  // namespace test::drone
