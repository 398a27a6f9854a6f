#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <kit/bodies.hpp>
#include <optional>
#include <scenes/agent_tuning.hpp>
#include <scenes/errand.hpp>
#include <scenes/scene.hpp>
#include <scenes/trail.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <vector>

namespace demo {

/// All that changes about one agent. It is plain data, so a copy is a snapshot.
template <class Agent>
struct Member {
  using V = decltype(Agent::Command::velocity);

  thigmo::Body<V> body;
  typename Agent::State state;
  typename Agent::Command command = {};  ///< Its latest.
  kit::Contacts contacts = {};
  Trail<V> trail = {};
  Errand<V> errand = {};
  bool sees_target = false;
  float saw_through_walls_for = 0;  ///< s in all.
};

template <class Agent>
using Members = std::vector<Member<Agent>>;

template <class Agent>
int wall_contacts(const Members<Agent>& members) {
  int count = 0;
  for (const Member<Agent>& member : members) count += member.contacts.count();
  return count;
}

template <class Agent>
bool any_saw_through_wall(const Members<Agent>& members) {
  // Not 0, because an agent learns that sight is lost only at its next look.
  return std::any_of(members.begin(), members.end(), [](const Member<Agent>& member) {
    return member.saw_through_walls_for > 0.25F;
  });
}

/// What agents of one kind share: their config, a planner and a neighbour grid.
template <class Agent>
class Squad : public AgentTuning<Agent> {
 public:
  using V = typename Member<Agent>::V;
  using World = thigmo::StaticWorld<V>;
  using Config = typename Agent::Config;
  using Input = typename Agent::Input;

  std::vector<thigmo::Body<V>> bystanders;  ///< Bodies to keep clear of, besides each other.

  /// Paths stay inside `bounds`. Keeps a reference to the world.
  Squad(const KindNames& names, const World& world, const thigmo::Bounds<V>& bounds,
        const Config& config = {})
      : AgentTuning<Agent>(names, config), world_(&world), bounds_(bounds) {}

  using AgentTuning<Agent>::agent;
  [[nodiscard]] const World& world() const { return *world_; }

  [[nodiscard]] Member<Agent> spawn(const thigmo::Body<V>& body) const {
    return {body, agent().spawn(body.id)};
  }

  /// Gives each agent `input` with its own body and neighbours, and with whatever `adjust` adds.
  void tick(Members<Agent>& members, Input input, Cost& cost,
            const std::function<void(Input&)>& adjust = {}) {
    const float radius = agent().config().radius;
    fit_planner(radius);
    bodies_.clear();
    for (const Member<Agent>& member : members) bodies_.push_back(member.body);
    bodies_.insert(bodies_.end(), bystanders.begin(), bystanders.end());

    const auto start = std::chrono::steady_clock::now();
    grid_.rebuild(bodies_, std::max(4.0F, 4 * radius));
    std::array<thigmo::Body<V>, 10> room;
    for (std::size_t i = 0; i < members.size(); ++i) {
      input.body = members[i].body;
      input.order = members[i].errand.order();
      if (adjust) adjust(input);
      input.neighbours = grid_.neighbours_of(i, room);
      // The same as a tick with the world, but in two halves, so that the rays can be counted.
      auto rays = agent().list_rays(members[i].state, input);
      rays.cast(*world_);
      members[i].command = agent().tick(members[i].state, input, rays, *planner_);
      cost.rays += rays.size();
    }
    cost.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    cost.agents += members.size();

    for (Member<Agent>& member : members) {
      for (const thigmo::Target<V>& target : input.targets) check_sight(member, target);
      member.contacts.record(kit::obey(member.body, member.command, radius, dt, *world_), dt);
      member.errand.update(member.command);
      member.trail.extend(member.body.position);
    }
  }

  void mark_changed(const thigmo::Bounds<V>& region) {
    if (planner_) planner_->mark_changed(region);
  }

 private:
  void check_sight(Member<Agent>& member, const thigmo::Target<V>& target) const {
    if (member.command.events.has(thigmo::Event::sight_lost)) member.sees_target = false;
    if (member.command.events.has(thigmo::Event::sight_gained)) member.sees_target = true;
    const V offset = target.position - member.body.position;
    const float gap = glm::length(offset) - target.radius;
    if (member.sees_target && gap > 0 &&
        world_->any_hit({member.body.position, normalize(offset), gap, thigmo::Purpose::sight}))
      member.saw_through_walls_for += dt;
  }

  /// A planner serves only bodies that fit its paths.
  void fit_planner(float radius) {
    const float room = radius + 0.1F;
    if (planner_ && planner_->config().radius == room) return;
    planner_.emplace(
        *world_, thigmo::GridPlannerConfig<V>{.radius = room,
                                              .cell_size = thigmo::dimensions<V> == 2 ? 0.3F : 0.8F,
                                              .bounds = bounds_});
  }

  const World* world_;
  thigmo::Bounds<V> bounds_;
  std::optional<thigmo::GridPlanner<V, World>> planner_;
  thigmo::NeighbourGrid<V> grid_;
  std::vector<thigmo::Body<V>> bodies_;
};

}  // namespace demo
