#include <algorithm>
#include <kit/walls.hpp>
#include <support/basics.hpp>
#include <support/data.hpp>
#include <thigmo/agents/guard.hpp>

namespace test::guard {

/// What a row holds of the guard after its tick.
struct Memory {
  bool is_suspicious = false;
  double meter = 0;
  double aim = 0;
  vec2 last_known = vec2(0);
  bool fired = false;
};

Memory memory_in(const kit::Row& row) {
  return {row.number("state") == 1, row.number("detection"), row.number("aim_timer"),
          kit::point_in(row, "last_known_x", "last_known_z"), row.number("killed") == 1};
}

constexpr Id player_id = 7;

Guard2D guard_with(const kit::Row& constants) {
  auto config = Guard2D::Config::classic();
  config.vision.cone.range = constants.real("sight_range");
  // Sight is scripted in the recordings, so only the world may hide the player.
  config.vision.cone.full_angle = degrees(360.0F);
  config.detection = {.alarm_level = constants.real("alarm_level"),
                      .notice_level = constants.real("notice_level"),
                      .notice_bonus = constants.real("notice_bonus"),
                      .calm_decay = constants.real("calm_decay")};
  config.aim_time = constants.real("kill_time");
  return Guard2D{config};
}

/// One whole tick of the guard, from the row before.
Memory replay(const Guard2D& guard, const Memory& before, const kit::Row& row) {
  const double alarm_level = guard.config().detection.alarm_level;
  Guard2D::State state = guard.spawn(0);
  state.mood = before.is_suspicious ? GuardMood::suspicious : GuardMood::calm;
  state.aimed_for = static_cast<float>(before.aim);
  *state.vision.memory.make_room(0, {}) = {
      .key = player_id,
      .id = player_id,
      .last_known = before.last_known,
      .awareness = {static_cast<float>(std::clamp(before.meter / alarm_level, 0.0, 1.0)),
                    before.is_suspicious}};
  // The recorded walk is not ours, so the body is put where the row's inputs say that it is.
  const Target2 player{player_id, kit::point_in(row, "player_x", "player_z")};
  Body2 body{.position = player.position - vec2(row.real("distance"), 0)};
  if (row.number("can_see") == 0)
    body.position = before.last_known + vec2(row.number("at_path_end") == 1 ? 0 : 50, 0);
  ConstantWorld<vec2> world;
  if (row.number("can_see") == 0) world.hit = Hit2{.id = 0};

  const auto command =
      guard.tick(state, {.body = body, .targets = player, .dt = row.real("dt")}, world);
  return {command.mood == GuardMood::suspicious, command.detection * alarm_level, state.aimed_for,
          command.last_known.value_or(vec2(0)), command.events.has(Event::fired)};
}

/// The row as recorded, with each listed departure applied where it touches.
Memory expected(const Guard2D::Config& config, const Memory& before, const kit::Row& row) {
  const auto& rules = config.detection;
  const double dt = row.number("dt");
  const double gain = config.vision.cone.range - row.number("distance");
  const bool saw = row.number("can_see") == 1;
  const bool sees = saw && (before.is_suspicious ? gain >= 0 : gain > 0);
  Memory after = memory_in(row);
  if (saw && !sees) {
    // It sees nothing beyond its range.
    after = {.meter = std::min<double>(before.meter, rules.alarm_level) -
                      dt * (before.is_suspicious ? rules.alert_decay : rules.calm_decay),
             .last_known = before.last_known};
    after.is_suspicious = before.is_suspicious && after.meter > 0;
  } else if (sees && before.meter < 0 && !before.is_suspicious) {
    // The meter never went below zero.
    after.meter = gain * dt + (gain * dt >= rules.notice_level ? rules.notice_bonus * dt : 0);
    after.is_suspicious = after.meter >= rules.alarm_level;
  } else if (!sees && before.meter > rules.alarm_level && after.is_suspicious) {
    // Nor above the alarm level.
    after.meter = rules.alarm_level - rules.alert_decay * dt;
  }
  after.meter = std::clamp<double>(after.meter, 0, rules.alarm_level);
  // The last known position is stored on the alarm tick too.
  if (sees && !before.is_suspicious) after.last_known = kit::point_in(row, "player_x", "player_z");
  // A recording ends with its shot, where ours restarts the timer.
  if (after.fired) after.aim = 0;
  return after;
}

TEST_CASE("the guard reproduces each row from the row before it") {
  const auto scenarios = kit::read_table(reference_folder() / "constants_guard.csv");
  REQUIRE_FALSE(scenarios.empty());
  for (const kit::Row& constants : scenarios) {
    const Guard2D guard = guard_with(constants);
    const auto rows =
        kit::read_table(reference_folder() / ("guard_" + constants.text("name") + ".csv"));
    REQUIRE_FALSE(rows.empty());
    Memory before;
    for (const kit::Row& row : rows) {
      INFO(constants.text("name"), " line ", row.line);
      const Memory ours = replay(guard, before, row);
      const Memory theirs = expected(guard.config(), before, row);
      REQUIRE(ours.is_suspicious == theirs.is_suspicious);
      REQUIRE(ours.meter == about(theirs.meter, 1e-5));
      REQUIRE(ours.aim == about(theirs.aim, 1e-6));
      REQUIRE(ours.fired == theirs.fired);
      if (ours.is_suspicious) REQUIRE(ours.last_known == theirs.last_known);
      before = memory_in(row);
    }
  }
}

}  // namespace test::guard
