#include <support/basics.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace test::search {

template <Vector V>
struct Squad {
  TestWorld<V> world;
  SearchMap<V> map;
  typename SearchMap<V>::State state;
  std::vector<Searcher<V>> searchers;
  float dt = tick;

  /// The first searcher stands far off, and gives the lead.
  explicit Squad(const std::vector<Shape<V>>& walls) : world(walls) {
    searchers = {{.eye = {.position = ground<V>(-99)}, .lead = Lead<V>{.id = 7}}};
    run(dt);
    searchers[0].lead.reset();
  }

  void run(float seconds) {
    for (long left = std::lround(seconds / dt); left > 0; --left) {
      const int before = world.rays();
      const std::size_t cast = map.update(state, searchers, ViewCone<V>{}, dt, world);
      REQUIRE(cast == world.rays() - before);
      REQUIRE(static_cast<float>(cast) <= map.rays_per_second * dt + 8);
    }
  }

  [[nodiscard]] float chance_at(double x, double y) const {
    float most = 0;
    map.for_each_cell(state, [&](const V& centre, float chance) {
      if (glm::distance(centre, ground<V>(x, y)) < 0.6F) most = std::max(most, chance);
    });
    return most;
  }
};

TEST_CASE_TEMPLATE("the chance spreads at the target's speed, and round walls", V, vec2, vec3) {
  for (const float hz : {15.0F, 240.0F}) {
    Squad<V> squad({wall<V>(1.9, -6, 2, 6)});
    squad.dt = 1 / hz;
    squad.run(2);
    for (const vec2 way : {vec2(-1, 0), vec2(0, 1), vec2(-0.707, -0.707)}) {
      CHECK(squad.chance_at(7 * way.x, 7 * way.y) > 0.5);
      CHECK(squad.chance_at(9.5 * way.x, 9.5 * way.y) == 0);
    }
    CHECK(squad.chance_at(3, 0) == 0);
    squad.run(8);
    CHECK(squad.chance_at(3, 0) > 0.5);
    CHECK(squad.chance_at(-23, 0) > 0);
    CHECK(squad.chance_at(-25, 0) == 0);
    CHECK(squad.world.bad_rays == 0);
  }
}

TEST_CASE("a look clears what it sees, and searchers take different places") {
  Squad<vec2> squad({wall<vec2>(4, -1, 5, 1)});
  squad.run(7);
  squad.searchers.resize(4, {.eye = {.position = {-1, 0}}, .wants_place = true});
  squad.run(1);
  CHECK(squad.chance_at(2.4, 0) == 0);
  CHECK(squad.chance_at(5.6, 5.6) == 0);
  CHECK(squad.chance_at(6.4, 0) > 0.5);
  CHECK(squad.chance_at(-4, 0) > 0.5);
  CHECK_FALSE(squad.map.place_for(squad.state, 0));
  const auto place = [&](std::size_t i) {
    return squad.map.place_for(squad.state, i).value_or(vec2(nan));
  };
  for (std::size_t i = 1; i < 4; ++i) CHECK(glm::distance(place(i), place(i % 3 + 1)) > 5);

  INFO("a place that cannot be reached is dropped");
  const vec2 before = place(1);
  squad.searchers[1].has_stopped = true;
  squad.run(0.1F);
  CHECK(place(1) != before);

  const vec2 unshifted = place(2);
  shift(squad.state, vec2(64, 0));
  CHECK(glm::distance(place(2), unshifted + vec2(64, 0)) < 1e-3);
}

TEST_CASE("a searcher's place is on its own side of a wall, whatever lies behind that") {
  Squad<vec2> squad({wall<vec2>(-30, 0.65, 12, 0.7)});
  squad.run(12);
  // The first stands nearer to a cell beyond the wall, and the second is beyond it.
  squad.searchers = {{.eye = {.position = {0, 0.42}}, .wants_place = true}};
  squad.run(0.1F);
  const vec2 place = squad.map.place_for(squad.state, 0).value_or(vec2(nan));
  CHECK(place.y < 0.65);
  squad.searchers.push_back({.eye = {.position = {0, 2.4}}, .wants_place = true});
  squad.run(0.1F);
  CHECK(glm::distance(squad.map.place_for(squad.state, 1).value_or(vec2(nan)), vec2(0, 2.4)) < 3);
}

TEST_CASE("a searcher goes on rather than back for a place a little nearer") {
  Squad<vec2> squad({wall<vec2>(-30, 0.4, 30, 1), wall<vec2>(-30, -1, 30, -0.4)});
  squad.map.sure_share = 0.3F;
  squad.run(8);
  squad.searchers = {{}};
  squad.run(1);
  squad.searchers[0].wants_place = true;
  squad.run(0.1F);
  CHECK(squad.map.place_for(squad.state, 0).value_or(vec2(nan)).x > 4);
}

TEST_CASE("a searcher has a place while another sees the target, and after all has been seen") {
  Squad<vec2> squad({});
  squad.map.radius = 4;
  squad.searchers = {{.wants_place = true}, {.lead = Lead<vec2>{{1, 2}}}};
  squad.run(1);
  CHECK(squad.map.place_for(squad.state, 0) == vec2(1, 2));

  squad.searchers = {{.eye = {.position = {-5, 2}}}};
  squad.run(5);
  squad.searchers = {{.eye = {.position = {-50, 2}}, .wants_place = true}};
  squad.run(1);
  CHECK(squad.map.place_for(squad.state, 0));
}

TEST_CASE("a saved search goes on alike, and learns of a door that opens") {
  const std::vector room = {wall<vec2>(-3, -3, 3, -2), wall<vec2>(-3, 2, 3, 3),
                            wall<vec2>(-3, -3, -2, 3), wall<vec2>(2, -3, 3, 3, 5)};
  Squad<vec2> squad(room);
  squad.run(3);
  Squad<vec2> loaded(room);
  std::vector<double> values;
  save(squad.state, [&](const char*, auto value) { values.push_back(static_cast<double>(value)); });
  std::size_t next = 0;
  REQUIRE_FALSE(load(loaded.state, [&]<class Value>(const char*, Value& value) {
    value = static_cast<Value>(values.at(next++));
    return Lookup::found;
  }));
  for (Squad<vec2>* either : {&squad, &loaded}) {
    CHECK(either->chance_at(5, 0) == 0);
    either->world.fixed.remove(5);
    SearchMap2::forget_walls(either->state);
    either->run(2);
    CHECK(either->chance_at(5, 0) > 0.5);
  }
  CHECK(snapshot(squad.state) == snapshot(loaded.state));
}

TEST_CASE("bad input changes no search, and one ends on time") {
  Squad<vec2> squad({});
  squad.map.lifetime = 2;
  squad.run(1);
  const auto before = snapshot(squad.state);
  for (const float dt : bad_time_steps)
    squad.map.update(squad.state, squad.searchers, ViewCone<vec2>{}, dt, squad.world);
  CHECK(snapshot(squad.state) == before);
  squad.searchers = {
      {.eye = {.position = {nan, 0}}, .wants_place = true, .lead = Lead<vec2>{{nan, 0}}}};
  squad.run(0.9F);
  CHECK(squad.chance_at(0, 0) == 1);
  CHECK(squad.world.bad_rays == 0);
  squad.run(0.2F);
  CHECK(squad.chance_at(0, 0) == 0);
}

}  // namespace test::search
