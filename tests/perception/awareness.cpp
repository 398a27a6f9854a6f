#include <set>
#include <support/basics.hpp>
#include <thigmo/perception/hearing.hpp>
#include <thigmo/perception/nearest_target.hpp>
#include <thigmo/perception/vision.hpp>
#include <thigmo/perception/wake_timer.hpp>

namespace test::awareness {

template <class AnyDetection>
float seconds_to_alarm(const AnyDetection& detection, const Glimpse<float>& glimpse) {
  Awareness<float> state;
  float time = 0;
  for (; !state.is_alarmed && time < 100; time += tick) detection.update(state, glimpse, tick);
  return time;
}

TEST_CASE("exposure scales the gain, and the gain is a policy") {
  const float plain = seconds_to_alarm(Detection{}, {10, 15, 1});
  CHECK(seconds_to_alarm(Detection{}, {10, 15, 0.25F}) == about(4 * plain, 4 * tick));
  const auto steady = [](const Glimpse<float>& /*glimpse*/) { return 8.0F; };
  CHECK(seconds_to_alarm(Detection<float, decltype(steady)>{.notice_bonus = 0}, {10, 15, 1}) ==
        about(2, 1.1 * tick));
}

TEST_CASE("the meter stays in its range, and each change is reported once") {
  const Detection detection;
  Awareness<float> state;
  std::array<int, 3> changes{};
  for (int i = 0; i < 3000; ++i) {
    const auto change = detection.update(state, {5, 15, i < 500 ? 1.0F : 0.0F}, tick);
    changes = {changes[0] + (change.noticed ? 1 : 0), changes[1] + (change.alerted ? 1 : 0),
               changes[2] + (change.calmed ? 1 : 0)};
    REQUIRE_FALSE(validate(state));
  }
  CHECK(changes == std::array{1, 1, 1});
  for (const float dt : bad_time_steps) detection.update(state, {5, 15, 1}, dt);
  CHECK(state.meter == 0);
}

TEST_CASE("noise carries by its loudness, and walls muffle it") {
  const Hearing<vec2> hearing;
  const TestWorld<vec2> world({wall<vec2>(1, -9, 2, 9)});
  const auto hears = [&](float x) {
    return hearing.listen({}, Stimulus2::noise({x, 0}, 10), world) == vec2(x, 0);
  };
  CHECK_FALSE(hears(-11));
  CHECK(hears(3.5F));
  CHECK(world.rays() == 0);
  CHECK(hears(-9));
  CHECK_FALSE(hears(4.5F));
}

TEST_CASE("damage outranks an alert, and an alert a noise; many noises cost few rays") {
  const Hearing<vec2> hearing;
  const TestWorld<vec2> world;
  std::vector stimuli(100, Stimulus2::noise({5, 2}, 10));
  stimuli[60].position.y = 0;
  stimuli.push_back(Stimulus2::damage({nan, 0}));
  CHECK(hearing.listen({}, stimuli, world) == vec2(5, 0));
  CHECK(world.rays() <= 8);
  stimuli.push_back(Stimulus2::alert({500, 0}));
  CHECK(hearing.listen({}, stimuli, world) == vec2(500, 0));
  stimuli.insert(stimuli.begin(), Stimulus2::damage({900, 0}));
  CHECK(hearing.listen({}, stimuli, world) == vec2(900, 0));
}

TEST_CASE("among a crowd, vision comes to keep the nearest four, with few rays a look") {
  const Vision<vec2> vision;
  Vision<vec2>::State state;
  std::vector<Target2> targets;
  for (Id id = 0; id < 60; ++id)
    targets.push_back({.id = id, .position = {id % 15 == 14 ? 2 : 12, 0}});
  for (int look = 0; look < 30; ++look) {
    const TestWorld<vec2> world;
    Events events;
    vision.look(state, {}, targets, tick, world, events);
    REQUIRE(world.rays() <= 8);
  }
  std::set<Id> kept;
  for (const Track<vec2>& track : state.memory) kept.insert(track.id);
  CHECK(kept == std::set<Id>{14, 29, 44, 59});
}

TEST_CASE("the nearest target is kept until another is nearer by the margin") {
  const NearestTarget<vec2> nearest;
  NearestTarget<vec2>::State state;
  const auto pick = [&](float first, float second) {
    const std::array targets = {Target2{1, {first, 0}}, Target2{2, {second, 0}}};
    return nearest.choose(state, {0, 0}, targets).target->id;
  };
  CHECK(pick(10, 11) == 1);
  CHECK(pick(10, 8.1F) == 1);
  CHECK(pick(10, 7.9F) == 2);
  CHECK(pick(10, nan) == 1);
}

TEST_CASE("waking takes the wake time, and starts over off screen") {
  const WakeTimer timer;
  WakeTimer<float>::State state;
  CHECK_FALSE(timer.update(state, true, 0.9F));
  for (const float dt : bad_time_steps) CHECK_FALSE(timer.update(state, true, dt));
  CHECK(timer.update(state, true, 0.2F));
  CHECK_FALSE(timer.update(state, false, 0.2F));
  CHECK_FALSE(timer.update(state, true, 0.9F));
}

}  // namespace test::awareness
