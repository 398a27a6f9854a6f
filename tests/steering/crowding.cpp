#include <algorithm>
#include <support/basics.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/steering/separation.hpp>

namespace test::crowding {

TEST_CASE_TEMPLATE("the grid finds each neighbour once", V, vec2, vec3) {
  Random random(1);
  NeighbourGrid<V> grid;
  for (const std::size_t count : {1U, 20U, 64U, 100U, 200U, 500U, 1000U}) {
    for (const float size : {2.0F, 12.0F}) {
      std::vector<Body<V>> bodies;
      for (Id id = 0; id < count; ++id)
        bodies.push_back({.position = kit::random_point(random, V(-size), V(size)), .id = id});
      grid.rebuild(bodies, 1);
      std::vector<Body<V>> room(count);
      for (std::size_t i = 0; i < count; ++i) {
        std::vector<Id> expected;
        for (const Body<V>& other : bodies) {
          const V offset = other.position - bodies[i].position;
          if (other.id != i && dot(offset, offset) < 1) expected.push_back(other.id);
        }
        std::vector<Id> found;
        for (const Body<V>& other : grid.neighbours_of(i, room)) found.push_back(other.id);
        std::sort(found.begin(), found.end());
        REQUIRE(found == expected);
      }
    }
  }
}

TEST_CASE("with little room the grid keeps the nearest, and it leaves out bad bodies") {
  std::vector<Body2> bodies;
  for (const float x : {0.0F, 0.9F, nan, 0.5F, 0.1F, 0.8F, 0.2F})
    bodies.push_back({.position = {x, 0}});
  NeighbourGrid2 grid;
  grid.rebuild(bodies, 1);
  std::array<Body2, 2> room;
  const auto found = grid.neighbours_of(0, room);
  REQUIRE(found.size() == 2);
  CHECK(found[0].position.x + found[1].position.x == about(0.3));
  CHECK(grid.neighbours_of(2, room).empty());
  CHECK(grid.neighbours_of(99, room).empty());
}

TEST_CASE("in a heap the grid finds bodies that are very near, and elsewhere the very nearest") {
  Random random(1);
  for (const float size : {0.01F, 2.0F}) {
    std::vector<Body2> bodies(1500);
    for (Body2& body : bodies) body.position = kit::random_point(random, vec2(0), vec2(size));
    NeighbourGrid2 grid;
    grid.rebuild(bodies, 1);
    std::vector<float> distances;
    distances.reserve(bodies.size());
    for (const Body2& body : bodies)
      distances.push_back(glm::distance(body.position, bodies[7].position));
    std::sort(distances.begin(), distances.end());
    std::array<Body2, 40> room;
    const auto found = grid.neighbours_of(7, room);
    CHECK(found.size() == 40);
    for (const Body2& other : found)
      CHECK(glm::distance(other.position, bodies[7].position) <=
            std::max(distances[40], 1.0F / 16));
  }
}

TEST_CASE("separation bends a course away from near neighbours only") {
  const Separation<vec2> separation;
  const Mover<vec2> mover{.id = 1};
  const Course<vec2> course{{1, 0}, 3, 9};
  CHECK(separation.steer(mover, Body2{.position = {0, 0.5F}}, course).heading.y < -0.3);
  for (const Body2& harmless :
       {Body2{.position = {0, 0.9F}}, Body2{.id = 1}, Body2{.position = {nan, 0}}})
    CHECK(separation.steer(mover, harmless, course).heading == course.heading);
}

TEST_CASE("a body that is pinned between a wall and a neighbour can still slide out") {
  const Mover2 mover{.id = 1, .radius = 0.3F};
  Obstacles2 wall;
  wall.keep_only({0, 0.35F});
  const Body2 neighbour{.position = {-0.08F, -0.58F}, .id = 2, .radius = 0.3F};
  Separation<vec2>::State state;
  CHECK(Separation<vec2>{}.limit(state, mover, {neighbour, wall}, {0.3F, 0}).x > 0.2F);
}

TEST_CASE("the time that a body has circled its goal runs back once it has had a clear run") {
  const Mover2 mover{.velocity = {3, 0}};
  const Obstacles2 none;
  Separation<vec2>::State state{.goal = {90, 0}, .settling = 30};
  for (int i = 0; i < 60 * 15; ++i) {
    static_cast<void>(Separation<vec2>{}.steer(
        state, mover, {.neighbours = {}, .obstacles = none, .has_goal = true, .goal = {90, 0}},
        {{1, 0}, 3, 90}));
  }
  CHECK(state.settling == 0);
}

TEST_CASE("a body does not back into a queue that outranks the one who pushes it") {
  const auto gives_way = [](detail::Priority queues) {
    using Signal = detail::CrowdSignal<vec2>;
    std::array<Body2, 2> others{Body2{.position = {0.62F, 0}, .id = 2, .radius = 0.3F},
                                Body2{.position = {-0.62F, 0}, .id = 3, .radius = 0.3F}};
    others[0].crowd_hint = Signal::of(detail::Stance::giving_way, {-1, 0}, 200).hint;
    others[1].crowd_hint = Signal::of(detail::Stance::wedged, {1, 0}, queues).hint;
    const Obstacles2 none;
    Separation<vec2>::State state{.held_up_for = 1, .hint = others[0].crowd_hint};
    for (int i = 0; i < 30; ++i)
      static_cast<void>(Separation<vec2>{}.steer(state, {.id = 1, .radius = 0.3F}, {others, none},
                                                 {{1, 0}, 2, 9}));
    return state.stance() == detail::Stance::giving_way;
  };
  CHECK(gives_way(150));
  CHECK_FALSE(gives_way(250));
}

TEST_CASE("one who rests by a wall is passed on the open side, whichever that is") {
  for (const float side : {-1.0F, 1.0F}) {
    Obstacles2 wall;
    wall.keep_only({1, 0.5F * side});
    Body2 resting{.position = {1.2F, 0}, .id = 2, .radius = 0.3F};
    resting.crowd_hint = detail::CrowdSignal<vec2>::of(detail::Stance::resting, vec2(0), 0).hint;
    Separation<vec2>::State state;
    const Course2 course = Separation<vec2>{}.steer(
        state, {.velocity = {2, 0}, .id = 1, .radius = 0.3F}, {resting, wall}, {{1, 0}, 2, 9});
    CHECK(course.heading.y * side < 0);
  }
}

}  // namespace test::crowding
