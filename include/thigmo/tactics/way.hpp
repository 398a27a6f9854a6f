#pragma once

#include <array>
#include <thigmo/navigation/navigator.hpp>

namespace thigmo::detail {

/// What a navigator's path comes to.
template <Vector V>
struct Way {
  PathStatus status = PathStatus::no_path;
  Scalar<V> length = 0;  ///< m; the rest of a truncated path counts as straight.
  V end = V(0);          ///< The last corner.
  std::uint32_t ticket = 0;
  V first = V(0);  ///< The first corner.

  /// Whether it gets to the goal, as far as the navigator has said.
  [[nodiscard]] bool exists() const {
    return status == PathStatus::complete || status == PathStatus::truncated;
  }
};

/// Asks for a path, and keeps only its length and its ends.
template <Vector V, Navigator<V> N>
[[nodiscard]] Way<V> measure_way(N& navigator, const PathRequest<V>& request) {
  std::array<V, 32> corners{};
  const PathResult path = navigator.find_path(request, std::span<V>(corners));
  Way<V> way{path.status, 0, request.start, path.ticket,
             path.count > 0 ? corners[0] : request.goal};
  for (std::size_t i = 0; i < smaller(path.count, corners.size()); ++i) {
    way.length += length_of(corners[i] - way.end);
    way.end = corners[i];
  }
  if (path.status == PathStatus::truncated) {
    way.length += length_of(request.goal - way.end);
    way.end = request.goal;
  }
  if (!math::is_usable(way.length)) return {};
  return way;
}

}  // namespace thigmo::detail
