#include <support/basics.hpp>
#include <thigmo/steering/classic.hpp>
#include <thigmo/steering/probe.hpp>

namespace test::probe {

/// rad from the direction that is farthest from every whisker of so many probes.
template <Vector V>
double widest_blind_spot(int probes, float dt, std::uint64_t seed) {
  const RotatingProbe<V> probe;
  auto state = probe.spawn(Random(seed));
  const Mover<V> mover{.dt = dt};
  std::vector<V> seen;
  while (state.probes < probes) {
    Fan<V> fan;
    probe.list_rays(state, mover, fan);
    for (std::size_t i = 4; i < fan.size(); ++i) seen.push_back(fan.ray(i).direction);
    probe.take_hits(state, mover, fan);
  }
  Random random(0);
  float worst = 1;
  for (int round = 0; round < 2000; ++round) {
    const V direction = random_direction<V>(random);
    float best = -1;
    for (const V& whisker : seen) best = std::max(best, dot(whisker, direction));
    worst = std::min(worst, best);
  }
  return std::acos(worst);
}

TEST_CASE("no tick rate blinds the whiskers") {
  for (const float hz : {11.0F, 15.0F, 22.0F, 30.0F, 60.0F, 240.0F})
    CHECK(widest_blind_spot<vec2>(10, 1 / hz, 1) < degrees(7.0));
}

TEST_CASE("ten probes cover the sphere to 40 degrees, and forty to 22") {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CHECK(widest_blind_spot<vec3>(10, tick, seed) < degrees(40.0));
    CHECK(widest_blind_spot<vec3>(40, tick, seed) < degrees(22.0));
  }
}

TEST_CASE_TEMPLATE("every probe looks where the body is going, as far as it needs to brake", V,
                   vec2, vec3) {
  Random random(1);
  const RotatingProbe<V> probe{.interval = 0};
  for (int round = 0; round < 200; ++round) {
    const V heading = random_direction<V>(random);
    const Mover<V> mover{.velocity = heading * 8.0F};
    const float braking = 8 * 8 / (2 * mover.thrust);
    auto state = probe.spawn(random.fork());
    probe.sense(state, mover, TestWorld<V>({Shape<V>::ball(heading * (braking + 0.5F), 0.5F)}));
    REQUIRE_FALSE(state.obstacles.empty());
  }
}

TEST_CASE_TEMPLATE("stale hit: a wall that is gone is forgotten after the memory time", V, vec2,
                   vec3) {
  const RotatingProbe<V> probe;
  auto state = probe.spawn(Random(1));
  probe.sense(state, {}, TestWorld<V>({wall<V>(1, -5, 2, 5)}));
  REQUIRE_FALSE(state.obstacles.empty());
  state.obstacles.for_each([](const V& point) { CHECK(point.x == about(1)); });
  float waited = 0;
  for (; !state.obstacles.empty() && waited < 9; waited += tick)
    probe.sense(state, {}, TestWorld<V>());
  CHECK(waited == about(probe.memory_time, probe.interval + tick));
}

TEST_CASE("the interval sets the probes per second at any tick rate") {
  for (const int hz : {30, 60, 240}) {
    const RotatingProbe<vec2> probe{.interval = 0.1F};
    auto state = probe.spawn(Random(1));
    const TestWorld<vec2> world;
    for (int i = 0; i < 10 * hz; ++i) probe.sense(state, {.dt = 1 / static_cast<float>(hz)}, world);
    CHECK(world.rays() / 8 == about(100, 2));
  }
}

/// Counts rays, and offers clearance.
struct RoomyWorld : TestWorld<vec2> {
  [[nodiscard]] float clearance(const Ball2& ball) const { return fixed.clearance(ball); }
};

TEST_CASE("a measured clearance saves rays and misses no approaching wall") {
  const RotatingProbe<vec2> plain;
  const RotatingProbe<vec2> thrifty{.clearance_range = 10, .obstacle_speed = 2};
  auto plain_state = plain.spawn(Random(1));
  auto thrifty_state = thrifty.spawn(Random(1));
  RoomyWorld plain_world;
  RoomyWorld thrifty_world;
  Mover<vec2> mover{.velocity = {1, 0}};
  for (float wall_x = 30; wall_x > mover.position.x + 0.5F; wall_x -= 2 * tick) {
    mover.position += mover.velocity * tick;
    for (RoomyWorld* world : {&plain_world, &thrifty_world})
      world->build({wall<vec2>(wall_x, -9, 40, 9)});
    plain.sense(plain_state, mover, plain_world);
    thrifty.sense(thrifty_state, mover, thrifty_world);
    REQUIRE(thrifty_state.obstacles.nearest(mover.position) ==
            plain_state.obstacles.nearest(mover.position));
  }
  CHECK_FALSE(thrifty_state.obstacles.empty());
  CHECK(thrifty_world.rays() * 10 < plain_world.rays());
}

TEST_CASE("a walker takes a ramp for floor and a steep face for a wall") {
  const RotatingProbe<vec3> probe;
  for (const float slope : {30.0F, 70.0F}) {
    auto state = probe.spawn(Random(1));
    const vec3 normal(-std::sin(degrees(slope)), std::cos(degrees(slope)), 0);
    probe.sense(state, {.up = {0, 1, 0}}, ConstantWorld<vec3>{Hit3{1, normal}});
    CHECK(state.obstacles.empty() == (slope == 30));
  }
}

TEST_CASE("a probe alone ignores a bad body or time step") {
  const RotatingProbe<vec2> probe;
  auto state = probe.spawn(Random(1));
  const auto before = snapshot(state);
  const TestWorld<vec2> world;
  for (const float dt : bad_time_steps) probe.sense(state, {.dt = dt}, world);
  probe.sense(state, {.position = {nan, 0}}, world);
  CHECK(world.rays() == 0);
  CHECK(snapshot(state) == before);
}

TEST_CASE("long play: the rig spins as evenly after a week as at first") {
  const ClassicProbe<vec2> probe;
  auto state = probe.spawn(Random(1));
  for (int i = 0; i < 7 * 24 * 3600; ++i) probe.take_hits(state, {.dt = 1}, {});
  Fan2 before;
  Fan2 after;
  probe.list_rays(state, {}, before);
  probe.take_hits(state, {}, before);
  probe.list_rays(state, {}, after);
  const double turn = angle_between(before.ray(0).direction, after.ray(0).direction);
  CHECK(std::min(turn, pi<double> / 2 - turn) == about(probe.spin * tick));
}

}  // namespace test::probe
