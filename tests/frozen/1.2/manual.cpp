// The samples of 1.2's manual that 1.1's lacks. They only have to compile.
#include <cstdio>
#include <thigmo/adapters/units.hpp>
#include <thigmo/behaviours.hpp>
#include <thigmo/crowd.hpp>
#include <thigmo/debug/draw_crowd.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace behaviours_2 {
#include "manual/behaviours_2.inc"
}  // namespace behaviours_2
namespace behaviours_3 {
#include "manual/behaviours_3.inc"
}  // namespace behaviours_3
namespace cover_1 {
#include "manual/cover_1.inc"
}  // namespace cover_1
namespace debugging_1 {
#include "manual/debugging_1.inc"
}  // namespace debugging_1
namespace engines_3 {
#include "manual/engines_3.inc"
}  // namespace engines_3
namespace fights_1 {
#include "manual/fights_1.inc"
}  // namespace fights_1
namespace orders_1 {
#include "manual/orders_1.inc"
}  // namespace orders_1
namespace performance_1 {
#include "manual/performance_1.inc"
}  // namespace performance_1
namespace ticking_1 {
#include "manual/ticking_1.inc"
}  // namespace ticking_1
