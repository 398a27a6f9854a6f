#pragma once

#include <array>
#include <cstddef>
#include <kit/collisions.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <vector>

#include "crowd.hpp"

namespace bench {

/// Default drones in the open, one to each 2 m², half going east and half north. Those that leave
/// the square come back on its other side.
class DenseCrowd {
 public:
  DenseCrowd() {
    thigmo::Random random(1);
    for (std::size_t i = 0; i < usual_crowd; ++i) {
      const glm::vec2 cell(i % per_side, i / per_side);
      bodies_.push_back(
          {.position =
               (cell + kit::random_point(random, glm::vec2(0.3F), glm::vec2(0.7F))) * spacing,
           .id = i,
           .radius = drone_.config().radius});
      states_.push_back(drone_.spawn(i));
    }
    for (int warm_up = 0; warm_up < 180; ++warm_up) frame();
  }

  [[nodiscard]] std::size_t size() const { return bodies_.size(); }

  /// Brings back those that have left, wherever the other side has room.
  void refresh() {
    for (thigmo::Body2& body : bodies_) {
      const glm::vec2 back = body.position - heading_of(body) * (spacing * per_side);
      const auto is_there = [&](const thigmo::Body2& other) {
        return glm::distance(other.position, back) < 1;
      };
      if (dot(back, heading_of(body)) > 0 && std::none_of(bodies_.begin(), bodies_.end(), is_there))
        body.position = back;
    }
  }

  void frame() {
    grid_.rebuild(bodies_, 4);
    std::array<thigmo::Body2, 10> room;
    for (std::size_t i = 0; i < size(); ++i) {
      thigmo::Body2& body = bodies_[i];
      const thigmo::Target2 far_off{.position = body.position + heading_of(body) * 1000.0F};
      const auto command = drone_.tick(states_[i],
                                       {.body = body,
                                        .targets = far_off,
                                        .dt = frame_time,
                                        .neighbours = grid_.neighbours_of(i, room)},
                                       world_);
      body.velocity = command.velocity;
      body.crowd_hint = command.crowd_hint;
      body.position += body.velocity * frame_time;
    }
  }

  [[nodiscard]] const std::vector<thigmo::Body2>& all() const { return bodies_; }

 private:
  static constexpr std::size_t per_side = 100;
  static constexpr float spacing = 1.41421F;  // m

  static glm::vec2 heading_of(const thigmo::Body2& body) {
    return (body.id + body.id / per_side) % 2 == 0 ? glm::vec2(1, 0) : glm::vec2(0, 1);
  }

  thigmo::Drone2D drone_;
  thigmo::StaticWorld2 world_;
  std::vector<thigmo::Drone2D::State> states_;
  std::vector<thigmo::Body2> bodies_;
  thigmo::NeighbourGrid2 grid_;
};

/// The collisions in ten more seconds of a crowd's play, which are not timed.
int collisions_of(Subject auto& crowd) {
  kit::Collisions collisions;
  for (int frame = 0; frame < 600; ++frame) {
    if (frame % frames_per_round == 0) crowd.refresh();
    crowd.frame();
    collisions.record(crowd.all());
  }
  return collisions.count();
}

}  // namespace bench
