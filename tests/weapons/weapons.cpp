#include <support/basics.hpp>
#include <thigmo/weapons/laser.hpp>
#include <thigmo/weapons/shot_timer.hpp>
#include <thigmo/weapons/spread.hpp>
#include <thigmo/weapons/stun_meter.hpp>
#include <thigmo/weapons/turret.hpp>

namespace test::weapons {

TEST_CASE_TEMPLATE("the turret closes a fixed share of the angle, the short way", V, vec2, vec3) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    typename Turret<V>::State state{random_direction<V>(random)};
    const V wanted = round % 10 == 0 ? -state.aim : random_direction<V>(random);
    for (int i = 0; i < 12; ++i) {
      const double before = angle_between(state.aim, wanted);
      Turret<V>{}.track(state, wanted * 7.0F, 0.025F);
      REQUIRE(angle_between(state.aim, wanted) == about(before * 0.75 * 0.75, 2e-4));
    }
    Turret<V>{}.track(state, -wanted, 0.1F);
    REQUIRE(angle_between(state.aim, -wanted) == about(0));
  }
}

TEST_CASE("shots come at the cooldown, give or take a quarter, at any tick rate") {
  for (const int hz : {15, 60, 240}) {
    const ShotTimer timer;
    auto state = timer.spawn(Random(1));
    std::vector<double> waits = {0};
    for (int i = 0; i < 1500 * hz; ++i) {
      waits.back() += 1.0 / hz;
      if (timer.update(state, true, 1 / static_cast<float>(hz))) waits.push_back(0);
    }
    waits.pop_back();
    CHECK(waits.size() == about(1000, 15));
    CHECK(*std::min_element(waits.begin(), waits.end()) == about(1.125, 0.01 + 1.0 / hz));
    CHECK(*std::max_element(waits.begin(), waits.end()) == about(1.875, 0.01 + 1.0 / hz));
  }
}

TEST_CASE("the shot timer runs on while it may not fire, or saves its shot") {
  const ShotTimer timer;
  auto free = timer.spawn(Random(1));
  auto held = free;
  for (int i = 0; i < 1000; ++i) {
    timer.update(free, true, tick);
    REQUIRE_FALSE(timer.update(held, false, tick));
  }
  CHECK(snapshot(held) == snapshot(free));
  const ShotTimer<float> saving{.saves_shot = true};
  for (int i = 0; i < 1000; ++i) saving.update(held, false, tick);
  CHECK(saving.update(held, true, tick));
}

TEST_CASE("bad input changes no weapon") {
  ShotTimer<float>::State timer;
  Turret<vec2>::State turret;
  StunMeter<float>::State stun{0.5F, 1, 1};
  Laser<vec2>::State laser{{5, 0}, true};
  const TestWorld<vec2> world;
  for (const float dt : bad_time_steps) {
    CHECK_FALSE(ShotTimer{}.update(timer, true, dt));
    Turret<vec2>{}.track(turret, {0, 1}, dt);
    StunMeter{}.update(stun, dt);
    CHECK_FALSE(Laser<vec2>{}.shine(laser, {}, {.position = {5, 5}}, dt, world).on_target);
  }
  for (const float bad : {nan, infinity}) {
    Turret<vec2>{}.track(turret, {bad, 1}, tick);
    CHECK_FALSE(Laser<vec2>{}.shine(laser, {}, {.position = {5, bad}}, tick, world).on_target);
  }
  CHECK(timer.wait == 0);
  CHECK(turret.aim == vec2(1, 0));
  CHECK(stun.meter == 0.5F);
  CHECK(laser.spot == vec2(5, 0));
  CHECK(world.bad_rays == 0);
}

TEST_CASE("the laser trails a moving target by its lag at any tick rate") {
  for (const float hz : {15.0F, 60.0F, 240.0F}) {
    const Laser<vec3> laser;
    Laser<vec3>::State state;
    Target3 target{.position = {10, 0, 0}};
    for (float time = 0; time < 2; time += 1 / hz) {
      target.position.z += 4 / hz;
      laser.shine(state, {}, target, 1 / hz, TestWorld<vec3>());
    }
    CHECK(target.position.z - state.spot.z == about(4 * laser.lag, 1e-3));
  }
}

TEST_CASE("the laser passes through its target, with or without ids, but not through a wall") {
  for (const Id id : {Id{7}, no_id}) {
    const Target3 target{.id = id, .position = {5, 0, 0}};
    TestWorld<vec3> world({Shape3::ball(target.position, 0.4F, id), wall<vec3>(9, -5, 10, 5)});
    Laser<vec3>::State state;
    const Beam through = Laser<vec3>{}.shine(state, {}, target, tick, world);
    CHECK(through.on_target);
    CHECK(through.to.x == about(9));
    world.build({wall<vec3>(2, -5, 3, 5)});
    const Beam blocked = Laser<vec3>{}.shine(state, {}, target, tick, world);
    CHECK_FALSE(blocked.on_target);
    CHECK(blocked.to.x == about(2));
  }
}

TEST_CASE_TEMPLATE("spread grows with speed across the line of fire only", V, vec2, vec3) {
  for (const auto& [velocity, widest] :
       {std::pair(V(0), 0.5), {ground<V>(9, 0), 0.5}, {ground<V>(3, 4), 4.5}}) {
    Random random(1);
    double found = 0;
    V sum(0);
    for (int shot = 0; shot < 2000; ++shot) {
      const V direction = Spread<V>{}.scatter(random, ground<V>(1), velocity);
      found = std::max(found, angle_between(direction, ground<V>(1)));
      sum += direction;
    }
    CHECK(found == about(degrees(widest), degrees(0.05)));
    CHECK(angle_between(sum, ground<V>(1)) < degrees(widest) / 15);
  }
}

TEST_CASE("a hit slows briefly, quick hits stun, and slow ones never do") {
  const StunMeter meter;
  StunMeter<float>::State state;
  for (int hit = 0; hit < 20; ++hit) {
    REQUIRE_FALSE(meter.hit(state));
    CHECK(meter.speed_factor(state) == meter.slow_factor);
    meter.update(state, 1.5F);
    CHECK(meter.speed_factor(state) == 1);
  }
  CHECK_FALSE(meter.hit(state));
  CHECK_FALSE(meter.hit(state));
  CHECK(meter.hit(state));
  CHECK(meter.speed_factor(state) == 0);
  meter.update(state, meter.stun_time - 0.1F);
  CHECK_FALSE(meter.hit(state));
  meter.update(state, 0.2F);
  CHECK(meter.speed_factor(state) == 1);
}

}  // namespace test::weapons
