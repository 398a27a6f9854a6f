#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/world/ray.hpp>
#include <type_traits>

namespace thigmo {

/// What a navigator's corners amount to.
enum class PathStatus : std::uint8_t {
  no_path,    ///< No corners: it cannot get anywhere nearer.
  complete,   ///< The last corner is the goal, or the nearest place to it where the body fits.
  partial,    ///< The goal is out of reach; the last corner is as near as the search got.
  truncated,  ///< The path goes on past the buffer or the search's limits. Ask again farther on.
  pending,    ///< No corners yet. Ask again next tick, with the ticket.
};

/// How soon a request needs its answer.
enum class Urgency : std::uint8_t {
  usual,      ///< As soon as the budget allows.
  low,        ///< The asker has a path to go on with, so a field may even out its frames.
  immediate,  ///< Within this call, whatever the budget of a queue or a field.
};

/// What a navigator is asked for.
template <Vector V>
struct PathRequest {
  V start = V(0);                   ///< The body's position.
  V goal = V(0);                    ///< It need not be free, or within reach.
  Scalar<V> radius = 0;             ///< m; of the body.
  Ignored ignore = {no_id, no_id};  ///< Bodies that are no obstacle: its own, and one at the goal.
  std::uint32_t ticket = 0;         ///< From the last `pending` answer; 0 for a new search.
  std::uint32_t closed_areas = 0;   ///< The path keeps out of every `Area` with any of these flags.
  std::int32_t priority = 0;        ///< In a `PathQueue`, higher goes first. [-1000, 1000]
  Urgency urgency = Urgency::usual;  ///< For a `PathQueue` or a `FlowField`.

  friend bool operator==(const PathRequest&, const PathRequest&) = default;
};

/// A navigator's answer. The corners are in the caller's buffer.
struct PathResult {
  PathStatus status = PathStatus::no_path;  ///< Whether the corners get to the goal.
  std::size_t count = 0;                    ///< The corners written. The start is not one of them.
  /// With `pending`: any number by which the navigator knows the search.
  std::uint32_t ticket = 0;
};

using PathRequest2 = PathRequest<glm::vec2>;
using PathRequest3 = PathRequest<glm::vec3>;

/// Any pathfinder: it writes the corners of a path into the caller's buffer.
template <class N, class V>
concept Navigator = requires(N& navigator, const PathRequest<V>& request, std::span<V> corners) {
  { navigator.find_path(request, corners) } -> std::same_as<PathResult>;
};

/// Optional: `revision` moves on when the world changes, and `changed_since` tells whether a change
/// after some revision lies on the way between two points.
template <class N, class V>
concept ReportsChanges = requires(const N& navigator, std::uint32_t revision, const V& point) {
  { navigator.revision() } -> std::same_as<std::uint32_t>;
  { navigator.changed_since(revision, point, point) } -> std::same_as<bool>;
};

/// Optional: whether a change after some revision could bear on a path between two points that fell
/// short.
template <class N, class V>
concept ReportsReopenings = requires(const N& navigator, std::uint32_t revision, const V& point) {
  { navigator.reopened_since(revision, point, point) } -> std::same_as<bool>;
};

/// Optional: the metres that the straight way from a request's start to its goal costs beyond its
/// length; `largest_input` if it is shut, and nothing if it cannot say. An agent then replans only
/// for a change that makes a difference.
template <class N, class V>
concept ReportsExtraCost = requires(N& navigator, const PathRequest<V>& leg) {
  { navigator.extra_cost(leg) } -> std::same_as<std::optional<Scalar<V>>>;
};

/// Optional, for a navigator that knows the ground: the nearest point, at any height, of a ledge
/// within a ball round a walker. The walker then keeps off ledges as it does off walls.
template <class N, class V>
concept ReportsLedges = requires(N& navigator, const Ball<V>& body) {
  { navigator.nearest_ledge(body) } -> std::same_as<std::optional<V>>;
};

/// In place of a navigator: steer straight for the goal.
struct NoNavigator {};

namespace detail {

template <class N>
inline constexpr bool is_no_navigator = std::is_same_v<std::remove_cvref_t<N>, NoNavigator>;

/// A navigator that reports some changes but not all says so with a static member of this name.
template <class N>
concept MissesChanges = requires {
  N::misses_changes;
};

}  // namespace detail

}  // namespace thigmo
