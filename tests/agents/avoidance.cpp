#include <kit/levels.hpp>
#include <kit/throng.hpp>
#include <support/actor.hpp>

// Bodies do not push each other here, so the agents must keep apart themselves.
namespace test::avoidance {

template <class Agent>
struct Scene : kit::Throng<Agent> {
  using V = VectorOf<Agent>;

  TestWorld<V> world;
  float dt = 1.0F / 30;
  int gave_up = 0;

  void run(double seconds, auto&... navigator) {
    for (const double end = this->time + seconds; this->time < end && !this->members.empty();) {
      this->step(dt, world.fixed, world, navigator...);
      for (const auto& member : this->members) gave_up += member.command.unreachable ? 1 : 0;
    }
  }

  void check_clean() const {
    CHECK(this->collisions.count() == 0);
    CHECK(this->wall_hits == 0);
    CHECK(gave_up == 0);
  }
};

using Guards = Scene<Guard2D>;

vec2 on_circle(int index, int count, float radius) {
  return math::rotated(vec2(radius, 0),
                       2 * pi<float> * static_cast<float>(index) / static_cast<float>(count));
}

TEST_CASE(
    "a circle of mixed sizes and speeds swaps sides smoothly, at any rate, with or without hints") {
  for (const float hz : {15.0F, 120.0F}) {
    for (const bool hints : {true, false}) {
      Guards scene;
      scene.dt = 1 / hz;
      scene.passes_hints = hints;
      for (int i = 0; i < 24; ++i)
        scene.add(on_circle(i, 24, 10), {-on_circle(i, 24, 10)}, i % 3 == 0 ? 0.6F : 0.3F,
                  i % 2 == 0 ? 1.1F : 1.6F);
      scene.run(40);
      scene.check_clean();
      CHECK(scene.arrived == 24);
      CHECK(scene.mean_acceleration() < 0.8);
    }
  }
}

TEST_CASE("200 hunters swap sides of a sphere") {
  Scene<Drone3D> scene;
  for (int i = 0; i < 200; ++i) {
    const float height = 1 - (static_cast<float>(i) + 0.5F) / 100;
    const vec3 place = 15.0F * math::rotated(vec3(std::sqrt(1 - height * height), height, 0),
                                             2.39996F * static_cast<float>(i));
    scene.add(place, {-place}, 0.4F, 8);
  }
  scene.run(30);
  scene.check_clean();
  CHECK(scene.arrived == 200);
}

TEST_CASE("doorway jam: two groups take turns, and none gives up") {
  Guards scene;
  scene.world.build({wall<vec2>(0, -30, 2, 0), wall<vec2>(0, 1, 2, 30)});
  for (int i = 0; i < 8; ++i) {
    const double y = (i - i % 2) * 0.75 - 1.75;
    scene.add(ground<vec2>(i % 2 == 0 ? -2 : 4, y), {ground<vec2>(i % 2 == 0 ? 9 : -7, y)}, 0.35F,
              1.5F);
  }
  Actor<Guard2D>::Planner planner(scene.world);
  scene.run(70, planner);
  scene.check_clean();
  CHECK(scene.arrived == 8);
}

TEST_CASE("sixty leave by a door that is too tight for the planner's grid") {
  Guards scene;
  scene.world.build({wall<vec2>(0, -12, 1, -1.2), wall<vec2>(0, 0.2, 1, 12),
                     wall<vec2>(0, -13, 16, -12), wall<vec2>(0, 12, 16, 13),
                     wall<vec2>(16, -13, 17, 13)});
  for (int i = 0; i < 60; ++i)
    scene.add(ground<vec2>(3 + i % 6 * 2, (i - i % 6) / 3.0 - 9), {{-6, -0.5}}, 0.5F, 1.3F);
  GridPlanner2<StaticWorld2> planner(scene.world.fixed, {.radius = 0.5F, .cell_size = 0.5F});
  scene.run(240, planner);
  CHECK(scene.collisions.count() + scene.wall_hits == 0);
  CHECK(scene.arrived == 60);
}

TEST_CASE("one at rest steps aside for one who must pass, and goes back") {
  for (const bool has_post : {true, false}) {
    Guards scene;
    scene.leaves = false;
    scene.world.build({wall<vec2>(-9, 0.9, 9, 2), wall<vec2>(-9, -2, 9, -0.9)});
    scene.add({0, 0}, has_post ? std::vector{vec2(0)} : std::vector<vec2>{}, 0.35F, 1.5F);
    scene.add({-5, 0}, {{7, 0}}, 0.35F, 1.5F);
    while (scene.time < 15) {
      scene.run(0.5);
      REQUIRE(glm::length(scene.members[0].body.position) < 2);
    }
    scene.check_clean();
    CHECK(glm::length(scene.members[0].body.position) < 0.15);
    CHECK(glm::distance(scene.members[1].body.position, vec2(7, 0)) < 0.15);
  }
}

TEST_CASE_TEMPLATE("shared goal: all arrive, pack round it and rest", Agent, Guard2D, GuideDrone) {
  using V = VectorOf<Agent>;
  Scene<Agent> scene;
  scene.leaves = false;
  for (int i = 0; i < 20; ++i)
    scene.add(ground<V>(8 + i % 4 * 1.5, (i - i % 4) * 0.4), {V(0)}, 0.35F, 1.5F);
  scene.run(35);
  scene.check_clean();
  for (const auto& member : scene.members) {
    CHECK(member.command.arrived);
    CHECK(glm::length(member.body.velocity) < 0.02);
    CHECK(glm::length(member.body.position) < 3);
  }
}

TEST_CASE("what does not give way is avoided in full, and never by way of a wall") {
  for (const auto& [y, speed] : {std::pair{0.0F, 0.0F}, {0.5F, 0.0F}, {0.0F, 1.5F}, {0.5F, 1.5F}}) {
    Guards scene;
    scene.world.build({wall<vec2>(-30, -3, 30, -0.45)});
    scene.add({0, 0}, {{20, 0}}, 0.35F, 1.5F);
    scene.others = {{.position = {9, y}, .velocity = {-speed, 0}, .id = 1, .radius = 0.5F}};
    scene.run(30);
    scene.check_clean();
    CHECK(scene.arrived == 1);
  }
}

/// Rocks that drift at 5 m/s round a drone on its ring.
struct Rocks {
  std::uint64_t seed;
  Id count;
  double seconds;
  float dt;

