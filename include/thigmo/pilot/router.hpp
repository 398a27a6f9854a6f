#pragma once

#include <thigmo/navigation/path_follower.hpp>
#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/journey.hpp>

namespace thigmo::detail {

/// Turns an intent into a course for one tick: straight, or along the navigator's path.
template <Vector V>
struct Router {
  using Real = Scalar<V>;

  const PathFollower<V>& follower;
  typename PathFollower<V>::State& path;
  Journey<V>& journey;
  const Mover<V>& mover;
  Real corner_reach;

  template <class N>
  THIGMO_INLINE Guidance<V> route(const Intent<V>& intent, N& navigator) const {
    if constexpr (!is_no_navigator<N>) {
      // Whatever it now wants, a link is finished first. On a path, the follower sees to that.
      if (path.is_on_link && intent.move != Move::go_to && intent.move != Move::approach)
          [[unlikely]] {
        PathUpkeep<V, PathFollower<V>>{follower}.await_link(path, mover, navigator);
        if (path.is_on_link) return {{mover.facing}, Progress::waiting};
      }
    }
    if (intent.move <= Move::hold) {  // it goes nowhere
      withdraw(navigator);
      if (intent.move == Move::coast) path.restart();
      path.stall = {};
      return {{mover.facing}};
    }
    continue_or_restart(intent, navigator);
    if (intent.move == Move::approach) return approach(intent, navigator);
    if (intent.move != Move::go_to) return steer(intent);
    return follower.follow(path, mover,
                           {intent.place, fastest(intent), intent.id, false, intent.stand_off,
                            intent.velocity, corner_reach},
                           navigator);
  }

 private:
  [[nodiscard]] THIGMO_INLINE Real fastest(const Intent<V>& intent) const {
    return intent.has_cruise ? smaller(intent.speed_limit, mover.top_speed) : mover.top_speed;
  }

  /// Tells the navigator that nobody waits for the pending search.
  template <class N>
  THIGMO_INLINE void withdraw([[maybe_unused]] N& navigator) const {
    if constexpr (!is_no_navigator<N>) {
      navigator.cancel(path.ticket);
      path.ticket = 0;
    }
  }

  template <class N>
  THIGMO_INLINE void restart(N& navigator) const {
    withdraw(navigator);
    path.restart();
  }

  /// A goal that drifts is the same goal. One that takes a step needs a new path, but the old one
  /// will do meanwhile. One that jumps, or another kind of move, is a new journey.
  template <class N>
  THIGMO_INLINE void continue_or_restart(const Intent<V>& intent, N& navigator) const {
    if (journey.move != intent.move || !is_same(journey.goal, intent.place)) [[unlikely]] {
      // A save of 1.0 has a path but no journey.
      const bool is_resumed = journey.move == Move::none;
      const V before = is_resumed ? path.planned_goal : journey.goal;
      const Real drift = mover.radius + 4 * mover.top_speed * (is_resumed ? path.since_plan : 0) +
                         4 * (mover.top_speed + length_of(intent.velocity)) * mover.dt;
      const bool is_same_move = journey.move == intent.move || is_resumed;
      const Real moved = length_squared(intent.place - before);
      if (!is_same_move || moved > squared(drift)) {
        const Real step = larger(length_of(intent.place - mover.position) / 2, 10 * mover.radius);
        if (is_same_move && moved < step * step && path.has_begun()) {
          path.redirect();
          path.stall = {};
        } else {
          restart(navigator);
        }
      }
      journey.move = intent.move;
      journey.goal = intent.place;
    }
  }

  [[nodiscard]] THIGMO_INLINE Guidance<V> steer(const Intent<V>& intent) const {
    const bool is_along = intent.move == Move::along;
    const auto way = polar(flattened(is_along ? intent.velocity : intent.course.heading, mover.up),
                           mover.facing);
    const Real asked = !is_along          ? intent.course.speed
                       : intent.has_speed ? intent.speed
                                          : way.length;
    const Course<V> course{way.direction, way.length > 0 ? smaller(asked, fastest(intent)) : 0,
                           is_along ? largest_input<Real> : intent.course.distance,
                           intent.course.is_planned};
    // With no goal to gain on, any movement is progress.
    const bool is_stuck = follower.stall.update(path.stall, mover, mover.position, course.speed);
    return {course, is_stuck ? Progress::stuck : Progress::under_way};
  }

