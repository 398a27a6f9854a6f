#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/crowd/detail/paths.hpp>
#include <thigmo/navigation/navigator_ref.hpp>

namespace thigmo::detail {

/// The navigator of one agent in one tick. A planner learns as it answers, so it cannot be asked
/// from two threads. On a thread this gives empty answers and notes that it was asked, and the tick
/// is then done again alone.
template <Vector V>
class MemberNavigator : public OptionalQueries<V> {
 public:
  /// With no `service`, the planner answers at once.
  MemberNavigator(const NavigatorRef<V>& planner, AnyPathService<V>* service, bool is_on_thread)
      : OptionalQueries<V>(planner),
        planner_(&planner),
        service_(service),
        is_on_thread_(is_on_thread) {}

  void begin_tick(const PathOptions& options) {
    options_ = options;
    was_asked_ = false;
  }

  [[nodiscard]] bool was_asked() const { return was_asked_; }

  PathResult find_path(PathRequest<V> request, std::span<V> corners) {
    if (!may_ask()) return {PathStatus::pending};
    request.closed_areas |= options_.closed_areas;
    request.priority += options_.priority;
    return service_ != nullptr ? service_->find_path(request, corners)
                               : planner_->find_path(request, corners);
  }

  void cancel(std::uint32_t ticket) {
    if (!may_ask()) return;
    service_ != nullptr ? service_->cancel(ticket) : planner_->cancel(ticket);
  }

  /// With a budget it cannot say, since that would take rays outside it.
  [[nodiscard]] std::optional<Scalar<V>> extra_cost(PathRequest<V> leg) {
    if (service_ != nullptr || !may_ask()) return std::nullopt;
    leg.closed_areas |= options_.closed_areas;
    return planner_->extra_cost(leg);
  }

  [[nodiscard]] std::optional<V> nearest_ledge(const Ball<V>& body) {
    return may_ask() ? planner_->nearest_ledge(body) : std::nullopt;
  }

  /// Its answer depends on the searches that were made before it.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    return may_ask() && planner_->reopened_since(revision, start, goal);
  }

 private:
  bool may_ask() const {  // NOLINT(modernize-use-nodiscard)
    was_asked_ = true;
    return !is_on_thread_;
  }

  const NavigatorRef<V>* planner_;
  AnyPathService<V>* service_;
  PathOptions options_;
  bool is_on_thread_;
  mutable bool was_asked_ = false;
};

}  // namespace thigmo::detail
