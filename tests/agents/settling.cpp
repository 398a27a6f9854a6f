#include "group.hpp"

// Those who share a goal come to rest round it.
namespace test::groups {

TEST_CASE("a group settles at any speed, size and rate, in the open and in a corner") {
  for (const auto& [speed, radius, hertz] :
       {std::array{1.2F, 0.5F, 15.0F}, std::array{6.0F, 0.2F, 120.0F}}) {
    for (const bool is_cornered : {false, true}) {
      Scene scene(is_cornered ? std::vector{wall<vec2>(12.7, -9, 13, 9), wall<vec2>(-9, 4.7, 13, 5)}
                              : std::vector<Shape2>{});
      for (int i = 0; i < 11; ++i) scene.send(in_rows(i, 4, 1.5F), {12, 4}, speed, radius);
      scene.run(35, 1 / hertz);
      CHECK(scene.count(&Guard2D::Command::arrived) == 11);
    }
  }
}

TEST_CASE("a crowd that leaves by one spot never settles in a ring round it") {
  Scene scene;
  scene.leaves = true;
  for (int i = 0; i < 60; ++i) {
    const auto angle = static_cast<float>(i) * 2.4F;
    scene.add(vec2(std::cos(angle), std::sin(angle)) * (5 + static_cast<float>(i) / 12), {vec2(0)},
              0.5F, 1.3F);
  }
  scene.run(120);
  CHECK(scene.arrived == 60);
}

TEST_CASE("a group that has waited at a shut door still packs round its goal") {
  // One group in ten leaves a member 2.3 m out, so this takes the mean of five.
  float sum = 0;
  for (const float y : {4.0F, 3.5F, 3.0F, 2.5F, 2.0F}) {
    Scene scene(door(1.2));
    scene.world.fixed.add(wall<vec2>(-9, -9, 9, -8.8));
    scene.world.fixed.add(wall<vec2>(-9, 8.8, 9, 9));
    scene.world.fixed.add(wall<vec2>(9, -9, 9.2, 9));
    scene.world.fixed.add(wall<vec2>(-9.2, -9, -9, 9));
    scene.world.fixed.add(wall<vec2>(0, -0.7, 0.2, 0.7, 5));
    const vec2 goal(6, 5);
    for (int i = 0; i < 6; ++i) scene.send(in_rows(i, 2, 1.5F) - vec2(7, y), goal);
    scene.run(30);
    scene.planner.mark_changed(*scene.world.fixed.remove(5));
    scene.run(40);
    CHECK(scene.count(&Guard2D::Command::arrived) == 6);
    float farthest = 0;
    for (const Scene::Member& member : scene.members)
      farthest = std::max(farthest, glm::distance(member.body.position, goal));
    sum += farthest;
  }
  CHECK(sum / 5 < 1.8F);
}

TEST_CASE(
    "a file at a sealed door comes to rest, and all of it says that the goal is out of reach") {
  Scene scene({wall<vec2>(0, 0.55, 9, 2), wall<vec2>(0, -2, 9, -0.55), wall<vec2>(6, -1, 6.1, 1),
               wall<vec2>(9, -2, 10, 2)});
  for (int i = 0; i < 5; ++i) scene.send({-1 - i, 0}, {7.5F, 0});
  scene.run(30);
  CHECK(scene.count(&Guard2D::Command::unreachable) == 5);
}

TEST_CASE("those who stop just beyond a corridor let the rest out of it") {
  Scene scene(door(1.1, 8));
  for (int i = 0; i < 8; ++i) {
    scene.send(in_rows(i, 2, 1) - vec2(3, 1.5F), {}).order = Intent2::go_to({11, 0}).within(2.5F);
  }
  scene.run(60);
  CHECK(scene.count(&Guard2D::Command::arrived) == 8);
  const auto is_out = [](const Scene::Member& member) { return member.body.position.x > 8; };
  CHECK(std::count_if(scene.members.begin(), scene.members.end(), is_out) >= 4);
}

TEST_CASE(
    "those who keep their distance from a place do not take it from one who goes right there") {
  Scene scene;
  for (int i = 0; i < 24; ++i) {
    const float angle = degrees(15.0F) * static_cast<float>(i);
    scene.send(vec2(std::cos(angle), std::sin(angle)) * 3.0F, {}).order =
        Intent2::go_to({0, 0}).within(3);
  }
  const Scene::Member& late = scene.send({-7, 0.2F}, {0, 0}, 3);
  scene.run(30);
  CHECK(late.command.arrived);
  CHECK(glm::length(late.body.position) < 0.5F);
}

TEST_CASE("one who has arrived does not jostle those who stand on the last few centimetres") {
  Scene scene;
  for (const float side : {-0.55F, 0.55F})
    scene.send({-0.72F, side}, {}).order = Intent2::hold().standing_firm();
  scene.send({-1.22F, 0}, {}, 3.2F).order = Intent2::go_to({0, 0}).within(1);
  scene.run(1, 1.0F / 120);
  const vec2 place = scene.members[2].body.position;
  CHECK(glm::distance(place, vec2(-1.22F, 0)) < 0.1F);
  scene.run(5, 1.0F / 120);
  CHECK(scene.members[2].command.arrived);
  CHECK(glm::distance(scene.members[2].body.position, place) < 0.01F);
}

}  // namespace test::groups
