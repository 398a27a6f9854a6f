#include "errand.hpp"

bool errands_run_in_3d() {
  return runs_errand<thigmo::BasicGuard<Vec3>>() && runs_errand<thigmo::BasicHunter<Vec3>>() &&
         runs_errand<thigmo::BasicGuide<Vec3>>();
}
