#include <kit/engines/jolt.hpp>

#include "stairs.hpp"

int main() {
  kit::JoltPhysics physics(stairs::gravity);
  return stairs::patrol_both_ways(physics, thigmo::JoltWorld(physics.engine()));
}
