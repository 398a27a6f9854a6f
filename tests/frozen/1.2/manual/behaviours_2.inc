#include <thigmo/behaviours.hpp>
#include <thigmo/thigmo.hpp>

struct Deer {
  thigmo::Evade2 evade;
  using State = thigmo::Evade2::State;
  using Listing = thigmo::Evade2::Listing;  // which of the tick's rays are its own

  void list_rays(const State& state, const thigmo::Situation2& now, auto& rays) const {
    rays.mind = evade.list_rays(state, now, now.targets, rays);
  }

  thigmo::Intent2 think(State& state, const thigmo::Situation2& now, auto& tick) const {
    return evade.steer(state, now, now.targets, tick.rays.mind, tick.rays);
  }
};

const thigmo::Agent2D<Deer> deer;
