#include "drones.hpp"

double bench::optimised_seconds_per_tick() {
  static DebugDrones optimised;
  return seconds_per_tick(optimised.drones);
}
