// NOLINTBEGIN
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/world/static_world.hpp>

using Planner = thigmo::GridPlanner3<thigmo::StaticWorld3>;

struct Paths {
  Planner planner;
  thigmo::PathQueue<Planner> queue{planner, 100};  // room for 100 agents; pass this to `tick`

  void end_frame() { queue.work(2000); }
};
// NOLINTEND
