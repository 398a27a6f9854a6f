#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>

namespace thigmo {

namespace detail {
template <Vector V, class Planner>
class PathService;
}

/// Who shares a `FlowField`, and how far it reaches.
template <class Real>
struct FlowFieldConfig {
  /// m; of the widest body that shares it, or 0 for the planner's `radius`. [>= 0]
  Real radius = 0;
  Real range = 500;  ///< m from the goal, on each axis, that it spreads to. [> 0]
  /// m. A request is for the goal if its own is this near, with no wall between. [>= 0]
  Real tolerance = 2;
  std::uint32_t closed_areas = 0;  ///< Those of the requests that share it.
  /// Whether a request for another goal, radius or closed areas waits for the budget too, as in a
  /// `PathQueue`. If not, it is answered at once.
  bool caps_all_requests = false;
  std::uint32_t capacity = 1024;  ///< The most searches of their own that wait in line. [1, 65535]

  static void fields(auto& self, auto&& visit) {
    visit("radius", self.radius, ranges::in_metres(ranges::not_negative));
    visit("range", self.range, ranges::in_metres(ranges::positive));
    visit("tolerance", self.tolerance, ranges::in_metres(ranges::not_negative));
    visit("closed_areas", self.closed_areas);
    visit("caps_all_requests", self.caps_all_requests);
    visit("capacity", self.capacity, Range{1, 65535});
  }
};

/// A navigator for many agents with one goal, which may move: they share a single search that
/// spreads out from it. Those whom that cannot lead get searches of their own, within the same
/// budget. It keeps a reference to the planner: a `GridPlanner` or a `FloorPlanner`.
template <class Planner>
class FlowField : public detail::OptionalQueries<typename Planner::Vec> {
 public:
  using Vec = typename Planner::Vec;
  using Real = Scalar<Vec>;
  /// Fixed at construction.
  using Config = FlowFieldConfig<Real>;

  /// It reserves up to twice the planner's `memory_limit` more.
  explicit FlowField(Planner& planner, const Config& config = {})
      : detail::OptionalQueries<Vec>(&planner),
        planner_(&planner),
        field_(
            planner.make_field(config.radius, config.range, config.tolerance, config.closed_areas)),
        queue_(planner, math::smaller(config.capacity, detail::FieldTicket::most_jobs)),
        caps_all_requests_(config.caps_all_requests) {}

  /// Call once a frame, with where the goal is now. Spends at most `budget`, in the planner's unit,
  /// and returns what it spent. A goal that is not finite is ignored.
  std::size_t work(const Vec& goal, std::size_t budget = ~std::size_t{0}) {
    is_capped_ = budget != ~std::size_t{0};
    last_askers_ = askers_;
    readings_ = askers_ = 0;
    // The spread and the queue take turns to go first.
    spare_ = budget - queue_.work(queue_.frame_ % 2 == 0 ? 0 : budget);
    planner_->grow(field_, goal, spare_);
    spare_ -= queue_.spend(spare_);
    return budget - spare_;
  }

  /// Whether the latest search has finished spreading.
  [[nodiscard]] bool is_settled() const { return field_.is_settled(); }

  /// `pending` until a search has spread to the start. After that, agents that a new search has not
  /// reached yet follow the last one, if it still leads them.
  PathResult find_path(const PathRequest<Vec>& request, std::span<Vec> corners) {
    detail::FieldReading reading{detail::FieldTicket::of(request.ticket)};
    detail::FieldTicket& ticket = reading.ticket;
    const std::uint32_t frame = queue_.frame_;
    const bool is_in_no_hurry = is_capped_ && request.urgency == Urgency::low;
    // A crowd that a spread reaches all at once reads it over a few frames.
    const bool is_rush = is_capped_ && ++askers_ > 100 && request.urgency != Urgency::immediate;
    if ((is_in_no_hurry || is_rush) && ticket.is_early(frame))
      return {PathStatus::pending, 0, request.ticket};
    if (ticket.is_unreadable) return search_alone(request, corners, ticket);
    const std::uint32_t delay = is_in_no_hurry && request.ticket == 0 ? readings_ / 16 % 30 : 0;
    reading.may_read = delay == 0;
    const PathResult path = planner_->find_path(request, corners, field_, reading);
    if (reading.outcome == Outcome::other_goal) {
      ticket.is_unreadable = true;
      return caps_all_requests_ ? search_alone(request, corners, ticket)
                                : planner_->find_path(request, corners);
    }
    readings_ += request.ticket == 0 ? 1 : 0;
    if (reading.outcome == Outcome::answered) {
      queue_.cancel(ticket.job);
      return path;
    }
    if (reading.outcome == Outcome::needs_search || ticket.job != 0 ||
        request.urgency == Urgency::immediate)
      return search_alone(request, corners, ticket);
    if (ticket.runs_out_of_patience(last_askers_)) return search_alone(request, corners, ticket);
    ticket.due = frame + (delay > 0 ? delay : 4 + askers_ % 8);
    return {PathStatus::pending, 0, ticket.bits()};
  }

  /// Drops a pending search that nobody waits for.
  void cancel(std::uint32_t ticket) { queue_.cancel(detail::FieldTicket::of(ticket).job); }

  /// It cannot say, since that would take rays outside the budget.
  [[nodiscard]] static std::optional<Real> extra_cost(const PathRequest<Vec>& /*leg*/) {
    return std::nullopt;
  }

 private:
  friend class detail::PathService<Vec, Planner>;
  using Outcome = detail::FieldReading::Outcome;

  /// Moves the goal between two calls of `work`.
  void aim_at(const Vec& goal) {
    std::size_t nothing = 0;
    planner_->grow(field_, goal, nothing);
  }

  PathResult search_alone(PathRequest<Vec> request, std::span<Vec> corners,
                          detail::FieldTicket ticket) {
    if (!is_capped_ && ticket.job == 0) return planner_->find_path(request, corners);
    request.ticket = ticket.job;
    PathResult path = queue_.find_path(request, corners);
    if (path.ticket != 0 && ticket.job == 0 && request.urgency == Urgency::usual && spare_ > 0) {
      // What `work` left of the budget may answer it at once.
      spare_ -= queue_.spend(spare_);
      request.ticket = path.ticket;
      path = queue_.find_path(request, corners);
    }
    if (path.status != PathStatus::pending) return path;
    ticket.job = path.ticket;
    ticket.due = queue_.frame_;
    return {PathStatus::pending, 0, ticket.bits()};
  }

  Planner* planner_;
  typename Planner::Field field_;
  PathQueue<Planner> queue_;
  std::size_t spare_ = 0;          // of this frame's budget
  std::uint32_t askers_ = 0;       // in this frame
  std::uint32_t readings_ = 0;     // those of them that are new
  std::uint32_t last_askers_ = 0;  // in the frame before
  bool caps_all_requests_;
  bool is_capped_ = false;  // whether `work` was last given a budget
};

}  // namespace thigmo
