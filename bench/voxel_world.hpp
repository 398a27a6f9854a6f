#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <glm/common.hpp>
#include <optional>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/ray.hpp>
#include <vector>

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
class VoxelWorld {
 public:
  const VoxelMap* map;

  explicit VoxelWorld(const VoxelMap& voxels)
      : map(&voxels), padding_(1, 1, voxels.is_3d ? 1 : 0), size_(voxels.size + 2 * padding_) {
    words_per_row_ = size_.x / 64 + 1;
    rows_.resize(word_at({0, 0, size_.z}));
    for (int i = 0; i < size_.x * size_.y * size_.z; ++i) {
      const glm::ivec3 cell(i % size_.x, i / size_.x % size_.y, i / size_.x / size_.y);
      if (voxels.is_blocked(cell - padding_))
        rows_[word_at(cell)] |= std::uint64_t{1} << cell.x % 64;
    }
  }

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
    const V end = ray.end();
    if (map->is_blocked(cell_of(ray.origin)) || map->is_blocked(cell_of(end))) return true;
    const auto touches = [&](const V& corner) {
      // The balls round and inside the cell settle most cases.
      const V centre = corner + 0.5F;
      const V gap =
          centre - ray.at(std::clamp(dot(centre - ray.origin, ray.direction), 0.0F, ray.length));
      const float half_diagonal = V::length() == 2 ? 0.708F : 0.867F;
      if (dot(gap, gap) > (radius + half_diagonal) * (radius + half_diagonal)) return false;
      return dot(gap, gap) < (radius + 0.499F) * (radius + 0.499F) ||
             thigmo::Bounds<V>{corner, corner + 1.0F}.distance_to(ray.origin, end) < radius;
    };
    const int pieces = 1 + static_cast<int>(ray.length / 3);
    const V stride = (end - ray.origin) / static_cast<float>(pieces);
    const V lower = ray.origin + glm::min(stride, V(0)) - radius;
    const V upper = ray.origin + glm::max(stride, V(0)) + radius;
    for (int piece = 0; piece < pieces; ++piece) {
      const V along = stride * static_cast<float>(piece);
      if (any_blocked(padded(lower + along), padded(upper + along), touches)) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] std::size_t word_at(const glm::ivec3& cell) const {
    const int index = (cell.z * size_.y + cell.y) * words_per_row_ + (cell.x >> 6);
    return static_cast<std::size_t>(index);
  }

  [[nodiscard]] glm::ivec3 padded(const V& point) const {
    const auto along = [](float at, int size) {
      return std::clamp(static_cast<int>(at + 1), 0, size - 1);
    };
    return {along(point.x, size_.x), along(point.y, size_.y),
            V::length() == 3 ? along(point[V::length() - 1], size_.z) : 0};
  }

  template <class Test>
  [[nodiscard]] bool any_blocked(const glm::ivec3& first, const glm::ivec3& last,
                                 Test&& test) const {
    for (int x = first.x; x <= last.x; x = (x | 63) + 1) {
      const std::uint64_t mask = ~std::uint64_t{0} >> (63 - (std::min(last.x, x | 63) - x));
      for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
          for (std::uint64_t bits = rows_[word_at({x, y, z})] >> (x & 63) & mask; bits != 0;
               bits &= bits - 1) {
            if (test(V(glm::ivec3(x + std::countr_zero(bits), y, z) - padding_))) return true;
          }
        }
      }
    }
    return false;
  }

  glm::ivec3 padding_;  // the blocked cells round the map
  glm::ivec3 size_;
  int words_per_row_ = 0;
  std::vector<std::uint64_t> rows_;  // a bit for each cell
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
