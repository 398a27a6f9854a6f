#include <kit/random_levels.hpp>
#include <support/basics.hpp>
#include <thigmo/core/validate.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/tactics/place_finder.hpp>

namespace test::places {

constexpr float radius = 0.35F;

template <Vector V>
Mover<V> walker_at(const V& position) {
  return {.position = position, .id = 100, .radius = radius, .up = V(vec3(0, V::length() - 2, 0))};
}

template <Vector V>
PlaceQuery<V> cover(const V& here, const V& threat, float reach) {
  return PlaceQuery<V>(walker_at(here))
      .on_grid(here, reach)
      .hidden_from({.id = 7, .position = threat})
      .reachable()
      .close_to(here);
}

/// Where a body can get to from `start`, on a grid of 0.1 m over a random level.
std::vector<vec2> flood(const StaticWorld2& world, vec2 start) {
  std::vector<bool> is_known(std::size_t{240} * 160);
  std::vector<vec2> places;
  const auto reach = [&](vec2 point) {
    const glm::ivec2 cell(point * 10.0F);
    const vec2 centre = (vec2(cell) + 0.5F) / 10.0F;
    auto known =
        is_known.at(static_cast<std::size_t>(cell.x) + 240 * static_cast<std::size_t>(cell.y));
    if (!known && world.clearance({centre, radius}) >= radius) places.push_back(centre);
    known = true;
  };
  reach(start);
  for (std::size_t done = 0; done < places.size();) {
    const vec2 from = places[done++];
    for (const vec2 step : {vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)})
      reach(from + step * 0.1F);
  }
  return places;
}

bool is_hidden(const StaticWorld2& world, vec2 place, vec2 threat) {
  const vec2 side = math::perpendicular(glm::normalize(threat - place)) * radius;
  return std::ranges::all_of(std::array{0.0F, -0.99F, 0.99F, -0.5F, 0.5F}, [&](float share) {
    return world.any_hit(Ray2::between(threat, place + side * share, Purpose::sight));
  });
}

TEST_CASE("cover in random levels is hidden and reachable, and is found where there is some") {
  int chosen = 0;
  int good = 0;
  int possible = 0;
  int found = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    const auto level = kit::random_level(static_cast<kit::LevelKind>(seed % 3), seed, 0);
    const StaticWorld2& world = level.world;
    GridPlanner2<StaticWorld2> planner(world, {.radius = radius, .cell_size = 0.25F});
    const std::vector<vec2> floor = flood(world, {2, 8});
    Random random(seed);
    const auto anywhere = [&] { return floor[random.below(static_cast<unsigned>(floor.size()))]; };
    for (int run = 0; run < 20; ++run) {
      const vec2 here = anywhere();
      const vec2 threat = anywhere();
      const float reach = random.between(4.0F, 10.0F);
      const auto place = PlaceFinder<vec2>{}.find(cover(here, threat, reach), world, planner);
      const bool exists = std::ranges::any_of(floor, [&](vec2 point) {
        return glm::distance(point, here) <= reach && is_hidden(world, point, threat);
      });
      possible += exists ? 1 : 0;
      found += exists && place ? 1 : 0;
      if (!place) continue;
      ++chosen;
      const auto is_beside = [&](vec2 point) { return glm::distance(point, *place) < 0.15F; };
      good += is_hidden(world, *place, threat) && std::ranges::any_of(floor, is_beside) ? 1 : 0;
    }
  }
  MESSAGE(good, " of ", chosen, " places were good; cover was found in ", found, " of ", possible);
  CHECK(possible > 300);
  CHECK(good >= 0.99 * chosen);
  CHECK(found >= 0.95 * possible);
}

