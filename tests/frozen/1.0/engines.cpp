// The samples of 1.0's manual that need Box2D 2.4, Bullet and Detour. They only have to compile.
#include <thigmo/adapters/box2d.hpp>
#include <thigmo/adapters/bullet.hpp>
#include <thigmo/adapters/detour.hpp>
#include <thigmo/thigmo.hpp>

namespace engines_1 {
#include "manual/engines_1.inc"
}  // namespace engines_1
namespace engines_2 {
#include "manual/engines_2.inc"
}  // namespace engines_2
namespace engines_3 {
#include "manual/engines_3.inc"
}  // namespace engines_3
