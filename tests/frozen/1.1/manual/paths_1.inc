#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/world/static_world.hpp>

using Planner = thigmo::GridPlanner3<thigmo::StaticWorld3>;

struct Paths {
  thigmo::PlannedWorld3<thigmo::StaticWorld3> level;
  thigmo::PathQueue<Planner> queue{level.planner(), 100};  // room for 100 agents; pass this to `tick`

  void end_frame() { queue.work(2000); }
};
