// A mind that sees and shoots: a turret that scans, grows sure of what it sees, and opens fire.
#include <cstdio>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

namespace {

struct Sentry {
  thigmo::Vision<glm::vec2> vision{.cone = {.range = 12, .full_angle = thigmo::degrees(70.0F)}};
  thigmo::Detection<> detection{.alarm_level = 6};
  thigmo::ShotTimer<> trigger{.cooldown = 0.4F, .saves_shot = true};
  float scan_rate = 0.8F;  // rad/s

  struct State {
    decltype(Sentry::vision)::State vision;  // the agent looks for a mind that has these two
    decltype(Sentry::trigger)::State trigger;
  };

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now, auto& tick) const {
    for (auto& track : state.vision.memory) {
      const thigmo::DetectionInput<> look{track.distance, vision.cone.range, track.exposure};
      if (detection.update(track.awareness, look, now.look_time).alerted)
        tick.command.events.raise(thigmo::Event::alerted, track.id);
    }
    const auto* const seen = state.vision.memory.focus();
    const bool is_sure = seen != nullptr && seen->is_seen() && seen->awareness.is_alarmed;
    if (trigger.update(state.trigger, is_sure, now.dt)) {
      tick.command.target = seen->id;
      tick.fire(thigmo::math::polar(seen->last_known - now.eye.position).direction);
    }
    if (seen != nullptr) return thigmo::Intent2::hold().looking_at(seen->last_known);
    return thigmo::Intent2::hold().facing(
        thigmo::math::rotated(now.eye.facing, scan_rate * now.dt));
  }
};

}  // namespace

int main() {
  const thigmo::StaticWorld2 world{thigmo::Shape2::box({-2, 3}, {2, 4})};
  const thigmo::Agent2D<Sentry> sentry({.motor = {.top_speed = 0}});  // bolted down
  auto state = sentry.spawn(1);
  thigmo::Body2 body;
  thigmo::Target2 intruder{.id = 7, .position = {8, 6}};
  const float dt = 1.0F / 60;

  int shots = 0;
  int shots_at_cover = 0;
  for (int frame = 0; frame < 16 * 60; ++frame) {
    intruder.position.x -= dt;
    const auto command = sentry.tick(state, {.body = body, .targets = intruder, .dt = dt}, world);
    body.facing = command.facing;
    if (command.events.has(thigmo::Event::alerted))
      std::printf("intruder at x = %.1f\n", intruder.position.x);
    if (!command.events.has(thigmo::Event::fired)) continue;
    ++shots;
    shots_at_cover += world.any_hit({body.position, command.aim, 9}) ? 1 : 0;
  }
  std::printf("%d shots, %d of them into the wall\n", shots, shots_at_cover);
  return shots > 3 && shots_at_cover == 0 ? 0 : 1;
}
