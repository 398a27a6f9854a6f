// How well the drones fly: the 2D ones on a folder of levels, and the 3D ones in seeded arenas.
#include <cstdio>
#include <exception>
#include <kit/arena.hpp>
#include <kit/levels.hpp>
#include <thigmo/agents/drone.hpp>

namespace {

template <class Config>
Config paced_if(bool is_paced, const Config& config) {
  return is_paced ? thigmo::paced(config) : config;
}

void print_row(const kit::Level& level, const char* drone, int hz, const kit::Quality& quality) {
  std::printf("%s,%s,%d,%.3f,%.0f,%.0f,%.2f,", level.name.c_str(), drone, hz,
              quality.contacts_per_min, quality.reached_pct, quality.stayed_pct,
              quality.median_reach_s);
  if (level.baseline_reach.contains(hz))
    std::printf("%.2f", quality.median_reach_s / level.baseline_reach.at(hz));
  std::puts("");
}

void print_level(const kit::Level& level, bool is_paced) {
  const thigmo::ClassicDrone2D classic(kit::awake_config<thigmo::ClassicDrone2D>());
  const thigmo::Drone2D drone(paced_if(is_paced, kit::awake_config<thigmo::Drone2D>()));
  const kit::RaysOnly world(level.world);
  for (const int hz : {30, 60, 120}) {
    thigmo::GridPlanner2<kit::RaysOnly<thigmo::StaticWorld2>> planner(
        world, {.radius = 0.25F, .cell_size = 0.25F});
    if (!is_paced) print_row(level, "classic", hz, kit::score_drone(level, hz, classic));
    print_row(level, is_paced ? "paced" : "default", hz, kit::score_drone(level, hz, drone));
    print_row(level, "navigator", hz, kit::score_drone(level, hz, drone, planner));
  }
}

template <class Drone>
void print_tour(const char* name, bool is_paced) {
  constexpr unsigned arenas = 100;
  const kit::Tour tour =
      kit::tour_arenas(Drone(paced_if(is_paced, typename Drone::Config{})), arenas);
  std::printf("%u,%s,%d,%d,%.1f,%.3f\n", arenas, name, tour.beacons, tour.reached, tour.minutes,
              tour.contacts / tour.minutes);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  // `bench/run` passes the project's own folder first.
  std::vector<std::string> folders(argv + 1, argv + argc);
  const bool is_paced = std::erase(folders, "paced") > 0;
  if (folders.empty() || folders.size() > 2)
    throw std::runtime_error("usage: bench/run levels [DIR] [paced]");
  const std::vector<kit::Level> levels = kit::read_levels(folders.back());
  std::puts("level,drone,hz,contacts_per_min,reached_pct,stayed_pct,median_reach_s,over_baseline");
  for (const kit::Level& level : levels) print_level(level, is_paced);

  std::puts("\narenas,drone,beacons,reached,minutes,contacts_per_min");
  std::fflush(stdout);
  print_tour<thigmo::Drone3D>("hunter", is_paced);
  print_tour<thigmo::GuideDrone>("guide", is_paced);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
