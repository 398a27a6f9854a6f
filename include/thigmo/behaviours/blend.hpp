#pragma once

#include <initializer_list>
#include <thigmo/behaviours/detail/common.hpp>

// Makes one intent of several. A behaviour with nothing to do returns an intent with no move.
namespace thigmo {

/// The velocity that an intent asks for, were nothing in the way.
template <Vector V>
[[nodiscard]] V wanted_velocity(const Mover<V>& mover, const Intent<V>& intent) {
  using Real = Scalar<V>;
  Real fastest = intent.has_speed ? intent.speed : mover.top_speed;
  if (intent.has_cruise) fastest = math::smaller(fastest, intent.speed_limit);
  V velocity(0);
  if (intent.move == Move::coast) return mover.velocity;
  if (intent.move == Move::along) {
    velocity =
        intent.has_speed ? math::polar(intent.velocity, V(0)).direction * fastest : intent.velocity;
  } else if (intent.move == Move::go_to) {
    const auto way = math::polar(detail::offset_to(mover, intent.place));
    const Real left = math::larger(way.length - intent.stand_off, 0);
    velocity = way.direction * detail::approach_speed(mover, fastest, left);
    if (way.length >= intent.stand_off) velocity += intent.velocity;
  } else if (intent.move == Move::steer || intent.move == Move::approach) {
    velocity = math::polar(intent.course.heading, V(0)).direction * intent.course.speed;
  }
  return math::limited(math::flattened(velocity, mover.up), fastest);
}

namespace detail {

/// `intent` with its move replaced by `velocity`. It keeps its look, top speed and held fire.
template <Vector V>
[[nodiscard]] Intent<V> redirected(const Intent<V>& intent, const V& velocity) {
  Intent<V> result = intent;
  result.override_with(Intent<V>::along(velocity));
  if (intent.has_speed)
    result = result.at_speed(intent.speed).cruising_at(math::length_of(velocity));
  return result;
}

}  // namespace detail

/// One part of a blend.
template <Vector V>
struct Weighted {
  Intent<V> intent;      ///< Any behaviour's answer.
  Scalar<V> weight = 1;  ///< Relative to the others. [>= 0]
};

/// The weighted mean of the velocities that the parts ask for: `blend(now, {{a, 2}, {b, 1}})`.
/// Parts with no move, no weight or a bad number do not count, and a lone move is kept as it is,
/// path and all. The heaviest look wins, and any part can hold fire.
template <Vector V>
[[nodiscard]] Intent<V> blend(const Situation<V>& now, std::initializer_list<Weighted<V>> parts) {
  using Real = Scalar<V>;
  Intent<V> result;
  Intent<V> extras;
  V sum(0);
  Real total = 0;
  Real look_weight = 0;
  Real top_speed = 0;
  int moves = 0;
  for (const auto& [intent, weight] : parts) {
    if (!(weight > 0) || !detail::can_steer(now, weight) || !intent.is_usable()) continue;
    extras.holds_fire |= intent.holds_fire;
    if (intent.look != Look::none && weight > look_weight) {
      extras.look = intent.look;
      extras.look_towards = intent.look_towards;
      look_weight = weight;
    }
    if (!intent.moves()) continue;
    result = intent;
    sum += wanted_velocity(now.mover, intent) * weight;
    total += weight;
    top_speed = math::larger(top_speed, intent.has_speed ? intent.speed : now.mover.top_speed);
    ++moves;
  }
  if (moves > 1) {
    result.has_speed = top_speed != now.mover.top_speed;
    result.speed = top_speed;
    result = detail::redirected(result, sum / total);
  }
  result.override_with(extras);
  return result;
}

/// The first that has a move: `first_of(flee, pursue, wander)`. What those before it ask for
/// besides, such as a look, is added. One with a bad number is passed over.
template <Vector V, class... Rest>
[[nodiscard]] Intent<V> first_of(const Intent<V>& first, const Rest&... rest) {
  const bool is_usable = first.is_usable();
  if (is_usable && first.moves()) return first;
  Intent<V> result;
  if constexpr (sizeof...(Rest) > 0) result = first_of<V>(rest...);
  if (is_usable) result.override_with(first);
  return result;
}

}  // namespace thigmo
