#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <span>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/navigation/navigator.hpp>

namespace thigmo::detail {

template <class V>
concept Vector3 = dimensions_of<V>
== 3;

/// In polygons.
inline constexpr int longest_corridor = 256;

/// Turns a corridor of polygons into corners. It goes from link to link, because Detour's own
/// straight path drops the start of a link that it begins on.
template <Vector V>
class CorridorPuller {
 public:
  CorridorPuller(const dtNavMeshQuery& query, std::span<V> corners)
      : query_(&query), corners_(corners) {}

  /// `status` is what the path is if all of it fits.
  [[nodiscard]] PathResult pull(glm::vec3 start, const glm::vec3& goal,
                                std::span<const dtPolyRef> polygons, PathStatus status) {
    // A link that is not followed to the far side leads nowhere.
    if (is_link(polygons.back())) polygons = polygons.first(polygons.size() - 1);
    std::size_t first = 0;
    for (std::size_t i = 1; i < polygons.size() && !is_full_; ++i) {
      if (!is_link(polygons[i])) continue;
      glm::vec3 take_off(0);
      glm::vec3 landing(0);
      query_->getAttachedNavMesh()->getOffMeshConnectionPolyEndPoints(polygons[i - 1], polygons[i],
                                                                      &take_off.x, &landing.x);
      if (!walk(start, take_off, polygons.subspan(first, i - first))) return {};
      add(take_off);
      add(landing);
      start = landing;
      first = i + 1;
    }
    // Left to itself, Detour ends at the goal's height when the corridor stops on the floor below.
    glm::vec3 end = goal;
    query_->closestPointOnPoly(polygons.back(), &goal.x, &end.x, nullptr);
    if (!is_full_ && !walk(start, end, polygons.subspan(first))) return {};
    // The start is no corner, unless it is also the goal.
    if (!is_same(start, end) || (first == 0 && status == PathStatus::complete)) add(end);
    if (is_full_) return {PathStatus::truncated, count_};
    return count_ == 0 ? PathResult{} : PathResult{status, count_};
  }

 private:
  static bool is_same(const glm::vec3& a, const glm::vec3& b) {
    return length_squared(a - b) < 1e-8F;
  }

  [[nodiscard]] bool is_link(dtPolyRef reference) const {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    query_->getAttachedNavMesh()->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    return polygon->getType() == DT_POLYTYPE_OFFMESH_CONNECTION;
  }

  void add(const glm::vec3& corner) {
    if (count_ > 0 && is_same(glm::vec3(corners_[count_ - 1]), corner)) return;
    is_full_ |= count_ == corners_.size();
    if (!is_full_) corners_[count_++] = V(corner);
  }

  /// Adds the corners between two points, and neither of those.
  bool walk(const glm::vec3& from, const glm::vec3& to, std::span<const dtPolyRef> polygons) {
    // Room for both ends, and for one corner too many.
    constexpr std::size_t most_points = longest_corridor + 3;
    std::array<float, 3 * most_points> points;
    const auto room = static_cast<int>(smaller(corners_.size() - count_ + 3, most_points));
    int found = 0;
    if (dtStatusFailed(query_->findStraightPath(&from.x, &to.x, polygons.data(),
                                                static_cast<int>(polygons.size()), points.data(),
                                                nullptr, nullptr, &found, room)))
      return false;
    for (std::size_t i = 1; i + 1 < static_cast<std::size_t>(found); ++i)
      add({points[3 * i], points[3 * i + 1], points[3 * i + 2]});
    is_full_ |= found == room;
    return true;
  }

  const dtNavMeshQuery* query_;
  std::span<V> corners_;
  std::size_t count_ = 0;
  bool is_full_ = false;
};

}  // namespace thigmo::detail
