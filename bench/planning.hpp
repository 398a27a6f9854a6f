#pragma once

#include <algorithm>
#include <cstddef>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <vector>

#include "floor.hpp"
#include "swarm.hpp"
#include "watchers.hpp"

namespace bench {

inline constexpr std::size_t planning_crowd = 1000;
inline constexpr std::size_t planning_budget = 5000;  ///< A frame.

using CityPlanner = thigmo::GridPlanner3<thigmo::StaticWorld3>;

/// Hunters that all plan their way with one planner. Half begin with a target in sight.
struct PlanningHunters : Watchers<thigmo::Drone3D> {
  CityPlanner planner;

  explicit PlanningHunters(const kit::City<glm::vec3>& home)
      : Watchers(home, planning_crowd, hunters_sighting),
        planner(home.world, {.cell_size = 1, .memory_limit = 256U << 20U}) {}

  void refresh() { keep_under_way(); }
  void frame() { tick(0, size(), city->world, planner); }
};

/// The same hunters, on the same errands, with no planner.
struct UnplannedHunters : Watchers<thigmo::Drone3D> {
  explicit UnplannedHunters(const kit::City<glm::vec3>& home)
      : Watchers(home, planning_crowd, hunters_sighting) {}

  void refresh() { keep_under_way(); }
};

/// The mean cost when searches finish at once, then the frames when they are spread out. Both
/// cover ten seconds from a cold cache, with every hunter asking for a path in the first frame.
inline void print_planning(const kit::City<glm::vec3>& city, Floor& floor) {
  constexpr int rounds = 20;
  const auto mean_floors = [&](auto&& hunters) {
    double floors = 0;
    for (int round = 0; round < rounds; ++round) floors += cost_ratio(hunters, floor, 1) / rounds;
    return floors;
  };
  print_figure("drone3d_planning_floors", mean_floors(PlanningHunters(city)));
  print_figure("drone3d_unplanned_floors", mean_floors(UnplannedHunters(city)));

  // Every run does the same work in each frame, so a frame's median leaves out only the machine's
  // own hiccups.
  std::vector<std::vector<double>> timings(std::size_t{rounds} * frames_per_round);
  std::size_t most_spent = 0;
  std::size_t searches_left = 0;
  for (int run = 0; run < 5; ++run) {
    PlanningHunters patient(city);
    thigmo::PathQueue queue(patient.planner, patient.size());
    for (std::vector<double>& seconds : timings) {
      seconds.push_back(seconds_of([&] {
        patient.tick(0, patient.size(), city.world, queue);
        most_spent = std::max(queue.work(planning_budget), most_spent);
      }));
    }
    searches_left = queue.waiting();
  }
  std::vector<double> frames(timings.size());
  std::transform(timings.begin(), timings.end(), frames.begin(), median);
  const double worst = *std::max_element(frames.begin(), frames.end());
  print_figure("planning_budget", planning_budget);
  print_figure("planning_most_spent", static_cast<double>(most_spent));
  print_figure("planning_median_frame_ms", median(frames) * 1000);
  print_figure("planning_worst_frame_ms", worst * 1000);
  print_figure("planning_worst_frame_ratio", worst / median(frames));
  print_figure("planning_searches_left", static_cast<double>(searches_left));
  print_swarm();
}

}  // namespace bench
