// The grid planner on a Moving AI map, against the published optima and a plain A*.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <kit/worlds.hpp>
#include <span>
#include <string>
#include <thigmo/navigation/grid_planner.hpp>
#include <vector>

#include "plain_a_star.hpp"
#include "timing.hpp"
#include "voxel_world.hpp"

namespace {

using bench::print_figure;

constexpr float body_radius = 0.25F;
constexpr std::size_t most_timed = 1000;

/// Totals over the scenarios.
struct Effort {
  double seconds = 0;
  double queries = 0;
  double bytes = 0;
  double most_bytes = 0;

  void print(const std::string& cache, double paths) const {
    print_figure(cache + "_queries_per_path", queries / paths);
    print_figure(cache + "_ms_per_path", seconds * 1000 / paths);
    print_figure(cache + "_bytes_per_path", bytes / paths);
  }
};

template <thigmo::Vector V>
class Trial {
 public:
  explicit Trial(const bench::VoxelMap& map) : voxels_(map), world_(voxels_) {}

  /// Judges the path of every scenario, which also warms the cache.
  void print_quality(const std::vector<bench::Scenario>& scenarios) {
    Effort warming;
    for (const bench::Scenario& scenario : scenarios)
      judge(scenario, plan(planner_, scenario, warming));
    print_figure("solved", solved_ / static_cast<double>(scenarios.size()));
    print_figure("invalid", invalid_);
    print_figure("mean_ratio", ratio_sum_ / std::max(solved_, 1.0));
    print_figure("worst_ratio", worst_ratio_);
    print_figure("most_bytes", warming.most_bytes);
  }

  /// Times up to `most_timed` scenarios, evenly spaced.
  void print_effort(const std::vector<bench::Scenario>& scenarios) {
    const std::size_t count = std::min(scenarios.size(), most_timed);
    const auto paths = static_cast<double>(count);
    const auto timed = [&](std::size_t i) { return scenarios[i * scenarios.size() / count]; };
    bench::PlainAStar baseline(*voxels_.map, config().greed);
    Effort cold;
    Effort warm;
    double baseline_seconds = 0;
    double baseline_ratio = 0;
    std::vector<double> speedups;
    // Small maps get more rounds, since one hiccup of the machine outlasts a whole round there.
    while (speedups.size() < 3 || (speedups.size() < 31 && baseline_seconds < 4)) {
      const double seconds = bench::seconds_of([&] {
        for (std::size_t i = 0; i < count; ++i)
          baseline_ratio += baseline.search(timed(i).start, timed(i).goal).value_or(0) /
                            std::max(timed(i).optimum, 1.0);
      });
      const double before = warm.seconds;
      for (std::size_t i = 0; i < count; ++i) plan(planner_, timed(i), warm);
      speedups.push_back(seconds / (warm.seconds - before));
      baseline_seconds += seconds;
    }
    const auto rounds = static_cast<double>(speedups.size());
    baseline_seconds /= rounds;
    for (std::size_t i = 0; i < count; ++i) {
      Planner fresh(world_, config());
      plan(fresh, timed(i), cold);
    }
    print_figure("timed_paths", paths);
    print_figure("speedup", bench::median(speedups));
    print_figure("cold_speedup", baseline_seconds / cold.seconds);
    print_figure("baseline_ms_per_path", baseline_seconds * 1000 / paths);
    print_figure("baseline_mean_ratio", baseline_ratio / (paths * rounds));
    cold.print("cold", paths);
    warm.print("warm", paths * rounds);
  }

 private:
  using World = kit::Counting<bench::VoxelWorld<V>>;
  using Planner = thigmo::GridPlanner<V, World>;

  static V centre_of(const glm::ivec3& cell) { return V(cell) + 0.5F; }

  static typename Planner::Config config() {
    return {.radius = body_radius * 1.01F, .cell_size = 1};
  }

  /// Empty unless the path is complete.
  std::span<const V> plan(Planner& planner, const bench::Scenario& scenario, Effort& effort) {
    const std::size_t queries_before = world_.queries();
    thigmo::PathResult result;
    effort.seconds += bench::seconds_of([&] {
      result = planner.find_path({centre_of(scenario.start), centre_of(scenario.goal), body_radius},
                                 corners_);
    });
    effort.queries += static_cast<double>(world_.queries() - queries_before);
    const auto bytes = static_cast<double>(planner.last_search().bytes_used);
    effort.bytes += bytes;
    effort.most_bytes = std::max(effort.most_bytes, bytes);
    return {corners_.data(), result.status == thigmo::PathStatus::complete ? result.count : 0};
  }

  void judge(const bench::Scenario& scenario, std::span<const V> path) {
    if (path.empty() || path.back() != centre_of(scenario.goal)) return;
    V from = centre_of(scenario.start);
    double length = 0;
    bool touches = false;
    for (const V& corner : path) {
      length += glm::distance(from, corner);
      touches |= bench::sweep_touches(*voxels_.map, from, corner, body_radius);
      from = corner;
    }
    const double ratio = scenario.optimum > 0 ? length / scenario.optimum : 1;
    solved_ += 1;
    invalid_ += touches ? 1 : 0;
    ratio_sum_ += ratio;
    worst_ratio_ = std::max(worst_ratio_, ratio);
  }

  bench::VoxelWorld<V> voxels_;
  World world_;
  Planner planner_{world_, config()};
  std::vector<V> corners_ = std::vector<V>(65536);
  double solved_ = 0;
  double invalid_ = 0;
  double ratio_sum_ = 0;
  double worst_ratio_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: bench/run paths MAP SCENARIOS");
  const bench::VoxelMap map = bench::read_map(argv[1]);
  const std::vector<bench::Scenario> scenarios = bench::read_scenarios(argv[2], map);
  const auto run = [&](auto&& trial) {
    trial.print_quality(scenarios);
    trial.print_effort(scenarios);
  };
  if (map.is_3d) {
    run(Trial<glm::vec3>(map));
  } else {
    run(Trial<glm::vec2>(map));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
