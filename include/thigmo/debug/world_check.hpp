#pragma once

#include <thigmo/debug/detail/world_checker.hpp>
#include <thigmo/debug/world_check_rules.hpp>
#include <thigmo/world/shape.hpp>
#include <vector>

// Tries a world against the contract: build `check_scene` in your engine, then call `check_world`.
namespace thigmo {

/// A few boxes and balls to build in an empty world. One is glass, which stops all but sight, and
/// one stops nothing: make that a sensor. If your engine hands out the ids, write them back into
/// the shapes. If your game has no ids, glass or sensors, change or remove those shapes.
template <Vector V>
[[nodiscard]] std::vector<Shape<V>> check_scene() {
  using Triple = glm::dvec3;
  const auto box = [](const Triple& centre, const Triple& half, Id id) {
    return Shape<V>::box(V(centre - half), V(centre + half), id);
  };
  const auto ball = [](const Triple& centre, double radius, Id id) {
    return Shape<V>::ball(V(centre), static_cast<Scalar<V>>(radius), id);
  };
  return {box({-6, 0, 0}, {1, 1.5, 1}, 0),
          ball({-2, 0, 0}, 0.8, 1),
          box({2, 0, 0.5}, {0.5, 1, 1.5}, 2),
          box({6, 0, 0}, {0.1, 2, 2}, 3),
          box({0, 4, 0}, {2, 0.1, 2}, 4).stopping({Purpose::avoid, Purpose::fire, Purpose::plan}),
          box({0, 7, 0}, {1.5, 0.5, 1}, 5),
          box({0, -4, 0}, {1.5, 1, 1.5}, 6).stopping({}),
          ball({0, -7.5, 0}, 1, 7),
          ball({5, 5, 2}, 1.5, no_id)};
}

/// The rules that `world` breaks, each once; none if it keeps the contract. `world` holds the boxes
/// and balls of `scene` and nothing else. Surfaces may be off by `tolerance` metres, which
/// by default allows for the rounded corners of Bullet and Jolt.
template <class W, Vector V>
[[nodiscard]] std::vector<WorldFault> check_world(const W& world,
                                                  const std::vector<Shape<V>>& scene,
                                                  Scalar<V> tolerance = Scalar<V>(0.05)) {
  return detail::WorldChecker<W, V>(world, scene, tolerance).run();
}

}  // namespace thigmo
