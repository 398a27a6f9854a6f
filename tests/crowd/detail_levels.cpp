#include "town.hpp"

namespace test::crowd {

TEST_CASE("decisions come at the rate that was set, evenly over the steps, and lose no time") {
  for (const int period : {2, 3, 4, 7, 8, 30}) {
    CAPTURE(period);
    Town town({.interval = float(period) * tick});
    town.add_block(1, 240, {0, 0});
    const auto decisions = [&] {
      int total = 0;
      for (Id id = 1; id <= 240; ++id) total += town.told(id).decisions;
      return total;
    };
    town.crowd.add_stimulus(Stimulus2::alert({0, 0}));
    town.step(5 * period);
    for (int i = 0; i < 2 * period; ++i) {
      const int before = decisions();
      town.step();
      REQUIRE(std::abs(decisions() - before - 240 / period) <= 3);
    }
    town.crowd.order(7, Intent2::hold());
    town.step();
    CHECK(town.told(7).seconds == about(float(7 * period + 1) * tick));
  }
}

TEST_CASE("the rate follows the distance from the nearest player, unless an agent has its own") {
  Town town({.far_interval = 0.5F, .near_distance = 10, .far_distance = 30});
  town.crowd.add_body({.position = {0, 0}, .id = 8}, {.is_player = true});
  town.crowd.add_body({.position = {200, 0}, .id = 9}, {.is_player = true});
  const std::array xs = {5.0F, 20.0F, 100.0F, 195.0F, 103.0F};
  for (Id id = 0; id < xs.size(); ++id) town.add_block(id, 1, {xs[id], 0});
  town.crowd.set_options(4, {.interval = 0.1F});
  town.step(600);
  const std::array expected = {600, 40, 20, 600, 100};
  for (Id id = 0; id < xs.size(); ++id)
    CHECK(std::abs(town.told(id).decisions - expected[id]) <= 7);
}

TEST_CASE(
    "a new order, a stimulus or a knock wakes an agent at once, and the same order does not") {
  Town town({.interval = 1});
  town.add_block(1, 1, {0, 0});
  const auto wakes = [&](const auto& act) {
    town.step(180);
    for (const int last = town.told(1).decisions; town.told(1).decisions == last;) town.step();
    const int before = town.told(1).decisions;
    act();
    town.step();
    return town.told(1).decisions > before;
  };
  CHECK(wakes([&] { town.crowd.order(1, Intent2::hold()); }));
  CHECK_FALSE(wakes([&] { town.crowd.order(1, Intent2::hold()); }));
  CHECK_FALSE(wakes([&] { town.crowd.set_body(*town.crowd.body(1)); }));
  CHECK(wakes([&] { town.crowd.add_stimulus(Stimulus2::noise({1, 0}, 5)); }));
  CHECK(wakes([&] { town.crowd.set_body({.velocity = {3, 0}, .id = 1}); }));
}

TEST_CASE("an agent that the game has stopped decides at once, however slowly it went") {
  Town town({.interval = 1});
  town.add_block(1, 1, {0, 0});
  town.crowd.order(1, Intent2::along({0.3F, 0}));
  town.step(180);
  for (const int last = town.told(1).decisions; town.told(1).decisions == last;) town.step();
  const int before = town.told(1).decisions;
  town.crowd.set_body({.position = town.place_of(1), .id = 1});
  town.step();
  CHECK(town.told(1).decisions > before);
}

TEST_CASE("between decisions a body goes on moving and turning") {
  Town town({.interval = 4 * tick});
  town.add_block(1, 1, {0, 0});
  town.crowd.order(1, Intent2::along({2, 0}));
  town.step(60);
  town.crowd.order(1, Intent2::along({2, 0}).facing({-1, 0.1F}));
  int turning_steps = 0;
  for (int i = 0; i < 45; ++i) {
    const Body2 before = *town.crowd.body(1);
    town.step();
    const double turned = angle_between(before.facing, town.crowd.body(1)->facing);
    REQUIRE(town.place_of(1).x - before.position.x == about(2 * tick));
    REQUIRE(turned < 1.05F * Agent2D<Clerk>::Config{}.turn_rate * tick);
    turning_steps += turned > 0.05 ? 1 : 0;
  }
  CHECK(turning_steps >= 28);
}

TEST_CASE("streams that decide at very different rates cross a yard, and touch nothing") {
  Town town;
  town.build_yard();
  town.add_block(100, 60, {8, 0});
  town.add_block(200, 60, {30, 0});
  for (const Body2& body : town.crowd.bodies()) {
    town.crowd.set_options(body.id,
                           {.interval = std::array{0.0F, 0.067F, 0.25F, 1.0F}[body.id % 4]});
    town.crowd.order(body.id, Intent2::go_to(body.position * vec2(-1, 1) + vec2(41, 0)).within(1));
  }
  kit::Collisions collisions;
  float least_clearance = 1;
  for (int i = 0; i < 60 * 50; ++i) {
    town.step();
    collisions.record(std::vector(town.crowd.bodies().begin(), town.crowd.bodies().end()));
    for (const Body2& body : town.crowd.bodies())
      least_clearance = std::min(least_clearance, town.world.solids.clearance({body.position, 1}));
  }
  CHECK(collisions.count() == 0);
  CHECK(least_clearance > 0.27F);
  for (const Body2& body : town.crowd.bodies()) CHECK((body.position.x > 21) == (body.id < 200));
}

}  // namespace test::crowd
