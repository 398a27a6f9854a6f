#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

namespace bench {

inline constexpr float frame_time = 1.0F / 60;
inline constexpr int frames_per_round = 30;

/// Agents to time. `refresh` is not timed: it restores the mix of work between rounds.
template <class S>
concept Subject = requires(S& subject) {
  subject.refresh();
  subject.frame();
  { subject.size() } -> std::convertible_to<std::size_t>;
};

template <std::invocable Work>
double seconds_of(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void play_round(Subject auto& subject) {
  for (int frame = 0; frame < frames_per_round; ++frame) subject.frame();
}

/// Seconds for each agent and tick, over one round.
double seconds_per_tick(Subject auto& subject) {
  subject.refresh();
  const double seconds = seconds_of([&] { play_round(subject); });
  return seconds / frames_per_round / static_cast<double>(subject.size());
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

/// The cost of `subject` over that of `baseline`. Machines drift, so the two are timed in turn and
/// the median of the ratios is taken.
double cost_ratio(Subject auto& subject, Subject auto& baseline, int rounds = 31) {
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    const double unit = seconds_per_tick(baseline);
    ratios.push_back(seconds_per_tick(subject) / unit);
  }
  return median(ratios);
}

inline void print_figure(const std::string& name, double value) {
  std::printf("%s,%.6g\n", name.c_str(), value);
  std::fflush(stdout);
}

}  // namespace bench