  /// How often they hit it, if it has those within `range` m as neighbours.
  [[nodiscard]] int hits(double range) const {
    Actor<Drone2D> drone;
    drone.dt = dt;
    drone.send_to({3, 0});
    Random random(seed);
    std::vector<Body2> rocks;
    for (Id id = 0; id < count; ++id) {
      rocks.push_back({.position = kit::random_point(random, vec2(-15), vec2(15)),
                       .velocity = random_direction<vec2>(random) * 5.0F,
                       .id = 200 + id,
                       .radius = 0.5F});
    }
    kit::Contacts contacts;
    while (drone.time < seconds) {
      drone.neighbours.clear();
      bool is_hit = false;
      for (Body2& rock : rocks) {
        rock.position = glm::mod(rock.position + rock.velocity * dt + 15.0F, 30.0F) - 15.0F;
        is_hit |= drone.distance_to(rock.position) < 0.7;
        if (drone.distance_to(rock.position) < range) drone.neighbours.push_back(rock);
      }
      contacts.record(is_hit, dt);
      drone.step();
    }
    return contacts.count();
  }
};

TEST_CASE(
    "among drifting rocks, a drone that has the near ones as neighbours is hit a fifth as often") {
  const Rocks rocks{.seed = 1, .count = 30, .seconds = 300, .dt = tick};
  const int blind = rocks.hits(0);
  const int told = rocks.hits(6);
  MESSAGE("hit ", told, " times, against ", blind, " blind");
  REQUIRE(blind > 30);
  CHECK(told * 5 <= blind);
}

TEST_CASE("a drone that has all the rocks as neighbours is hit a fifth as often, even at 15 Hz") {
  for (const float dt : {1.0F / 15, tick}) {
    const Rocks rocks{.seed = 4, .count = 20, .seconds = 600, .dt = dt};
    const int blind = rocks.hits(0);
    CHECK(blind > 50);
    CHECK(rocks.hits(HUGE_VAL) * 5 <= blind);
  }
}

TEST_CASE("with no strength it avoids nobody, and the classic drone keeps the soft push") {
  const Body2 other{.position = {0.5, 0.1}};
  auto config = ready_config<Drone2D>();
  config.separation.strength = 0;
  Actor<Drone2D> drone(config);
  Actor<Drone2D> alone = drone;
  drone.neighbours = {other};
  for (auto* actor : {&drone, &alone}) {
    actor->send_to({9, 0});
    actor->run(1);
  }
  CHECK(drone.body.position == alone.body.position);

  Actor<ClassicDrone2D> classic;
  classic.send_to({9, 0});
  classic.neighbours = {other};
  const Course2 pushed = Separation<vec2>{}.steer({.id = 100}, other, {{1, 0}, 3.2F, 6});
  CHECK(glm::distance(classic.think().velocity, pushed.heading * (8 * tick)) < 1e-6);
}

}  // namespace test::avoidance
