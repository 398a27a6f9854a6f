#pragma once

#include <cstddef>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

#include "crowd.hpp"

namespace bench {

/// One guard with very many targets in its cone, and as many waypoints. It is timed for each item.
class LongLists {
 public:
  explicit LongLists(std::size_t count) {
    thigmo::Random random(1);
    for (thigmo::Id id = 0; id < count; ++id) {
      waypoints_.push_back(kit::random_point(random, glm::vec2(5, -5), glm::vec2(12, 5)));
      targets_.push_back({.id = id, .position = waypoints_.back()});
    }
  }

  [[nodiscard]] std::size_t size() const { return targets_.size(); }
  void refresh() { state_ = guard_.spawn(1); }

  void frame() {
    const thigmo::Guard2D::Input input{
        .body = body_, .targets = targets_, .waypoints = waypoints_, .dt = frame_time};
    const auto command = guard_.tick(state_, input, world_);
    body_.velocity = command.bad_input ? glm::vec2(0) : command.velocity;
  }

 private:
  thigmo::Guard2D guard_;
  thigmo::Guard2D::State state_;
  thigmo::Body2 body_;
  thigmo::StaticWorld2 world_;
  std::vector<thigmo::Target2> targets_;
  std::vector<glm::vec2> waypoints_;
};

}  // namespace bench
