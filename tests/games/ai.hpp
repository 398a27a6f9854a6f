#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <thigmo/core/body.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <thigmo/perception/stimulus.hpp>

#include "script.hpp"

namespace games {

struct Order {
  enum class Kind : std::uint8_t { none, hold, go_to, slot };

  Kind kind = Kind::none;
  vec3 place = vec3(0);
  vec3 velocity = vec3(0);
  float within = 0;
  float cruise = 0;             ///< m/s; 0 is its top speed.
  std::size_t slot = 0;         ///< Its index among the formation's members.
  bool stands_firm = false;     ///< With `hold`.
  bool stops_to_fight = false;  ///< With `go_to`.
  std::optional<vec3> via = {};
};

/// What the game tells one agent in one frame.
struct Briefing {
  thigmo::Body3 body;
  std::vector<thigmo::Body3> neighbours = {};
  std::vector<thigmo::Body3> allies = {};
  std::vector<thigmo::Target3> targets = {};
  std::vector<thigmo::Stimulus3> stimuli = {};
  std::optional<vec3> waypoint = {};
  Order order = {};
  float dt = 0;
  bool may_cast = true;
  bool shows_teams = false;  ///< Whether the bodies' teams tell a crowd its targets and allies.
};

/// What the agent answers, and what that cost.
struct Report {
  vec3 velocity = vec3(0);
  vec3 facing = vec3(0);
  vec3 aim = vec3(0);
  thigmo::CrowdHint crowd_hint = {};
  thigmo::Events events = {};
  thigmo::Id target = thigmo::no_id;
  bool arrived = false;
  bool stuck = false;
  bool unreachable = false;
  bool bad_input = false;
  std::optional<vec3> suspected = {};  ///< The place that it means to look into.
  bool has_turn = false;
  float strayed = 0;         ///< m that a tactical guard is from home, while it is bound elsewhere.
  vec3 bound_for = vec3(0);  ///< The place that it was last sent to.
  bool awaits_path = false;  ///< Whether a navigator has told it `pending`.
  std::size_t rays = 0;
  std::size_t path_queries = 0;     ///< Made in its tick, though they come out of the budget.
  thigmo::Id link = thigmo::no_id;  ///< The door that it waits for the game to open.
  std::string invalid = {};         ///< What `validate` says of its state.
  std::uint64_t fingerprint = 0;
};

/// All of a game that is Thigmo: its agents, their navigator, and the world as they sense it. It
/// speaks metres in 3D, and turns them into the script's own space and units.
class Ai {
 public:
  Ai() = default;
  Ai(const Ai&) = delete;
  Ai& operator=(const Ai&) = delete;
  virtual ~Ai() = default;

  /// Puts a moving solid somewhere, or takes it away, and tells the planner of any change. One that
  /// lets `plan` rays through is a step for the game to perform.
  virtual void place(thigmo::Id id, const std::optional<thigmo::Shape3>& solid) = 0;
  /// Works the queue or the field, and returns the queries of the world that it made.
  virtual std::size_t work(const vec3& shared_goal) = 0;
  /// Returns the pace for the leader.
  virtual float march(const thigmo::Body3& leader, std::span<const thigmo::Body3> members,
                      float dt) = 0;
  virtual std::size_t count_rays(std::size_t actor, const Briefing& briefing) = 0;
  virtual Report tick(std::size_t actor, const Briefing& briefing) = 0;
  /// In place of `work`, `count_rays` and `tick`, for a script that is on a `Crowd`. An actor that
  /// is not alive has no briefing. The first that is alive is charged with the whole step's rays.
  virtual std::vector<Report> step_crowd(std::span<const Briefing* const> briefings,
                                         const std::optional<thigmo::Body3>& player, float dt) = 0;

  /// Keeps a copy of every state.
  virtual void remember() = 0;
  /// Goes back to that copy, with the navigator as it now is.
  virtual void roll_back() = 0;
  /// Goes back to it through a save, with a new navigator. Returns what `load` refused, if
  /// anything.
  virtual std::string reload() = 0;
  virtual void shift_origin(const vec3& offset) = 0;

  /// What a new planner spends on these, in the unit of a budget.
  virtual std::size_t cost_of_paths(std::span<const thigmo::PathRequest<vec3>> journeys) = 0;
};

/// The script must outlive it.
std::unique_ptr<Ai> make_ai_2d(const Script& script);
std::unique_ptr<Ai> make_ai_3d(const Script& script);

}  // namespace games
