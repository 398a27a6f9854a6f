#include <thigmo/behaviours.hpp>
#include <thigmo/thigmo.hpp>

struct Shark {
  thigmo::Intercept2 strike{.horizon = 3};
  thigmo::Wander2 wander;
  thigmo::Flock2 school;
  thigmo::StayWithin2 reef{.bounds = {{0, 0}, {60, 40}}};

  struct State {
    thigmo::Wander2::State wander;
    thigmo::Flock2::State school = {};
  };
  State spawn(thigmo::Random random) const { return {wander.spawn(random)}; }

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now) const {
    const auto hunt = now.targets.empty() ? thigmo::Intent2() : strike.steer(now, now.targets[0]);
    const auto cruise =
        blend(now, {{school.steer(state.school, now), 2}, {wander.steer(state.wander, now), 1}});
    return reef.steer(now, first_of(hunt, cruise));
  }
};

const thigmo::Agent2D<Shark> shark;
