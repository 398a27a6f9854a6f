#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/thigmo.hpp>

struct Coward {
  using Finder = thigmo::PlaceFinder<glm::vec2>;
  using State = Finder::State;
  using Listing = Finder::Listing;
  Finder finder;

  static thigmo::PlaceQuery2 cover(const thigmo::Situation2& now) {
    const glm::vec2 here = now.mover.position;
    const auto nearby = thigmo::PlaceQuery2(now.mover).on_grid(here, 8).close_to(here);
    return nearby.hidden_from(now.targets[0]).reachable();
  }

  void list_rays(const State& state, const thigmo::Situation2& now, auto& rays) const {
    if (!now.targets.empty()) rays.mind = finder.list_rays(state, cover(now), rays);
  }

  void sense(State& state, const thigmo::Situation2& now, auto& tick) const {
    if (now.targets.empty()) {
      state.status = thigmo::PlaceStatus::idle;
    } else if (state.status == thigmo::PlaceStatus::idle) {
      finder.start(state, cover(now));
    } else {
      finder.take_hits(state, cover(now), tick.rays.mind, tick.rays, tick.navigator);
    }
  }

  thigmo::Intent2 think(State& state, const thigmo::Situation2&) const {
    if (state.status == thigmo::PlaceStatus::found) return thigmo::Intent2::go_to(state.place);
    return thigmo::Intent2::hold();
  }
};

const thigmo::Agent2D<Coward> coward;
