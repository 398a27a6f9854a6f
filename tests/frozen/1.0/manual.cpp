// The samples of 1.0's manual. They only have to compile.
#include <cstdio>
#include <map>
#include <string>
#include <thigmo/debug/draw.hpp>
#include <thigmo/debug/world_check.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <variant>
#include <vector>

namespace agents_1 {
#include "manual/agents_1.inc"
}  // namespace agents_1
namespace components_1 {
#include "manual/components_1.inc"
}  // namespace components_1
namespace components_2 {
#include "manual/components_2.inc"
}  // namespace components_2
namespace crowds_1 {
#include "manual/crowds_1.inc"
}  // namespace crowds_1
namespace debugging_1 {
#include "manual/debugging_1.inc"
}  // namespace debugging_1
namespace engines_4 {
#include "manual/engines_4.inc"
}  // namespace engines_4
namespace engines_5 {
#include "manual/engines_5.inc"
}  // namespace engines_5
namespace engines_6 {
#include "manual/engines_6.inc"
}  // namespace engines_6
namespace guard_1 {
#include "manual/guard_1.inc"
}  // namespace guard_1
namespace hunter_1 {
#include "manual/hunter_1.inc"
}  // namespace hunter_1
namespace navigation_1 {
#include "manual/navigation_1.inc"
}  // namespace navigation_1
namespace navigation_2 {
#include "manual/navigation_2.inc"
}  // namespace navigation_2
namespace navigation_3 {
#include "manual/navigation_3.inc"
}  // namespace navigation_3
namespace policies_1 {
#include "manual/policies_1.inc"
}  // namespace policies_1
namespace saving_1 {
#include "manual/saving_1.inc"
}  // namespace saving_1
namespace world_1 {
#include "manual/world_1.inc"
}  // namespace world_1
namespace world_2 {
#include "manual/world_2.inc"
}  // namespace world_2
