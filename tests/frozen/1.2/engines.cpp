// The samples of 1.2's manual that 1.1's lacks and that need Bullet. They only have to compile.
#include <thigmo/adapters/bullet.hpp>
#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

namespace engines_1 {
#include "manual/engines_1.inc"
}  // namespace engines_1
namespace engines_2 {
#include "manual/engines_2.inc"
}  // namespace engines_2
