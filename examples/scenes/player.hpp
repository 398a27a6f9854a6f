#pragma once

#include <algorithm>
#include <kit/bodies.hpp>
#include <scenes/scene.hpp>
#include <scenes/trail.hpp>

namespace demo {

template <class V>
V at_most(const V& vector, thigmo::Scalar<V> length) {
  const auto actual = glm::length(vector);
  return actual > length ? vector * (length / actual) : vector;
}

/// Agents have the ids from 1 up.
inline constexpr thigmo::Id player_id = 0;
inline constexpr float flash_time = 0.15F;  ///< s.

template <class V>
struct Player {
  thigmo::Body<V> body;
  float radius = 0.3F;  ///< m.
  float hurt_for = 0;   ///< s left of the flash after a hit.
  Trail<V> trail = {};

  /// Gains on the `wanted` velocity, and slides along walls.
  void run(const V& wanted, const thigmo::StaticWorld<V>& world) {
    constexpr float thrust = 24;  // m/s²
    body.velocity += at_most(wanted - body.velocity, thrust * dt);
    kit::slide(body, radius, dt, world);
    trail.extend(body.position);
    hurt_for = std::max(hurt_for - dt, 0.0F);
  }

  [[nodiscard]] thigmo::Target<V> as_target(float visibility = 1) const {
    return {player_id, body.position, body.velocity, radius, visibility};
  }

  /// Whether a shot passes through the player before it meets a wall.
  [[nodiscard]] bool is_hit_by(thigmo::Ray<V> shot, const thigmo::StaticWorld<V>& world) const {
    shot.length = std::clamp(dot(body.position - shot.origin, shot.direction), 1e-3F, shot.length);
    return glm::distance(shot.end(), body.position) <= radius && !world.any_hit(shot);
  }
};

template <class V>
struct Stop {
  V place{};
  float wait = 0;  ///< s.
};

}  // namespace demo
