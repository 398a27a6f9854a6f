#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <thigmo/navigation/flow_field.hpp>
#include <thigmo/navigation/with_options.hpp>
#include <vector>

// The queue and the fields that a crowd with a budget keeps in front of the game's planner.
namespace thigmo::detail {

/// A planner that a `PathQueue` can spread over frames.
template <class N, class V>
concept TakesBudget = requires(N& planner, const PathRequest<V>& request, std::span<V> corners,
                               std::size_t& budget) {
  typename N::Vec;
  planner.find_path(request, corners, budget);
  planner.cancel();
};

template <class N>
inline constexpr bool spreads_fields = false;
template <Vector V, class W>
inline constexpr bool spreads_fields<GridPlanner<V, W>> = true;
template <Vector V, class W>
requires(dimensions<V> == 3) inline constexpr bool spreads_fields<FloorPlanner<V, W>> = true;

/// Lets a crowd hold a `PathService` without knowing the planner's type.
template <Vector V>
class AnyPathService {
 public:
  AnyPathService(const void* planner, const void* type, std::size_t capacity)
      : planner_(planner), type_(type), capacity_(capacity) {}
  AnyPathService(const AnyPathService&) = delete;
  AnyPathService& operator=(const AnyPathService&) = delete;
  virtual ~AnyPathService() = default;

  [[nodiscard]] bool serves(const void* planner, const void* type, std::size_t agents) const {
    return planner == planner_ && type == type_ && agents <= capacity_;
  }

  virtual PathResult find_path(PathRequest<V> request, std::span<V> corners) = 0;
  virtual void cancel(std::uint32_t ticket) = 0;
  /// Once a step, after the agents have asked.
  virtual void work(std::size_t budget, Scalar<V> dt) = 0;
  virtual void shift_by(const V& offset) = 0;

 private:
  const void* planner_;
  const void* type_;
  std::size_t capacity_;
};

/// Sends each request to a field if many ask for its goal, and else to the queue.
template <Vector V, class Planner>
class PathService final : public AnyPathService<V> {
 public:
  using Real = Scalar<V>;

  /// Its address tells this type from others, with no need of RTTI. It is not const, so that no
  /// linker merges two of them.
  static inline char type = 0;

  /// Goals within `tolerance` m of each other count as one.
  PathService(Planner& planner, std::size_t capacity, std::size_t most_fields, Real tolerance)
      : AnyPathService<V>(&planner, &type, capacity),
        planner_(&planner),
        queue_(planner, capacity),
        shares_(spreads_fields<Planner> ? smaller(most_fields, 15) : 0),
        tolerance_(tolerance) {}

  PathResult find_path(PathRequest<V> request, std::span<V> corners) override {
    const auto chosen = request.ticket == 0 ? choose(request) : server_of(request.ticket);
    if (!chosen) return {PathStatus::pending};
    const std::uint32_t server = *chosen;
    request.ticket = inner_ticket(request.ticket);
    PathResult result;
    if (Field* const field = field_of(server)) {
      shares_[server - 1].idle_for = 0;
      result = field->find_path(request, corners);
    } else {
      if (server != 0) request.ticket = 0;
      result = queue_.find_path(request, corners);
    }
    result.ticket = outer_ticket(field_of(server) != nullptr ? server : 0, result.ticket);
    return result;
  }

  void cancel(std::uint32_t ticket) override {
    if (Field* const field = field_of(server_of(ticket))) field->cancel(inner_ticket(ticket));
    if (server_of(ticket) == 0) queue_.cancel(inner_ticket(ticket));
  }

  /// Each has an equal share of what is left, and they take turns to go last.
  void work(std::size_t budget, Real dt) override {
    for (Demand& demand : demands_) demand.count -= smaller(dt, 1) * demand.count;
    std::size_t busy = queue_.waiting() > 0 ? 1 : 0;
    for (Share& share : shares_) {
      share.idle_for += dt;
      busy += share.is_in_use() ? 1U : 0U;
    }
    const auto next_share = [&] {
      // A share too small to advance a search would be wasted on all of them.
      return smaller(larger(budget / larger(busy--, 1), least_share), budget);
    };
    ++turn_;
    has_made_field_ = false;
    for (std::size_t i = 0; i <= shares_.size(); ++i) {
      const std::size_t server = (i + turn_) % (shares_.size() + 1);
      if (server == 0) {
        budget -= queue_.work(queue_.waiting() > 0 ? next_share() : 0);
      } else if (Share& share = shares_[server - 1]; share.is_in_use()) {
        budget -= work_on(share, next_share());
      }
    }
  }

  void shift_by(const V& offset) override {
    shift(queue_, offset);
    for (Share& share : shares_) share.goal.position += offset;
    demands_ = {};
  }

 private:
  using Field = std::conditional_t<spreads_fields<Planner>, FlowField<Planner>, PathQueue<Planner>>;

  static constexpr Real quorum = 16;  // requests in about a second that earn a goal a field
  static constexpr std::size_t least_share = 256;

  /// What the requests that share a field have in common.
  struct Goal {
    V position = V(0);
    Id id = no_id;
    Real radius = 0;
    std::uint32_t closed_areas = 0;
  };

  struct Demand {
    Goal goal = {};
    Real count = 0;
  };

  struct Share {
    std::unique_ptr<Field> field = nullptr;
    Goal goal = {};
    Real idle_for = 0;  // s since anyone asked it

