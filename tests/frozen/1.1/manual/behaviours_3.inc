#include <thigmo/behaviours.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

struct Platoon {
  thigmo::Formation2 formation{.shape = thigmo::FormationShape::wedge, .spacing = 1.5F};
  thigmo::Formation2::State slots;
  thigmo::Agent2D<> soldier;
  std::vector<thigmo::Agent2D<>::State> states;
  std::vector<thigmo::Body2> members;

  void tick(const thigmo::Body2& leader, thigmo::Items<thigmo::Body2> everyone, float dt,
            const thigmo::StaticWorld2& world) {
    formation.update(slots, {.leader = leader, .members = members, .dt = dt}, world);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto command = soldier.tick(
          states[i],
          {.body = members[i], .dt = dt, .neighbours = everyone, .order = formation.order(slots, i)},
          world);
      members[i].velocity = command.velocity;
      members[i].crowd_hint = command.crowd_hint;
    }
  }

  thigmo::Intent2 leaders_order(glm::vec2 goal) const {
    return thigmo::Intent2::go_to(goal).cruising_at(1.6F * formation.pace(slots));
  }
};
