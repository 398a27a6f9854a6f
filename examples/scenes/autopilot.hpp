#pragma once

#include <array>
#include <cstddef>
#include <scenes/player.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <utility>
#include <vector>

namespace demo {

/// Steers the player round a list of stops, again and again. It plans round whatever is in the way,
/// and leaves out a stop that cannot be reached.
template <class V>
class Autopilot {
 public:
  using World = thigmo::StaticWorld<V>;

  struct State {
    std::size_t next = 0;           ///< The index of the stop that it heads for.
    float waited = 0;               ///< s at that stop.
    float plans_in = 0;             ///< s.
    std::array<V, 6> corners = {};  ///< Of a detour.
    std::size_t corner_count = 0;
  };

  /// For a player of this radius. Keeps a reference to the world.
  Autopilot(std::vector<Stop<V>> stops, const World& world, const thigmo::Bounds<V>& bounds,
            float radius)
      : stops_(std::move(stops)),
        world_(&world),
        radius_(radius),
        planner_(world, {.radius = radius + 0.05F,
                         .cell_size = thigmo::dimensions<V> == 2 ? 0.2F : 0.8F,
                         .bounds = bounds,
                         .memory_limit = 8U << 20U}) {}

  /// The way to push the stick: up to 1 long.
  V steer(State& state, const V& position) {
    const Stop<V>& stop = stops_[state.next];
    const V offset = stop.place - position;
    const bool is_there = glm::length(offset) < near_enough;
    if (is_there) state.waited += dt;
    if (state.waited > stop.wait) move_on(state);
    state.plans_in -= dt;
    if (is_there || is_clear(position, stop.place))
      return at_most(offset * (stop.wait > 0 ? 1.5F : 3.0F), 1);
    if (state.plans_in <= 0) plan(state, position);
    std::size_t corner = state.corner_count;
    while (corner > 1 && !is_clear(position, state.corners[corner - 1])) --corner;
    return corner > 0 ? at_most((state.corners[corner - 1] - position) * 3.0F, 1) : V(0);
  }

  void move_on(State& state) const { state = {(state.next + 1) % stops_.size()}; }
  void mark_changed(const thigmo::Bounds<V>& region) { planner_.mark_changed(region); }

 private:
  static constexpr float near_enough = 0.35F;   // m
  static constexpr float plan_interval = 0.4F;  // s

  /// A little thinner than the player, who may be touching a wall or the floor.
  [[nodiscard]] bool is_clear(const V& from, const V& to) const {
    return from == to ||
           !world_->sweep_hits({from, normalize(to - from), distance(from, to)}, radius_ * 0.9F);
  }

  void plan(State& state, const V& position) {
    using thigmo::PathStatus;
    const thigmo::PathResult path =
        planner_.find_path({position, stops_[state.next].place, radius_}, state.corners);
    state.corner_count = path.count;
    // A wall on top of the stop leaves a complete path that ends short of it.
    const bool is_at_end = path.status == PathStatus::complete && path.count > 0 &&
                           distance(state.corners[path.count - 1], position) < near_enough;
    if (is_at_end || path.status == PathStatus::partial || path.status == PathStatus::no_path)
      move_on(state);
    state.plans_in = plan_interval;
  }

  std::vector<Stop<V>> stops_;
  const World* world_;
  float radius_;
  thigmo::GridPlanner<V, World> planner_;
};

}  // namespace demo