    [[nodiscard]] bool is_in_use() const { return field && idle_for < 2; }
  };

  // A field's ticket starts with a job's number, and a field here has fewer than 4,096 jobs. So the
  // next four bits are free to say who serves the request: 0 is the queue.
  static std::uint32_t server_of(std::uint32_t ticket) { return ticket >> 12U & 15U; }

  static std::uint32_t inner_ticket(std::uint32_t ticket) {
    return (ticket & 0xFFFU) | (ticket >> 16U << (server_of(ticket) == 0 ? 12U : 16U));
  }

  static std::uint32_t outer_ticket(std::uint32_t server, std::uint32_t inner) {
    if (server == 0) return (inner & 0xFFFU) | inner >> 12U << 16U;
    return inner == 0 ? 0 : inner | server << 12U;
  }

  Field* field_of(std::uint32_t server) {
    return server > 0 && server <= shares_.size() ? shares_[server - 1].field.get() : nullptr;
  }

  [[nodiscard]] bool is_for(const Goal& goal, const PathRequest<V>& request) const {
    // A body may have run some way since anyone last asked for it.
    const Real reach = tolerance_ * (goal.id != no_id ? 4 : 1);
    return goal.id == request.ignore[1] && goal.closed_areas == request.closed_areas &&
           length_squared(goal.position - request.goal) <= squared(reach);
  }

  /// A field for much wider bodies would miss gaps that this one fits through.
  static bool is_alike(Real radius, Real widest) {
    return radius <= widest && widest <= radius * Real(1.3);
  }

  /// The server for a new request, or nothing if it must ask again in the next step.
  std::optional<std::uint32_t> choose(const PathRequest<V>& request) {
    for (std::uint32_t i = 0; i < shares_.size(); ++i) {
      Share& share = shares_[i];
      if (!share.field || !is_for(share.goal, request) ||
          !is_alike(request.radius, share.goal.radius))
        continue;
      if (!share.is_in_use()) break;
      if (share.goal.position != request.goal) aim(share, request.goal);
      return i + 1;
    }
    Demand& demand = demand_for(request);
    if (demand.count < quorum) return 0;
    // A horde that sets off all at once would else pay for all its fields in one frame.
    if (has_made_field_ && request.urgency != Urgency::immediate) return std::nullopt;
    const std::uint32_t server = open_field(demand.goal);
    if (server != 0) demand = {};
    return server;
  }

  /// Counts a request. One for a new goal takes the place of the least asked for.
  Demand& demand_for(const PathRequest<V>& request) {
    Demand* found = nullptr;
    Demand* least = demands_.data();
    for (Demand& demand : demands_) {
      if (demand.count < least->count) least = &demand;
      if (is_for(demand.goal, request) && is_alike(smaller(request.radius, demand.goal.radius),
                                                   larger(request.radius, demand.goal.radius)))
        found = &demand;
    }
    if (found == nullptr) *(found = least) = {};
    found->goal = {request.goal, request.ignore[1], larger(request.radius, found->goal.radius),
                   request.closed_areas};
    ++found->count;
    return *found;
  }

  /// In an idle field that suits the goal if there is one, since a new field allocates.
  std::uint32_t open_field(const Goal& goal) {
    const auto suits = [&](const Share& share) {
      return share.field && share.goal.radius == goal.radius &&
             share.goal.closed_areas == goal.closed_areas;
    };
    const auto worth = [&](const Share& share) {
      return suits(share)   ? (length_of(share.goal.position - goal.position) < tolerance_ ? 3 : 2)
             : !share.field ? 1
                            : 0;
    };
    Share* best = nullptr;
    for (Share& share : shares_) {
      if (!share.is_in_use() && (best == nullptr || worth(share) > worth(*best))) best = &share;
    }
    if (best == nullptr) return 0;
    if constexpr (spreads_fields<Planner>) {
      if (!suits(*best)) {
        has_made_field_ = true;
        best->field = nullptr;
        best->field = std::make_unique<Field>(
            *planner_, typename Field::Config{.radius = goal.radius,
                                              .range = 250 * tolerance_,
                                              .tolerance = tolerance_,
                                              .closed_areas = goal.closed_areas,
                                              .caps_all_requests = true,
                                              .capacity = 512});
      }
    }
    best->goal = goal;
    best->idle_for = 0;
    work_on(*best, 0);
    return static_cast<std::uint32_t>(best - shares_.data()) + 1;
  }

  /// Tells a field where its goal now is, so that it takes this step's requests for that.
  void aim(Share& share, const V& goal) {
    share.goal.position = goal;
    if constexpr (spreads_fields<Planner>) share.field->aim_at(goal);
  }

  std::size_t work_on([[maybe_unused]] Share& share, [[maybe_unused]] std::size_t budget) {
    if constexpr (spreads_fields<Planner>) {
      const std::size_t spent = share.field->work(share.goal.position, budget);
      // It would spend the rest in the next step, which has a budget of its own.
      share.field->spare_ = 0;
      return spent;
    } else {
      return 0;
    }
  }

  Planner* planner_;
  PathQueue<Planner> queue_;
  std::vector<Share> shares_;
  std::array<Demand, 32> demands_{};
  Real tolerance_;
  std::size_t turn_ = 0;
  bool has_made_field_ = false;  // in this step
};

}  // namespace thigmo::detail
