#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

using Level = thigmo::PlannedWorld2<thigmo::StaticWorld2>;
const thigmo::PlaceFinder<glm::vec2> finder;

// Call it once, when the shooting starts. Then order each member to `go_to` its claim's position.
std::vector<thigmo::Body2> deal_cover(thigmo::Items<thigmo::Body2> squad, const thigmo::Target2& foe, Level& level) {
  std::vector<thigmo::Body2> claims;
  for (const thigmo::Body2& member : squad) {  // the first has first choice
    const glm::vec2 here = member.position;
    const thigmo::PlaceQuery2 query({.position = here, .id = member.id, .radius = 0.3F});
    const auto hidden = query.on_grid(here, 10).hidden_from(foe).apart_from(claims, 1);
    const auto place = finder.find(hidden.reachable().close_to(here), level.world(), level.planner());
    claims.push_back({.position = place.value_or(here), .id = member.id});
  }
  return claims;
}

std::optional<glm::vec2> flank(const thigmo::Mover2& me, const thigmo::Target2& foe, glm::vec2 foe_facing,
                               thigmo::Items<thigmo::Body2> allies, Level& level) {
  const auto is_behind = [&](glm::vec2 place) { return dot(place - foe.position, foe_facing) < 0; };
  const auto ring = thigmo::PlaceQuery2(me).on_ring(foe.position, 6).where(is_behind);
  const auto firing = ring.with_line_of_fire_to(foe, allies).apart_from(allies, 2);
  return finder.find(firing.reachable(25).close_to(me.position), level.world(), level.planner());
}
