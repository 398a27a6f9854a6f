#pragma once

#include <array>
#include <cstdint>
#include <thigmo/behaviours.hpp>
#include <thigmo/pilot/config.hpp>
#include <thigmo/world/static_world.hpp>

// What each pen of the gallery shows.
namespace demo::gallery {

enum class Act : std::uint8_t {
  flee,
  evade,
  pursue,
  intercept,
  wander,
  orbit,
  follow,
  interpose,
  hide,
  match_velocity,
  follow_line,
  follow_flow,
  stay_within,
  flock,
  formation,
  blend,
};

inline constexpr std::array act_names = {
    "flee",        "evade",     "pursue",    "intercept",      "wander",      "orbit",
    "follow",      "interpose", "hide",      "match velocity", "follow line", "follow flow",
    "stay within", "flock",     "formation", "pursue + wander"};

inline const glm::vec2 pen_size(20, 11);  ///< m; the origin is in its middle.
inline const glm::vec2 ward(-8, 0);       ///< What the bodyguard guards.
inline const std::array<glm::vec2, 6> track = {
    {{-8, -3.5F}, {-3, -3.5F}, {3, 3.5F}, {8, 3.5F}, {8, -3.5F}, {-8, 3.5F}}};

/// Round the pen, and towards an oval.
inline glm::vec2 whirl(const glm::vec2& place) {
  const glm::vec2 scaled = place / glm::vec2(7.5F, 3.8F);
  const auto out = thigmo::math::polar(scaled);
  return (glm::vec2(-out.direction.y, out.direction.x) + out.direction * (2 - 2 * out.length)) *
         glm::vec2(1, 0.5F);
}

/// One body's memory. Its act uses only a part.
struct Memory {
  thigmo::Flee2::State flee;
  thigmo::Evade2::State evade;
  thigmo::Wander2::State wander;
  thigmo::Follow2::State follow = {};
  thigmo::Hide2::State hide = {};
  thigmo::FollowLine2::State line = {};
  thigmo::Flock2::State flock = {};
};

/// Everything that has a slider.
struct Show {
  float pursue_weight = 1;  ///< How much pursuing counts in the blend.
  float wander_weight = 2;  ///< How much wandering counts in the blend.
  thigmo::Flee2 flee;
  thigmo::Evade2 evade;
  thigmo::Pursue2 pursue;
  thigmo::Intercept2 intercept;
  thigmo::Wander2 wander;
  thigmo::Orbit2 orbit;
  thigmo::Follow2 follow;
  thigmo::Interpose2 interpose;
  thigmo::Hide2 hide;
  thigmo::MatchVelocity2 match_velocity;
  thigmo::FollowLine2 follow_line;
  thigmo::FollowFlow2 follow_flow;
  thigmo::StayWithin2 stay_within;
  thigmo::Flock2 flock;
  thigmo::Formation2 formation;
  thigmo::Motor<glm::vec2> motor;

  [[nodiscard]] Memory spawn(thigmo::Random random) const {
    return {flee.spawn(random.fork()), evade.spawn(random.fork()), wander.spawn(random.fork())};
  }

  /// For all acts but the formation, which gives orders.
  template <class World>
  thigmo::Intent2 think(Act act, Memory& memory, const thigmo::Situation2& now,
                        const thigmo::Target2& player, const World& world) const {
    const auto roam = [&] { return wander.steer(memory.wander, now); };
    const auto run = [&] { return flee.steer(memory.flee, now, player, world); };
    switch (act) {
      case Act::flee:
        return run();
      case Act::evade:
        return evade.steer(memory.evade, now, player, world);
      case Act::pursue:
        return pursue.steer(now, player);
      case Act::intercept:
        return intercept.steer(now, player);
      case Act::orbit:
        return orbit.steer(now, player).looking_at(player.position);
      case Act::follow:
        return follow.steer(memory.follow, now, player);
      case Act::interpose:
        return interpose.steer(now, {.position = ward}, player);
      case Act::hide:
        return first_of(hide.steer(memory.hide, now, player, world), run());
      case Act::match_velocity:
        return match_velocity.steer(now, player);
      case Act::follow_line:
        return follow_line.steer(memory.line, now, track);
      case Act::follow_flow:
        return follow_flow.steer(now, whirl);
      case Act::stay_within:
        return stay_within.steer(now, roam());
      case Act::flock:
        return flock.steer(memory.flock, now);
      case Act::blend:
        return blend(now, {{pursue.steer(now, player), pursue_weight}, {roam(), wander_weight}});
      default:
        return roam();
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("pursue_weight", self.pursue_weight, thigmo::ranges::not_negative);
    visit("wander_weight", self.wander_weight, thigmo::ranges::not_negative);
    visit("flee", self.flee);
    visit("evade", self.evade);
    visit("pursue", self.pursue);
    visit("intercept", self.intercept);
    visit("wander", self.wander);
    visit("orbit", self.orbit);
    visit("follow", self.follow);
    visit("interpose", self.interpose);
    visit("hide", self.hide);
    visit("match_velocity", self.match_velocity);
    visit("follow_line", self.follow_line);
    visit("follow_flow", self.follow_flow);
    visit("stay_within", self.stay_within);
    visit("flock", self.flock);
    visit("formation", self.formation);
    visit("motor", self.motor);
  }
};

/// To suit so small a pen.
inline Show staged() {
  Show config;
  config.flee.panic_distance = config.evade.panic_distance = 5;
  config.pursue.stand_off = 1;
  config.orbit.radius = 2;
  config.follow.slot = {-1, 1.2F};
  config.follow_line.loops = true;
  config.stay_within = {.bounds = {{-8, -4}, {0, 4}}, .margin = 0.4F};
  config.flock.spacing = 1;
  config.formation.spacing = 1.2F;
  return config;
}

}  // namespace demo::gallery
