#pragma once

#include <cstdint>
#include <thigmo/core/body.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/steering/detail/closing_limits.hpp>
#include <thigmo/steering/detail/encounters.hpp>
#include <thigmo/steering/detail/soft_push.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/surroundings.hpp>

namespace thigmo {

/// Keeps a body clear of its neighbours. It sidesteps those that it would meet, makes way for one
/// who is held up and nearer its goal, and never closes more than half of a gap in one tick. So two
/// bodies that both use it cannot collide, though each decides alone.
template <Vector V>
struct Separation {
  using Real = Scalar<V>;

  /// The room that it likes, in body radii, centre to centre. It passes a neighbour a fifth of the
  /// way from touching to this. [2.1, 100]
  Real spacing = 4;
  Real strength = 2;  ///< How hard it sidesteps; 2 is just enough, and 0 avoids nobody. [0, 100]
  Real look_ahead = Real(0.4);  ///< s. It brakes for a neighbour that is this near in time. [0, 10]
  Real horizon = 3;             ///< s. It sidesteps a meeting that is this far off. [0, 100]

  struct State {
    V bend = V(0);         ///< m/s added to the wanted velocity; it eases in and out.
    V home = V(0);         ///< Where it rested before it made way.
    Real held_up_for = 0;  ///< s.
    /// s spent looking for a place at a crowded goal; once it has one, m from there to the goal.
    Real settling = 0;
    CrowdHint hint = {};
    std::uint8_t seed = 0;
    bool is_away = false;  ///< From `home`.
    bool has_settled = false;
    bool is_queuing = false;

    static void fields(auto& self, auto&& visit) {
      visit("bend", self.bend);
      visit("home", self.home, ranges::place);
      visit("held_up_for", self.held_up_for, ranges::elapsed);
      visit("settling", self.settling, ranges::elapsed);
      visit("hint", self.hint);
      visit("seed", self.seed);
      visit("is_away", self.is_away);
      visit("has_settled", self.has_settled);
      visit("is_queuing", self.is_queuing);
    }
  };

  [[nodiscard]] State spawn(Random random) const {
    return {.seed = static_cast<std::uint8_t>(random.next())};
  }

  /// Bends a course round the neighbours. Call it before the dodge.
  [[nodiscard]] THIGMO_INLINE Course<V> steer(State& state, const Mover<V>& mover,
                                              const Surroundings<V>& around,
                                              const Course<V>& course) const {
    // With no hint, it has had nobody near since it last had nothing to undo.
    if ((around.neighbours.empty() && state.hint == CrowdHint{}) || strength == 0) return course;
    return steer_among(state, mover, around, course);
  }

  /// Cuts a velocity to what is safe among the neighbours and obstacles. Call it after the motor.
  [[nodiscard]] THIGMO_INLINE V limit(State& state, const Mover<V>& mover,
                                      const Surroundings<V>& around, const V& velocity) const {
    if (around.neighbours.empty() || strength == 0) return detail::unpacked(velocity);
    return detail::unpacked(limit_among(state, mover, around, velocity));
  }

  [[nodiscard]] THIGMO_INLINE CrowdStatus status(const State& state) const {
    if (strength == 0) return {};
    if (state.hint == CrowdHint{}) return {{static_cast<std::uint32_t>(Stance::moving)}};
    return {state.hint, state.is_queuing, state.has_settled,
            state.held_up_for > 0 || state.is_away || Signal{state.hint}.stance() > Stance::moving};
  }

  /// The soft push, which needs no state: bodies bend away from each other, but may overlap.
  /// `neighbours` may hold the mover's own body if that has an id. Bad ones are skipped.
  [[nodiscard]] THIGMO_INLINE Course<V> steer(const Mover<V>& mover, Items<Body<V>> neighbours,
                                              const Course<V>& course) const {
    return neighbours.empty() ? course : detail::push_apart(*this, mover, neighbours, course);
  }

  static void fields(auto& self, auto&& visit) {
    visit("spacing", self.spacing, Range{2.1, 100});
    visit("strength", self.strength, Range{0, 100});
    visit("look_ahead", self.look_ahead, Range{0, 10});
    visit("horizon", self.horizon, Range{0, 100});
  }

 private:
  using Stance = detail::Stance;
  using Signal = detail::CrowdSignal<V>;
  using Survey = detail::CrowdSurvey<V>;

  static detail::Phase phase_of(const State& state) { return detail::Phase{state.seed} << 24U; }

