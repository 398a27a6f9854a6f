#pragma once

#include <DetourNavMeshQuery.h>

#include <array>
#include <cstddef>
#include <span>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/navigation/navigator.hpp>

namespace thigmo {

/// Finds paths on a Detour navmesh, whose up is Y. The body's radius was fixed when the mesh was
/// built, so a request's radius and ignored ids play no part.
///
/// Threads: a search rewrites its query, so give each thread its own query and navigator.
class DetourNavigator {
 public:
  struct Config {
    /// m along each axis. A start or goal this near the mesh counts as on it.
    glm::vec3 snap = {1, 2, 1};
    /// m along each axis. A goal off the mesh but this near it gets a `partial` path.
    glm::vec3 reach = {10, 10, 10};
    /// Null lets every polygon be walked. It must outlive the navigator.
    const dtQueryFilter* filter = nullptr;
  };

  /// The query must be initialised, and outlive the navigator.
  explicit DetourNavigator(dtNavMeshQuery& query) : query_(&query) {}
  DetourNavigator(dtNavMeshQuery& query, const Config& config) : query_(&query), config_(config) {}

  /// A start off the mesh has `no_path`. A search that runs out of nodes is `partial`, and a path
  /// across more than 256 polygons is `truncated`.
  [[nodiscard]] PathResult find_path(const PathRequest3& request, std::span<glm::vec3> corners) {
    const Place start = place_near(request.start, config_.snap);
    Place goal = place_near(request.goal, config_.snap);
    const bool is_goal_on_mesh = goal.polygon != 0;
    if (!is_goal_on_mesh) goal = place_near(request.goal, config_.reach);
    if (start.polygon == 0 || goal.polygon == 0) return {};

    std::array<dtPolyRef, longest_corridor> corridor;
    int length = 0;
    const dtStatus search =
        query_->findPath(start.polygon, goal.polygon, start.point.data(), goal.point.data(),
                         &filter(), corridor.data(), &length, longest_corridor);
    if (dtStatusFailed(search) || length == 0) return {};

    const std::span polygons(corridor.data(), static_cast<std::size_t>(length));
    const bool arrives = is_goal_on_mesh && polygons.back() == goal.polygon;
    const PathStatus status = dtStatusDetail(search, DT_BUFFER_TOO_SMALL) ? PathStatus::truncated
                              : arrives                                   ? PathStatus::complete
                                                                          : PathStatus::partial;
    return pull_straight(start.point, goal.point, polygons, status, corners);
  }

 private:
  using Point = std::array<float, 3>;
  static constexpr int longest_corridor = 256;

  struct Place {
    dtPolyRef polygon = 0;  // 0 is off the mesh
    Point point = {};
  };

  [[nodiscard]] const dtQueryFilter& filter() const {
    return config_.filter != nullptr ? *config_.filter : every_polygon_;
  }

  [[nodiscard]] Place place_near(const glm::vec3& point, const glm::vec3& within) const {
    if (!detail::is_usable(point)) return {};
    Place place;
    query_->findNearestPoly(&point.x, &within.x, &filter(), &place.polygon, place.point.data());
    // Detour takes any polygon whose bounds overlap the box, however far off the polygon itself is.
    bool is_near = true;
    detail::for_each_axis<glm::vec3>([&](auto axis) {
      is_near &= math::magnitude(place.point[axis] - point[axis]) <= within[axis];
    });
    return is_near ? place : Place{};
  }

  [[nodiscard]] PathResult pull_straight(const Point& start, const Point& goal,
                                         std::span<const dtPolyRef> polygons, PathStatus status,
                                         std::span<glm::vec3> corners) const {
    // Left to itself, Detour ends at the goal's height when the corridor stops on the floor below.
    Point end = goal;
    query_->closestPointOnPoly(polygons.back(), goal.data(), end.data(), nullptr);

    // Room for the start, and for one corner too many: Detour calls an exact fit too small.
    constexpr std::size_t most_points = longest_corridor + 2;
    std::array<float, 3 * most_points> points;
    const auto room = static_cast<int>(math::smaller(corners.size() + 2, most_points));
    int found = 0;
    const dtStatus pull = query_->findStraightPath(start.data(), end.data(), polygons.data(),
                                                   static_cast<int>(polygons.size()), points.data(),
                                                   nullptr, nullptr, &found, room);
    if (dtStatusFailed(pull) || found == 0 || (found == 1 && status != PathStatus::complete))
      return {};

    // The start is no corner, unless it is also the goal.
    const std::size_t first = found == 1 ? 0 : 1;
    const std::size_t wanted = static_cast<std::size_t>(found) - first;
    const std::size_t count = math::smaller(wanted, corners.size());
    for (std::size_t i = 0; i < count; ++i) {
      const float* const point = &points[3 * (first + i)];
      corners[i] = {point[0], point[1], point[2]};
    }
    return {count < wanted || found == room ? PathStatus::truncated : status, count};
  }

  dtNavMeshQuery* query_;
  Config config_;
  dtQueryFilter every_polygon_;
};

}  // namespace thigmo
