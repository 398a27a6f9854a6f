#include <kit/json.hpp>
#include <kit/skirmish.hpp>
#include <set>
#include <support/allocations.hpp>

#include "town.hpp"

namespace test::crowd {

Guard2D brawler() {
  auto config = Guard2D::Config::tactical();
  config.tactics.weapon_range = 1;
  Guard2D guard(config);
  return guard;
}

/// 24 guards with fists come at a player from the west.
struct Brawl : Town {
  AgentKind<Guard2D> fists = crowd.add_kind(brawler());

  explicit Brawl(const CrowdConfig<vec2>& config = {}) : Town(config) {
    crowd.add_body({.id = 1, .radius = 0.35F, .team = 1});
    for (Id i = 0; i < 24; ++i) {
      const vec2 place = vec2(-13, -2) + 1.2F * vec2(glm::uvec2(i / 4, i % 4));
      crowd.add(fists, {.position = place, .id = 100 + i}, {.takes_turns = true});
    }
  }

  /// Of twelve round the player, those that have a guard within 6 m.
  [[nodiscard]] std::size_t manned_sectors() const {
    std::set<int> sectors;
    for (const Body2& body : crowd.bodies()) {
      if (body.id != 1 && length(body.position) < 6)
        sectors.insert(static_cast<int>(6 + 5.999F * std::atan2(body.position.y, body.position.x) /
                                                pi<float>));
    }
    return sectors.size();
  }

