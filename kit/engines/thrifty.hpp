#pragma once

#include <thigmo/agents/drone.hpp>

namespace kit {

/// A drone's config with every saving of rays turned on, among walls that do not move.
inline thigmo::Drone2D::Config thrifty(thigmo::Drone2D::Config config) {
  // At 15 Hz a drone clips the tips of thin walls too often.
  config.probe.interval = 1.0F / 20;
  config.probe.clearance_range = 2 * config.probe.length;
  config.probe.obstacle_speed = 0;
  return config;
}

}  // namespace kit
