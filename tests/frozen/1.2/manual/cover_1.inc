#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/world/static_world.hpp>

using Level = thigmo::PlannedWorld2<thigmo::StaticWorld2>;
const thigmo::PlaceFinder<glm::vec2> finder;

std::optional<glm::vec2> flank(const thigmo::Mover2& me, const thigmo::Target2& enemy, glm::vec2 enemy_facing,
                               thigmo::Items<thigmo::Body2> allies, Level& level) {
  const auto is_behind = [&](glm::vec2 place) { return dot(place - enemy.position, enemy_facing) < 0; };
  const auto ring = thigmo::PlaceQuery2(me).on_ring(enemy.position, 6).where(is_behind);
  const auto firing = ring.with_line_of_fire_to(enemy, allies).apart_from(allies, 2);
  return finder.find(firing.reachable(25).close_to(me.position), level.world(), level.planner());
}
