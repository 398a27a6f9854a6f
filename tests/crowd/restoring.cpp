#include <support/saves.hpp>

#include "town.hpp"

namespace test::crowd {

TEST_CASE("with no budget, a copy and a save both resume with the same bits") {
  Town town({.interval = 3 * tick, .far_interval = 0.3F});
  town.stage_battle();
  town.step(200);
  town.crowd.remove(2);
  town.crowd.remove(150);
  town.crowd.add_stimulus(Stimulus2::noise({40, 0}, 40));
  REQUIRE(town.crowd.search_map(7)->is_active);
  const TestCrowd copy = town.crowd;
  const nlohmann::json save = kit::to_json(town.crowd);
  const std::uint64_t expected = town.play(200);

  town.crowd = copy;
  CHECK(town.play(200) == expected);

  Town fresh(town.crowd.config());
  fresh.build_yard();
  REQUIRE_FALSE(kit::from_json(save, fresh.crowd));
  CHECK(kit::to_json(fresh.crowd) == save);
  CHECK(fresh.play(200) == expected);
}

TEST_CASE("with a budget, a copy that was made in mid-search recovers") {
  Town town({.budget = 3000});
  town.stage_battle();
  town.step(2);
  REQUIRE(town.crowd.state(town.clerk, 399)->follower.ticket != 0);
  Town other(town.crowd.config());
  other.build_yard();
  other.crowd = town.crowd;
  other.step(300);
  for (Id id = 100; id < 400; ++id) REQUIRE(other.crowd.state(town.clerk, id)->follower.count > 0);
}

TEST_CASE("a bad save is refused by the field's name, and the crowd is untouched") {
  Town town;
  town.crowd.add(town.guard, {.id = 1}, {.squad = 1});
  town.crowd.add(town.guard, {.position = {2, 0}, .id = 2}, {.squad = 1});
  town.crowd.set_waypoints(1, vec2(3, 3));
  town.step(5);
  const nlohmann::json good = kit::to_json(town.crowd);
  const auto refusal = [&](const char* field, const nlohmann::json& value) {
    nlohmann::json save = good;
    REQUIRE(save.contains(field));
    save[field] = value;
    const auto error = kit::from_json(save, town.crowd);
    CHECK(kit::to_json(town.crowd) == good);
    return std::string(error ? error->field() : "");
  };
  CHECK(refusal("member_count", 4000000000U) == "members[2]");
  CHECK(refusal("members[0].waypoint_count", 4000000000U) == "members[0].waypoints[1]");
  CHECK(refusal("members[1].id", 1) == "members[1].id");
  CHECK(refusal("members[1].kind", 0) == "members[1].kind");
  CHECK(refusal("members[1].kind", 77) == "members[1].kind");
  CHECK(refusal("members[0].position.x", "left") == "members[0].position.x");
  CHECK(refusal("members[1].state.mood", 9) == "members[1].state.mood");
  CHECK(refusal("squads[0].number", 5) == "squads[0].number");
  CHECK(refusal("squads[0].ids[1].value", 1) == "squads[0].ids[1].value");
  CHECK(std::string(kit::from_json(nlohmann::json::object(), town.crowd)->message()) ==
        "member_count must be in the save");
}

TEST_CASE("a crowd that is shifted with its world goes on as before") {
  const vec2 offset(512, -256);
  std::array<std::vector<vec2>, 2> ends;
  for (const bool shifts : {false, true}) {
    Town town({.budget = 5000});
    town.add_block(1, 1, {0, 0});
    town.crowd.order(1, Intent2::go_to({9, 9}));
    town.crowd.add(town.guard, {.position = {-20, 0}, .id = 2});
    town.crowd.set_waypoints(2, vec2(-24, 0));
    town.crowd.add(town.guard, {.position = {-20, 50}, .id = 3}, {.squad = 1});
    town.step(30);
    town.crowd.add_stimulus(Stimulus2::damage({-20, 60}), 3);
    if (shifts) shift(town.crowd, offset);
    if (shifts) shift(town.planner, offset);
    town.step(120);
    for (Id id = 1; id <= 3; ++id) ends.at(shifts ? 1 : 0).push_back(town.place_of(id));
  }
  for (std::size_t i = 0; i < 3; ++i) CHECK(distance(ends[0][i] + offset, ends[1][i]) < 0.05F);
}

TEST_CASE("an agent that was saved at a barricade still reports it before it next decides") {
  Town town({.interval = 0.5F});
  town.planner.add_area({.bounds = {{3, -20}, {3.5F, 20}}, .link = 9});
  town.add_block(1, 1, {0, 0});
  town.crowd.order(1, Intent2::go_to({8, 0}));
  town.step(240);
  Town fresh(town.crowd.config());
  REQUIRE_FALSE(kit::from_json(kit::to_json(town.crowd), fresh.crowd));
  shift(fresh.crowd, {0, 100});
  const Link2 link = fresh.crowd.command(fresh.clerk, 1)->link.value_or(Link2{});
  CHECK(link.id == 9);
  CHECK(distance(link.from, town.place_of(1) + vec2(0, 100)) < 0.3F);
}

// To keep the file small, the search map's zeros were left out of it. They load as the default.
TEST_CASE("a crowd that 1.2 saved loads whole, and carries out its orders") {
  const nlohmann::json save = read_save("Crowd-1.2.json");
  CrowdConfig<vec2> config;
  check_loads_whole(save.at("config"), config);
  Town town(config);
  town.build_yard();
  check_loads_whole(save.at("state"), town.crowd);
  CHECK(town.crowd.has_turn(3));
  CHECK(town.crowd.command(town.clerk, 5)->link.has_value());
  town.step(1500);
  CHECK(distance(town.place_of(4), vec2(15, 25)) < 0.5F);
  CHECK(distance(town.place_of(5), vec2(25, -8)) < 0.5F);
}

}  // namespace test::crowd
