// NOLINTBEGIN
#include <thigmo/thigmo.hpp>

struct MyWorld {
  std::optional<thigmo::Hit2> raycast(const thigmo::Ray2& ray) const;  // Hit3 and Ray3 in 3D
};
static_assert(thigmo::World<MyWorld, glm::vec2>);
// NOLINTEND
