#include <thigmo/thigmo.hpp>

auto raise_alarm(const thigmo::Guard2D& guard, thigmo::Guard2D::State& state,
                 thigmo::Guard2D::Input input, glm::vec2 bell, const auto& world) {
  input.order = thigmo::Intent2::go_to(bell).at_speed(4).holding_fire();
  return guard.tick(state, input, world);
}