  template <class N>
  THIGMO_INLINE Guidance<V> approach(const Intent<V>& intent, N& navigator) const {
    Course<V> direct = unpacked(intent.course);
    if (intent.has_cruise) direct.speed = smaller(direct.speed, intent.speed_limit);
    const V offset = intent.place - mover.position;
    if (intent.has_stand_off) [[unlikely]]
      direct = stopping_short(direct, offset, intent.stand_off);
    if (path.is_on_link) [[unlikely]]
      return by_path(intent, direct, navigator);
    const Real closing = dot(direct.heading, offset);
    const bool is_there = direct.distance <= mover.radius / 4;
    if (intent.planning == Planning::always) {
      if (!is_there && closing >= 0) return by_path(intent, direct, navigator);
      restart(navigator);
      return {unpacked(direct), Progress::arrived};
    }
    // Only a course within 60 degrees of the place is meant to gain on it.
    if (direct.distance > 2 * mover.radius &&
        4 * closing * magnitude(closing) > length_squared(offset))
      return by_path_if_stuck(intent, direct, navigator);
    if (is_there || path.has_begun()) restart(navigator);
    if (is_there) return {unpacked(direct), Progress::arrived};
    // A wall may keep it from the last stretch, or from backing off.
    if (!follower.stall.update(path.stall, mover, mover.position + direct.heading * direct.distance,
                               direct.speed))
      return {unpacked(direct), Progress::under_way};
    if (direct.distance > 2 * mover.radius) return {unpacked(direct), Progress::stuck};
    return {{direct.heading}, Progress::arrived};
  }

  [[nodiscard]] THIGMO_INLINE Course<V> stopping_short(Course<V> course, const V& offset,
                                                       Real stand_off) const {
    if (dot(course.heading, offset) <= 0) return course;
    course.distance = clamped(length_of(offset) - stand_off, 0, course.distance);
    course.speed = approach_speed(mover, course.speed, course.distance);
    return course;
  }

  template <class N>
  THIGMO_INLINE Guidance<V> by_path(const Intent<V>& intent, const Course<V>& direct,
                                    N& navigator) const {
    Guidance<V> guidance = follower.follow(
        path, mover, {intent.place, direct.speed, intent.id, true, 0, V(0), corner_reach},
        navigator);
    guidance.course.distance = smaller(guidance.course.distance, direct.distance);
    // There is a course to fly, so there is no need to hang about for a search.
    return guidance.progress == Progress::waiting && !path.is_on_link ? Guidance<V>{direct}
                                                                      : guidance;
  }

  /// Straight on, until that stalls; then along a path until the rest is straight again.
  template <class N>
  THIGMO_INLINE Guidance<V> by_path_if_stuck(const Intent<V>& intent, const Course<V>& direct,
                                             N& navigator) const {
    constexpr bool can_plan = !is_no_navigator<N>;
    bool is_stuck = false;
    if (!path.has_begun() || !can_plan) {
      is_stuck = follower.stall.update(path.stall, mover, intent.place, mover.top_speed);
      if (!is_stuck || !can_plan)
        return {unpacked(direct), is_stuck ? Progress::stuck : Progress::under_way};
      path.restart();
    }
    const Guidance<V> planned = follower.follow(
        path, mover, {intent.place, direct.speed, intent.id, false, 0, V(0), corner_reach},
        navigator);
    if (path.is_on_link) return planned;
    // Whiskers may still find a gap that is too tight for the navigator, so it never gives up.
    const bool falls_short = path.falls_short();
    is_stuck |= falls_short || planned.is_stuck();
    if (path.is_on_last_leg()) restart(navigator);
    return {falls_short ? direct : planned.course,
            is_stuck ? Progress::stuck : Progress::under_way};
  }
};

}  // namespace thigmo::detail
