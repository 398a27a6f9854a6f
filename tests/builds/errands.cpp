// With errands_3d.cpp, a program of every agent, to build in hostile ways.
#include "errand.hpp"

int main() {
  const auto scene = thigmo::check_scene<Vec2>();
  const bool all_work =
      runs_errand<thigmo::BasicDrone<Vec2>>() &&
      runs_errand<thigmo::BasicDrone<Vec2, thigmo::ClassicDronePolicies<Vec2>>>() &&
      runs_errand<thigmo::BasicGuard<Vec2>>() && errands_run_in_3d() &&
      check_world(thigmo::StaticWorld<Vec2>(scene), scene).empty();
  return all_work ? 0 : 1;
}
