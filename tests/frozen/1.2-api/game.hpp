// What the sources of this program share. Together they use every public name that is new in 1.2,
// and expect only what must hold in every later release.
#pragma once

#include <array>
#include <concepts>
#include <cstdio>
#include <optional>
#include <span>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

#define EXPECT(...) ::game::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

namespace game {

using namespace thigmo;
using glm::vec2;
using glm::vec3;
using std::same_as;

inline constexpr float dt = 1.0F / 30;
inline int failures = 0;

inline void expect(bool holds, const char* what, const char* file, int line) {
  if (holds) return;
  ++failures;
  std::printf("%s:%d: expected %s\n", file, line, what);
}

/// Whether `step` returns true within a minute of ticks, which is many times what any needs.
bool comes_true(auto&& step) {
  for (int tick = 0; tick < 1800; ++tick) {
    if (step()) return true;
  }
  return false;
}

/// For names whose values are not promised.
void mention(const auto&... /*values*/) {}

/// A game's own mind, which fights while it has a target.
struct Brawler {
  static constexpr bool reads_neighbours = false;
  struct State {
    bool is_blocked = false;
    static void fields(auto& self, auto&& visit) { visit("is_blocked", self.is_blocked); }
  };

  static Intent2 think(State& state, const Situation2& now) {
    state.is_blocked = now.is_ally_in_line(now.mover.position + vec2(9, 0));
    return Intent2::hold();
  }
  static bool is_fighting(const State& /*state*/, const Situation2& now) {
    return !now.targets.empty();
  }
};

using Fighter = Agent2D<Brawler>;

void use_crowd();
void use_fights();
void use_navigation();

}  // namespace game
