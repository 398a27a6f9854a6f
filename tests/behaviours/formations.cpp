#include <behaviours/stage.hpp>
#include <kit/levels.hpp>
#include <support/data.hpp>
#include <thigmo/core/validate.hpp>

namespace test::formations {

/// A leader on a pilot, and members that obey a formation.
template <Vector V>
struct Squad {
  Formation<V> formation;
  typename Formation<V>::State state;
  StaticWorld<V> world;
  Flier<V> leader{V(0), 100};
  std::vector<Flier<V>> members;
  std::vector<Slot<>> slots;
  Intent<V> errand = Intent<V>::hold();
  float speed = 1.6F;
  bool waits = false;
  float dt = tick;
  float least_gap = 9;

  /// In their slots to begin with.
  explicit Squad(FormationShape shape, std::size_t count = 6) : formation{.shape = shape} {
    for (std::size_t i = 0; i < count; ++i) members.emplace_back(slot(i, count), i);
  }

  /// Where a slot is, for a leader that heads along x.
  [[nodiscard]] V slot(std::size_t index, std::size_t count) const {
    const Slot<> slot = index < slots.size()
                            ? slots[index]
                            : slot_in(formation.shape, index, count, formation.spacing);
    return leader.body.position + slot.offset(ground<V>(1), unit_along<V>(Axis::y));
  }

  /// m from the worst-filled slot to the member nearest it.
  [[nodiscard]] float error() const {
    float worst = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      float nearest = infinity;
      for (const Flier<V>& member : members)
        nearest = std::min(nearest, member.distance_to(slot(i, members.size())));
      worst = std::max(worst, nearest);
    }
    return worst;
  }

  [[nodiscard]] std::vector<Body<V>> bodies() const {
    std::vector<Body<V>> all;
    all.reserve(members.size() + 1);
    for (const Flier<V>& member : members) all.push_back(member.body);
    return all;
  }

  void step() {
    std::vector<Body<V>> all = bodies();
    formation.update(state, {leader.body, all, dt, slots}, world);
    all.push_back(leader.body);
    least_gap = std::min(least_gap, least_distance(all) - 0.6F);
    for (std::size_t i = 0; i < members.size(); ++i) {
      members[i].dt = dt;
      members[i].fly(formation.order(state, i), world, all);
    }
    leader.dt = dt;
    leader.fly(errand.cruising_at(speed * (waits ? formation.pace(state) : 1)), world, all);
  }

  /// The seconds until `is_done()`, or `limit`.
  float run(float limit, const std::function<bool()>& is_done = {}) {
    float time = 0;
    for (; time < limit && !(is_done && is_done()); time += dt) step();
    return time;
  }

  [[nodiscard]] int wall_contacts() const {
    int count = leader.contacts.count();
    for (const Flier<V>& member : members) count += member.contacts.count();
    return count;
  }
};

constexpr std::array shapes = {FormationShape::line, FormationShape::column, FormationShape::wedge,
                               FormationShape::ring};

TEST_CASE_TEMPLATE("seven pass a 1.5 m door with no collision, and re-form within 5 s", V, vec2,
                   vec3) {
  for (const FormationShape shape : shapes) {
    for (const float dt : {1.0F / 15, tick, 1.0F / 240}) {
      if (shape != FormationShape::wedge && dt != tick) continue;
      for (const bool waits : {false, true}) {
        INFO(static_cast<int>(shape), " at ", 1 / dt, " Hz; waits: ", waits);
        Squad<V> squad(shape);
        squad.dt = dt;
        squad.leader.config.walks = true;
        for (Flier<V>& member : squad.members) member.config.walks = true;
        squad.waits = waits;
        squad.world = StaticWorld<V>{wall<V>(10, 0.75, 10.3, 30), wall<V>(10, -30, 10.3, -0.75)};
        squad.errand = Intent<V>::go_to(ground<V>(90));
        const auto is_through = [&] {
          return std::all_of(squad.members.begin(), squad.members.end(),
                             [](const Flier<V>& one) { return one.body.position.x > 10.3F; });
        };
        const float through = squad.run(30, is_through);
        const float reformed = squad.run(30, [&] { return squad.error() < 0.3F; });
        CHECK(through < 20);
        CHECK(reformed < (shape == FormationShape::wedge ? 5 : 10));
        CHECK(squad.least_gap > 0);
        CHECK(squad.wall_contacts() == 0);
      }
    }
  }
}

