#pragma once

#include <algorithm>
#include <scenes/squad.hpp>
#include <scenes/stealth_map.hpp>
#include <thigmo/agents/guard.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace demo {

/// All that changes in the stealth level, and the thief's side of its rules.
struct StealthGame {
  using Guards = Members<thigmo::Guard2D>;

  static constexpr float run_speed = 4;         ///< m/s.
  static constexpr float whistle_loudness = 9;  ///< m.
  static constexpr float whistle_time = 0.5F;   ///< s that its ripple spreads for.
  static constexpr float arm_reach = 1.3F;      ///< m.

  Player<glm::vec2> player;
  Autopilot autopilot = {};
  Guards guards = {};
  Guards classics = {};
  Guards cameras = {};
  thigmo::SearchMap2::State search = {};
  std::vector<thigmo::Stimulus2> stimuli = {};  ///< For the guards' next tick.
  std::vector<thigmo::Target2> clues = {};      ///< Bodies, doused torches and the missing loot.
  std::vector<glm::vec2> bodies = {};
  std::array<bool, 4> is_doused = {};
  bool is_sneaking = false;
  bool has_loot = false;
  bool has_been_tracked = false;
  bool has_shared_search = false;
  float acted_for = whistle_time;     ///< s.
  float whistled_for = whistle_time;  ///< s.
  float stride = 0;                   ///< m run since the last footfall.
  int whistles = 0;
  int alarms = 0;
  int clues_found = 0;
  int searches_ended = 0;
  int captures = 0;
  int thefts = 0;

  [[nodiscard]] bool is_caught() const { return player.hurt_for > 0; }

  /// Light gives the thief away, and sneaking halves that.
  [[nodiscard]] float visibility(const StealthMap& map) const {
    bool is_lit = false;
    for (std::size_t i = 0; i < map.torches.size(); ++i)
      is_lit |= !is_doused[i] &&
                glm::distance(map.torches[i], player.body.position) < StealthMap::torch_reach;
    return (is_lit ? 1 : 0.6F) * (is_sneaking ? 0.5F : 1);
  }

  /// Running is heard, a little at each step.
  void move(const Controls& controls, const StealthMap& map) {
    if (is_caught()) {
      player.run({0, 0}, map.world);
      if (is_caught()) return;
      player = {.body = {.position = map.entrance, .id = player_id}};
      autopilot = {};
      has_loot = false;
    }
    is_sneaking = controls.sneaks;
    const glm::vec2& here = player.body.position;
    const glm::vec2 stick =
        controls.autopilot ? autopilot.steer(map.route, here) : at_most(controls.move, 1);
    player.run(stick * (is_sneaking ? run_speed / 2 : run_speed), map.world);
    stride += is_sneaking ? 0 : glm::length(player.body.velocity) * dt;
    if (stride > 1.4F) {
      stride = 0;
      stimuli.push_back(thigmo::Stimulus2::noise(here, 4, player_id));
    }
    if (glm::distance(here, has_loot ? map.entrance : map.loot) > 0.7F) return;
    thefts += has_loot ? 1 : 0;
    has_loot = !has_loot;
    if (has_loot) leave_clue(map.loot);
  }

  /// Knocks out a guard that does not see it, or else douses a torch, or else whistles. The script
  /// douses the torches that it passes.
  void act(const Controls& controls, const StealthMap& map) {
    acted_for += dt;
    whistled_for += dt;
    if (!(controls.acts || controls.autopilot) || acted_for < whistle_time || is_caught()) return;
    if (!controls.acts) return static_cast<void>(autopilot.next > 2 && douse(map));
    acted_for = 0;
    if (knock_out() || douse(map)) return;
    ++whistles;
    whistled_for = 0;
    stimuli.push_back(
        thigmo::Stimulus2::noise(player.body.position, whistle_loudness, player_id).weighted(3));
  }

 private:
  [[nodiscard]] bool can_touch(glm::vec2 place) const {
    return glm::distance(place, player.body.position) < arm_reach;
  }

  void leave_clue(glm::vec2 place) {
    clues.push_back({.id = 1000 + clues.size(), .position = place});
  }

  bool knock_out() {
    const auto victim = std::find_if(guards.begin(), guards.end(), [&](const auto& guard) {
      return can_touch(guard.body.position) && !guard.sees_target;
    });
    if (victim == guards.end()) return false;
    bodies.push_back(victim->body.position);
    leave_clue(victim->body.position);
    guards.erase(victim);
    return true;
  }

  bool douse(const StealthMap& map) {
    for (std::size_t i = 0; i < map.torches.size(); ++i) {
      if (is_doused[i] || !can_touch(map.torches[i])) continue;
      is_doused[i] = true;
      leave_clue(map.torches[i]);
      return true;
    }
    return false;
  }
};

}  // namespace demo
