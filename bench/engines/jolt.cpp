#include <kit/engines/jolt.hpp>

#include "speedup.hpp"

int main() {
  const bench::EngineCity<kit::JoltPhysics> place;
  bench::print_figure("jolt_speedup", bench::speedup<thigmo::Drone3D>(place));
}