TEST_CASE_TEMPLATE("a search over ticks keeps its budget, and is saved and shifted", V, vec2,
                   vec3) {
  const TestWorld<V> world({wall<V>(2, 1, 3, 4)});
  const auto query = cover(ground<V>(0, 0), ground<V>(9, 0), 6);
  const PlaceFinder<V> finder{.rays_per_tick = 5};
  typename PlaceFinder<V>::State state;
  finder.start(state, query);
  while (state.status == PlaceStatus::searching) {
    RayBatch<V> rays;
    const auto listing = finder.list_rays(state, query, rays);
    REQUIRE(rays.size() <= 5);
    rays.cast(world);
    finder.take_hits(state, query, listing, rays);
    REQUIRE_FALSE(validate(state));
  }
  REQUIRE(state.status == PlaceStatus::found);
  CHECK(state.rays == world.rays());
  CHECK(world.bad_rays == 0);
  CHECK(glm::distance(state.place, ground<V>(0, 2)) < 0.6);
  CHECK(PlaceFinder<V>{}.find(query, world) == state.place);
  const V before = state.place;
  shift(state, ground<V>(8, 0));
  CHECK(state.place == before + ground<V>(8, 0));

  world.counts = {};
  CHECK_FALSE(PlaceFinder<V>{.most_rays = 20}.find(query, world));
  CHECK(world.rays() == 20);
}

TEST_CASE("a firing place has a clear line, keeps from allies and obeys the game's own tests") {
  const TestWorld<vec2> world({wall<vec2>(2, -1, 3, 1)});
  const Target2 target{.id = 7, .position = {6, 0}};
  const PlaceFinder<vec2> finder;
  const auto ring =
      PlaceQuery2(walker_at(vec2(0))).on_ring(target.position, 6, 72).close_to({0, 0.1});
  const vec2 plain = finder.find(ring.with_line_of_fire_to(target), world).value_or(vec2(0));
  CHECK(plain.y == about(2.3, 0.4));

  const std::array squad = {Body2{.id = 100}, Body2{.position = (plain + target.position) / 2.0F}};
  CHECK(finder.find(ring.with_line_of_fire_to(target, squad), world).value_or(vec2(0)).y < -1.9);
  CHECK(finder.find(ring.apart_from(squad, 1), world) == finder.find(ring, world));
  CHECK(glm::distance(finder.find(ring.apart_from(squad, 5), world).value_or(squad[1].position),
                      squad[1].position) >= 5);

  const auto flank =
      ring.where([](vec2 place) { return place.x > 5.9F; }).scored_by([](vec2 place) {
        return -place.y / 10;
      });
  CHECK(glm::distance(finder.find(flank, world).value_or(vec2(0)), vec2(6, -6)) < 0.01);
  CHECK(finder.find(ring.only_at({1, 1}).far_from({0, 0}), world) == vec2(1, 1));
  CHECK_FALSE(finder.find(ring.only_at({1.8, 0}), world));
  CHECK_FALSE(finder.find(ring.in_range_of({0, 0}, 13), world));
}

TEST_CASE("a query with bad numbers finds nothing, and casts no bad ray") {
  const TestWorld<vec2> world({wall<vec2>(2, -1, 3, 1)});
  for (const float bad : {nan, infinity}) {
    for (const auto& query : {cover<vec2>({bad, 0}, {6, 0}, 5), cover<vec2>({0, 0}, {bad, 0}, 5),
                              cover<vec2>({0, 0}, {6, 0}, bad)})
      CHECK_FALSE(PlaceFinder<vec2>{}.find(query, world));
  }
  CHECK(world.bad_rays == 0);
}

TEST_CASE("a search waits for a pending path, and heeds the longest way") {
  struct Slow {
    int asked = 0;
    PathResult find_path(const PathRequest2& request, std::span<vec2> corners) {
      ++asked;
      if (request.ticket < 3) return {PathStatus::pending, 0, request.ticket + 1};
      corners[0] = {0, 4};
      corners[1] = request.goal;
      return {PathStatus::complete, 2};
    }
  };
  const TestWorld<vec2> world;
  const auto query = PlaceQuery2(walker_at(vec2(0))).only_at({3, 0});
  Slow slow;
  CHECK(PlaceFinder<vec2>{}.find(query.reachable(9.1F), world, slow) == vec2(3, 0));
  CHECK(slow.asked == 4);
  CHECK_FALSE(PlaceFinder<vec2>{}.find(query.reachable(8.9F), world, slow));
}

}  // namespace test::places
