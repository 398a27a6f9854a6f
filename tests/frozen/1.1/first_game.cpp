#include <cstdio>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

using glm::vec2;
using thigmo::Event, thigmo::Intent2, thigmo::Shape2;

constexpr float dt = 1.0F / 60;

void move(thigmo::Body2& body, const auto& command) {  // in a real game, your physics
  body.velocity = command.velocity;
  body.facing = command.facing;
  body.position += body.velocity * dt;
}

int main() {
  // 1. The level: two rooms, a door between them, and a planner that learns them by itself.
  thigmo::PlannedWorld2<thigmo::StaticWorld2> level(
      thigmo::StaticWorld2{Shape2::box({-1, -1}, {21, 0}), Shape2::box({-1, 12}, {21, 13}),
                           Shape2::box({-1, 0}, {0, 12}), Shape2::box({20, 0}, {21, 12}),
                           Shape2::box({8, 0}, {9, 5}), Shape2::box({8, 7}, {9, 12})});

  // 2. Each character is an agent (its tuning), a state (its memory) and a body (yours).
  const thigmo::Guard2D guard(thigmo::Guard2D::Config::tactical());
  auto guard_state = guard.spawn(1);
  thigmo::Body2 guard_body{.position = {18, 3}, .id = 1};
  const std::vector<vec2> round{{12, 3}, {18, 3}};

  const thigmo::Agent2D<> thief;  // it has no mind, and only obeys orders
  auto thief_state = thief.spawn(2);
  thigmo::Body2 thief_body{.position = {2, 2}, .id = 2};
  const vec2 gold(19, 1);
  const bool throws_coin = false;

  for (int frame = 0; frame < 60 * 60; ++frame) {
    const auto say = [&](const char* line) { std::printf("%4.1f s  %s\n", frame / 60.0, line); };

    // 3. The player's turn. With no keyboard here, an order sends it for the gold.
    const auto order = Intent2::go_to(gold);
    move(thief_body, thief.tick(thief_state, {.body = thief_body, .dt = dt, .order = order},
                                level.world(), level.planner()));
    std::vector<thigmo::Stimulus2> noises;
    if (throws_coin && frame == 60) noises.push_back(thigmo::Stimulus2::noise({19, 11}, 30));

    // 4. Tell the guard what there is to sense, and do as it says.
    thigmo::Target2 player = as_target(thief_body);
    const auto command = guard.tick(
        guard_state,
        {.body = guard_body, .targets = player, .waypoints = round, .dt = dt, .stimuli = noises},
        level.world(), level.planner());
    move(guard_body, command);

    // 5. The rules are yours.
    if (command.events.has(Event::began_glancing)) say("Huh?");
    if (command.events.has(Event::began_investigating)) say("I had better look.");
    if (command.events.has(Event::began_fighting)) say("Thief!");
    const bool is_shot = command.events.has(Event::fired);
    if (is_shot || distance(thief_body.position, gold) < 0.5F) {
      say(is_shot ? "Bang. You lose." : "You have the gold.");
      break;
    }
  }
}
