#include <kit/engines/bullet.hpp>

#include "speedup.hpp"

int main() {
  const bench::EngineCity<kit::BulletPhysics> place;
  bench::print_figure("bullet_speedup", bench::speedup<thigmo::Drone3D>(place));
}
