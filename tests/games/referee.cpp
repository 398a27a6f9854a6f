// The rules about one frame. Those about a whole journey are in journeys.cpp.
#include "referee.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <thigmo/core/trigonometry.hpp>

namespace games {
namespace {

using thigmo::Event;

/// A ray that only grazes a corner may go either way, so five that are 3 mm apart must all hit.
bool has_line(const Game& game, const vec3& from, const vec3& to) {
  const auto nudges = {vec3(0), vec3(1, 1, 0), vec3(-1, -1, 0), vec3(0, 1, 1), vec3(0, -1, -1)};
  return std::any_of(nudges.begin(), nudges.end(), [&](const vec3& nudge) {
    const vec3 offset = nudge * 0.003F;
    return !game.world.any_hit(
        thigmo::Ray3::between(from + offset, to + offset, thigmo::Purpose::sight));
  });
}

const thigmo::Target3* find_target(const Actor& actor, thigmo::Id id) {
  for (const thigmo::Target3& target : actor.briefing.targets) {
    if (target.id == id) return &target;
  }
  return nullptr;
}

/// How far apart two points are. Walkers are upright, so for them height does not count.
float apart(const Game& game, const vec3& a, const vec3& b) {
  return game.script->space == Space::flying ? distance(a, b) : std::hypot(a.x - b.x, a.z - b.z);
}

bool is_near_a_machine(const Game& game, const Actor& actor, float margin) {
  const std::vector<Machine>& machines = game.script->machines;
  return std::any_of(machines.begin(), machines.end(), [&](const Machine& machine) {
    const vec3 offset = machine.centre - actor.body.position;
    return std::hypot(offset.x, offset.z) < 1.05F + actor.body.radius + margin;
  });
}

}  // namespace

std::string text_of(float value) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.2f", static_cast<double>(value));
  return text.data();
}

void Referee::blame(Rule rule, const Game& game, const Actor& actor, const std::string& what) {
  breaches.try_emplace(rule, Breach{game.time, actor.part->id, actor.body.position, what});
}

void Referee::check_decisions(const Game& game, Ai& ai) {
  if (game.is_still && !planning_time_) set_deadlines(game, ai);
  check_costs(game);
  for (std::size_t i = 0; i < game.actors.size(); ++i) {
    const Actor& actor = game.actors[i];
    if (!actor.is_alive()) continue;
    const Report& report = actor.report;
    if (!report.invalid.empty()) blame(Rule::validity, game, actor, report.invalid);
    if (report.bad_input || !std::isfinite(length(report.velocity) + length(report.facing)))
      blame(Rule::validity, game, actor,
            "good input got a command that is bad, or says `bad_input`");
    if (report.events.has(Event::fired)) check_shot(game, actor);
    if (report.events.has(Event::sight_gained)) check_sight(game, actor);
    check_tactics(game, actor, records_[i]);
    check_hearing(game, actor, records_[i]);
    check_link(game, actor, records_[i]);
    if (actor.part->is_vehicle()) check_turning(game, actor, records_[i]);
  }
}

void Referee::check_motion(const Game& game) {
  check_overlaps(game);
  for (std::size_t i = 0; i < game.actors.size(); ++i) {
    const Actor& actor = game.actors[i];
    if (!actor.is_alive() || !actor.part->is_solid()) continue;
    if (actor.has_fallen) blame(Rule::fall, game, actor, "it walked off an edge");
    check_walls(game, actor, records_[i]);
    check_firmness(game, actor, records_[i]);
    check_progress(game, actor, records_[i]);
  }
  if (game.is_still) check_ending(game);
}

void Referee::check_costs(const Game& game) {
  const Script& script = *game.script;
  std::size_t rays = 0;
  std::size_t queries = game.budgeted_queries;
  for (const Actor& actor : game.actors) {
    if (!actor.is_alive()) continue;
    rays += actor.report.rays;
    if (script.ray_budget > 0 && rays > script.ray_budget)
      blame(Rule::budget, game, actor, "its rays took the frame over its cap");
    queries += actor.report.path_queries;
    if (queries > script.path_budget)
      blame(Rule::budget, game, actor, std::to_string(queries) + " queries for paths in one frame");
  }
}

