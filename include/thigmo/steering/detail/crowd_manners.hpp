#pragma once

#include <cstdint>
#include <thigmo/core/fields.hpp>
#include <thigmo/steering/detail/crowd_survey.hpp>

namespace thigmo::detail {

/// What a body remembers of the crowd around it.
template <Vector V>
struct CrowdMemory {
  V bend = V(0);              ///< m/s added to the wanted velocity; it eases in and out.
  V home = V(0);              ///< Where it rested before it made way.
  Scalar<V> held_up_for = 0;  ///< s.
  /// s spent looking for a place at a crowded goal; once it has a home, m from there to the goal.
  Scalar<V> settling = 0;
  CrowdHint hint = {};  ///< Its latest; the default while it has nobody near and nothing to undo.
  std::uint8_t seed = 0;
  bool is_away = false;  ///< From `home`.
  bool has_settled = false;
  bool is_queuing = false;
  bool keeps_left = false;

  [[nodiscard]] bool is_alone() const { return hint.bits == 0; }
  [[nodiscard]] bool is_at_ease() const {
    return held_up_for == 0 && settling == 0 && !is_away && !has_settled && is_same(bend, V(0));
  }
  [[nodiscard]] Stance stance() const { return CrowdSignal<V>{hint}.stance(); }
  [[nodiscard]] Phase phase() const { return Phase{seed} << 24U; }

  static void fields(auto& self, auto&& visit) {
    visit("bend", self.bend, Range{-1e17, 1e17});
    visit("home", self.home, ranges::place);
    visit("held_up_for", self.held_up_for, ranges::elapsed);
    visit("settling", self.settling, ranges::elapsed);
    visit("hint", self.hint);
    visit("seed", self.seed);
    visit("is_away", self.is_away);
    visit("has_settled", self.has_settled);
    visit("is_queuing", self.is_queuing);
    visit("keeps_left", self.keeps_left);
  }
};

/// One tick of getting along in a crowd: sidestepping, queuing, making way and settling.
template <Vector V>
class CrowdManners {
 public:
  using Real = Scalar<V>;

  THIGMO_INLINE CrowdManners(CrowdMemory<V>& memory, const Mover<V>& mover,
                             const Surroundings<V>& around, const Course<V>& course)
      : memory_(memory),
        mover_(mover),
        around_(around),
        course_(course),
        goal_(polar(around.has_goal ? flattened(around.goal - mover.position, mover.up) : V(0),
                    V(0))) {}

  /// `horizon` is in s and `comfort` in m, and `strength` scales the sidestep.
  THIGMO_INLINE Course<V> steer(Real horizon, Real comfort, Real strength) {
    if (memory_.has_settled || memory_.is_away) keep_or_leave_home();
    const bool stands = memory_.has_settled || (course_.speed == 0 && !around_.has_goal);
    if (stands) course_ = way_home();
    const bool is_resting = (stands ? course_.speed == 0 : around_.has_arrived) &&
                            length_squared(mover_.velocity) < squared(mover_.top_speed / 2);
    const bool nestles = is_nestling();
    if (nestles) course_.speed = smaller(course_.speed, mover_.top_speed * Real(0.6));

    const Survey crowd = survey(nestles ? 0 : horizon, comfort, is_resting);
    if (crowd.is_empty && memory_.is_at_ease() && !is_resting && !around_.neighbours.empty()) {
      memory_.hint = Signal::of(Stance::moving, course_.heading, rank()).hint;
      return course_;
    }
    keep_time(crowd);
    if (around_.has_goal && !around_.has_arrived) settle(crowd, nestles);

    const auto make_way = polar(crowd.make_way);
    V bend = crowd.sidestep * (strength / larger(crowd.sidestep_weight * Real(0.7), 1));
    // One that was at rest edges right up to a wall. Any faster, it would be chased along it.
    const bool edges_aside = memory_.is_away && make_way.length > 0;
    const Real pace = mover_.top_speed * (edges_aside ? Real(0.3) : Real(0.7));
    bend += (make_way.direction * pace - crowd.wanted - bend) * smaller(make_way.length, 1);
    ease(bend);
    if (is_resting && !memory_.is_away && memory_.bend != V(0)) {
      memory_.is_away = true;
      if (!memory_.has_settled) make_home();
    }
    memory_.hint = signal(crowd, make_way).hint;

    if (memory_.bend == V(0)) {
      if (around_.neighbours.empty() && !memory_.is_away) memory_ = {.seed = memory_.seed};
      return course_;
    }
    const auto bent = polar(crowd.wanted + memory_.bend, course_.heading);
    // To squeeze past, it goes as near to walls as it would on a path.
    return {bent.direction, smaller(bent.length, mover_.top_speed),
            edges_aside ? mover_.radius / 2 : larger(course_.distance, 2 * mover_.radius),
            course_.is_planned || memory_.stance() == Stance::pressing};
  }