  THIGMO_RARE Course<V> steer_among(State& state, Mover<V> mover, Surroundings<V> around,
                                    Course<V> course) const {
    const V to_goal =
        around.has_goal ? math::flattened(around.goal - mover.position, mover.up) : V(0);
    const auto goal = math::polar(to_goal, V(0));
    if (state.has_settled && has_goal_moved(state, mover, around)) leave(state);
    const bool stands = state.has_settled || (course.speed == 0 && !around.has_goal);
    if (stands) course = way_home(state, mover);
    if (!stands) state.is_away = false;
    const bool is_resting = stands ? course.speed < mover.top_speed / 2
                                   : around.has_arrived && math::length_squared(mover.velocity) <
                                                               math::squared(mover.top_speed / 2);

    const Survey crowd = survey(state, mover, around, course, to_goal, is_resting);
    if (around.has_goal && !around.has_arrived) settle(state, mover, crowd, goal.length);
    keep_time(state, mover, crowd, course);

    const auto make_way = math::polar(crowd.make_way);
    const Real yielding = math::smaller(make_way.length, 1);
    V bend =
        crowd.sidestep * (strength / 2 / math::larger(crowd.sidestep_weight * TUNE(norm, 0.7), 1));
    bend +=
        (make_way.direction * (mover.top_speed * TUNE(ys, 0.7)) - crowd.wanted - bend) * yielding;
    ease(state, mover, bend);
    if (stands && !state.is_away && state.bend != V(0)) {
      state.is_away = true;
      if (!state.has_settled) state.home = mover.position;
    }
    state.hint = signal_for(state, crowd, course, goal, make_way, stands).hint;
    if (around.neighbours.empty() && state.bend == V(0) && !state.is_away)
      state = {.seed = state.seed};
    if (state.bend == V(0)) return course;
    const auto bent = math::polar(crowd.wanted + state.bend, course.heading);
    return {bent.direction, math::smaller(bent.length, mover.top_speed),
            math::larger(course.distance, 2 * mover.radius), course.is_planned};
  }

  THIGMO_INLINE Survey survey(const State& state, const Mover<V>& mover,
                              const Surroundings<V>& around, const Course<V>& course,
                              const V& to_goal, bool is_resting) const {
    // Held up, it keeps to one hand to get round, and tries the other if that fails.
    const bool tries_left = state.held_up_for > TUNE(flip, 6) && !state.is_queuing;
    const Real hand = state.settling > 0 && !state.has_settled
                          ? 9
                          : (TUNE(hand, 0.3) + math::smaller(state.held_up_for, 2) *
                                                   (state.is_queuing ? TUNE(qhand, 0.25) : 2)) *
                                (tries_left ? -1 : 1);
    // What lies beyond its goal is not in the way.
    const Real reach = is_resting || course.speed == 0
                           ? horizon
                           : math::smaller(horizon, course.distance / course.speed + TUNE(past, 1));
    // It has its own right of way, or a better one that it passes on.
    CrowdHint right_of_way = Signal::of(Stance::pressing, course.heading, around.has_goal ? math::length_of(to_goal) : math::largest_input<Real>).hint;
    if (Signal{state.hint}.stance() == Stance::pressing) right_of_way.bits = math::smaller(right_of_way.bits, state.hint.bits);
    Survey crowd{mover,
                 course.heading * course.speed,
                 to_goal,
                 reach,
                 (spacing - 2) * mover.radius * TUNE(comf, 0.2),
                 hand, right_of_way, is_resting};
    const Real nearby = math::larger(2 * mover.radius, crowd.comfort);
    detail::for_each_encounter(
        mover, around.neighbours, phase_of(state),
        [&](const V& offset, const V& velocity, Real contact) THIGMO_INLINE_LAMBDA {
          // Near now, or on a line that passes near.
          const V relative = crowd.wanted - velocity;
          const Real along = math::larger(dot(offset, relative), 0);
          const Real square = math::length_squared(offset);
          return square < math::squared(contact + nearby) ||
                 (square - math::squared(contact + crowd.comfort)) *
                         math::length_squared(relative) <
                     along * along;
        },
        [&](const detail::Encounter<V>& other) THIGMO_INLINE_LAMBDA { crowd.add(other); });
    return crowd;
  }

  static bool has_goal_moved(const State& state, const Mover<V>& mover,
                             const Surroundings<V>& around) {
    const auto way = math::polar(math::flattened(around.goal - state.home, mover.up));
    return !around.has_goal || math::magnitude(way.length - state.settling) > mover.radius;
  }

  static void leave(State& state) {
    state.has_settled = state.is_away = false;
    state.settling = 0;
  }

  static Course<V> way_home(State& state, const Mover<V>& mover) {
    const auto way =
        math::polar(math::flattened(state.home - mover.position, mover.up), mover.facing);
    if (state.bend == V(0) && way.length < mover.radius / 4) state.is_away = false;
    // If its place has been taken, this one will do.
    if (state.held_up_for > 3) state.is_away = state.has_settled = false;
    if (!state.is_away) return {mover.facing};
    return {way.direction, detail::approach_speed(mover, mover.top_speed * Real(0.6), way.length),
            way.length};
  }

  /// Circles those who rest at its goal, and the longer it has circled, the farther out a place may
  /// be. So a crowd that comes from one side still packs all round.
  static void settle(State& state, const Mover<V>& mover, const Survey& crowd, Real distance) {
    if (state.has_settled) {
      if (!crowd.meets_body && !state.is_away) leave(state);
      return;
    }
    state.settling = math::larger(
        state.settling + (crowd.is_goal_taken ? mover.dt : -mover.dt), 0);
    const bool is_near_enough = distance < state.settling * mover.top_speed * TUNE(srate, 0.17);
    if (!crowd.touches_goal && !(crowd.touches_taker && is_near_enough)) return;
    state.has_settled = true;
    state.home = mover.position;
    state.settling = distance;
    state.held_up_for = 0;
    state.bend = V(0);
  }

