#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/world/static_world.hpp>

void swing_door(thigmo::StaticWorld2& world, thigmo::GridPlanner2<thigmo::StaticWorld2>& planner, float angle) {
  const auto shut = thigmo::Shape2::box({4, 0}, {5, 0.1F}, 7);  // the world has it already, as id 7
  const glm::vec2 hinge(4, 0);
  if (const auto region = world.replace(shut.rotated(thigmo::Rotation2::by(angle), hinge)))
    planner.mark_changed(*region);
}
