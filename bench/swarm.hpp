#pragma once

#include <cstddef>
#include <kit/maze.hpp>
#include <thigmo/navigation/flow_field.hpp>
#include <thigmo/navigation/path_follower.hpp>
#include <vector>

#include "timing.hpp"

namespace bench {

/// A thousand path followers that chase one target as it walks through a maze of 16 by 16 rooms.
/// They move exactly as they are led, so all that is timed is finding and following paths.
template <bool IsShared>
class Swarm {
 public:
  static constexpr std::size_t budget = 5000;  ///< A frame, for the shared search.

  explicit Swarm(const kit::Maze& maze) : planner_(maze.world), field_(planner_) {
    thigmo::Random random(1);
    for (Chaser& chaser : chasers_) chaser.position = maze.free_point(random);
    target_.position = maze.centre_of(0, 0);
    exit_ = maze.centre_of(maze.rooms - 1, maze.rooms - 1);
    // Both ways of planning start with a warm cache, and with everyone under way.
    if constexpr (IsShared) field_.work(target_.position);
    play_round(*this);
  }

  [[nodiscard]] std::size_t size() const { return chasers_.size(); }
  void refresh() {}

  void frame() {
    step(target_, exit_, planner_);
    if constexpr (IsShared) {
      field_.work(target_.position, budget);
      for (Chaser& chaser : chasers_) step(chaser, target_.position, field_);
    } else {
      for (Chaser& chaser : chasers_) step(chaser, target_.position, planner_);
    }
  }

  /// The mean m that the chasers have walked.
  [[nodiscard]] double walked() const {
    double total = 0;
    for (const Chaser& chaser : chasers_) total += chaser.walked;
    return total / static_cast<double>(size());
  }

 private:
  using Planner = thigmo::GridPlanner2<thigmo::StaticWorld2>;

  struct Chaser {
    glm::vec2 position{0};
    glm::vec2 velocity{0};
    thigmo::PathFollower<glm::vec2>::State state;
    double walked = 0;
  };

  static void step(Chaser& chaser, const glm::vec2& goal, auto& navigator) {
    const auto guidance = thigmo::PathFollower<glm::vec2>{}.follow(
        chaser.state,
        {.position = chaser.position,
         .velocity = chaser.velocity,
         .radius = 0.35F,
         .dt = frame_time},
        // Else a follower may put off a search for a goal that is far away.
        {.position = goal, .speed = 4, .keeps_replanning = true}, navigator);
    chaser.velocity = guidance.course.heading * guidance.course.speed;
    chaser.position += chaser.velocity * frame_time;
    chaser.walked += guidance.course.speed * frame_time;
  }

  Planner planner_;
  thigmo::FlowField<Planner> field_;
  std::vector<Chaser> chasers_ = std::vector<Chaser>(1000);
  Chaser target_;
  glm::vec2 exit_{0};
};

/// One search for each chaser against one for all, and how far each swarm got in the same time.
inline void print_swarm() {
  const kit::Maze maze(16, 16, 3, 1);
  Swarm<false> apart(maze);
  Swarm<true> together(maze);
  print_figure("swarm_path_speedup", cost_ratio(apart, together, 3));
  print_figure("swarm_walked_ratio", together.walked() / apart.walked());
}

}  // namespace bench
