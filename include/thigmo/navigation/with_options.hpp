#pragma once

#include <cstdint>
#include <span>
#include <thigmo/navigation/navigator.hpp>

namespace thigmo {

/// What a game adds to one agent's requests. See `PathRequest`.
struct PathOptions {
  std::uint32_t closed_areas = 0;  ///< Flags of areas to keep out of, besides the request's own.
  std::int32_t priority = 0;       ///< Added to the request's. In a `PathQueue`, higher goes first.
};

/// A view of a planner, a queue or a field that puts options on each request. It is cheap to make
/// for every tick: `guard.tick(state, input, world, WithOptions(queue, {.priority = 1}))`.
template <class N>
class WithOptions {
 public:
  using Vec = typename N::Vec;

  /// It must not outlive the navigator.
  WithOptions(N& navigator, const PathOptions& options)
      : navigator_(&navigator), options_(options) {}

  /// The navigator's answer to the request with the options added.
  PathResult find_path(PathRequest<Vec> request, std::span<Vec> corners) {
    request.closed_areas |= options_.closed_areas;
    request.priority += options_.priority;
    return navigator_->find_path(request, corners);
  }

  /// Moves on with each change that is marked in the navigator.
  [[nodiscard]] std::uint32_t revision() const { return navigator_->revision(); }
  /// Whether a change after `revision` lies on the straight way between two points.
  [[nodiscard]] bool changed_since(std::uint32_t revision, const Vec& from, const Vec& to) const {
    return navigator_->changed_since(revision, from, to);
  }
  /// Whether a change after `revision` could bear on a path that fell short.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const Vec& start,
                                    const Vec& goal) const {
    return detail::reopened_since(*navigator_, revision, start, goal);
  }

 private:
  N* navigator_;
  PathOptions options_;
};

}  // namespace thigmo
