#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

void raise_alarm(thigmo::Crowd2<thigmo::Guard2D>& crowd, thigmo::Id guard, glm::vec2 bell) {
  crowd.order(guard, thigmo::Intent2::go_to(bell).at_speed(4).holding_fire());
}
