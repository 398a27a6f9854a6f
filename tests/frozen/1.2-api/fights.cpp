#include <thigmo/behaviours.hpp>
#include <thigmo/behaviours/go_via.hpp>
#include <thigmo/behaviours/leash.hpp>
#include <thigmo/behaviours/melee.hpp>
#include <thigmo/core/body_height.hpp>
#include <thigmo/perception/threat.hpp>

#include "game.hpp"

namespace game {
namespace {

static_assert(same_as<GoVia2, GoVia<vec2>> && same_as<GoVia3, GoVia<vec3>> &&
              same_as<Leash2, Leash<vec2>> && same_as<Leash3, Leash<vec3>> &&
              same_as<Melee2, Melee<vec2>> && same_as<Melee3, Melee<vec3>>);

struct Farthest {
  float operator()(const ThreatInput<>& target) const { return target.distance; }
};
struct SniperPolicies : GuardPolicies<vec2> {
  using Threat = Farthest;
};
static_assert(ThreatPolicy<Farthest, float> && ThreatPolicy<ThreatScore<>, float>);
static_assert(
    same_as<decltype(BasicGuard<vec2, SniperPolicies>::Config{}.vision.threat), Farthest>);

void use_threats() {
  const ThreatScore<> score{.for_damage = 1, .for_each_attacker = 0.1F};
  EXPECT(score({.distance = 5, .range = 15, .damage = 3, .threat = 1, .attackers = 0}) >
         score({.distance = 5, .attackers = 2}));
  const Target2 foe{.id = 7, .position = {-3, 0}, .threat = 1, .attackers = 2};
  const Vision<vec2> vision;
  Vision<vec2>::State seen;
  const Stimulus2 blow = Stimulus2::damage(foe.position, foe.id, 2);
  vision.take_damage(seen, {}, Items<Stimulus2>(blow), dt);
  EXPECT(blow.source == 7 && blow.weight == 2);
  mention(seen.turns_to(), Track<vec2>{}.damage, Track<vec2>{}.threat);

  auto tactics = Guard2D::Config::tactical().tactics;
  tactics.takes_cover = true;
  tactics.snap_time = 0.2F;
  tactics.leash.length = 9;
  EXPECT(!validate(tactics));
  Turret<vec2> turret;
  turret.arc = 1;
  Turret<vec2>::State aim;
  EXPECT(turret.track(aim, {5, 0}, dt, {1, 0}) && !turret.track(aim, {-5, 0}, dt, {1, 0}));

  const Mover<vec2> mover{.team = 1, .rank = 1};
  const Body2 ally;
  mention(PlaceQuery2(mover).hidden_from(foe, 2).nearer_than(ally, 1),
          PlaceFinder<vec2>::shortlist_size);
}

void use_behaviours() {
  const Fighter fighter;
  const Situation2 now = situation_of(fighter.config(), fighter.spawn(1), Body2{}, dt);
  GoVia2::State passing{.next = 0};
  EXPECT(GoVia2{.radius = 1}.steer(passing, now, vec2(5, 5), Intent2::go_to({9, 0})).place.y == 5);
  Leash2::State leash{.is_taut = false};
  EXPECT(Leash2{.length = 2}.steer(leash, now, {9, 0}).moves() && leash.is_taut);

  const Melee2 melee{
      .strikers = 1, .reach = 0.4F, .wait_distance = 2, .turn_time = 3, .up = Axis::y};
  const Body2 victim{.id = 9, .radius = 0.4F};
  const std::array attackers = {Body2{.position = {2, 0}, .id = 1, .radius = 0.3F},
                                Body2{.position = {-2, 0}, .id = 2, .radius = 0.3F}};
  std::array<Melee2::State, 2> states{};
  melee.update(states, attackers, victim, 0.1F, StaticWorld2{});
  EXPECT(states[0].has_place && states[0].has_turn != states[1].has_turn);
  EXPECT(Melee2::order(states[0], victim).holds_fire != states[0].has_turn);
  mention(states[0].offset, states[0].bearing, states[0].waited, states[0].struck_for,
          Melee2::rays_per_update);
}

}  // namespace

void use_fights() {
  use_threats();
  use_behaviours();
  EXPECT(Intent2::attack_move({1, 0}).stops_to_fight);
  EXPECT(Intent2::hold().standing_firm().stands_firm);
  const BodyHeight<> tall{.height = 2, .origin = 0, .up = Axis::y};
  EXPECT(with_height(Body3{}, tall).centre_offset.y == 1);
  EXPECT(with_height(Guard::Config{}, tall).vision.eye_offset.y > 1);

  const Obstacles<vec2> obstacles;
  const Surroundings2 around{.neighbours = {},
                             .obstacles = obstacles,
                             .dead_end = vec2(1, 0),
                             .is_way_known = true,
                             .stands_firm = false,
                             .storey_height = 2,
                             .stand_off = 1};
  mention(around, CrowdStatus{.is_jammed = false, .is_stranded = false},
          Separation<vec2>{.interval = 0}, Vantage2::State{}.range,
          GuideDrone::State{}.is_overtaken, Drone2D::State{}.at_a_loss_for,
          Journey<vec2>{}.has_stopped_to_fight, PathState<vec2>{}.planned_start,
          Guard2D::State{}.tactics.leash.is_taut);
}

}  // namespace game