void Referee::check_shot(const Game& game, const Actor& actor) {
  // docs/agents.md: "by default nothing holds its fire".
  if (actor.part->role == Role::drone || actor.part->role == Role::classic) return;
  const thigmo::Target3* const target = find_target(actor, actor.report.target);
  if (target == nullptr) return blame(Rule::shot, game, actor, "it shot at one who is no target");
  const vec3& from = actor.body.position;
  // A gunner leads its target. A hunter's shots scatter round the line that it has checked.
  vec3 to = target->position;
  if (actor.part->role == Role::gunner) {
    const float ahead = distance(from, to) - length(target->velocity) * distance(from, to) / 10;
    to = from + actor.report.aim * (ahead - target->radius);
  }
  if (!has_line(game, from, to)) blame(Rule::shot, game, actor, "it shot through a wall");
  for (const thigmo::Body3& ally : actor.briefing.allies) {
    const vec3 passing = thigmo::math::nearest_on_segment(from, to, ally.position);
    if (ally.id != actor.body.id && distance(passing, ally.position) < 0.9F * ally.radius)
      blame(Rule::shot, game, actor, "it shot through its ally " + std::to_string(ally.id));
  }
}

void Referee::check_tactics(const Game& game, const Actor& actor, Record& record) {
  const Part& part = *actor.part;
  const Report& report = actor.report;
  if (report.events.has(Event::fired)) {
    const auto strikes_too = [&](const Actor& other) {
      return other.is_alive() && other.report.has_turn &&
             other.report.events.has(Event::fired, report.target);
    };
    if (part.takes_turns &&
        (!report.has_turn || std::count_if(game.actors.begin(), game.actors.end(), strikes_too) >
                                 game.script->strikers))
      blame(Rule::turns, game, actor, "it struck out of turn");
    if (thigmo::math::angle_between(report.aim, actor.briefing.body.facing) >
        thigmo::degrees(part.arc / 2 + 1))
      blame(Rule::arc, game, actor, "it fired outside its arc");
  }
  // It finds out at its next decision.
  record.strayed_for =
      part.leash > 0 && report.strayed > part.leash ? record.strayed_for + game.dt : 0;
  if (record.strayed_for > 1) blame(Rule::leash, game, actor, "it keeps on beyond its leash");
}

void Referee::check_sight(const Game& game, const Actor& actor) {
  const bool is_hunter = actor.part->role == Role::hunter;
  const float range = is_hunter ? 30 : 15;
  const float half_angle = thigmo::degrees(is_hunter ? 22.5F : 60.0F);
  for (const thigmo::Events::Entry& entry : actor.report.events) {
    // One that drops out of a full memory and comes straight back was in sight all along.
    if (entry.event != Event::sight_gained ||
        actor.report.events.has(Event::sight_lost, entry.target))
      continue;
    const thigmo::Target3* const target = find_target(actor, entry.target);
    if (target == nullptr) return blame(Rule::sight, game, actor, "it saw one who is no target");
    const auto line = thigmo::math::polar(target->position - actor.body.position);
    if (line.length > range * 1.001F ||
        thigmo::math::angle_between(line.direction, actor.body.facing) > half_angle * 1.01F)
      blame(Rule::sight, game, actor, "it saw one who is outside its cone");
    if (!has_line(game, actor.body.position, target->position))
      blame(Rule::sight, game, actor, "it saw through a wall");
  }
}

void Referee::check_hearing(const Game& game, const Actor& actor, Record& record) {
  const Script& script = *game.script;
  for (const std::size_t noise : game.noises) {
    const vec3& ear = actor.body.position;
    record.earshots[noise] = {ear, has_line(game, ear, script.noises[noise].place), game.is_shut};
  }
  for (auto& [index, earshot] : record.earshots) {
    const Noise& noise = script.noises[index];
    for (std::size_t i = 0; i < game.is_shut.size(); ++i)
      earshot.stayed_shut[i] = earshot.stayed_shut[i] && game.is_shut[i];
    if (!actor.report.suspected || distance(*actor.report.suspected, noise.place) > 0.002F ||
        !record.heard.insert(index).second)
      continue;
    const Role role = actor.part->role;
    const float reach = noise.loudness * actor.part->hearing * 1.001F;
    const float through_walls = role == Role::tactical || role == Role::listener ? 0.25F : 0.4F;
    const bool has_way = script.navigation != Navigation::none &&
                         find_route(script.level, earshot.stayed_shut, earshot.ear, noise.place);
    if (distance(earshot.ear, noise.place) >
        reach * (earshot.has_line || has_way ? 1 : through_walls)) {
      blame(Rule::hearing, game, actor,
            has_way ? "it heard a noise beyond earshot" : "it heard a noise that has no way to it");
    }
  }
}

