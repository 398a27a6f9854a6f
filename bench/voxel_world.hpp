#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <optional>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/ray.hpp>

#include "moving_ai.hpp"

namespace bench {

/// The cell that holds a point. Cells are one metre wide.
template <thigmo::Vector V>
glm::ivec3 cell_of(const V& point) {
  glm::ivec3 cell(0);
  for (glm::length_t axis = 0; axis < V::length(); ++axis)
    cell[axis] = static_cast<int>(std::floor(point[axis]));
  return cell;
}

/// Whether `test(corner)` holds for any blocked cell within `reach` of the segment, or a little
/// more.
template <thigmo::Vector V, class Test>
bool any_blocked_near(const VoxelMap& map, const V& from, const V& to, thigmo::Scalar<V> reach,
                      Test&& test) {
  const int pieces = 1 + static_cast<int>(glm::distance(from, to) / 2);
  const V stride = (to - from) / static_cast<thigmo::Scalar<V>>(pieces);
  for (int piece = 0; piece < pieces; ++piece) {
    const V start = from + stride * static_cast<thigmo::Scalar<V>>(piece);
    const glm::ivec3 first = cell_of(glm::min(start, start + stride) - reach);
    const glm::ivec3 last = cell_of(glm::max(start, start + stride) + reach);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
          if (map.is_blocked({x, y, z}) && test(V(glm::ivec3(x, y, z)))) return true;
        }
      }
    }
  }
  return false;
}

/// A map as a game's collision world, with rays and sweeps.
template <thigmo::Vector V>
struct VoxelWorld {
  const VoxelMap* map;

  [[nodiscard]] std::optional<thigmo::Hit<V>> raycast(const thigmo::Ray<V>& ray) const {
    glm::ivec3 cell = cell_of(ray.origin);
    for (float distance = 0; distance <= ray.length;) {
      if (map->is_blocked(cell)) return thigmo::Hit<V>{.distance = distance};
      glm::length_t crossed = 0;
      distance = 1e30F;
      for (glm::length_t axis = 0; axis < V::length(); ++axis) {
        if (ray.direction[axis] == 0) continue;
        const int face = cell[axis] + (ray.direction[axis] > 0 ? 1 : 0);
        const float to_face = (static_cast<float>(face) - ray.origin[axis]) / ray.direction[axis];
        if (to_face < distance) crossed = axis;
        distance = std::min(distance, to_face);
      }
      cell[crossed] += ray.direction[crossed] > 0 ? 1 : -1;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool sweep_hits(const thigmo::Ray<V>& ray, float radius) const {
    return any_blocked_near(*map, ray.origin, ray.end(), radius, [&](const V& corner) {
      return thigmo::Bounds<V>{corner, corner + 1.0F}.distance_to(ray.origin, ray.end()) < radius;
    });
  }
};

/// Whether a ball swept between two points touches a blocked cell. It shares no geometry with the
/// library: the distance to a box is convex along a line, so a search in doubles finds its least.
template <thigmo::Vector V>
bool sweep_touches(const VoxelMap& map, const V& from, const V& to, double radius) {
  using Exact = glm::vec<V::length(), double>;
  return any_blocked_near(map, Exact(from), Exact(to), radius + 0.01, [&](const Exact& corner) {
    const auto gap_at = [&](double share) {
      const Exact point = glm::mix(Exact(from), Exact(to), share);
      return glm::distance(point, glm::clamp(point, corner, corner + 1.0));
    };
    double low = 0;
    double high = 1;
    while (high - low > 1e-10) {
      const double third = (high - low) / 3;
      if (gap_at(low + third) < gap_at(high - third)) {
        high -= third;
      } else {
        low += third;
      }
    }
    return gap_at(low) <= radius;
  });
}

}  // namespace bench
