#pragma once

#include <set>

#include "game.hpp"
#include "rules.hpp"

namespace games {

/// Holds every frame of a game to the rules, by slow and obvious means.
class Referee {
 public:
  explicit Referee(const Script& script) : records_(script.cast.size()) {}

  /// Call between `think` and `move`.
  void check_decisions(const Game& game, Ai& ai);
  /// Call after `move`.
  void check_motion(const Game& game);

  /// Whether all have come to rest, or time has run out.
  [[nodiscard]] bool is_decided() const { return is_decided_; }
  [[nodiscard]] bool has_arrived(std::size_t actor) const { return records_[actor].is_done; }
  [[nodiscard]] bool has_heard(std::size_t actor) const { return !records_[actor].heard.empty(); }

  Breaches breaches;

 private:
  /// Where a listener was when a noise was made.
  struct Earshot {
    vec3 ear = vec3(0);
    bool has_line = false;
    std::vector<bool> stayed_shut = {};  // for each passage, from then until now
  };

  struct Record {
    std::optional<vec3> post = {};    // where it stands firm
    thigmo::Id link = thigmo::no_id;  // as it last reported
    float strayed_for = 0;            // s beyond its leash
    float pressed = 0;                // m into the wall that it touches, had that not pushed back
    float free_for = 0;               // s since it touched one
    vec3 anchor = vec3(0);
    float idle_for = 0;  // s near the anchor, with somewhere to go and no word of it
    float waited = 0;    // s for a path
    float deadline = 0;  // s
    bool is_done = false;
    std::map<std::size_t, Earshot> earshots = {};  // by noise
    std::set<std::size_t> heard = {};
  };

  void blame(Rule rule, const Game& game, const Actor& actor, const std::string& what);
  void check_costs(const Game& game);
  void check_shot(const Game& game, const Actor& actor);
  void check_tactics(const Game& game, const Actor& actor, Record& record);
  void check_sight(const Game& game, const Actor& actor);
  void check_hearing(const Game& game, const Actor& actor, Record& record);
  void check_turning(const Game& game, const Actor& actor, const Record& record);
  void check_firmness(const Game& game, const Actor& actor, Record& record);
  void check_link(const Game& game, const Actor& actor, Record& record);
  void check_overlaps(const Game& game);
  void check_walls(const Game& game, const Actor& actor, Record& record);
  void check_progress(const Game& game, const Actor& actor, Record& record);
  void set_deadlines(const Game& game, Ai& ai);
  void check_ending(const Game& game);

  std::vector<Record> records_;
  std::optional<float> planning_time_;  // s; known from the second act on
  float last_deadline_ = 0;             // s
  float rested_for_ = 0;                // s
  float agent_seconds_ = 0;
  int wall_contacts_ = 0;
  bool is_decided_ = false;
};

/// `value` to two decimal places.
std::string text_of(float value);

}  // namespace games