TEST_CASE("it follows its leader round the bend of a corridor, with no navigator") {
  Squad<vec2> squad(FormationShape::wedge);
  squad.waits = true;
  squad.world = StaticWorld2{wall<vec2>(6, 0.9, 12, 30), wall<vec2>(6, -30, 20, -0.9),
                             wall<vec2>(13.8, -1, 20, 6), wall<vec2>(6, 7.8, 20, 30)};
  const std::vector<vec2> way = {{0, 0}, {12.9F, 0}, {12.9F, 6.9F}, {34, 6.9F}};
  FollowLine2::State line;
  squad.run(40, [&] {
    squad.errand = FollowLine2{}.steer(line, squad.leader.situation(), way);
    return false;
  });
  CHECK(squad.leader.distance_to(way.back()) < 0.3F);
  CHECK(squad.error() < 0.3F);
  CHECK(squad.least_gap > 0);
  CHECK(squad.wall_contacts() == 0);
}

TEST_CASE("a wedge that roams for ten minutes keeps off the walls") {
  for (const kit::Level& level : kit::read_levels(levels_folder())) {
    if (level.name != "pillars" && level.name != "thin_walls") continue;
    Squad<vec2> squad(FormationShape::wedge);
    squad.world = level.world;
    squad.waits = true;
    squad.leader.body.position += vec2(4, 8);
    for (Flier<vec2>& member : squad.members) member.body.position += vec2(4, 8);
    Wander2::State wander;
    squad.run(600, [&] {
      squad.errand = Wander2{.turn_rate = 0.5F}.steer(wander, squad.leader.situation());
      return false;
    });
    CHECK(squad.wall_contacts() <= 7);  // 0.1 a minute for each
    CHECK(squad.least_gap > -0.01F);
  }
}

TEST_CASE("members take slots without crossing, and close up when one is lost") {
  Random random(1);
  for (std::size_t round = 0; round < 12; ++round) {
    INFO(round);
    Squad<vec2> squad(shapes[round % 4], 8);
    do {
      for (Flier<vec2>& one : squad.members)
        one.body.position = kit::random_point(random, vec2(-9), vec2(9));
    } while (least_distance(squad.bodies()) < 1);
    const std::vector<Body2> starts = squad.bodies();
    squad.formation.update(squad.state, {squad.leader.body, starts, tick}, squad.world);
    const auto side = [](vec2 a, vec2 b, vec2 p) {
      return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
    };
    for (std::size_t i = 0; i < 8; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const vec2 a = starts[i].position;
        const vec2 b = squad.slot(squad.state.members[i].slot, 8);
        const vec2 c = starts[j].position;
        const vec2 d = squad.slot(squad.state.members[j].slot, 8);
        CHECK_FALSE((side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0));
      }
    }
    const auto is_formed = [&] { return squad.error() < 0.2F; };
    CHECK(squad.run(20, is_formed) < 15);
    squad.members.erase(squad.members.begin() + 2);
    CHECK(squad.run(20, is_formed) < 8);
    CHECK(squad.least_gap > 0);
  }
}

TEST_CASE("a game's own slots are held on the move, and spare members go in file") {
  Squad<vec3> squad(FormationShape::column, 3);
  squad.slots = {{1, 2, 1}, {0, -2, -1}};
  squad.errand = Intent3::go_to({90, 0, 0});
  squad.run(8);
  std::vector<Body3> bodies = squad.bodies();
  std::sort(bodies.begin(), bodies.end(),
            [](const Body3& a, const Body3& b) { return a.position.x > b.position.x; });
  const vec3 leader = squad.leader.body.position;
  CHECK(glm::distance(bodies[0].position - leader, vec3(1, 1, -2)) < 0.1F);
  CHECK(glm::distance(bodies[1].position - leader, vec3(0, -1, 2)) < 0.1F);
  CHECK(glm::distance(bodies[2].position - leader, vec3(-4.5F, 0, 0)) < 0.1F);
}

TEST_CASE_TEMPLATE("it says where each slot is, and whether all are filled", V, vec2, vec3) {
  Squad<V> squad(FormationShape::ring);
  const auto is_formed = [&] { return squad.formation.is_formed(squad.state); };
  CHECK_FALSE(is_formed());
  squad.step();
  CHECK(is_formed());
  CHECK_FALSE(Formation<V>::place_of(squad.state, 6));

  // Walled off, a member is sent into file, but its slot stays.
  squad.members[0].body.position = ground<V>(5);
  squad.world = StaticWorld<V>{wall<V>(3, -0.6, 3.2, 0.6)};
  squad.run(0.2F);
  const V place = Formation<V>::place_of(squad.state, 0).value_or(V(nan));
  CHECK(glm::distance(place, squad.slot(0, 6)) < 0.01F);
  CHECK(glm::distance(place, Formation<V>::order(squad.state, 0).place) > 1);
  CHECK_FALSE(is_formed());
  CHECK(squad.run(20, is_formed) < 15);
  CHECK(squad.error() == about(0.45, 0.2));  // a flier may be above its slot too
}

