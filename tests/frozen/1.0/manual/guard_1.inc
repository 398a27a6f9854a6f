// NOLINTBEGIN
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

void draw_meter(float share);
void hurt_player();

struct Sentry {
  thigmo::Body2 body;
  thigmo::Guard2D::State state;  // from guard.spawn(seed)
  std::vector<glm::vec2> route;
};

void update(const thigmo::Guard2D& guard, Sentry& sentry, const thigmo::Target2& player,
            const std::vector<thigmo::Stimulus2>& noises, const thigmo::StaticWorld2& world, float dt) {
  const auto command = guard.tick(
      sentry.state,
      {.body = sentry.body, .targets = player, .waypoints = sentry.route, .dt = dt, .stimuli = noises},
      world);
  sentry.body.velocity = command.velocity;
  sentry.body.facing = command.facing;
  sentry.body.position += command.velocity * dt;
  draw_meter(command.detection);
  if (command.events.has(thigmo::Event::fired)) hurt_player();
}
// NOLINTEND
