#pragma once

#include <thigmo/behaviours/slot.hpp>

// Moving with others.
namespace thigmo {

/// Holds a place beside a leader, as a wingman does. It needs a higher top speed than the leader.
template <Vector V>
struct Follow {
  using Real = Scalar<V>;

  Slot<Real> slot = {-2, 0, 0};  ///< m ahead of, left of and above the leader.
  Real turn_time = Real(0.2);    ///< s that the slot trails the leader's turns by. [>= 0]

  struct State {
    V heading = V(0);  ///< The leader's, level and unit; zero until it starts.

    static void fields(auto& self, auto&& visit) {
      visit("heading", self.heading, ranges::direction);
    }
  };

  /// Until the leader first moves, it is taken to face away from the body.
  Intent<V> steer(State& state, const Situation<V>& now, const Target<V>& leader) const {
    if (!detail::can_steer(now, leader)) return {};
    const Mover<V>& mover = now.mover;
    const V& up = now.eye.up;
    const V away = detail::level_direction(leader.position - mover.position, up,
                                           detail::level_facing(mover.facing, up));
    const V heading = detail::level_direction(state.heading, up,
                                              detail::level_direction(leader.velocity, up, away));
    const V before = slot.offset(heading, up);
    const Real dt = detail::elapsed(now.dt);
    // The slot swings no faster than the body can fly.
    const Real most = mover.top_speed * dt / (math::length_of(before) + mover.radius);
    state.heading = detail::heading_after(heading, leader.velocity, up, mover.top_speed / 8,
                                          detail::easing(dt, turn_time), most);
    const V offset = slot.offset(state.heading, up);
    const V swing = dt > 0 ? (offset - before) / dt : V(0);
    return Intent<V>::go_to(Target<V>{no_id, leader.position + offset, leader.velocity + swing});
  }

  static void fields(auto& self, auto&& visit) {
    visit("slot", self.slot);
    visit("turn_time", self.turn_time, ranges::not_negative);
  }
};

/// Stays on the line between two others, as a bodyguard or a goalkeeper does.
template <Vector V>
struct Interpose {
  using Real = Scalar<V>;

  Real share = Real(0.5);  ///< Of the way from the ward to the threat. [0, 1]
  Real leash = 100;        ///< m from the ward at most. [>= 0]

  /// It faces the threat. Nothing if either is bad.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Target<V>& ward,
                                const Target<V>& threat) const {
    if (!detail::can_steer(now, ward, threat)) return {};
    const auto line = math::polar(threat.position - ward.position);
    const V relative = threat.velocity - ward.velocity;
    const bool is_leashed = line.length * share > leash;
    const V drift = is_leashed ? math::across(relative, line.direction) * (leash / line.length)
                               : relative * share;
    const V place = ward.position + line.direction * math::smaller(line.length * share, leash);
    return Intent<V>::go_to(Target<V>{no_id, place, ward.velocity + drift})
        .looking_at(threat.position);
  }

  static void fields(auto& self, auto&& visit) {
    visit("share", self.share, ranges::share);
    visit("leash", self.leash, ranges::in_metres(ranges::not_negative));
  }
};

/// Moves as a target does, wherever that is.
template <Vector V>
struct MatchVelocity {
  Scalar<V> scale = 1;  ///< Times the target's velocity; below 0 mirrors it. [-10, 10]

  /// Nothing for a bad target.
  [[nodiscard]] Intent<V> steer(const Situation<V>& now, const Target<V>& target) const {
    if (!detail::can_steer(now, target)) return {};
    return Intent<V>::along(target.velocity * scale);
  }

  static void fields(auto& self, auto&& visit) { visit("scale", self.scale, Range{-10, 10}); }
};

using Follow2 = Follow<glm::vec2>;
using Follow3 = Follow<glm::vec3>;
using Interpose2 = Interpose<glm::vec2>;
using Interpose3 = Interpose<glm::vec3>;
using MatchVelocity2 = MatchVelocity<glm::vec2>;
using MatchVelocity3 = MatchVelocity<glm::vec3>;

}  // namespace thigmo
