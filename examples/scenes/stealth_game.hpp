#pragma once

#include <algorithm>
#include <scenes/autopilot.hpp>
#include <scenes/squad.hpp>
#include <scenes/stealth_map.hpp>
#include <thigmo/agents/guard.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace demo {

inline constexpr thigmo::SearchMap2 search_map{
    .cell_size = 1, .radius = 14, .spacing = 7, .lifetime = 20};

/// What outlasts one try at the loot.
struct StealthScore {
  int whistles = 0;
  int knockouts = 0;
  int alarms = 0;
  int times_in_cover = 0;
  int clues_found = 0;
  int searches_ended = 0;
  int captures = 0;
  int thefts = 0;
  int wall_contacts = 0;  ///< In earlier tries.
  bool has_been_tracked = false;
  bool has_shared_search = false;
};

inline bool is_in_cover(const Member<thigmo::Guard2D>& guard) {
  const auto step = guard.state.tactics.cover.step;
  return step == decltype(step)::hiding;
}

/// All that changes in the stealth level, and the thief's side of its rules.
struct StealthGame {
  using Guards = Members<thigmo::Guard2D>;

  static constexpr float player_radius = 0.3F;  ///< m.
  static constexpr float run_speed = 4;         ///< m/s.
  static constexpr float whistle_loudness = 9;  ///< m.
  static constexpr float whistle_time = 0.5F;   ///< s that its ripple spreads for.
  static constexpr float arm_reach = 1.3F;      ///< m.

  Player<glm::vec2> player;
  StealthScore score = {};
  Autopilot<glm::vec2>::State autopilot = {};
  Guards guards = {};
  Guards classics = {};
  Guards cameras = {};
  thigmo::SearchMap2::State search = {};
  std::vector<thigmo::Stimulus2> stimuli = {};  ///< For the guards' next tick.
  std::vector<thigmo::Target2> clues = {};      ///< Bodies, doused torches and the missing loot.
  std::vector<glm::vec2> bodies = {};
  std::vector<thigmo::Id> in_cover = {};  ///< Guards.
  std::array<bool, 4> is_doused = {};
  Verdict verdict = {};
  const char* capture_text = nullptr;  ///< Tells what began the hunt, while one is on.
  glm::vec2 shot_from = {};            ///< Of the latest hit.
  int lives = 3;
  bool is_sneaking = false;
  bool has_loot = false;
  float acted_for = whistle_time;     ///< s.
  float whistled_for = whistle_time;  ///< s.
  float stride = 0;                   ///< m run since the last footfall.

  [[nodiscard]] bool is_lit(const StealthMap& map) const {
    bool is_near_torch = false;
    for (std::size_t i = 0; i < map.torches.size(); ++i)
      is_near_torch |= !is_doused[i] && glm::distance(map.torches[i], player.body.position) <
                                            StealthMap::torch_reach;
    return is_near_torch;
  }

  /// Light gives the thief away, and sneaking halves that.
  [[nodiscard]] float visibility(const StealthMap& map) const {
    return (is_lit(map) ? 1 : 0.6F) * (is_sneaking ? 0.5F : 1);
  }

  /// Running is heard, a little at each step.
  void move(glm::vec2 stick, bool sneaks, const StealthMap& map) {
    is_sneaking = sneaks;
    const glm::vec2& here = player.body.position;
    player.run(stick * (is_sneaking ? run_speed / 2 : run_speed), map.world);
    stride += is_sneaking ? 0 : glm::length(player.body.velocity) * dt;
    if (stride > 1.4F) {
      stride = 0;
      stimuli.push_back(thigmo::Stimulus2::noise(here, 4, player_id));
    }
    if (!can_touch(has_loot ? map.entrance : map.loot, map)) return;
    if (has_loot) {
      ++score.thefts;
      verdict = {"You win! You got out with the loot.", true};
    } else {
      has_loot = true;
      leave_clue(map.loot);
    }
  }

  /// Knocks out a guard that does not see it, or else douses a torch, or else whistles. The script
  /// douses the torches that it passes.
  void act(const Controls& controls, const StealthMap& map) {
    acted_for += dt;
    whistled_for += dt;
    if (!(controls.acts || controls.autopilot) || acted_for < whistle_time) return;
    if (!controls.acts) return static_cast<void>(autopilot.next > 2 && douse(map));
    acted_for = 0;
    if (knock_out(guards, map) || knock_out(classics, map) || douse(map)) return;
    ++score.whistles;
    whistled_for = 0;
    stimuli.push_back(
        thigmo::Stimulus2::noise(player.body.position, whistle_loudness, player_id).weighted(3));
  }

  void raise_alarm(bool is_by_camera, const StealthMap& map) {
    ++score.alarms;
    if (capture_text != nullptr) return;
    if (is_by_camera) {
      capture_text = "Caught! The camera saw you, and the guards shot you down.";
    } else {
      capture_text = is_lit(map)
                         ? "Caught! A guard saw you in the torchlight, and you were shot down."
                         : "Caught! A guard saw you in spite of the dark, and you were shot down.";
    }
  }

  void take_hit(glm::vec2 from) {
    if (verdict) return;
    shot_from = from;
    player.hurt_for = 2 * flash_time;
    if (--lives > 0) return;
    ++score.captures;
    verdict = {capture_text != nullptr ? capture_text : "Caught! The guards shot you down."};
  }

 private:
  [[nodiscard]] bool can_touch(glm::vec2 place, const StealthMap& map) const {
    const glm::vec2& here = player.body.position;
    return glm::distance(place, here) < arm_reach &&
           !map.world.any_hit(thigmo::Ray2::between(here, place, thigmo::Purpose::avoid));
  }

  void leave_clue(glm::vec2 place) {
    clues.push_back({.id = 1000 + clues.size(), .position = place});
  }

  bool knock_out(Guards& among, const StealthMap& map) {
    const auto victim = std::find_if(among.begin(), among.end(), [&](const auto& guard) {
      return !guard.sees_target && can_touch(guard.body.position, map);
    });
    if (victim == among.end()) return false;
    ++score.knockouts;
    score.wall_contacts += victim->contacts.count();
    bodies.push_back(victim->body.position);
    leave_clue(victim->body.position);
    among.erase(victim);
    return true;
  }

  bool douse(const StealthMap& map) {
    for (std::size_t i = 0; i < map.torches.size(); ++i) {
      if (is_doused[i] || !can_touch(map.torches[i], map)) continue;
      is_doused[i] = true;
      leave_clue(map.torches[i]);
      return true;
    }
    return false;
  }
};

}  // namespace demo
