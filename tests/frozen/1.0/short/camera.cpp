// A security camera from three components and no agent. It pans over a corridor, follows whoever it
// notices, raises the alarm, and calms down once they are gone.
#include <cmath>
#include <cstdio>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

namespace {

struct Camera {
  thigmo::LineOfSight<glm::vec2> sight{.cone = {.range = 12, .full_angle = thigmo::degrees(50.0F)}};
  thigmo::Detection<> detection{.alarm_level = 10, .alert_decay = 4};
  thigmo::Turret<glm::vec2> mount{.turn_time = 0.6F};
  glm::vec2 position{0, 0};

  struct State {
    thigmo::Awareness<> awareness;
    thigmo::Turret<glm::vec2>::State mount;
    float time = 0;  // s
  };

  auto tick(State& state, const thigmo::Target2& target, const auto& world, float dt) const {
    const thigmo::Eye2 eye{.position = position, .facing = state.mount.aim};
    const auto seen = sight.look(eye, target, world, state.awareness.is_watching);
    const auto change = detection.update(state.awareness, seen.glimpse, dt);
    state.time += dt;
    const glm::vec2 pan(1, 0.6F * std::sin(state.time));
    const bool follows = seen.share > 0 && detection.has_noticed(state.awareness);
    mount.track(state.mount, follows ? seen.point - position : pan, dt);
    return change;
  }
};

}  // namespace

int main() {
  constexpr float dt = 1.0F / 60;
  // The intruder walks past a gap between two walls.
  const thigmo::StaticWorld2 world(
      {thigmo::Shape2::box({4, -20}, {4.5F, -2}), thigmo::Shape2::box({4, 2}, {4.5F, 20})});
  thigmo::Target2 intruder{.position = {6, 6}, .velocity = {0, -1.2F}};

  const Camera camera;
  Camera::State state;
  while (state.time < 20) {
    intruder.position += intruder.velocity * dt;
    const auto change = camera.tick(state, intruder, world, dt);
    if (change.noticed) std::printf("%4.1f s  something moved\n", state.time);
    if (change.noticed && std::abs(intruder.position.y) > 3.5F) {
      std::puts("failed: the camera saw through a wall");
      return 1;
    }
    if (change.alerted) std::printf("%4.1f s  alarm!\n", state.time);
    if (change.calmed) {
      std::printf("%4.1f s  all clear\n", state.time);
      return 0;
    }
  }
  std::puts("failed: the camera should have raised the alarm and then calmed down");
  return 1;
}
