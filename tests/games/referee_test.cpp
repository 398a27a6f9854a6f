// Each rule is shown to fail, by a fault that is put into a game which otherwise passes.
#include <doctest/doctest.h>

#include <fstream>
#include <support/data.hpp>

#include "match.hpp"

namespace games::test {

using thigmo::Event;

/// Two agents in the first of two rooms, whose door is shut, and a player in the second.
Script quiet_script(Role role = Role::soldier, Space space = Space::flat) {
  Script script{.space = space, .layout = space == Space::walking ? Layout::decks : Layout::rooms};
  for (std::uint64_t seed = 0; script.level.rooms.size() != 2 || !script.level.pillars.empty();
       ++seed) {
    Dice dice(seed);
    script.level = make_level(dice, {.space = space, .layout = script.layout});
  }
  const vec3 corner = script.level.rooms[0].space.lower;
  script.cast = {
      {.id = 100, .role = role, .start = corner + vec3(1, 0, 1), .goal = corner + vec3(5, 0, 1)},
      {.id = 101, .start = corner + vec3(1, 0, 3), .goal = corner + vec3(5, 0, 3)}};
  script.doors = {{.starts_shut = true}};
  script.player_route = {script.level.rooms[1].space.lower + vec3(2, 0, 1)};
  script.still_at = 1;
  script.hertz = 30;
  script.navigation = Navigation::planner;
  script.path_budget = 5000;
  return script;
}

void check_catches(Rule rule, const Script& script,
                   const std::function<void(Game&, Actor&)>& fault) {
  INFO(std::string(text_of(rule).name));
  CHECK(play(script).empty());
  CHECK(play(script, [&](Game& game) { fault(game, game.actors[0]); }).contains(rule));
}

TEST_CASE("the rules about bodies can fail") {
  check_catches(Rule::overlap, quiet_script(), [](Game& game, Actor& actor) {
    actor.report.velocity = (game.actors[1].body.position - actor.body.position) * 20.0F;
  });
  const auto veer = [](Game& /*game*/, Actor& actor) { actor.report.velocity = {-1, 0, 0}; };
  check_catches(Rule::wall, quiet_script(), veer);
  check_catches(Rule::fall, quiet_script(Role::soldier, Space::walking), veer);
  check_catches(Rule::turning, quiet_script(Role::car),
                [](Game& /*game*/, Actor& actor) { actor.report.facing = -actor.body.facing; });
}

TEST_CASE("the rules about journeys can fail") {
  check_catches(Rule::arrival, quiet_script(), [](Game& /*game*/, Actor& actor) {
    actor.report.velocity = vec3(0);
    actor.report.arrived = true;
  });
  check_catches(Rule::rest, quiet_script(), [](Game& game, Actor& actor) {
    if (actor.report.arrived)
      actor.report.velocity.z = game.time - std::floor(game.time) < 0.1F ? 0.3F : 0;
  });
  Script shut_out = quiet_script();
  shut_out.cast[0].goal = shut_out.player_route[0];
  check_catches(Rule::progress, shut_out, [](Game& /*game*/, Actor& actor) {
    actor.report.stuck = actor.report.unreachable = false;
  });
  check_catches(Rule::answer, quiet_script(), [](Game& /*game*/, Actor& actor) {
    actor.report.awaits_path = true;
    actor.report.arrived = false;
  });
}

TEST_CASE("the rules about standing firm and barricades can fail") {
  Script script = quiet_script();
  script.cast[0].interlude = {.from = 0, .until = 0.9F, .stands_firm = true};
  check_catches(Rule::firm, script, [](Game& game, Actor& actor) {
    if (game.time > 0.2F && game.time < 0.8F) actor.report.velocity = {1, 0, 0};
  });
  script = quiet_script();
  script.doors = {{.work = 1}};
  script.cast[0].goal = script.player_route[0] + vec3(0, 0, 2);
  check_catches(Rule::link, script, [](Game& /*game*/, Actor& actor) { actor.report.link = 5; });
}

TEST_CASE("the rules about senses and shots can fail") {
  Script script = quiet_script(Role::guard);
  script.has_fights = true;
  script.noises = {{0.5F, script.player_route[0], 5}};
  const auto raises = [](Event event) {
    return [event](Game& /*game*/, Actor& actor) {
      actor.report.target = player_id;
      actor.report.events.raise(event, player_id);
    };
  };
  check_catches(Rule::shot, script, raises(Event::fired));
  script.cast[0].takes_turns = true;
  script.cast[0].arc = 10;
  script.cast[0].leash = 1;
  check_catches(Rule::turns, script, raises(Event::fired));
  check_catches(Rule::arc, script, [](Game& /*game*/, Actor& actor) {
    actor.report.aim = -actor.body.facing;
    actor.report.events.raise(Event::fired, player_id);
  });
  check_catches(Rule::leash, script,
                [](Game& /*game*/, Actor& actor) { actor.report.strayed = 2; });
  check_catches(Rule::sight, script, raises(Event::sight_gained));
  check_catches(Rule::hearing, script, [](Game& game, Actor& actor) {
    actor.report.suspected = game.script->noises[0].place;
  });
}

TEST_CASE("the rules about costs, states and pairs of games can fail") {
  Script script = quiet_script();
  script.ray_budget = 100;
  check_catches(Rule::budget, script,
                [](Game& /*game*/, Actor& actor) { actor.report.rays = 101; });
  check_catches(Rule::validity, script,
                [](Game& /*game*/, Actor& actor) { actor.report.bad_input = true; });
  script.interrupted_at = 0.5F;
  for (const Interruption interruption : {Interruption::rollback, Interruption::reload}) {
    script.interruption = interruption;
    check_catches(Rule::replay, script,
                  [](Game& /*game*/, Actor& actor) { actor.report.velocity *= 0.999F; });
  }
  script.unit = 100;
  script.twin = Twin::in_metres;
  check_catches(Rule::twin, script,
                [](Game& /*game*/, Actor& actor) { actor.report.arrived = false; });
}

TEST_CASE("a failing game shrinks to the agent that fails") {
  Script script = quiet_script();
  script.is_uneven = true;
  script.cast[1].within = -1;  // an order that is bad input
  REQUIRE(play(script).contains(Rule::validity));
  const Script small = shrink(script, Rule::validity);
  REQUIRE(small.cast.size() == 1);
  CHECK(small.cast[0].id == 101);
  CHECK_FALSE(small.is_uneven);
  const std::string picture = draw(small, play(small).at(Rule::validity));
  CHECK(picture.find(">101</text>") != std::string::npos);
  CHECK(picture.find(">100</text>") == std::string::npos);
}

TEST_CASE("each rule quotes the manual") {
  for (const RuleText& rule : rule_texts) {
    std::ifstream file(::test::tests_folder() / "../docs" / rule.page);
    std::string page;
    for (std::string word; file >> word;) page += word + ' ';
    CHECK_MESSAGE(page.find(rule.words) != std::string::npos, std::string(rule.name));
  }
}

TEST_CASE("the first seeds mix every feature, with casts from 1 to over 100") {
  Mix seen;
  std::set<std::size_t> sizes;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    seen.merge(mix_of(make_script(seed)));
    sizes.insert(make_script(seed).cast.size());
  }
  CHECK(seen.size() == 73);
  CHECK(*sizes.begin() == 1);
  CHECK(*sizes.rbegin() > 100);
}

