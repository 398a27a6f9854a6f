// The drone's tick at -O0, as this file is built, over its tick at -O2.
#include "drones.hpp"

int main() {
  bench::DebugDrones unoptimised;
  std::vector<double> ratios(15);
  for (double& ratio : ratios)
    ratio = bench::seconds_per_tick(unoptimised.drones) / bench::optimised_seconds_per_tick();
  bench::print_figure("debug_slowdown", bench::median(ratios));
}
