#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/navigation/link.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <type_traits>

namespace thigmo {

/// What a game adds to one agent's requests. See `PathRequest`.
struct PathOptions {
  std::uint32_t closed_areas = 0;
  std::int32_t priority = 0;
};

/// A view of a navigator that puts options on each request. It is cheap to make for every tick:
/// `guard.tick(state, input, world, WithOptions(queue, {.priority = 1}))`.
template <class N>
class WithOptions {
 public:
  WithOptions(N& navigator, const PathOptions& options)
      : navigator_(&navigator), options_(options) {}

  template <Vector V>
  PathResult find_path(PathRequest<V> request, std::span<std::type_identity_t<V>> corners) const {
    request.closed_areas |= options_.closed_areas;
    request.priority += options_.priority;
    return navigator_->find_path(request, corners);
  }

  [[nodiscard]] std::uint32_t revision() const {
    if constexpr (requires { navigator_->revision(); }) return navigator_->revision();
    return 0;
  }

  template <Vector V>
  requires ReportsChanges<N, V>
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return navigator_->changed_since(revision, from, to);
  }

  template <Vector V>
  requires ReportsReopenings<N, V>
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    return navigator_->reopened_since(revision, start, goal);
  }

  template <Vector V>
  requires ReportsLinks<N, V>
  [[nodiscard]] std::optional<Link<V>> link_between(const V& from, const V& to) const {
    return navigator_->link_between(from, to);
  }

 private:
  N* navigator_;
  PathOptions options_;
};

}  // namespace thigmo
