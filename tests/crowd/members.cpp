#include <map>
#include <set>
#include <thigmo/debug/draw_crowd.hpp>

#include "town.hpp"

namespace test::crowd {

using Reason = CrowdError::Reason;

TEST_CASE("an order stands until it is changed, and arriving is one event") {
  Town town;
  town.add_block(1, 1, {0, 0});
  town.crowd.order(1, Intent2::go_to({5, 0}));
  int arrivals = 0;
  for (int i = 0; i < 300; ++i) {
    town.step();
    arrivals += town.has(1, Event::arrived) ? 1 : 0;
  }
  CHECK(arrivals == 1);
  CHECK(distance(town.place_of(1), vec2(5, 0)) < 0.3F);
  CHECK(town.crowd.command(town.clerk, 1)->arrived);
  CHECK(town.crowd.command(town.guard, 1) == nullptr);
}

TEST_CASE("an order to go to a member follows it") {
  Town town;
  town.add_block(1, 1, {0, 0});
  town.crowd.add_body({.position = {5, 0}, .id = 2});
  town.crowd.order(1, Intent2::go_to(as_target(*town.crowd.body(2))).within(1));
  town.crowd.set_body({.position = {-5, 3}, .id = 2});
  town.step(300);
  CHECK(town.place_of(2) == vec2(-5, 3));
  CHECK(distance(town.place_of(1), vec2(-5, 3)) < 1.3F);
}

TEST_CASE("a kind's brief has the last word on the input") {
  Town town;
  const Target2 extra{.id = 9, .position = {3, 3}};
  const auto kind = town.crowd.add_kind(Agent2D<Clerk>{}, [&](Agent2D<Clerk>::Input& input) {
    if (input.body.id == 2) input.targets = extra;
  });
  for (const Id id : {1U, 2U}) town.crowd.add(kind, {.position = {0, id}, .id = id});
  town.step();
  CHECK(town.crowd.state(kind, 1)->mind.targets == 0);
  CHECK(town.crowd.state(kind, 2)->mind.targets == 1);
}

TEST_CASE("a bad call is refused by name, and changes nothing") {
  Town town;
  Town untouched;
  town.stage_battle();
  untouched.stage_battle();
  TestCrowd& crowd = town.crowd;
  const auto refused = [](const TestCrowd::Result& result, Reason reason,
                          const std::string& words) {
    REQUIRE(result);
    CHECK(result->reason() == reason);
    CHECK_MESSAGE(std::string(result->message()).find(words) != std::string::npos,
                  result->message());
  };
  refused(crowd.add(town.clerk, {.id = 100}), Reason::repeated_id,
          "id 100: it is in the crowd already");
  refused(crowd.add_body({.id = 2}), Reason::repeated_id, "id 2");
  refused(crowd.add(town.clerk, {}), Reason::bad_value, "needs an id");
  refused(crowd.add(town.clerk, {.position = {nan, 0}, .id = 9}), Reason::bad_value, "non-finite");
  refused(crowd.add(AgentKind<Guard2D>{}, {.id = 9}), Reason::bad_value, "kind");
  refused(crowd.add(AgentKind<Guard2D>{town.clerk.number}, {.id = 9}), Reason::bad_value, "kind");
  refused(crowd.add(town.clerk, {.id = 9}, {.interval = -1}), Reason::bad_value, "interval is -1");
  refused(crowd.remove(9), Reason::unknown_id, "id 9: it is not in the crowd");
  refused(crowd.set_body({.velocity = {infinity, 0}, .id = 100}), Reason::bad_value, "id 100");
  refused(crowd.set_body({.id = 100, .radius = -1}), Reason::bad_value, "radius");
  refused(crowd.set_options(9, {}), Reason::unknown_id, "id 9");
  refused(crowd.order(1, Intent2::hold()), Reason::unknown_id, "plain body");
  refused(crowd.order(100, Intent2::go_to({nan, 0})), Reason::bad_value, "order");
  refused(crowd.set_waypoints(2, vec2(nan)), Reason::bad_value, "waypoint");
  refused(crowd.add_stimulus(Stimulus2::noise({0, 0}, nan)), Reason::bad_value, "stimulus");
  refused(crowd.add_stimulus(Stimulus2::damage({0, 0}), 9), Reason::unknown_id, "id 9");
  for (const float dt : {-0.1F, nan, infinity})
    refused(crowd.step(dt, town.world, town.planner), Reason::bad_value, "time step");
  CHECK_FALSE(crowd.step(0, town.world, town.planner));
  CHECK(crowd.body(9) == nullptr);
  CHECK(town.play(20) == untouched.play(20));
  refused(TestCrowd({.interval = 2}).step(tick, town.world), Reason::bad_value, "interval is 2");
}

TEST_CASE("members come and go in any order, and each keeps its own state") {
  Town town;
  Random random(1);
  std::map<Id, int> born_at;
  for (int step = 0; step < 400; ++step) {
    const Id id = random.below(60);
    const Body2 body{.position = vec2(glm::uvec2(id % 8, id / 8)) * 1.5F, .id = id};
    if (born_at.erase(id) > 0) {
      REQUIRE_FALSE(town.crowd.remove(id));
    } else {
      born_at[id] = step;
      const MemberOptions options{.squad = std::uint32_t(id % 4), .is_player = id % 5 == 0};
      REQUIRE_FALSE((id % 3 == 0   ? town.crowd.add(town.clerk, body, options)
                     : id % 3 == 1 ? town.crowd.add(town.guard, body, options)
                                   : town.crowd.add_body(body, options)));
    }
    town.step();
    REQUIRE(town.crowd.bodies().size() == born_at.size());
    for (const auto& [member, birth] : born_at) {
      REQUIRE(town.crowd.body(member)->id == member);
      if (member % 3 == 0) REQUIRE(town.told(member).decisions == step + 1 - birth);
    }
  }
}

TEST_CASE("the nearest bodies are those that a plain search finds, however they are spread") {
  Random random(3);
  for (const vec3 size : {vec3(3), vec3(30, 1, 30), vec3(3000, 2, 2), vec3(1e7F)}) {
    std::vector<Body3> bodies(300);
    for (Body3& body : bodies) body.position = kit::random_point(random, -size, size);
    // Far strays make the grid wrap round.
    for (std::size_t i = 0; i < 150; ++i)
      bodies[i].position = kit::random_point(random, vec3(-3), vec3(3));
    detail::PointGrid<vec3> grid;
    grid.rebuild(bodies, 2, [](std::size_t) { return true; });
    for (const Body3& body : bodies) {
      std::set<std::pair<float, std::uint32_t>> all;
      for (std::uint32_t i = 0; i < bodies.size(); ++i)
        all.emplace(math::length_squared(bodies[i].position - body.position), i);
      std::set<std::uint32_t> expected;
      for (const auto& [remoteness, i] : all) {
        if (remoteness < 25 && expected.size() < 10) expected.insert(i);
      }
      detail::Nearest<vec3, 10> nearest;
      nearest.find(grid, body.position, 5, [](std::uint32_t) { return true; });
      REQUIRE(nearest.found().size() == expected.size());
      REQUIRE(std::set(nearest.found().begin(), nearest.found().end()) == expected);
    }
  }
}

TEST_CASE("a body that is added, moved or renumbered is a neighbour at once") {
  Town town;
  town.add_block(1, 1, {0, 0});
  town.crowd.add_body({.position = {50, 0}, .id = 2});
  town.step(20);
  town.crowd.add_body({.position = {1, 0}, .id = 3});
  town.step();
  CHECK(town.told(1).neighbours == 1);
  town.crowd.set_body({.position = {0, 1}, .id = 2});
  town.step();
  CHECK(town.told(1).neighbours == 2);
  town.crowd.remove(2);
  town.step();
  CHECK(town.told(1).neighbours == 1);
}

TEST_CASE("a crowd is drawn in one call") {
  Town town;
  town.stage_battle();
  town.step(30);
  std::set<LineKind> kinds;
  draw_crowd(town.crowd, town.world, [&](vec2, vec2, LineKind kind) { kinds.insert(kind); });
  for (const LineKind kind : {LineKind::whisker, LineKind::cone, LineKind::path, LineKind::sight})
    CHECK(kinds.contains(kind));
}

TEST_CASE("new tuning reaches every agent of one kind, and a strange kind is refused") {
  Town town;
  const auto other = town.crowd.add_kind(Agent2D<Clerk>{});
  town.add_block(1, 1, {0, 0});
  town.crowd.add(other, {.position = {0, 20}, .id = 2});
  town.step(30);
  Agent2D<Clerk>::Config slow;
  slow.motor.top_speed = 1;
  CHECK_FALSE(town.crowd.set_kind(town.clerk, Agent2D<Clerk>(slow)));
  for (const Id id : {Id{1}, Id{2}})
    town.crowd.order(id, Intent2::go_to({90, town.place_of(id).y}));
  town.step(60);
  CHECK(town.crowd.body(1)->velocity.x == about(1, 0.01));
  CHECK(town.crowd.body(2)->velocity.x > 3);
  CHECK(town.told(1).decisions == 90);
  CHECK(town.crowd.set_kind({town.guard.number}, Agent2D<Clerk>(slow)));
}

}  // namespace test::crowd
