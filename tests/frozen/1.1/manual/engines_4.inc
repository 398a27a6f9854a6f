#include <thigmo/thigmo.hpp>

void submit(const thigmo::Ray3& ray, std::size_t slot);
std::optional<thigmo::Hit3> result(std::size_t slot);

auto think(const thigmo::Guard& guard, thigmo::Guard::State& state, const thigmo::Guard::Input& input) {
  thigmo::Guard::Rays rays = guard.list_rays(state, input);
  for (std::size_t i = 0; i < rays.size(); ++i) submit(rays.ray(i), i);
  // The rest may run later, on any thread.
  for (std::size_t i = 0; i < rays.size(); ++i) rays.answer(i, result(i));
  return guard.tick(state, input, rays);
}
