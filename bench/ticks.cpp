// Time for each agent and tick, with its rays and its bytes, at three sizes of crowd.
#include <benchmark/benchmark.h>

#include <cmath>

#include "watchers.hpp"

namespace {

/// Small crowds have the usual city; larger ones a city of the usual density.
template <class V>
kit::City<V> city_for(std::size_t count) {
  const double scale = std::max(static_cast<double>(count) / bench::usual_crowd, 1.0);
  return kit::City<V>(static_cast<int>(
      std::lround(kit::City<V>::usual_cells * std::pow(scale, 1.0 / thigmo::dimensions<V>))));
}

/// One iteration is a round of frames; the counters are for one agent and tick.
void measure(benchmark::State& state, bench::Subject auto& crowd) {
  for ([[maybe_unused]] auto round : state) {
    crowd.refresh();
    state.SetIterationTime(bench::seconds_of([&] { bench::play_round(crowd); }));
  }
  const auto ticks = static_cast<double>(crowd.size()) * bench::frames_per_round;
  state.counters["time_per_tick"] = benchmark::Counter(
      ticks, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
  state.counters["rays_per_tick"] = bench::rays_per_tick(crowd);
  state.counters["bytes_per_agent"] = sizeof(crowd.states[0]);
}

template <class Agent>
void travel(benchmark::State& state) {
  using V = typename bench::Crowd<Agent>::V;
  const auto count = static_cast<std::size_t>(state.range(0));
  const kit::City<V> city = city_for<V>(count);
  bench::Travellers<Agent, thigmo::StaticWorld<V>> crowd(city.world, city, count);
  measure(state, crowd);
}

template <class Agent, const bench::Sighting& sighting>
void watch(benchmark::State& state) {
  using V = typename bench::Crowd<Agent>::V;
  const auto count = static_cast<std::size_t>(state.range(0));
  const kit::City<V> city = city_for<V>(count);
  bench::Watchers<Agent> crowd(city, count, sighting);
  measure(state, crowd);
}

void sizes(benchmark::internal::Benchmark* family) {
  family->UseManualTime()->Unit(benchmark::kMicrosecond)->Arg(1)->Arg(1000)->Arg(100000);
}

}  // namespace

BENCHMARK(travel<thigmo::ClassicDrone2D>)->Name("ClassicDrone2D")->Apply(sizes);
BENCHMARK(travel<thigmo::Drone2D>)->Name("Drone2D")->Apply(sizes);
BENCHMARK(watch<thigmo::Guard2D, bench::guards_sighting>)->Name("Guard2D")->Apply(sizes);
BENCHMARK(watch<thigmo::Drone3D, bench::hunters_sighting>)->Name("Drone3D")->Apply(sizes);
BENCHMARK(travel<thigmo::GuideDrone>)->Name("GuideDrone")->Apply(sizes);

BENCHMARK_MAIN();
