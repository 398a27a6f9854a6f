#pragma once

#include <memory>
#include <thigmo/navigation/grid_planner.hpp>
#include <utility>

namespace thigmo {

/// Owns a world and a planner for it. Both stay where they are when it is moved, so the
/// planner's reference to the world holds, and so does a queue's or a field's to the planner.
template <class W, class Planner>
class PlannedWorld {
 public:
  /// Takes the world, and makes the planner from it and `config`.
  explicit PlannedWorld(W world, const typename Planner::Config& config = {})
      : world_(std::make_unique<W>(std::move(world))),
        planner_(std::make_unique<Planner>(*world_, config)) {}

  /// For a planner that takes more than a config after its world, as a `FloorPlanner` does.
  template <class... Arguments>
  PlannedWorld(W world, std::in_place_t /*tag*/, Arguments&&... arguments)
      : world_(std::make_unique<W>(std::move(world))),
        planner_(std::make_unique<Planner>(*world_, std::forward<Arguments>(arguments)...)) {}

  /// After changing it, call the planner's `mark_changed`.
  [[nodiscard]] W& world() { return *world_; }
  /// To pass to `tick` as the world.
  [[nodiscard]] const W& world() const { return *world_; }
  /// To pass to `tick` as the navigator.
  [[nodiscard]] Planner& planner() { return *planner_; }
  /// For its config and reports; a search needs the other.
  [[nodiscard]] const Planner& planner() const { return *planner_; }

 private:
  std::unique_ptr<W> world_;
  std::unique_ptr<Planner> planner_;
};

/// A 2D world with a `GridPlanner`.
template <class W>
using PlannedWorld2 = PlannedWorld<W, GridPlanner2<W>>;
/// A 3D world with a `GridPlanner`, for fliers.
template <class W>
using PlannedWorld3 = PlannedWorld<W, GridPlanner3<W>>;

}  // namespace thigmo
