#include <kit/engines/bullet.hpp>

#include "stairs.hpp"

int main() {
  kit::BulletPhysics physics(stairs::gravity);
  return stairs::patrol_both_ways(physics, thigmo::BulletWorld(physics.engine()));
}