  static void keep_time(State& state, const Mover<V>& mover, const Survey& crowd,
                        const Course<V>& course) {
    const bool is_held_up = crowd.meets_body && !crowd.is_resting &&
                            dot(mover.velocity, course.heading) < course.speed * TUNE(slow, 0.25);
    // It stays wary for a while, since whoever made way would otherwise come straight back.
    state.held_up_for = is_held_up
                            ? state.held_up_for + mover.dt
                            : math::clamped(state.held_up_for - mover.dt, 0, TUNE(wary, 1.5));
    if (state.held_up_for > 18) state.held_up_for = 2;
    state.is_queuing = state.held_up_for > 0 && crowd.meets_agent;
  }

  static void ease(State& state, const Mover<V>& mover, const V& bend) {
    state.bend += (bend - state.bend) * (mover.dt / (mover.dt + TUNE(ease, 0.25)));
    if (bend == V(0) && math::length_squared(state.bend) < math::squared(mover.top_speed / 100))
      state.bend = V(0);
  }

  /// One who makes way passes the right of way on, a little weakened, so a whole queue backs up.
  static Signal signal_for(const State& state, const Survey& crowd, const Course<V>& course,
                           const math::Polar<V>& goal, const math::Polar<V>& make_way,
                           bool stands) {
    if (make_way.length > TUNE(pass, 0.3)) {
      const Real rank =
          Signal{crowd.presser}.distance() * Real(1.004) + crowd.mover.radius * TUNE(decay, 0.1);
      return Signal::of(Stance::pressing, make_way.direction, rank);
    }
    if (crowd.is_resting || stands) return Signal::of(Stance::resting, goal.direction, goal.length);
    const Stance stance = crowd.is_goal_taken                    ? Stance::settling
                          : state.held_up_for > TUNE(press, 0.3) ? Stance::pressing
                                                                 : Stance::moving;
    return Signal::of(stance, course.heading,
                      goal.length > 0 ? goal.length : math::largest_input<Real>);
  }

  THIGMO_RARE V limit_among(const State& state, Mover<V> mover, Surroundings<V> around,
                            V velocity) const {
    // In a queue it shuffles: full thrust into every gap that opens would only jerk it about.
    if (state.is_queuing && around.can_strafe)
 velocity = mover.velocity + math::limited(velocity - mover.velocity, mover.top_speed * TUNE(acc, 1.2) * mover.dt);
    // Each of the two may take half of the gap, and keeps a little of it for the next tick.
    const Real time = math::larger(look_ahead * TUNE(T, 1), 2 * mover.dt);
    const Real speed = math::length_of(velocity);
    const bool is_resting = Signal{state.hint}.stance() == Stance::resting;
    const Real margin = is_resting ? 0 : mover.radius * TUNE(margin, 0.1);
    const Real fastest = math::larger(speed, mover.top_speed);
    detail::ClosingLimits<V> limits;
    bool is_broken = false;
    detail::for_each_encounter(
        mover, around.neighbours, phase_of(state),
        [&](const V& offset, const V& /*velocity*/, Real contact) THIGMO_INLINE_LAMBDA {
          return math::length_squared(offset) < math::squared(contact + margin + fastest * time);
        },
        [&](const detail::Encounter<V>& other) THIGMO_INLINE_LAMBDA {
          const Real receding = dot(other.velocity, other.towards);
          const bool yields = other.signal.stance() != Stance::unyielding;
          const Real absolute = math::larger(other.gap() + other.contact * Real(0.02),
                                             other.contact * Real(1e-4) * mover.dt) /
                                (2 * mover.dt);
          const Real wanted = math::larger((other.gap() - margin) / time, -mover.top_speed / 2) +
                              (receding > 0 ? receding * TUNE(rec, 0.85)
                               : yields     ? 0
                                            : receding);
          limits.add({other.towards, math::smaller(wanted, absolute), absolute});
          is_broken |= dot(velocity, other.towards) > math::smaller(wanted, absolute);
        });
    if (!around.can_strafe) return limits.slowed(velocity);
    if (!is_broken && state.bend == V(0) && !state.is_queuing) return velocity;
    around.obstacles.for_each([&](const V& point) {
      const auto wall =
          math::polar(math::flattened(point - mover.position, mover.up), mover.facing);
      const Real gap = wall.length - mover.radius;
      const Real absolute = math::larger(gap, mover.radius * Real(0.01) * mover.dt) /
                            math::larger(mover.dt, Real(0.1));
      limits.add({wall.direction,
                  math::smaller(
                      (gap - mover.radius * TUNE(wm, 0.2)) / math::larger(mover.dt, TUNE(wt, 0.2)),
                      absolute),
                  absolute});
    });
    return limits.applied_to(velocity, fastest);
  }
};

}  // namespace thigmo
