// A formation whose members and leader are short of room.
#include <behaviours/stage.hpp>

namespace test::formation_room {

using detail::Stance;

/// Bodies that the test places by hand. The leader faces along x.
struct Drill {
  Formation2 formation;
  Formation2::State state = {};
  StaticWorld2 world = {};
  Body2 leader{.id = 100};
  std::vector<Body2> members = {};
  std::vector<Slot<>> slots = {};

  static void show(Body2& body, Stance stance, std::uint32_t seconds_waited = 0) {
    body.crowd_hint =
        detail::CrowdSignal<vec2>::of(stance, {1, 0}, seconds_waited * detail::priority_per_second)
            .hint;
  }

  void run(float seconds) {
    for (int i = 0; i < static_cast<int>(seconds / tick); ++i) {
      leader.position += leader.velocity * tick;
      formation.update(state, {leader, members, tick, slots}, world);
    }
  }

  [[nodiscard]] vec2 place(std::size_t member) const {
    return Formation2::order(state, member).place;
  }
  [[nodiscard]] bool stays(std::size_t member) const {
    return place(member) == members[member].position;
  }
};

TEST_CASE("a halted leader that makes room and comes back does not move the slots") {
  Drill drill{.formation = {}, .members = {{.position = {-2, 2}, .id = 1}}};
  Drill::show(drill.leader, Stance::resting);
  drill.run(1);
  const vec2 slot = drill.place(0);
  for (const auto& [stance, speed] : {std::pair(Stance::giving_way, 1), {Stance::moving, -1}}) {
    Drill::show(drill.leader, stance);
    drill.leader.velocity = {0, speed};
    drill.run(speed > 0 ? 0.8F : 0.78F);
    CHECK(drill.place(0) == slot);
  }
  drill.leader.velocity = {1, 0};
  drill.run(0.5F);
  CHECK(glm::distance(drill.place(0), slot + vec2(0.5F, 0)) < 0.05F);
}

TEST_CASE("a member that has long jostled by a halted leader stays put until the leader goes on") {
  Drill drill{.formation = {},
              .members = {{.position = {1, 1}, .id = 1}, {.position = {-30, 0}, .id = 2}}};
  Drill::show(drill.leader, Stance::resting);
  for (Body2& member : drill.members) Drill::show(member, Stance::pressing);
  drill.run(4);
  CHECK_FALSE(drill.stays(0));
  drill.run(2);
  CHECK(drill.stays(0));
  CHECK_FALSE(drill.stays(1));
  Drill::show(drill.leader, Stance::moving);
  drill.leader.velocity = {1, 0};
  drill.run(0.1F);
  CHECK_FALSE(drill.stays(0));
}

TEST_CASE("those beside a leader who is wedged, or has long been held up, stop pressing") {
  Drill drill{.formation = {},
              .members = {{.position = {1, 0}, .id = 1}, {.position = {-9, 0}, .id = 2}}};
  for (const auto& [stance, seconds] : {std::pair(Stance::wedged, 0U), {Stance::pressing, 30U}}) {
    Drill::show(drill.leader, stance, seconds);
    drill.run(0.1F);
    CHECK(drill.stays(0));
    CHECK_FALSE(drill.stays(1));
    Drill::show(drill.leader, Stance::pressing, 10);
    drill.run(0.1F);
    CHECK_FALSE(drill.stays(0));
  }
}

TEST_CASE("members who lag in turn slow the leader to half its pace, and no more") {
  Drill drill{.formation = {.shape = FormationShape::line}};
  for (Id id = 0; id < 4; ++id) drill.members.push_back({.id = id});
  for (std::size_t turn = 0; turn < 8; ++turn) {
    for (std::size_t i = 0; i < 4; ++i) drill.members[i].position.x = i == turn % 4 ? -5 : 0;
    drill.run(4);
    if (turn == 1) CHECK(Formation2::pace(drill.state) < 0.01F);
  }
  CHECK(Formation2::pace(drill.state) == about(0.5, 0.01));
}

TEST_CASE("a door that swings does not call a member out of its slot at rest") {
  Drill drill{.formation = {}, .members = {{.position = {-3.2F, 4}, .id = 1}}, .slots = {{-3, 4}}};
  drill.run(1);
  drill.world.add(wall<vec2>(-2, 1, 0, 1.1));
  drill.run(1);
  CHECK(drill.place(0) == vec2(-3, 4));
}

TEST_CASE("one who is walled off ahead of the leader is sent only just behind it") {
  Drill drill{.formation = {},
              .world = StaticWorld2{wall<vec2>(3, -9, 3.2, 9)},
              .members = {{.position = {5, 0}, .id = 1}},
              .slots = {{.ahead = -9}}};
  drill.run(0.1F);
  CHECK(drill.place(0).x == about(-1.5, 0.01));
}

TEST_CASE("a slot at rest that has called a member back stays put as it passes behind the leader") {
  Drill drill{.formation = {},
              .world = StaticWorld2{wall<vec2>(1, 2, 5, 2.2)},
              .members = {{.position = {3, 3}, .id = 1}},
              .slots = {{2, 0.5F}}};
  drill.run(1);
  for (const vec2& position : {vec2(0.5F, 1.5F), vec2(-1, 1.5F)}) {
    drill.members[0].position = position;
    drill.run(1);
    CHECK(drill.place(0) == vec2(2, 0.5F));
  }
}

}  // namespace test::formation_room