 private:
  using Signal = CrowdSignal<V>;
  using Survey = CrowdSurvey<V>;

  void make_home() {
    memory_.home = mover_.position;
    memory_.settling = goal_.length;
  }

  void leave_home() {
    memory_.has_settled = memory_.is_away = false;
    memory_.settling = 0;
  }

  /// A home lasts while the body has the same business, and until it is back there.
  void keep_or_leave_home() {
    const Real from_goal = length_of(flattened(around_.goal - memory_.home, mover_.up));
    const bool has_moved_on = around_.has_goal
                                  ? magnitude(from_goal - memory_.settling) > mover_.radius
                                  : memory_.has_settled || course_.speed > 0;
    const bool is_back =
        memory_.bend == V(0) &&
        (around_.has_arrived || length_squared(way_to_home()) < squared(mover_.radius / 4));
    // If its place has been taken, this one will do.
    if (has_moved_on || (is_back && !memory_.has_settled) || memory_.held_up_for > 8) leave_home();
    if (is_back) memory_.is_away = false;
  }

  [[nodiscard]] V way_to_home() const {
    return flattened(memory_.home - mover_.position, mover_.up);
  }

  [[nodiscard]] Course<V> way_home() const {
    const auto way = polar(way_to_home(), mover_.facing);
    if (!memory_.is_away || way.length < mover_.radius / 4) return {mover_.facing};
    return {way.direction, approach_speed(mover_, mover_.top_speed * Real(0.6), way.length),
            way.length};
  }

  [[nodiscard]] bool is_settling() const {
    return memory_.settling > 0 && !memory_.has_settled && !memory_.is_away;
  }

  /// At a crowded goal it circles those who rest there, and the longer it has circled, the farther
  /// out it may head straight in. So a crowd that comes from one side still packs all round.
  [[nodiscard]] bool is_nestling() const {
    return is_settling() &&
           goal_.length < 2 * mover_.radius + memory_.settling * mover_.top_speed * Real(0.45);
  }

  void settle(const Survey& crowd, bool nestles) {
    if (memory_.has_settled) {
      if (!crowd.meets_body && !memory_.is_away) leave_home();
      return;
    }
    if (memory_.is_away && !crowd.is_goal_taken) return;
    if (memory_.is_away) leave_home();
    memory_.settling =
        larger(memory_.settling + (crowd.is_by_taker ? mover_.dt : -mover_.dt / 4), 0);
    const bool has_nestled = nestles && crowd.touches_taker &&
                             dot(mover_.velocity, goal_.direction) < mover_.top_speed / 20;
    const bool is_hemmed_in =
        memory_.is_queuing && memory_.held_up_for > 2 && goal_.length < 2 * mover_.radius;
    if (!has_nestled && !is_hemmed_in) return;
    make_home();
    memory_.has_settled = true;
    memory_.held_up_for = 0;
    memory_.bend = V(0);
  }

  /// m to its goal, by which it ranks. One that has no goal, or has made way from one, comes last.
  [[nodiscard]] Real rank() const {
    return around_.has_goal && !memory_.is_away ? goal_.length : largest_input<Real>;
  }

