#pragma once

#include <cstdint>
#include <span>
#include <thigmo/navigation/navigator_ref.hpp>

namespace thigmo {

/// What a game adds to one agent's requests. See `PathRequest`.
struct PathOptions {
  std::uint32_t closed_areas = 0;  ///< Flags of areas to keep out of, besides the request's own.
  std::int32_t priority = 0;       ///< Added to the request's. In a `PathQueue`, higher goes first.
};

/// A view of a planner, a queue or a field that puts options on each request. It is cheap to make
/// for every tick: `guard.tick(state, input, world, WithOptions(queue, {.priority = 1}))`.
template <class N>
class WithOptions : public detail::OptionalQueries<typename N::Vec> {
 public:
  using Vec = typename N::Vec;

  /// It must not outlive the navigator.
  WithOptions(N& navigator, const PathOptions& options)
      : detail::OptionalQueries<Vec>(&navigator), navigator_(&navigator), options_(options) {}

  /// The navigator's answer to the request with the options added.
  PathResult find_path(PathRequest<Vec> request, std::span<Vec> corners) {
    request.closed_areas |= options_.closed_areas;
    request.priority += options_.priority;
    return navigator_->find_path(request, corners);
  }

  /// Likewise.
  [[nodiscard]] std::optional<Scalar<Vec>> extra_cost(PathRequest<Vec> leg) const {
    leg.closed_areas |= options_.closed_areas;
    return detail::OptionalQueries<Vec>::extra_cost(leg);
  }

 private:
  N* navigator_;
  PathOptions options_;
};

}  // namespace thigmo
