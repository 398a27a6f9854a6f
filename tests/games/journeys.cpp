// The rules about a whole journey: who must arrive, by when, and that all then rest.
#include <algorithm>
#include <cmath>

#include "referee.hpp"

namespace games {
namespace {

constexpr float resting_speed = 0.1F;  // m/s

/// m/s that it travels at when nothing is in its way.
float pace_of(const Game& game, const Actor& actor) {
  const auto is_member = [](const Part& part) { return part.errand == Errand::formation; };
  const std::vector<Part>& cast = game.script->cast;
  float pace = actor.part->speed;
  if (actor.part->role == Role::hunter) pace = std::min(pace, 3.0F);
  if (!is_member(*actor.part) && actor.part != cast.data()) return pace;
  for (const Part& part : cast) {
    if (is_member(part)) pace = std::min({pace, part.speed / 2, cast[0].speed / 2});
  }
  return pace;
}

/// The ways that must be walked before it can arrive. A member first waits for its leader's.
Route route_of(const Game& game, const Actor& actor) {
  const Level& level = game.script->level;
  const vec3& here = actor.body.position;
  auto route = find_route(level, game.is_shut, here, game.goal_of(actor));
  // The nearest place to a goal that is out of reach may be anywhere.
  if (!route)
    route = {level.pitch * float(level.rooms.size()), static_cast<int>(level.passages.size())};
  const vec3 inside = level.rooms[level.room_at(here)].space.nearest(here);
  if (level.rooms.size() > 1 && std::hypot(inside.x - here.x, inside.z - here.z) > 0)
    ++route->passages;
  if (actor.part->errand == Errand::formation && &actor != game.actors.data()) {
    const Route leaders = route_of(game, game.actors[0]);
    route = {route->length + leaders.length, route->passages + leaders.passages};
  }
  return *route;
}

/// A slot may lie where no body fits or stands, and allies round a target, or a crowd that hems it
/// in, may leave a gunner no line of fire.
bool has_cause_to_stop_short(const Game& game, const Actor& actor) {
  const Part& part = *actor.part;
  if (part.errand == Errand::formation) {
    const Level& level = game.script->level;
    const vec3& slot = actor.report.bound_for;
    const bool is_overhead = game.script->space == Space::walking &&
                             slot.y > level.rooms[level.room_at(slot)].space.upper.y + waist;
    return actor.report.unreachable &&
           (is_overhead || !level.is_free(slot, game.script->widest() + 0.25F));
  }
  const auto is_by_target = [&](const thigmo::Body3& ally) {
    return ally.id != part.id && distance(ally.position, game.goal_of(actor)) < 4;
  };
  const auto is_beside = [&](const thigmo::Body3& other) {
    return distance(other.position, actor.body.position) < other.radius + 2 * part.radius;
  };
  const Briefing& told = actor.briefing;
  return part.role == Role::gunner && part.errand == Errand::ring && actor.report.stuck &&
         (std::any_of(told.allies.begin(), told.allies.end(), is_by_target) ||
          std::count_if(told.neighbours.begin(), told.neighbours.end(), is_beside) >= 2);
}

/// Whether it says that it has arrived, and is as near as those who are nearer leave room for.
bool is_there(const Game& game, const Actor& actor) {
  if (!actor.report.arrived && !has_cause_to_stop_short(game, actor)) return false;
  const Part& part = *actor.part;
  const vec3 goal = game.goal_of(actor);
  const float off = distance(actor.body.position, goal);
  float file = 0;
  float area = game.player ? player_radius * player_radius : 0;
  for (const Actor& other : game.actors) {
    if (!other.is_alive() || distance(other.body.position, goal) > off) continue;
    area += other.body.radius * other.body.radius;
    file += 2.2F * other.body.radius;
  }
  float stand_off = part.errand == Errand::ring ? 3 : part.within;
  if (part.errand == Errand::formation)
    stand_off = std::max(1.5F, 4 * game.script->widest()) *
                float(std::min<std::size_t>(game.actors.size(), 17));
  const Level& level = game.script->level;
  const vec3& here = actor.body.position;
  const vec3 inside = level.rooms[level.room_at(here)].space.nearest(here);
  // In a corridor they can only stand in file.
  if (game.script->layout >= Layout::corridors &&
      std::hypot(inside.x - here.x, inside.z - here.z) > 0)
    stand_off += file;
  // Discs that fill a corner loosely reach about three times the root of their squared radii.
  return off <= stand_off + 0.5F + 2 * part.radius + 3 * std::sqrt(area);
}

bool has_ended(const Game& game, const Actor& actor) {
  if (actor.promise == Promise::arrives) return is_there(game, actor);
  if (actor.promise == Promise::gives_up) return actor.report.unreachable || is_there(game, actor);
  return actor.promise == Promise::nothing || actor.is_called_off;
}

}  // namespace

/// Each gets twice the time to walk its way, and time for every other to go first.
void Referee::set_deadlines(const Game& game, Ai& ai) {
  const Script& script = *game.script;
  std::vector<thigmo::PathRequest<vec3>> journeys;
  float heads = 0;
  float slowest = 100;
  bool has_vehicles = false;
  for (const Actor& actor : game.actors) {
    if (!actor.is_alive()) continue;
    ++heads;
    const thigmo::Body3& body = actor.body;
    const bool is_listener = actor.part->role == Role::listener && !script.noises.empty();
    // A field plans for the widest.
    const float radius = script.navigation == Navigation::field && !script.caps_all_requests
                             ? script.widest()
                             : body.radius;
    if (!is_listener) journeys.push_back({body.position, game.goal_of(actor), radius});
    // One that hears round corners asks for the way to the noise.
    if (!script.noises.empty() && (is_listener || actor.report.awaits_path))
      journeys.push_back({body.position, script.noises.back().place, radius});
    if (actor.part->is_solid()) slowest = std::min(slowest, pace_of(game, actor));
    has_vehicles |= actor.part->is_vehicle();
  }
  float breaking_time = 0;
  for (const float work : game.work_left) breaking_time += std::max(work, 0.0F);
  // An agent holds four corners at a time, so a long way is asked for several times.
  planning_time_ =
      script.navigation < Navigation::queue
          ? 0
          : 8 * float(ai.cost_of_paths(journeys)) / float(script.path_budget) / script.hertz;
  for (std::size_t i = 0; i < game.actors.size(); ++i) {
    const Actor& actor = game.actors[i];
    const Route route = route_of(game, actor);
    const float walk = route.length / (route.passages > 0 ? slowest : pace_of(game, actor));
    const float lanes = float(std::min(route.passages, 2)) * (1.5F + 0.6F * script.level.thickness);
    const float turn = 0.25F + (script.widest() + lanes) / slowest;
    // A vehicle needs three moves to turn round.
    const float seconds = (10 + 2 * walk + turn * heads) * (has_vehicles ? 2.0F : 1.0F);
    records_[i].deadline = game.time + seconds + *planning_time_ + breaking_time;
    if (actor.is_alive()) last_deadline_ = std::max(last_deadline_, records_[i].deadline);
  }
}

void Referee::check_progress(const Game& game, const Actor& actor, Record& record) {
  const Report& report = actor.report;
  record.waited = report.awaits_path ? record.waited + game.dt : 0;
  if (planning_time_ &&
      std::min(record.waited, game.time - game.script->still_at) > 5 + *planning_time_)
    blame(Rule::answer, game, actor, "it has waited " + text_of(record.waited) + " s for a path");

  const bool is_bound = game.is_still && actor.promise != Promise::nothing &&
                        !actor.is_called_off && actor.part->errand != Errand::formation;
  const bool has_spoken = report.arrived || report.stuck || report.unreachable ||
                          report.awaits_path || report.link != thigmo::no_id;
  record.idle_for += game.dt;
  if (!is_bound || has_spoken || distance(actor.body.position, record.anchor) > 1) {
    record.anchor = actor.body.position;
    record.idle_for = 0;
  }
  if (record.idle_for > 30)
    blame(Rule::progress, game, actor,
          "it has not moved a metre in 30 s, and does not say `stuck`");

  if (!game.is_still || record.is_done) return;
  record.is_done = has_ended(game, actor);
  if (record.is_done || game.time <= record.deadline) return;
  const std::string late =
      " " + text_of(game.time - game.script->still_at) + " s into the second act, " +
      text_of(distance(actor.body.position, game.goal_of(actor))) + " m from its goal";
  if (actor.promise == Promise::arrives)
    return blame(Rule::arrival, game, actor, "it has not arrived" + late);
  blame(Rule::progress, game, actor, "it has not said that it cannot get there" + late);
}

void Referee::check_ending(const Game& game) {
  const Actor* restless = nullptr;
  bool are_all_done = true;
  bool is_anyone_waiting = false;
  for (std::size_t i = 0; i < game.actors.size(); ++i) {
    const Actor& actor = game.actors[i];
    if (!actor.is_alive()) continue;
    is_anyone_waiting |= actor.report.awaits_path && actor.part->role == Role::listener;
    if (actor.promise == Promise::nothing) continue;
    are_all_done &= records_[i].is_done;
    // docs/minds.md: "A plane circles when told to hold". A crowd may keep it from landing.
    if (actor.part->role == Role::plane && records_[i].is_done) continue;
    const vec3& velocity = actor.report.velocity;
    const float climb = game.script->space == Space::flying ? velocity.y : 0;
    if (std::hypot(velocity.x, climb, velocity.z) > resting_speed || !has_ended(game, actor))
      restless = &actor;
  }
  rested_for_ = restless != nullptr || is_anyone_waiting ? 0 : rested_for_ + game.dt;
  const bool is_late = game.time > last_deadline_ + 10;
  if (is_late && are_all_done && restless != nullptr) {
    blame(Rule::rest, game, *restless,
          has_ended(game, *restless) ? "it has not come to rest"
                                     : "it had arrived, and no longer has");
  }
  // Once one has missed its deadline, the others' would show nothing new.
  is_decided_ = rested_for_ > 2 || (is_late && (restless != nullptr || is_anyone_waiting)) ||
                breaches.contains(Rule::arrival);
}

}  // namespace games
