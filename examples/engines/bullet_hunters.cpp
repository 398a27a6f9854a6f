#include <kit/engines/bullet.hpp>

#include "hunt.hpp"

int main() {
  kit::BulletPhysics physics;
  const thigmo::BulletWorld world(physics.engine());
  return hunt("Bullet", physics, world);
}
