#pragma once

#include <array>
#include <cstddef>
#include <thigmo/steering/neighbour_grid.hpp>

#include "crowd.hpp"

namespace bench {

/// Default drones that keep apart, the search for their neighbours included.
class Flock : public Crowd<thigmo::Drone2D> {
 public:
  Flock(const kit::City<glm::vec2>& home, std::size_t count) : Crowd(home, count) {
    for (int warm_up = 0; warm_up < 150; ++warm_up) frame();
  }

  void refresh() { keep_under_way(); }

  void frame() {
    find_neighbours();
    tick_among_neighbours(0, size());
  }

  void find_neighbours() {
    grid_.rebuild(bodies, agent.config().separation.spacing * agent.config().radius);
  }

  void tick_among_neighbours(std::size_t first, std::size_t last) {
    std::array<thigmo::Body2, 6> room;
    for (std::size_t i = first; i < last; ++i) {
      thigmo::Drone2D::Input among = input(i);
      among.neighbours = grid_.neighbours_of(i, room);
      move(i, agent.tick(states[i], among, city->world));
    }
  }

 private:
  thigmo::NeighbourGrid2 grid_;
};

}  // namespace bench