  [[nodiscard]] THIGMO_INLINE Survey survey(Real horizon, Real comfort, bool is_resting) const {
    // The longer it is held up, the more it keeps to one hand to get round.
    const Real insistence = smaller(memory_.held_up_for, 2) * (memory_.is_queuing ? Real(0.25) : 2);
    const Real hand = is_settling() ? 9 : memory_.keeps_left ? -4 : Real(0.3) + insistence;
    // What lies well beyond its goal is not in the way.
    if (!is_resting && course_.speed > 0)
      horizon = smaller(horizon, course_.distance / course_.speed + 1);
    Survey crowd{mover_,
                 around_.obstacles,
                 course_.heading * course_.speed,
                 goal_.direction * goal_.length,
                 horizon,
                 comfort,
                 hand,
                 rank(),
                 memory_.stance() == Stance::pressing ? memory_.hint : CrowdHint{~0U},
                 is_resting};
    const bool is_free = memory_.held_up_for == 0 && !is_resting && !is_slow();
    for_each_encounter(
        mover_, around_.neighbours, memory_.phase(),
        [&](const V& offset, const V& velocity, Real contact, Stance stance) THIGMO_INLINE_LAMBDA {
          // Near enough to deal with, or on a line that soon passes near.
          const Real square = length_squared(offset);
          if ((!is_free || stance != Stance::moving) &&
              square < squared(contact + 2 * mover_.radius))
            return true;
          const V relative = crowd.wanted - velocity;
          const Real along = dot(offset, relative);
          return along > 0 &&
                 (square - squared(contact + comfort)) * length_squared(relative) < along * along;
        },
        [&](const Encounter<V>& other) THIGMO_INLINE_LAMBDA { crowd.add(other); });
    return crowd;
  }

  [[nodiscard]] bool is_slow() const {
    return dot(mover_.velocity, course_.heading) < course_.speed / 4;
  }

  THIGMO_INLINE void keep_time(const Survey& crowd) {
    const bool is_held_up = crowd.meets_body && !crowd.is_resting && is_slow();
    // It stays wary for a while, since whoever made way would otherwise come straight back.
    memory_.held_up_for = is_held_up ? memory_.held_up_for + mover_.dt
                                     : clamped(memory_.held_up_for - mover_.dt, 0, Real(1.5));
    memory_.is_queuing = memory_.held_up_for > 0 && crowd.meets_agent;
    // Where nobody will make way, it tries the other hand, and for longer.
    const bool gives_up_hand =
        !crowd.meets_agent && memory_.held_up_for > (memory_.keeps_left ? 5 : Real(2.5));
    if (gives_up_hand) memory_.held_up_for = 1;
    memory_.keeps_left = memory_.keeps_left != gives_up_hand && memory_.held_up_for > 0;
  }

  THIGMO_INLINE void ease(const V& bend) {
    memory_.bend += (bend - memory_.bend) * (mover_.dt / (mover_.dt + Real(0.25)));
    if (bend == V(0) && length_squared(memory_.bend) < squared(mover_.top_speed / 100))
      memory_.bend = V(0);
  }

  /// One who makes way passes the right of way on, a little weakened, so a whole queue backs up.
  [[nodiscard]] THIGMO_INLINE Signal signal(const Survey& crowd, const Polar<V>& make_way) const {
    if (make_way.length > Real(0.3)) {
      const Real passed_on = Signal{crowd.presser}.distance() * Real(1.004) + mover_.radius / 10;
      return Signal::of(Stance::pressing, make_way.direction, passed_on);
    }
    if (crowd.is_resting || memory_.has_settled)
      return Signal::of(Stance::resting, goal_.direction, goal_.length);
    if (crowd.is_goal_taken) return Signal::of(Stance::settling, goal_.direction, goal_.length);
    const bool presses = memory_.held_up_for > Real(0.3);
    return Signal::of(presses ? Stance::pressing : Stance::moving, course_.heading, rank());
  }

  CrowdMemory<V>& memory_;
  const Mover<V>& mover_;
  const Surroundings<V>& around_;
  Course<V> course_;
  Polar<V> goal_;
};

}  // namespace thigmo::detail