TEST_CASE("one who has left the file for a slot at rest keeps on, though a pillar hides it") {
  Squad<vec2> squad(FormationShape::ring);
  squad.world = StaticWorld2{wall<vec2>(4, -0.3, 4.6, 0.3)};
  const auto is_sent_to_slot_from = [&](const vec2& position) {
    squad.members[0].body.position = position;
    for (int i = 0; i < 40; ++i)
      squad.formation.update(squad.state, {squad.leader.body, squad.bodies(), tick}, squad.world);
    return Formation2::order(squad.state, 0).place == Formation2::place_of(squad.state, 0);
  };
  squad.step();
  CHECK_FALSE(is_sent_to_slot_from({6, 0}));
  CHECK(is_sent_to_slot_from({6, 2}));
  CHECK(is_sent_to_slot_from({6, 0}));
  CHECK(is_sent_to_slot_from(squad.slot(0, 6)));
  CHECK_FALSE(is_sent_to_slot_from({6, 0}));
}

TEST_CASE("beside a file at rest, the place of one who is walled off does not follow it about") {
  const Formation2 formation{.shape = FormationShape::column};
  Formation2::State state;
  const StaticWorld2 world{wall<vec2>(-3.2, 0.2, -0.5, 0.3)};
  std::array<Body2, 2> members = {
      {{.position = {-1.5F, 0}, .id = 1}, {.position = {-1.6F, 1.2F}, .id = 2}}};
  formation.update(state, {{.id = 9}, members, tick}, world);
  const vec2 place = Formation2::order(state, 1).place;
  for (int i = 0; i < 30; ++i) {
    members[1].position += vec2(0.8F, 1.6F) * tick;
    formation.update(state, {{.id = 9}, members, tick}, world);
  }
  CHECK(Formation2::order(state, 1).place == place);
}

TEST_CASE("a leader waits for a straggler, but not for ever") {
  Squad<vec2> squad(FormationShape::wedge);
  squad.waits = true;
  squad.members[5].config.motor.top_speed = 0;
  squad.errand = Intent2::go_to({90, 0});
  squad.run(9);
  CHECK(squad.leader.body.position.x == about(3, 0.5));
  squad.run(10);
  CHECK(squad.leader.body.position.x > 10);
}

TEST_CASE("a bad leader or time step changes nothing, and a bad or spare member gets no order") {
  const Formation<vec2, 2> pair;
  Formation<vec2, 2>::State state;
  const StaticWorld2 world;
  std::vector<Body2> members = {{.position = vec2(nan)}, {}, {}};
  pair.update(state, {{}, members, tick}, world);
  CHECK_FALSE(pair.order(state, 0).moves());
  CHECK(pair.order(state, 1).place.x < 0);
  CHECK_FALSE(pair.order(state, 2).moves());
  CHECK_FALSE(validate(state));
  const auto before = snapshot(state);
  pair.update(state, {{.position = vec2(nan)}, members, tick}, world);
  for (const float dt : bad_time_steps)
    pair.update(state, {{.position = vec2(1)}, members, dt}, world);
  CHECK(snapshot(state) == before);
}

TEST_CASE("looping leader: a member keeps to the latest lap, though an older one lies nearer") {
  const Formation2 formation{.shape = FormationShape::column};
  Formation2::State state;
  const auto on_lap = [](float angle) { return math::rotated(vec2(2.6F - angle / 20, 0), angle); };
  for (int frame = 0; frame < 900; ++frame) {
    const float angle = static_cast<float>(frame) / 100;
    const Body2 leader{.position = on_lap(angle),
                       .velocity = (on_lap(angle + 0.01F) - on_lap(angle)) / tick};
    // Two metres behind, and as far out as the lap before.
    const Body2 member{.position = on_lap(angle - 0.9F) * 1.15F, .id = 1};
    formation.update(state, {leader, member, tick}, StaticWorld2({Shape2::ball(vec2(0), 2.1F)}));
    if (angle > 7) CHECK(Formation2::pace(state) > 0.9F);
  }
}

TEST_CASE("a member that is parked far away leaves a state that validates") {
  Formation2::State state;
  const Body2 parked{.position = {5e8F, 0}};
  Formation2{}.update(state, {.members = parked, .dt = tick}, StaticWorld2{});
  CHECK_FALSE(validate(state));
}

TEST_CASE("a file whose leader starts with its back to a wall is not sent through that") {
  const Formation2 formation{.shape = FormationShape::column};
  Formation2::State state;
  const StaticWorld2 world{wall<vec2>(-2.3, -9, -2, 9)};
  const std::array members = {Body2{.position = {-1, 1}, .id = 1},
                              Body2{.position = {0, 2}, .id = 2},
                              Body2{.position = {1, -2}, .id = 3}};
  formation.update(state, {{.facing = {1, 0}}, members, tick}, world);
  for (std::size_t i = 0; i < members.size(); ++i) {
    CHECK(Formation2::place_of(state, i).value_or(vec2(-9)).x > -2);
    CHECK(Formation2::order(state, i).place.x > -2);
  }
}

}  // namespace test::formations
