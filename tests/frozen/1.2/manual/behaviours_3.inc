#include <thigmo/behaviours.hpp>
#include <thigmo/crowd.hpp>
#include <thigmo/thigmo.hpp>

const thigmo::Formation2 wedge{.shape = thigmo::FormationShape::wedge, .spacing = 1.5F};

// Before each step, with the members' bodies as they now are.
void march(thigmo::Crowd2<thigmo::Agent2D<>>& crowd, thigmo::Formation2::State& state,
           const thigmo::Body2& leader, thigmo::Items<thigmo::Body2> members, float dt, const auto& world) {
  wedge.update(state, {.leader = leader, .members = members, .dt = dt}, world);
  for (std::size_t i = 0; i < members.size(); ++i) crowd.order(members[i].id, wedge.order(state, i));
}
