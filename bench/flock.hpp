#pragma once

#include <array>
#include <cstddef>
#include <thigmo/steering/neighbour_grid.hpp>

#include "crowd.hpp"

namespace bench {

/// Default drones that keep clear of the `Count` nearest within `Range` metres, the search for them
/// included.
template <std::size_t Count, int Range>
class BasicFlock : public Crowd<thigmo::Drone2D> {
 public:
  BasicFlock(const kit::City<glm::vec2>& home, std::size_t count) : Crowd(home, count) {
    for (thigmo::Body2& body : bodies) body.radius = agent.config().radius;
    for (int warm_up = 0; warm_up < 150; ++warm_up) frame();
  }

  void refresh() { keep_under_way(); }

  void frame() {
    grid_.rebuild(bodies, Range);
    std::array<thigmo::Body2, Count> room;
    for (std::size_t i = 0; i < size(); ++i) {
      thigmo::Drone2D::Input among = input(i);
      among.neighbours = grid_.neighbours_of(i, room);
      const auto command = agent.tick(states[i], among, city->world);
      move(i, command);
      bodies[i].crowd_hint = command.crowd_hint;
    }
  }

  [[nodiscard]] const std::vector<thigmo::Body2>& all() const { return bodies; }

 private:
  thigmo::NeighbourGrid2 grid_;
};

using Flock = BasicFlock<6, 2>;
using WatchfulFlock = BasicFlock<10, 4>;

}  // namespace bench