  /// For a minute, in which never more than three have a turn, and only those strike.
  std::set<Id> strikers() {
    std::set<Id> found;
    for (int frame = 0; frame < 60 * 60; ++frame) {
      step();
      int turns = 0;
      for (Id id = 100; id < 124; ++id) {
        turns += crowd.has_turn(id) ? 1 : 0;
        if (!has(id, Event::fired)) continue;
        REQUIRE(crowd.has_turn(id));
        found.insert(id);
      }
      REQUIRE(turns <= 3);
    }
    return found;
  }
};

TEST_CASE("24 attackers from one side surround their target") {
  Brawl brawl;
  while (brawl.manned_sectors() == 0) brawl.step();
  int frames = 0;
  for (; brawl.manned_sectors() < 11 && frames < 60 * 60; ++frames) brawl.step();
  MESSAGE("11 sectors after " << frames / 60.0 << " s");
  CHECK(frames < 10 * 60);
  brawl.step(10 * 60 - frames);
  CHECK(brawl.manned_sectors() >= 11);
  const auto before = allocations();
  brawl.step(60);
  CHECK(allocations() == before);
}

TEST_CASE("three strike at a time, and each has struck within a minute") {
  CHECK(Brawl().strikers().size() == 24);
  CHECK(Brawl({.interval = 1.0F / 15, .budget = 2000}).strikers().size() == 24);
}

TEST_CASE("so they do with the target's back to a wall, and none waits behind that") {
  Brawl brawl;
  brawl.world.solids = StaticWorld2{wall<vec2>(0.6, -9, 0.8, 9)};
  CHECK(brawl.strikers().size() == 24);
  for (const Body2& body : brawl.crowd.bodies()) CHECK(body.position.x < 0.6F);
}

TEST_CASE("a melee is rolled back and saved with the rest") {
  Brawl brawl;
  brawl.crowd.order(100, Intent2::attack_move({5, 0}), {vec2(-12, 9), vec2(-5, 9)});
  brawl.step(8 * 60);
  const TestCrowd copy = brawl.crowd;
  const auto saved = kit::to_json(brawl.crowd);
  const std::uint64_t first = brawl.play(300);
  brawl.crowd = copy;
  CHECK(brawl.play(300) == first);
  REQUIRE_FALSE(kit::from_json(saved, brawl.crowd));
  CHECK(brawl.play(300) == first);
}

TEST_CASE("guards share out their targets, unless the game says that one matters more") {
  for (const float threat : {0.0F, 2.0F}) {
    Town town;
    town.crowd.add_body({.position = {8, -1}, .id = 1, .team = 1});
    town.crowd.add_body({.position = {8.5F, 1}, .id = 2, .team = 1}, {.threat = threat});
    for (Id id = 10; id < 14; ++id)
      town.crowd.add(town.guard, {.position = {0, float(id) * 2 - 23}, .id = id});
    town.step(5 * 60);
    for (int frame = 0; frame < 120; ++frame) {
      town.step();
      int on_second = 0;
      for (Id id = 10; id < 14; ++id)
        on_second += town.crowd.command(town.guard, id)->target == 2 ? 1 : 0;
      REQUIRE(on_second == (threat > 0 ? 4 : 2));
    }
  }
}

/// s until thirty soldiers are all well beyond a gap of 2 m. `arrivals` counts those events.
float time_through_gap(const vec2& start, Items<vec2> via, int& arrivals) {
  Town town;
  town.world.solids = StaticWorld2{wall<vec2>(0, -30, 0.5, -1), wall<vec2>(0, 1, 0.5, 30)};
  for (Id i = 0; i < 30; ++i) {
    town.crowd.add(town.clerk,
                   {.position = start + 1.2F * vec2(glm::uvec2(i / 6, i % 6)), .id = i});
    REQUIRE_FALSE(town.crowd.order(i, Intent2::go_to({40, 0}), via));
  }
  const auto is_through = [](const Body2& body) { return body.position.x > 10; };
  int frames = 0;
  for (; !std::all_of(town.crowd.bodies().begin(), town.crowd.bodies().end(), is_through) &&
         frames < 6000;
       ++frames) {
    town.step();
    for (Id id = 0; id < 30; ++id)
      arrivals += town.has(id, Event::arrived) && town.place_of(id).x < 30 ? 1 : 0;
  }
  return float(frames) * tick;
}

TEST_CASE("thirty soldiers pass a gap by waypoints about as fast as for one far goal") {
  int arrivals = 0;
  // One run of a queue varies by a tenth, so this sums five.
  const auto time_by = [&](Items<vec2> via) {
    float seconds = 0;
    for (const float y : {-4.0F, -3.5F, -3.0F, -2.5F, -2.0F})
      seconds += time_through_gap({-16, y}, via, arrivals);
    return seconds / 5;
  };
  const float direct = time_by({});
  for (const float out : {1.0F, 2.0F, 4.0F, 7.0F}) {
    const float ratio = time_by({vec2(-out, 0), vec2(0.5F + out, 0)}) / direct;
    MESSAGE("waypoints " << out << " m out: " << ratio << " of " << direct << " s");
    CHECK(ratio < 1.15F);
  }
  CHECK(arrivals == 0);
}

TEST_CASE("an order by way of some points goes round by them, and skips one that is walled in") {
  Town town;
  town.world.solids = StaticWorld2{wall<vec2>(14, -6, 26, 6)};
  town.crowd.add(town.clerk, {.id = 1});
  CHECK(town.crowd.order(1, Intent2::go_to({5, 0}), {vec2(nan, 0)}));
  town.crowd.order(1, Intent2::go_to({5, 0}), {vec2(0, 20), vec2(20, 0)});
  float farthest = 0;
  for (int frame = 0; frame < 60 * 60 && !town.has(1, Event::arrived); ++frame) {
    town.step();
    CHECK_FALSE(town.has(1, Event::unreachable));
    farthest = std::max(farthest, town.place_of(1).y);
  }
  CHECK(farthest > 16);
  CHECK(distance(town.place_of(1), vec2(5, 0)) < 0.5F);
}

TEST_CASE("in a battle of sixty a side, no shot goes through an ally") {
  Town town;
  for (Id i = 0; i < 120; ++i) {
    const float side = i < 60 ? -1 : 1;
    const vec2 place(side * (5 + 1.1F * float(i % 6)), 1.1F * float(i % 60 - i % 6) / 6);
    town.crowd.add(
        town.guard,
        {.position = place, .facing = {-side, 0}, .id = i, .team = std::uint16_t(i / 60)});
  }
  int shots = 0;
  for (int frame = 0; frame < 8 * 60; ++frame) {
    const std::vector before(town.crowd.bodies().begin(), town.crowd.bodies().end());
    town.step();
    for (const CrowdEvent& event : town.crowd.events()) {
      if (event.event != Event::fired) continue;
      ++shots;
      const Body2& shooter = before[event.agent];
      for (const Body2& ally : before) {
        const vec2 passing = math::nearest_on_segment(shooter.position,
                                                      before[event.target].position, ally.position);
        if (ally.team == shooter.team && ally.id != shooter.id)
          REQUIRE(distance(passing, ally.position) >= 0.99F * ally.radius);
      }
    }
  }
  CHECK(shots > 100);
}

/// Seconds until guard 10 fires at `foe`, while each of `shooters` hits it once a second.
float seconds_to_answer(Town& town, Id foe, std::initializer_list<Id> shooters) {
  int frame = 0;
  for (; frame < 20 * 60; ++frame) {
    for (const Id id : shooters) {
      if (frame % 60 == 0) town.crowd.add_stimulus(Stimulus2::damage(town.place_of(id), id), 10);
    }
    town.step();
    if (town.crowd.command(town.guard, 10)->events.has(Event::fired, foe)) break;
  }
  return float(frame) * tick;
}

TEST_CASE("on an attack-move it answers a shot in the back, at its goal or on the way") {
  for (const float goal : {0.0F, 40.0F}) {
    Town town;
    town.crowd.add_body({.position = {-9, 0}, .id = 1, .team = 1}, {.visibility = 0.4F});
    town.crowd.add(town.guard, {.id = 10});
    town.crowd.order(10, Intent2::attack_move({goal, 0}).at_speed(3));
    town.step(10);
    CHECK(seconds_to_answer(town, 1, {1}) < 2.5F);
  }
}

TEST_CASE("on an attack-move it fights on sight, and its line of fire finds its foe") {
  Town town;
  town.crowd.add_body({.position = {30, 1}, .id = 1, .team = 1});
  town.crowd.add(town.guard, {.id = 10});
  town.crowd.order(10, Intent2::attack_move({40, 0}).at_speed(3));
  REQUIRE(seconds_to_answer(town, 1, {}) < 10);
  CHECK(distance(town.place_of(10), town.place_of(1)) > 10);
  const Ray2 shot = town.crowd.line_of_fire(10).value_or(Ray2{});
  CHECK(distance(math::nearest_on_segment(shot.origin, shot.end(), vec2(30, 1)), vec2(30, 1)) <
        0.1F);
  CHECK_FALSE(town.crowd.line_of_fire(1));
  CHECK_FALSE(town.crowd.line_of_fire(2));
}

TEST_CASE("a brawler leaves its melee for two who shoot it in the back by turns") {
  Town town;
  const auto fists = town.crowd.add_kind(brawler());
  town.crowd.add_body({.position = {1.1F, 0}, .id = 1, .team = 1});
  town.crowd.add_body({.position = {-12, 2}, .id = 2, .team = 1});
  town.crowd.add_body({.position = {-12, -2}, .id = 3, .team = 1});
  town.crowd.add(fists, {.id = 10}, {.takes_turns = true});
  town.step(3 * 60);
  REQUIRE(town.crowd.has_turn(10));
  for (Id blow = 0; blow < 6; ++blow) {
    town.crowd.add_stimulus(Stimulus2::damage(town.place_of(2 + blow % 2), 2 + blow % 2), 10);
    town.step(30);
  }
  CHECK(town.crowd.command(fists, 10)->target != 1);
}

TEST_CASE("a guard turns from a foe that is removed to the next, and hunts neither once both are") {
  Town town;
  town.crowd.add_body({.position = {6, 0}, .id = 1, .team = 1});
  town.crowd.add_body({.position = {9, 3}, .id = 2, .team = 1});
  town.crowd.add(town.guard, {.id = 10});
  town.step(4 * 60);
  REQUIRE(town.crowd.command(town.guard, 10)->target == 1);
  town.crowd.remove(1);
  town.step();
  CHECK_FALSE(town.has(10, Event::calmed));
  CHECK(seconds_to_answer(town, 2, {}) < 1.1F);
  town.crowd.remove(2);
  town.step();
  CHECK(town.crowd.command(town.guard, 10)->activity == GuardActivity::returning);
}

TEST_CASE("guards who take cover win most fights") {
  int wins = 0;
  for (int fight = 0; fight < 60; ++fight) {
    const auto result = kit::Skirmish<vec2>(900 + std::uint64_t(fight / 2), fight % 2).play();
    wins += result.winner == fight % 2 ? 1 : 0;
    CHECK(result.hits_on_allies == 0);
  }
  CHECK(wins >= 39);
}

}  // namespace test::crowd
