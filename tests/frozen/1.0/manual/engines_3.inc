// NOLINTBEGIN
#include <thigmo/adapters/detour.hpp>
#include <thigmo/adapters/bullet.hpp>
#include <thigmo/thigmo.hpp>

thigmo::Guard::Command walk(const thigmo::Guard& guard, thigmo::Guard::State& state,
                            const thigmo::Guard::Input& input, const thigmo::BulletWorld& world,
                            dtNavMeshQuery& query) {
  return guard.tick(state, input, world, thigmo::DetourNavigator(query));
}
// NOLINTEND
