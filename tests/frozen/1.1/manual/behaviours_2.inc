#include <thigmo/behaviours.hpp>
#include <thigmo/thigmo.hpp>

struct Deer {
  thigmo::Hide2 hide;
  thigmo::Evade2 evade;

  struct State {
    thigmo::Hide2::State hide;
    thigmo::Evade2::State evade;
  };
  struct Listing {
    thigmo::Hide2::Listing hide;
    thigmo::Evade2::Listing evade;
  };

  void list_rays(const State& state, const thigmo::Situation2& now, auto& rays) const {
    rays.mind.evade = evade.list_rays(state.evade, now, now.targets, rays);
    if (!now.targets.empty()) rays.mind.hide = hide.list_rays(state.hide, now, now.targets[0], rays);
  }

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now, auto& tick) const {
    const auto& rays = tick.rays;
    const auto run = evade.steer(state.evade, now, now.targets, rays.mind.evade, rays);
    if (now.targets.empty()) return run;
    return first_of(hide.steer(state.hide, now, now.targets[0], rays.mind.hide, rays, tick.navigator), run);
  }
};

const thigmo::Agent2D<Deer> deer;
