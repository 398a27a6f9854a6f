#include <cstdio>
#include <thigmo/crowd.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

using glm::vec2;
using thigmo::Event, thigmo::Shape2;

int main() {
  // 1. The level: two rooms, a door between them, and a pathfinder that maps them by itself.
  thigmo::PlannedWorld2<thigmo::StaticWorld2> level(thigmo::StaticWorld2{
      Shape2::box({-1, -1}, {21, 0}), Shape2::box({-1, 12}, {21, 13}), Shape2::box({-1, 0}, {0, 12}),
      Shape2::box({20, 0}, {21, 12}), Shape2::box({8, 0}, {9, 5}), Shape2::box({8, 7}, {9, 12})});

  // 2. The agents. Each has an id, and different teams are enemies.
  thigmo::Crowd2<thigmo::Guard2D, thigmo::Agent2D<>> crowd;
  const auto guards = crowd.add_kind(thigmo::Guard2D(thigmo::Guard2D::Config::tactical()));
  const auto thieves = crowd.add_kind(thigmo::Agent2D<>{});  // they only obey orders
  const thigmo::Id guard = 1, thief = 2;
  crowd.add(guards, {.position = {18, 3}, .id = guard});
  crowd.set_waypoints(guard, {vec2(12, 3), vec2(18, 3)});
  crowd.add(thieves, {.position = {2, 2}, .id = thief, .team = 1}, {.visibility = 1});

  // 3. With no keyboard here, an order sends the thief for the gold.
  crowd.order(thief, thigmo::Intent2::go_to({19, 1}));
  const bool throws_coin = false;

  for (int frame = 0; frame < 60 * 60; ++frame) {
    if (throws_coin && frame == 60) crowd.add_stimulus(thigmo::Stimulus2::noise({19, 11}, 30));
    crowd.step(1.0F / 60, level.world(), level.planner());

    // 4. The rules are yours. So is the drawing, from `crowd.bodies()`.
    const auto say = [&](const char* line) { return std::printf("%4.1f s  %s\n", frame / 60.0, line) < 0; };
    for (const thigmo::CrowdEvent& news : crowd.events()) {
      if (news.event == Event::began_glancing) say("Huh?");
      if (news.event == Event::began_investigating) say("I had better look.");
      if (news.event == Event::began_fighting) say("Thief!");
      if (news.event == Event::fired) return say("Bang. You lose.");
      if (news.event == Event::arrived && news.agent == thief) return say("You have the gold.");
    }
  }
}