void Referee::check_link(const Game& game, const Actor& actor, Record& record) {
  const thigmo::Id link = actor.report.link;
  const bool is_new = std::exchange(record.link, link) != link;
  if (link == thigmo::no_id) return;
  const vec3& here = actor.body.position;
  for (std::size_t door = 0; door < game.work_left.size(); ++door) {
    const thigmo::Shape3 shape = game.door_shape(door);
    // A crowd may push it away while it waits.
    if (shape.id == link && (!is_new || (game.work_left[door] > 0 &&
                                         distance(shape.bounds().nearest(here), here) < 2.5F)))
      return;
  }
  blame(Rule::link, game, actor, "it waits at a barricade that is not there");
}

void Referee::check_turning(const Game& game, const Actor& actor, const Record& record) {
  const Report& report = actor.report;
  const float turned = thigmo::math::angle_between(actor.body.facing, report.facing);
  // The presets: a turning circle of 1 m, or 120 degrees a second on the spot.
  const float rate = actor.part->role == Role::tank
                         ? thigmo::degrees(120.0F)
                         : std::max(length(actor.body.velocity), length(report.velocity));
  // On a crowd, it finishes a turn that it began before a wall slowed it.
  if (game.script->is_on_crowd && record.free_for < 0.2F) return;
  if (turned > rate * game.dt * 1.05F + 1e-3F) {
    blame(Rule::turning, game, actor,
          "it turned at " + text_of(turned / game.dt) + " rad/s at " +
              text_of(length(report.velocity)) + " m/s");
  }
}

/// Once it has stopped, only a machine that closes in may move it.
void Referee::check_firmness(const Game& game, const Actor& actor, Record& record) {
  const vec3& here = actor.body.position;
  if (!actor.briefing.order.stands_firm || actor.part->role == Role::plane ||
      is_near_a_machine(game, actor, 2))
    return record.post.reset();
  if (!record.post && apart(game, actor.body.velocity, vec3(0)) < 0.01F) record.post = here;
  if (record.post && apart(game, here, *record.post) > actor.body.radius / 2)
    blame(Rule::firm, game, actor, "it left the place where it stood firm");
}

void Referee::check_overlaps(const Game& game) {
  for (const Actor& actor : game.actors) {
    if (!actor.is_alive() || !actor.part->is_solid()) continue;
    const auto check = [&](const thigmo::Body3& other) {
      // docs/crowds.md counts a collision from 0.9 of the sum of the radii.
      const float least = 0.9F * (actor.body.radius + other.radius);
      if (std::abs(actor.body.position.x - other.position.x) < least &&
          apart(game, actor.body.position, other.position) < least)
        blame(Rule::overlap, game, actor, "it overlaps " + std::to_string(other.id));
    };
    if (game.player) check(*game.player);
    for (const Actor* other = game.actors.data(); other != &actor; ++other) {
      if (other->is_alive() && other->part->is_solid()) check(other->body);
    }
  }
}

/// A contact must be rare, and must end before the body's centre would have entered the wall.
void Referee::check_walls(const Game& game, const Actor& actor, Record& record) {
  // docs/limits.md: "A hit is remembered as a point that stays put", so machines do not count.
  const float push = is_near_a_machine(game, actor, 0) ? 0 : actor.pushed_back;
  const float contact_depth = actor.body.radius / 10;
  record.free_for = actor.pushed_back > 0 ? 0 : record.free_for + game.dt;
  if (record.free_for > 0.25F) record.pressed = 0;
  wall_contacts_ +=
      record.pressed <= contact_depth && record.pressed + push > contact_depth ? 1 : 0;
  record.pressed += push;
  agent_seconds_ += game.dt;
  if (record.pressed > actor.body.radius) blame(Rule::wall, game, actor, "it drives into a wall");
  if (float(wall_contacts_) > 2 + agent_seconds_ / 60)
    blame(Rule::wall, game, actor, "walls are touched more than once a minute for each agent");
}

}  // namespace games