TEST_CASE("games that are too intricate to set up by hand break no rule") {
  // A guard between the player and one who rests; cars nose to nose; tanks that settle at a door.
  CHECK(play(make_script(7101244, true)).empty());
  CHECK(play(make_script(7100585, true)).empty());
  CHECK(play(make_script(9300734)).empty());
  // A car whose way to a goal close by curves past a parked one.
  CHECK(play(make_script(10101837, true)).empty());
  // A guard that still remembers the barricade that it has broken.
  CHECK(play(make_script(10201320, true)).empty());
  // A fast one that sets off beside the barricade's frame, and drones shut inside their own ring.
  CHECK(play(make_script(13003426)).empty());
  CHECK(play(make_script(14559033)).empty());
  // One who goes to a place that drones keep a ring round, and a zigzag in a corridor.
  CHECK(play(make_script(11506479)).empty());
  CHECK(play(make_script(10200368, true)).empty());
  // A group that would grow a tail between a wall and a pillar, and on through a door.
  CHECK(play(make_script(14939792)).empty());
  // Drones that queue long at a shut door, and would then settle in a file through another.
  CHECK(play(make_script(17002803)).empty());
  // One who is swept back across a room by two who go abreast.
  CHECK(play(make_script(10000864, true)).empty());
  // Tanks that would settle in a long tail, and a boss at its goal who pins a gunner to the player.
  CHECK(play(make_script(11000886)).empty());
  CHECK(play(make_script(11103442)).empty());
  // A car at a door that a formation rests across, and one with a member beside it at a pillar.
  CHECK(play(make_script(12000186)).empty());
  CHECK(play(make_script(11418214)).empty());
  // A dead end that drones fill, and a formation's slot in a barricade.
  CHECK(play(make_script(11519389)).empty());
  CHECK(play(make_script(11526565)).empty());
  // One by a machine who would wait for a slow field's next spread.
  CHECK(play(make_script(11200459)).empty());
  // Two dozen fliers who would wait for a spread through open air.
  CHECK(play(make_script(16000621)).empty());
  // Replays at a dead end: with a barricade beyond it, and with a door shut behind it.
  CHECK(play(make_script(11202659)).empty());
  CHECK(play(make_script(11109423)).empty());
}

}  // namespace games::test
