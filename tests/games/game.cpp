#include "game.hpp"

#include <algorithm>
#include <kit/fingerprint.hpp>
#include <kit/walking.hpp>

namespace games {
namespace {

constexpr thigmo::Id first_door = 10000;
constexpr thigmo::Id first_machine = 20000;

vec3 tile_under(const vec3& place) {
  return {std::floor(place.x) + 0.5F, place.y, std::floor(place.z) + 0.5F};
}

}  // namespace

Game::Game(const Script& played)
    : script(&played),
      world(played.level.solids),
      is_shut(played.level.passages.size()),
      dice_(~played.seed),
      toggles_done_(played.doors.size()),
      machine_phases_(played.machines.size()),
      claims_(played.cast.size()) {
  for (const Part& part : played.cast) {
    actors.push_back(
        {.part = &part, .body = {part.start, vec3(0), part.facing, part.id, part.radius}});
    actors.back().body.rank = static_cast<std::uint8_t>(part.rank);
    if (played.shows_teams) actors.back().body.team = static_cast<std::uint16_t>(part.team);
  }
  if (!played.player_route.empty())
    player = {.position = played.player_route[0], .id = player_id, .radius = player_radius};
  for (std::size_t i = 0; i < played.doors.size(); ++i) {
    is_shut[played.doors[i].passage] = played.doors[i].starts_shut;
    work_left.push_back(played.doors[i].work);
    if (played.doors[i].starts_shut || work_left[i] > 0) world.add(door_shape(i));
  }
  for (std::size_t i = 0; i < played.machines.size(); ++i) world.add(machine_shape(i, 0));
}

thigmo::Shape3 Game::door_shape(std::size_t door) const {
  thigmo::Shape3 shape = script->level.passages[script->doors[door].passage].door;
  shape.id = first_door + door;
  using thigmo::Purpose;
  return script->doors[door].work > 0
             ? shape.stopping({Purpose::avoid, Purpose::sight, Purpose::fire})
             : shape;
}

thigmo::Shape3 Game::machine_shape(std::size_t machine, float phase) const {
  const vec3 at(script->machines[machine].centre.x, 0, script->machines[machine].centre.z);
  const thigmo::Id id = first_machine + machine;
  if (script->machines[machine].swings) {
    return thigmo::Shape3::box(at + vec3(0, -3, -0.05F), at + vec3(0.98F, 5, 0.05F), id)
        .rotated(thigmo::Rotation3::by(std::sin(phase), {0, 1, 0}), at);
  }
  return thigmo::Shape3::box(at + vec3(-0.45F, -3, -0.45F), at + vec3(0.45F, 5, 0.45F), id)
      .moved({0.4F * std::sin(phase), 0, 0});
}

void Game::show_solids(Ai& ai) const {
  for (std::size_t i = 0; i < script->doors.size(); ++i) {
    const bool is_there = is_shut[script->doors[i].passage] || work_left[i] > 0;
    ai.place(first_door + i, is_there ? std::optional(door_shape(i)) : std::nullopt);
  }
  for (std::size_t i = 0; i < script->machines.size(); ++i)
    ai.place(first_machine + i, machine_shape(i, machine_phases_[i]));
}

/// Whether a body touches the solid, or could within so many seconds.
bool Game::is_near_a_body(const thigmo::Shape3& solid, float seconds) const {
  return std::any_of(actors.begin(), actors.end(), [&](const Actor& actor) {
    const thigmo::Body3& body = actor.body;
    return actor.is_alive() && distance(kit::nearest_point(solid, body.position), body.position) <
                                   body.radius + 0.1F + length(body.velocity) * seconds;
  });
}

/// As in any game, a door does not shut on a body, and a machine does not crush one.
void Game::work_doors_and_machines() {
  for (std::size_t i = 0; i < script->doors.size() && !is_still; ++i) {
    const Door& door = script->doors[i];
    if (toggles_done_[i] == door.toggles.size() || door.toggles[toggles_done_[i]] > time) continue;
    if (!is_shut[door.passage] && is_near_a_body(door_shape(i), 0.7F)) continue;
    is_shut[door.passage] ? world.remove(first_door + i) : world.add(door_shape(i));
    is_shut[door.passage].flip();
    ++toggles_done_[i];
  }
  for (std::size_t i = 0; i < script->machines.size(); ++i) {
    const float phase = machine_phases_[i] + dt / 2;
    if (is_near_a_body(machine_shape(i, phase), 0.2F)) continue;
    machine_phases_[i] = phase;
    world.replace(machine_shape(i, phase));
  }
}

void Game::break_barricades() {
  for (std::size_t i = 0; i < work_left.size(); ++i) {
    const auto is_at_work = [&](const Actor& actor) {
      return actor.is_alive() && actor.report.link == first_door + i;
    };
    if (work_left[i] <= 0 || std::none_of(actors.begin(), actors.end(), is_at_work)) continue;
    work_left[i] -= dt;
    if (work_left[i] <= 0) world.remove(first_door + i);
  }
}

/// Nobody is born in another's way, or in the second act. A plane lands when it gets to its goal.
void Game::bring_in_and_take_out() {
  for (Actor& actor : actors) {
    const Part& part = *actor.part;
    const auto is_in_the_way = [&](const thigmo::Body3& body) {
      return distance(body.position, part.start) <
             body.radius + part.radius + 0.1F + length(body.velocity) * 0.7F;
    };
    const auto has_room = [&] {
      return !is_still && !(player && is_in_the_way(*player)) &&
             std::none_of(actors.begin(), actors.end(), [&](const Actor& other) {
               return other.is_alive() && other.part->is_solid() && is_in_the_way(other.body);
             });
    };
    if (actor.life == Actor::Life::unborn && time >= part.born_at &&
        (!part.is_solid() || has_room()))
      actor.life = Actor::Life::alive;
    const bool lands =
        part.role == Role::plane && is_still &&
        (actor.is_called_off || distance(actor.body.position, goal_of(actor)) < 2.5F + part.within);
    if (lands || actor.has_fallen || time >= part.removed_at.value_or(time + 1))
      actor.life = Actor::Life::gone;
  }
}

vec3 Game::goal_of(const Actor& actor) const {
  const Errand errand = actor.part->errand;
  if (errand == Errand::formation) return actors[0].body.position;
  if (errand == Errand::place || errand == Errand::stay || !player) return actor.part->goal;
  return errand == Errand::tile ? tile_under(player->position) : player->position;
}

vec3 Game::shared_goal() const {
  if (script->rally || !player) return script->rally.value_or(vec3(0));
  const bool is_tiled = std::any_of(script->cast.begin(), script->cast.end(),
                                    [](const Part& part) { return part.errand == Errand::tile; });
  return is_tiled ? tile_under(player->position) : player->position;
}

Promise Game::promise_for(const Actor& actor) const {
  const Part& part = *actor.part;
  if (!actor.is_alive() || !part.is_solid()) return Promise::nothing;
  if (part.errand == Errand::stay) return Promise::rests;
  const vec3& here = actor.body.position;
  const auto route = find_route(script->level, is_shut, here, goal_of(actor));
  const bool needs_no_path =
      route && route->passages == 0 &&
      script->level.rooms[script->level.room_at(here)].space.nearest(here) == here;
  const bool has_way = script->navigation != Navigation::none
                           ? route.has_value()
                           : needs_no_path || script->layout == Layout::open;
  if (part.errand == Errand::formation) {
    const bool is_led = actors[0].promise == Promise::arrives &&
                        actors[0].part->role != Role::plane &&
                        (script->navigation != Navigation::none || script->layout == Layout::open);
    return has_way && is_led ? Promise::arrives : Promise::rests;
  }
  if (has_way) return Promise::arrives;
  // A drone never gives its target up.
  const bool can_tell = script->navigation != Navigation::none && part.errand != Errand::ring;
  return can_tell ? Promise::gives_up : Promise::reports;
}

void Game::lead_formation(Ai& ai) {
  members_.clear();
  float slowest = actors[0].part->speed;
  for (const Actor& actor : actors) {
    if (actor.part->errand != Errand::formation || !actor.is_alive() || actor.is_called_off)
      continue;
    members_.push_back(actor.body);
    slowest = std::min(slowest, actor.part->speed);
  }
  leaders_speed_ = 0;
  if (!actors[0].is_alive() || actors[0].part->errand == Errand::formation) members_.clear();
  if (members_.empty()) return;
  leaders_speed_ = std::max(ai.march(actors[0].body, members_, dt), 0.01F) * slowest / 2;
}

Order Game::order_for(const Actor& actor) const {
  const Part& part = *actor.part;
  const std::optional<Interlude>& interlude = part.interlude;
  if (interlude && time >= interlude->from && time < interlude->until) {
    return {.kind = interlude->place ? Order::Kind::go_to : Order::Kind::hold,
            .place = interlude->place.value_or(vec3(0)),
            .stands_firm = interlude->stands_firm};
  }
  if (actor.is_called_off || part.errand == Errand::stay) return {Order::Kind::hold};
  if (part.errand == Errand::formation) {
    const auto slot = std::find_if(members_.begin(), members_.end(),
                                   [&](const thigmo::Body3& body) { return body.id == part.id; });
    return {.kind = slot != members_.end() ? Order::Kind::slot : Order::Kind::hold,
            .slot = static_cast<std::size_t>(slot - members_.begin())};
  }
  // Whoever would go on fighting, searching or roaming is ordered to its goal in the end.
  const bool is_distracted =
      part.errand != Errand::ring &&
      (script->has_fights || !script->noises.empty() || part.roaming != Roaming::none);
  if (!part.is_ordered && !(is_still && is_distracted)) return {};
  return {.kind = Order::Kind::go_to,
          .place = goal_of(actor),
          .velocity = part.errand == Errand::player && player ? player->velocity : vec3(0),
          .within = part.within,
          .cruise = &actor == actors.data() ? leaders_speed_ : 0,
          .stops_to_fight = part.attack_moves && !is_still,
          .via = is_still ? std::nullopt : part.via};
}

void Game::add_teams(Actor& actor) const {
  const Part& part = *actor.part;
  const bool is_drone = part.role >= Role::drone && part.role <= Role::classic;
  if (part.role == Role::guide || part.role == Role::listener) return;
  if (player && (script->has_fights || is_drone || part.roaming != Roaming::none))
    actor.briefing.targets.push_back(as_target(*player));
  if (!script->has_fights) return;
  for (const Actor& other : actors) {
    if (!other.is_alive() || !other.part->is_solid()) continue;
    if (other.part->team == part.team) {
      actor.briefing.allies.push_back(other.body);
    } else if (!(is_drone && is_still)) {
      actor.briefing.targets.emplace_back(as_target(other.body)).threat = other.part->threat;
    }
  }
}

void Game::brief(Actor& actor, std::size_t body_index) {
  Briefing& briefing = actor.briefing;
  briefing.body = actor.body;
  briefing.neighbours.resize(actor.part->is_solid() ? 10 : 0);
  briefing.neighbours.resize(grid_.neighbours_of(body_index, briefing.neighbours).size());
  briefing.allies.clear();
  briefing.targets.clear();
  add_teams(actor);
  briefing.stimuli.clear();
  for (const std::size_t noise : noises) {
    briefing.stimuli.push_back(
        thigmo::Stimulus3::noise(script->noises[noise].place, script->noises[noise].loudness));
  }
  for (const Actor& other : actors) {
    if (script->has_damage && other.is_alive() &&
        other.report.events.has(thigmo::Event::fired, actor.part->id))
      briefing.stimuli.push_back(thigmo::Stimulus3::damage(other.body.position, other.part->id));
  }
  if (!actor.part->is_ordered) briefing.waypoint = actor.part->goal;
  briefing.order = order_for(actor);
  briefing.dt = dt;
  briefing.may_cast = true;
  briefing.shows_teams =
      script->shows_teams && script->has_fights && !is_still && !briefing.allies.empty();
}

void Game::share_rays(Ai& ai) {
  for (std::size_t i = 0; i < actors.size(); ++i)
    claims_[i].rays = actors[i].is_alive() ? ai.count_rays(i, actors[i].briefing) : 0;
  thigmo::grant_rays(claims_, script->ray_budget);
  for (std::size_t i = 0; i < actors.size(); ++i) actors[i].briefing.may_cast = claims_[i].granted;
}

void Game::step_crowd(Ai& ai) {
  std::vector<const Briefing*> briefings;
  for (const Actor& actor : actors)
    briefings.push_back(actor.is_alive() ? &actor.briefing : nullptr);
  std::vector<Report> reports = ai.step_crowd(briefings, player, dt);
  for (std::size_t i = 0; i < actors.size(); ++i) {
    if (actors[i].is_alive()) actors[i].report = std::move(reports[i]);
  }
}

void Game::begin_second_act() {
  is_still = true;
  if (player) player->velocity = vec3(0);
  for (Actor& actor : actors) {
    actor.body.team = 0;  // docs/crowds.md promises no way past another team
    actor.promise = promise_for(actor);
    actor.is_called_off = actor.promise == Promise::rests;
  }
}

void Game::think(Ai& ai) {
  dt = 1 / script->hertz;
  if (script->is_uneven) dt *= dice_.chance(0.01F) ? 3 : dice_.between(0.5F, 1.5F);
  work_doors_and_machines();
  break_barricades();
  show_solids(ai);
  bring_in_and_take_out();
  if (!is_still && time >= script->still_at) begin_second_act();
  noises.clear();
  for (std::size_t i = 0; i < script->noises.size(); ++i) {
    if (script->noises[i].at > last_time_ && script->noises[i].at <= time) noises.push_back(i);
  }
  if (!script->is_on_crowd) budgeted_queries = ai.work(shared_goal());
  lead_formation(ai);

  bodies_.clear();
  float range = 4;  // m; docs/units.md asks for a second of travel
  for (const Actor& actor : actors) {
    if (!actor.is_alive() || !actor.part->is_solid()) continue;
    bodies_.push_back(actor.body);
    range = std::max(range, actor.part->speed);
  }
  if (player) bodies_.push_back(*player);
  grid_.rebuild(bodies_, range);
  std::size_t body_index = 0;
  for (Actor& actor : actors) {
    if (!actor.is_alive()) continue;
    brief(actor, body_index);
    body_index += actor.part->is_solid() ? 1U : 0U;
  }
  if (script->is_on_crowd) return step_crowd(ai);
  if (script->ray_budget > 0) share_rays(ai);
  for (std::size_t i = 0; i < actors.size(); ++i) {
    if (actors[i].is_alive()) actors[i].report = ai.tick(i, actors[i].briefing);
  }
}

void Game::move_actor(Actor& actor) const {
  const vec3 unhindered = actor.body.position + actor.report.velocity * dt;
  if (script->space == Space::walking) {
    kit::Walker walker{actor.body, waist, actor.body.radius};
    walker.obey(actor.report, dt, world);
    actor.body = walker.body;
    actor.body.crowd_hint = actor.report.crowd_hint;
    actor.has_fallen = walker.drops > 0;
  } else {
    kit::obey(actor.body, actor.report, actor.body.radius, dt, world);
  }
  vec3 shortfall = unhindered - actor.body.position;
  if (script->space == Space::walking) shortfall.y = 0;
  actor.pushed_back = length(shortfall) > 1e-4F ? length(shortfall) : 0;
}

/// It walks its route there and back, and gives way to nobody, but bodies stop it.
void Game::move_player() {
  const std::vector<vec3>& route = script->player_route;
  if (!player || is_still || route.size() < 2) return;
  const std::size_t lap = player_leg_ % (2 * route.size() - 2);
  const vec3 left = route[std::min(lap, 2 * route.size() - 2 - lap)] - player->position;
  const vec3 step = thigmo::math::limited(left, script->player_speed * dt);
  if (length(left) < 0.01F) ++player_leg_;
  const bool is_blocked = std::any_of(actors.begin(), actors.end(), [&](const Actor& actor) {
    const vec3 offset = actor.body.position - player->position;
    return actor.is_alive() && actor.part->is_solid() && dot(offset, step) > 0 &&
           length(offset - step) < actor.body.radius + player_radius + 0.02F;
  });
  player->velocity = is_blocked ? vec3(0) : step / dt;
  player->position += player->velocity * dt;
}

void Game::move() {
  for (Actor& actor : actors) {
    if (!actor.is_alive() || actor.part->role == Role::listener) continue;
    move_actor(actor);
    const Report& report = actor.report;
    // With no navigator, nothing leads back one that a crowd has pushed into another room.
    if (actor.promise == Promise::arrives && script->navigation == Navigation::none &&
        promise_for(actor) == Promise::reports)
      actor.promise = Promise::reports;
    actor.is_called_off |= actor.promise == Promise::reports && (report.stuck || report.arrived);
  }
  move_player();
  last_time_ = time;
  time += dt;
}

std::uint64_t Game::fingerprint() const {
  kit::Hash hash;
  for (const Actor& actor : actors) {
    if (actor.is_alive()) hash.add(actor.report.fingerprint);
  }
  return hash.value;
}

}  // namespace games
