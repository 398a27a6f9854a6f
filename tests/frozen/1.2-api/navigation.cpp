#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/navigation/flow_field.hpp>
#include <thigmo/navigation/walk_planner.hpp>
#include <thigmo/navigation/with_options.hpp>
#include <thigmo/pilot/tick_context.hpp>

#include "game.hpp"

namespace game {
namespace {

/// A game's own navigator, with the queries that are new.
struct Surveyed {
  static constexpr bool misses_changes = true;
  int costings = 0;

  static PathResult find_path(const PathRequest2& request, std::span<vec2> corners) {
    corners[0] = request.goal;
    return {PathStatus::complete, 1};
  }
  std::optional<float> extra_cost(const PathRequest2& /*leg*/) {
    ++costings;
    return 0.0F;
  }
};

using Walker = WalkPlanner3<StaticWorld3>;
using Floor = FloorPlanner3<StaticWorld3>;
static_assert(ReportsExtraCost<Surveyed, vec2> && ReportsExtraCost<Walker, vec3> &&
              ReportsExtraCost<Floor, vec3> && ReportsLinks<Floor, vec3> &&
              ReportsLedges<Walker, vec3>);
static_assert(requires(Walker & walker, Floor& floor, const Bounds3& region, const vec3& point) {
  { walker.learn(region, 100) } -> same_as<float>;
  { floor.learn(region, 100, 0.3F) } -> same_as<float>;
  { walker.nearest_ledge(Ball<vec3>{}) } -> same_as<std::optional<vec3>>;
  { walker.reopened_since(0, point, point) } -> same_as<bool>;
  { walker.make_search() } -> same_as<Walker::Search>;
});

}  // namespace

void use_navigation() {
  const StaticWorld2 world;
  GridPlanner2<StaticWorld2> planner(world, {.memory_limit = 1U << 20U});
  EXPECT(comes_true([&] { return planner.learn({{-5, -5}, {9, 5}}, 1000, 0.3F) == 1; }));
  planner.add_area({.bounds = {{3, -50}, {4, 50}}, .link = 5});
  EXPECT(planner.link_between({2, 0}, {5, 0}).value_or(Link2{}).id == 5);
  EXPECT(planner.extra_cost({{0, 0}, {1, 0}, 0.3F}) == 0.0F);
  EXPECT(WithOptions(planner, {}).extra_cost({{0, 0}, {1, 0}, 0.3F}) == 0.0F);

  FlowField field(planner, {.caps_all_requests = true, .capacity = 8});
  field.work({1, 0}, 100);
  std::array<vec2, 4> corners{};
  const auto ask = [&](Urgency urgency) {
    return field.find_path({.goal = {-20, 0}, .radius = 0.3F, .urgency = urgency}, corners);
  };
  EXPECT(ask(Urgency::immediate).status == PathStatus::complete);
  field.cancel(ask(Urgency::low).ticket);
  field.cancel(ask(Urgency::usual).ticket);

  Surveyed own;
  PathFollower<vec2>::State path;
  PathFollower<vec2>{}.follow(path, {.dt = dt}, {.position = {5, 0}}, own);
  EXPECT(own.costings > 0);
}

}  // namespace game
