#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <kit/city.hpp>
#include <span>
#include <vector>

// The unit of tick cost: the classic movement rule with no library, world, turret or weapon.
namespace bench {

struct FloorDrone {
  float x, y, vx, vy;
  float goal_x, goal_y;
  float rig_cos = 1, rig_sin = 0;
  std::uint32_t random;
  bool near_wall;  // true for every fourth drone
};

inline void floor_tick(std::span<FloorDrone> drones) {
  constexpr float dt = 1.0F / 60;
  constexpr float push = 8 * dt;
  constexpr float top_speed = 5;
  constexpr float hold = 3;
  constexpr float spin_cos = 0.83867057F;
  constexpr float spin_sin = 0.54463904F;
  for (FloorDrone& d : drones) {
    const float c = d.rig_cos * spin_cos - d.rig_sin * spin_sin;
    const float s = d.rig_cos * spin_sin + d.rig_sin * spin_cos;
    const float to_unit = 1.5F - 0.5F * (c * c + s * s);
    d.rig_cos = c * to_unit;
    d.rig_sin = s * to_unit;
    if (d.near_wall) {
      d.random = d.random * 747796405U + 2891336453U;
      const float side = static_cast<float>(d.random >> 31U) * 2 - 1;
      d.vx += (-2 * c + s * side) * push;
      d.vy += (-2 * s - c * side) * push;
    }
    const float dx = d.goal_x - d.x;
    const float dy = d.goal_y - d.y;
    const float distance = std::sqrt(dx * dx + dy * dy) + 1e-9F;
    const float gain = (distance > hold ? push : -push) / distance;
    d.vx += dx * gain;
    d.vy += dy * gain;
    const float speed_squared = d.vx * d.vx + d.vy * d.vy;
    if (speed_squared > top_speed * top_speed) {
      const float scale = top_speed / std::sqrt(speed_squared);
      d.vx *= scale;
      d.vy *= scale;
    }
    d.x += d.vx * dt;
    d.y += d.vy * dt;
  }
}

/// One floor is this subject's time for each drone and tick.
class Floor {
 public:
  [[nodiscard]] std::size_t size() const { return drones_.size(); }
  void frame() { floor_tick(drones_); }

  /// Sends the drones off afresh, so that they are always under way.
  void refresh() {
    for (std::size_t i = 0; i < size(); ++i) {
      const glm::vec2 start = kit::random_point(random_, glm::vec2(0), glm::vec2(320));
      const glm::vec2 goal = kit::random_point(random_, glm::vec2(0), glm::vec2(320));
      const glm::vec2 velocity = glm::normalize(goal - start) * 5.0F;
      drones_[i] = {start.x, start.y, velocity.x, velocity.y,     goal.x,
                    goal.y,  1,       0,          random_.next(), i % 4 == 0};
    }
  }

 private:
  thigmo::Random random_{1};
  std::vector<FloorDrone> drones_ = std::vector<FloorDrone>(10000);
};

}  // namespace bench
