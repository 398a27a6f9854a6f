// 1.1's short examples, as one program.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <kit/bodies.hpp>
#include <kit/collisions.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <thigmo/behaviours.hpp>
#include <thigmo/debug/draw.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <variant>
#include <vector>

namespace dog {
#include "short/dog.inc"
}  // namespace dog
namespace sentry {
#include "short/sentry.inc"
}  // namespace sentry
namespace orders {
#include "short/orders.inc"
}  // namespace orders
namespace wolves {
#include "short/wolves.inc"
}  // namespace wolves
namespace escort {
#include "short/escort.inc"
}  // namespace escort

int main(int argc, char** argv) {
  return dog::main() | sentry::main() | orders::main() | wolves::main(argc, argv) |
         escort::main(argc, argv);
}
