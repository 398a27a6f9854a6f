// The samples of 1.1's manual. They only have to compile.
#include <cstdio>
#include <map>
#include <string>
#include <thigmo/adapters/units.hpp>
#include <thigmo/behaviours.hpp>
#include <thigmo/debug/draw.hpp>
#include <thigmo/debug/world_check.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/pilot/vehicle_policies.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/tactics/search_map.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <variant>
#include <vector>

namespace agents_1 {
#include "manual/agents_1.inc"
}  // namespace agents_1
namespace behaviours_1 {
#include "manual/behaviours_1.inc"
}  // namespace behaviours_1
namespace behaviours_2 {
#include "manual/behaviours_2.inc"
}  // namespace behaviours_2
namespace behaviours_3 {
#include "manual/behaviours_3.inc"
}  // namespace behaviours_3
namespace components_1 {
#include "manual/components_1.inc"
}  // namespace components_1
namespace cover_1 {
#include "manual/cover_1.inc"
}  // namespace cover_1
namespace cover_2 {
#include "manual/cover_2.inc"
}  // namespace cover_2
namespace crowds_1 {
#include "manual/crowds_1.inc"
}  // namespace crowds_1
namespace debugging_1 {
#include "manual/debugging_1.inc"
}  // namespace debugging_1
namespace engines_3 {
#include "manual/engines_3.inc"
}  // namespace engines_3
namespace engines_4 {
#include "manual/engines_4.inc"
}  // namespace engines_4
namespace engines_5 {
#include "manual/engines_5.inc"
}  // namespace engines_5
namespace minds_1 {
#include "manual/minds_1.inc"
}  // namespace minds_1
namespace minds_2 {
#include "manual/minds_2.inc"
}  // namespace minds_2
namespace orders_1 {
#include "manual/orders_1.inc"
}  // namespace orders_1
namespace paths_1 {
#include "manual/paths_1.inc"
}  // namespace paths_1
namespace paths_2 {
#include "manual/paths_2.inc"
}  // namespace paths_2
namespace saving_1 {
#include "manual/saving_1.inc"
}  // namespace saving_1
namespace stealth_1 {
#include "manual/stealth_1.inc"
}  // namespace stealth_1
namespace world_1 {
#include "manual/world_1.inc"
}  // namespace world_1
namespace world_2 {
#include "manual/world_2.inc"
}  // namespace world_2
