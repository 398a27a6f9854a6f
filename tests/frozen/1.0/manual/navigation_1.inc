// NOLINTBEGIN
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

struct Level {
  thigmo::StaticWorld2 world;
  thigmo::GridPlanner2<thigmo::StaticWorld2> planner{world, {.radius = 0.4F, .cell_size = 1}};  // 1 m tiles
};

auto walk(const thigmo::Guard2D& guard, thigmo::Guard2D::State& state,
          const thigmo::Guard2D::Input& input, Level& level) {
  return guard.tick(state, input, level.world, level.planner);
}
// NOLINTEND
