#include <kit/engines/jolt.hpp>

#include "hunt.hpp"

int main() {
  kit::JoltPhysics physics;
  const thigmo::JoltWorld world(physics.engine());
  return hunt("Jolt", physics, world);
}
