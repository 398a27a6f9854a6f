#include <thigmo/navigation/walk_planner.hpp>

#include "group.hpp"

// Crowds take turns, and keep to their teams, ranks and ground.
namespace test::groups {

TEST_CASE("two who come to a barricade from either side both get to it") {
  for (const float speed : {2.4F, 3.0F, 3.5F, 4.5F}) {
    Scene scene(door(1.2));
    scene.world.fixed.add(wall<vec2>(-9, 0.7, 9, 0.9));
    const Shape2 barricade = wall<vec2>(0, -0.7, 0.2, 0.7, 5);
    scene.world.fixed.add(barricade.stopping({Purpose::avoid, Purpose::sight}));
    scene.planner.add_area({barricade.bounds(), 5, 8, barricade.id});
    scene.send({-4, -5}, {7, -1}, speed);
    scene.send({4, -6}, {-2, -6}, 3.5F);
    scene.run(8, 1.0F / 240);
    for (const Scene::Member& member : scene.members) CHECK(member.command.link.has_value());
  }
}

TEST_CASE("one who rests at a barricade does not keep another from reporting it") {
  for (const bool stands_firm : {false, true}) {
    Scene scene(door(1.1, 8));
    const Shape2 barricade = wall<vec2>(6, -0.6, 6.2, 0.6, 71).stopping({Purpose::avoid});
    scene.world.fixed.add(barricade);
    scene.planner.add_area({.bounds = barricade.bounds(), .link = 71});
    scene.send({5.6F, 0}, {5.6F, 0}).order.stands_firm = stands_firm;
    const Scene::Member& walker = scene.send({-2, 0}, {11, 0});
    while (scene.time < 40 && !walker.command.link) scene.run(0.1);
    CHECK(walker.command.link.value_or(Link2{}).id == 71);
    CHECK(walker.body.position.x > 4);
  }
}

TEST_CASE("two who meet aslant in a thick doorway do not wedge each other") {
  for (int start = 0; start < 24; ++start) {
    CAPTURE(start);
    Scene scene(door(1.1, 0.6));
    const vec2 shift = in_rows(start, 4, 0.3F);
    scene.send(vec2(-1, -1) - shift, {5, 3});
    scene.send(vec2(1.6F, 0.2F) + shift, {-1, 2});
    scene.send({-2.6F, 1.5F}, {6, 1});
    scene.run(20);
    CHECK(scene.count(&Guard2D::Command::arrived) == 3);
  }
}

TEST_CASE("one who is pushed out of a doorway does not spin round to rejoin its path") {
  for (const float hertz : {15.0F, 20.0F, 30.0F}) {
    Scene scene({wall<vec2>(0, -40, 1, 0), wall<vec2>(0, 1, 1, 40)});
    Actor<Guard2D>::Planner coarse(scene.world, {.radius = 0.4F, .cell_size = 1});
    for (const float y : {-1.5F, 0.5F, 2.5F}) {
      scene.send({-4, y}, {8, y}).body.facing = {1, 0};
      scene.send({5, y}, {-7, y}).body.facing = {-1, 0};
    }
    int looks_back = 0;
    while (scene.time < 40) {
      scene.step(1 / hertz, scene.world.fixed, scene.world, coarse);
      for (const Scene::Member& member : scene.members)
        looks_back +=
            member.body.facing.x * std::copysign(1.0F, member.order.place.x) < -0.9F ? 1 : 0;
    }
    CHECK(looks_back == 0);
    CHECK(scene.count(&Guard2D::Command::arrived) == 6);
  }
}

TEST_CASE("files that meet in a one-lane corridor pass one after the other") {
  Scene scene(door(1.05, 8));
  for (int i = 0; i < 4; ++i) {
    const auto rank = static_cast<float>(i);
    scene.send({-2 - rank, 0}, {13, rank - 1.5F});
    scene.send({10 + rank, 0}, {-5, rank - 1.5F});
  }
  scene.run(50);
  CHECK(scene.count(&Guard2D::Command::arrived) == 8);
}

TEST_CASE("files that have waited equally long in a corridor do not lock") {
  for (int start = 0; start < 8; ++start) {
    CAPTURE(start);
    Scene scene(door(1.3, 8));
    const vec2 shift = vec2(0.13F, 0.01F) * static_cast<float>(start);
    for (int i = 0; i < 6; ++i) {
      const auto rank = static_cast<float>(i);
      scene.send({-2 - rank - shift.x, 0}, {13, rank - 1.5F});
      scene.send({10 + rank, shift.y}, {-5, rank - 1.5F});
    }
    scene.run(70);
    CHECK(scene.count(&Guard2D::Command::arrived) == 12);
  }
}

TEST_CASE("endless queue: forty go to and fro through a door, and each gets its turn") {
  Scene scene(door(1.2));
  for (int i = 0; i < 40; ++i) {
    const vec2 home = (in_rows(i / 2, 2, 1.4F) + vec2(6, -6.3F)) * vec2(i % 2 == 0 ? 1 : -1, 1);
    scene.send(home, {-home.x, home.y});
  }
  std::vector<double> set_out(40);
  std::vector<double> crossings;
  while (scene.time < 300) {
    scene.step(1.0F / 30, scene.world.fixed, scene.world, scene.planner);
    for (std::size_t i = 0; i < 40; ++i) {
      Scene::Member& member = scene.members[i];
      if (glm::distance(member.body.position, member.order.place) > 1) continue;
      crossings.push_back(scene.time - std::exchange(set_out[i], scene.time));
      member.order.place.x *= -1;
    }
  }
  REQUIRE(crossings.size() > 150);
  std::sort(crossings.begin(), crossings.end());
  const double longest =
      std::max(crossings.back(), 300 - *std::min_element(set_out.begin(), set_out.end()));
  CHECK(longest < 3 * crossings[crossings.size() / 2]);
  CHECK(scene.collisions.count() == 0);
}

TEST_CASE("of two throngs at either side of a narrow door, one gets through every two seconds") {
  std::ptrdiff_t through = 0;
  for (const float start : {6.0F, 6.03F, 6.06F}) {
    Scene scene(door(1.2, 0.5));
    for (int i = 0; i < 120; ++i) {
      const vec2 home =
          (in_rows(i / 2, 6, 1.4F) + vec2(start, -6.3F)) * vec2(i % 2 == 0 ? 1 : -1, 1);
      scene.send(home, {-home.x, home.y});
    }
    scene.run(100);
    through +=
        std::count_if(scene.members.begin(), scene.members.end(), [](const Scene::Member& member) {
          return member.body.position.x * member.order.place.x > 0;
        });
  }
  CHECK(through >= 3 * 50);
}

TEST_CASE("one in a door gives way to its own team only, and never while it stands firm") {
  for (const bool is_foe : {false, true}) {
    for (const bool stands_firm : {false, true}) {
      Scene scene(door(1.2));
      scene.send({0.1F, 0}, {0.1F, 0});
      if (stands_firm) scene.members[0].order = Intent2::hold().standing_firm();
      for (int i = 0; i < 5; ++i)
        scene.send(in_rows(i, 1, 1) - vec2(3, 2), in_rows(i, 1, 1) + vec2(6, -2)).body.team =
            is_foe ? 1 : 0;
      float farthest = 0;
      std::array<bool, 6> has_said_stuck{};
      // Five take from 15 to 40 s to get past one who keeps coming back to the door.
      while (scene.time < 45) {
        scene.run(0.2);
        farthest = std::max(farthest, glm::distance(scene.members[0].body.position, vec2(0.1F, 0)));
        for (std::size_t i = 0; i < 6; ++i) has_said_stuck.at(i) |= scene.members[i].command.stuck;
      }
      const bool holds = is_foe || stands_firm;
      CHECK((farthest < 0.2F) == holds);
      CHECK(scene.count(&Guard2D::Command::arrived) + (stands_firm ? 1 : 0) == (holds ? 1 : 6));
      if (holds) CHECK(std::count(has_said_stuck.begin(), has_said_stuck.end(), true) == 5);
    }
  }
}

TEST_CASE("a higher rank has the right of way, from either end of a corridor") {
  for (const std::size_t boss : {0U, 1U}) {
    Scene scene(door(1.05, 8));
    scene.send({-2, 0}, {11, 2});
    scene.send({10, 0}, {-3, 2});
    scene.members[boss].body.rank = 1;
    scene.run(14);
    CHECK(scene.members[boss].command.arrived);
    CHECK_FALSE(scene.members[1 - boss].command.arrived);
  }
}

TEST_CASE("a drone that a wall keeps from backing off says that it is stuck") {
  Actor<Drone2D> drone;
  drone.world.build({wall<vec2>(-2, -0.7, -0.3, 0.7), wall<vec2>(-2, 0.3, 0.6, 9),
                     wall<vec2>(-2, -9, 0.6, -0.3)});
  drone.targets = {{.id = 1, .position = {1, 0}}};
  drone.run(5);
  CHECK(drone.command.stuck);
}

TEST_CASE("those who stop just beyond a bridge let the rest off it") {
  const TestWorld<vec3> world({Shape3::box({-8, -1, -4}, {0, 0, 4}),
                               Shape3::box({-1, -1, -0.6F}, {9, 0, 0.6F}),
                               Shape3::box({8, -1, -4}, {16, 0, 4})});
  WalkPlanner3<TestWorld<vec3>> planner(world);
  kit::Throng<Guard> group;
  group.leaves = false;
  for (int i = 0; i < 12; ++i) {
    const vec2 start = in_rows(i, 3, 1) - vec2(5, 1.5F);
    group.add({start.x, 0.9F, start.y}, {}, 0.35F, 1.5F).order =
        Intent3::go_to({10.5F, 0.9F, 0}).within(2);
  }
  while (group.time < 60) group.step(1.0F / 30, {}, world, planner);
  int across = 0;
  for (const auto& member : group.members) across += member.body.position.x > 8 ? 1 : 0;
  CHECK(across >= 10);
}

TEST_CASE("walkers who pass on a bridge stay on it, in metres and in centimetres") {
  for (const float unit : {1.0F, 100.0F}) {
    const TestWorld<vec3> world({Shape3::box(vec3(0, -1, 0) * unit, vec3(12, 0, 1.3F) * unit)});
    WalkPlanner3<TestWorld<vec3>> planner(world, rescaled(WalkPlannerConfig<vec3>{}, unit));
    const Guard guard(rescaled(Guard::Config{}, unit));
    const std::array ends = {vec3(1, 0.9F, 0.6F) * unit, vec3(11, 0.9F, 0.7F) * unit};
    std::array<Body3, 2> bodies = {Body3{.position = ends[0], .id = 1},
                                   Body3{.position = ends[1], .id = 2}};
    std::array states = {guard.spawn(1), guard.spawn(2)};
    float least_room = unit;
    for (int frame = 0; frame < 600; ++frame) {
      for (std::size_t i = 0; i < 2; ++i) {
        Body3& body = bodies.at(i);
        const auto command =
            guard.tick(states.at(i),
                       {.body = body,
                        .dt = 0.05F,
                        .neighbours = bodies,
                        .order = Intent3::go_to(ends.at(1 - i)).at_speed(3 * unit)},
                       world, planner);
        body = {body.position + command.velocity * 0.05F,
                command.velocity,
                command.facing,
                body.id,
                0,
                command.crowd_hint};
        least_room = std::min({least_room, body.position.z, 1.3F * unit - body.position.z});
      }
    }
    CHECK(least_room > 0.1F * unit);
    CHECK(glm::distance(bodies[0].position, ends[1]) < 0.3F * unit);
    CHECK(glm::distance(bodies[1].position, ends[0]) < 0.3F * unit);
  }
}

}  // namespace test::groups
