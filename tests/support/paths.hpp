#pragma once

#include <glm/common.hpp>
#include <kit/worlds.hpp>
#include <support/basics.hpp>
#include <thigmo/navigation/grid_planner.hpp>

namespace test {

inline constexpr std::size_t most_corners = 64;

template <Vector V>
struct Path {
  PathStatus status = PathStatus::no_path;
  std::vector<V> corners;
};

template <Vector V>
Path<V> plan(Navigator<V> auto& navigator, const V& start, const V& goal, float radius = 0.5F) {
  std::vector<V> corners(most_corners);
  const PathResult result = navigator.find_path({start, goal, radius}, corners);
  corners.resize(result.count);
  return {result.status, corners};
}

template <Vector V>
double length_of(V from, const std::vector<V>& corners) {
  double length = 0;
  for (const V& corner : corners) length += glm::distance(std::exchange(from, corner), corner);
  return length;
}

template <Vector V>
bool touches(const StaticWorld<V>& world, const V& from, const V& to, float radius) {
  return from != to &&
         world.sweep_hits({from, glm::normalize(to - from), glm::distance(from, to)}, radius);
}

template <Vector V>
bool touches(const StaticWorld<V>& world, V from, const std::vector<V>& corners, float radius) {
  return std::any_of(corners.begin(), corners.end(), [&](const V& corner) {
    return touches(world, std::exchange(from, corner), corner, radius);
  });
}

/// The thin sides of a hollow square or cube.
template <Vector V>
std::vector<Shape<V>> sealed_box(const V& centre, float half_size) {
  std::vector<Shape<V>> sides;
  for (std::size_t axis = 0; axis < dimensions<V>; ++axis) {
    const V depth = unit_along<V>(static_cast<Axis>(axis)) * (2 * half_size - 0.1F);
    sides.push_back(Shape<V>::box(centre - half_size, centre + half_size - depth));
    sides.push_back(Shape<V>::box(centre - half_size + depth, centre + half_size));
  }
  return sides;
}

}  // namespace test
