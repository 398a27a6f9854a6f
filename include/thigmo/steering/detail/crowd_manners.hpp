#pragma once

#include <optional>
#include <thigmo/steering/detail/right_of_way.hpp>
#include <thigmo/steering/detail/settling.hpp>
#include <thigmo/steering/detail/sidestep.hpp>
#include <utility>

namespace thigmo::detail {

/// One tick of getting along in a crowd: sidestepping, queuing, giving way and settling.
template <Vector V>
class CrowdManners {
 public:
  using Real = Scalar<V>;

  THIGMO_INLINE CrowdManners(CrowdMemory<V>& memory, const Mover<V>& mover,
                             const Surroundings<V>& around, const Course<V>& course)
      : memory_(memory),
        mover_(mover),
        around_(around),
        course_(unpacked(course)),
        heading_(course.heading) {}

  /// `interval` and `horizon` are in s and `comfort` in m, and `strength` scales the sidestep.
  THIGMO_INLINE Course<V> steer(Real interval, Real horizon, Real comfort, Real strength) {
    if (around_.stands_firm && course_.speed == 0) {
      memory_ = {.hint = Signal::of(Stance::unyielding, V(0), 0).hint, .seed = memory_.seed};
      return course_;
    }
    const bool is_under_way = course_.speed > 0 && !around_.has_arrived;
    if (!memory_.is_at_ease() || !is_under_way) choose_course();
    memory_.since_survey += mover_.dt;
    // Edging into a gap among those who rest takes a look in every tick.
    const bool is_packing = memory_.settling > 0 && !memory_.has_settled;
    if (memory_.is_alone() || is_packing || memory_.since_survey + mover_.dt / 2 > interval) {
      elapsed_ = std::exchange(memory_.since_survey, 0);
      memory_.wanted_bend = choose_bend(horizon, comfort, strength);
    }
    ease(memory_.wanted_bend);
    if (is_same(memory_.bend, V(0))) {
      if (around_.neighbours.empty() && !memory_.is_away && memory_.settling == 0)
        memory_ = {.seed = memory_.seed};
      return course_;
    }
    const V wanted = course_.heading * course_.speed;
    const auto bent = polar(along_walls(wanted + memory_.bend, wanted), course_.heading);
    // The dodge would look for a way round a wall that the body only means to edge up to.
    const bool asks = Signal{memory_.hint}.asks_for_way();
    const bool squeezes = memory_.stance() == Stance::giving_way ||
                          (course_.is_planned && course_.distance < 2 * mover_.radius);
    return {bent.direction, smaller(bent.length, mover_.top_speed),
            squeezes && around_.can_strafe ? mover_.radius / 4
                                           : larger(course_.distance, 2 * mover_.radius),
            course_.is_planned || asks};
  }

 private:
  using Signal = CrowdSignal<V>;
  using Survey = CrowdSurvey<V>;

  [[nodiscard]] RightOfWay<V> turns() const { return {memory_, mover_, elapsed_}; }
  [[nodiscard]] Settling<V> settling() const { return {memory_, mover_, around_, heading_}; }

  /// Surveys the neighbours, sets the hint, and returns the m/s to add to the wanted velocity.
  THIGMO_RARE V choose_bend(Real horizon, Real comfort, Real strength) {
    Sidestep<V> sidestep = make_sidestep(horizon, comfort);
    Survey crowd{mover_,
                 around_,
                 heading_,
                 to_goal(),
                 memory_.is_away ? 0 : turns().own(),
                 {memory_.hint},
                 is_resting_,
                 memory_.settling > 0,
                 memory_.still_for > 3 || memory_.is_stranded,
                 memory_.is_brisk()};
    const bool has_company = survey(sidestep, crowd);
    crowd.stand_with_queue();
    const V bend = sidestep.result() * strength;
    if (has_company || is_resting_ || !memory_.is_at_ease())
      return get_along(crowd, sidestep.wanted, bend);
    memory_.hint = Signal::of(Stance::moving, heading_, 0).hint;
    return bend;
  }

  /// Slides `velocity` along the walls, as far as it closes on them faster than `unbent` does.
  [[nodiscard]] V along_walls(V velocity, const V& unbent) const {
    // A wall that leaves room for the whole speed changes nothing.
    const Lanes<Real> reach(mover_.radius * Real(1.1) + length_of(velocity) / 4);
    unsigned in_reach = ObstacleLanes<V>::where(
        around_.obstacles, mover_.position, [&](const Wide<V>& offset) THIGMO_INLINE_LAMBDA {
          return length_squared(levelled(offset, mover_.up)) <= squared(reach);
        });
    while (in_reach != 0) {
      const V point = ObstacleLanes<V>::at(around_.obstacles, take_lowest(in_reach));
      const auto wall = polar(flattened(point - mover_.position, mover_.up));
      const Real room = larger(wall.length - mover_.radius * Real(1.1), 0) * 4;
      const Real allowed = larger(dot(unbent, wall.direction), room);
      velocity -= wall.direction * larger(dot(velocity, wall.direction) - allowed, 0);
    }
    return velocity;
  }

  [[nodiscard]] V to_goal() const {
    return around_.has_goal ? flattened(around_.goal - mover_.position, mover_.up) : V(0);
  }

  [[nodiscard]] Polar<V> way_to_stand_off() const {
    const auto way = polar(to_goal(), V(0));
    return {way.direction, way.length - around_.stand_off};
  }

  /// One that has settled stands still, and one with no goal goes back to where it stood.
  THIGMO_RARE void choose_course() {
    follow_goal();
    if (around_.has_goal || course_.speed > 0) memory_.is_away = false;

    // Among those who rest there, pushing on to the very spot would only jostle.
    const bool is_near_enough = around_.has_arrived && memory_.settling > 0;
    if (memory_.has_settled || is_near_enough) course_ = {mover_.facing};
    if (memory_.is_away) head_home();
    is_resting_ = (course_.speed == 0 || around_.has_arrived) &&
                  length_squared(mover_.velocity) < squared(mover_.top_speed / 2);
    heads_in_ = settling().heads_in();
    if (heads_in_) course_.speed = smaller(course_.speed, mover_.top_speed * Real(0.6));
  }

  /// A goal that drifts or a way that opens ends the settling. A goal that jumps begins a new
  /// journey.
  void follow_goal() {
    const Real moved = length_of(around_.goal - memory_.goal);
    const bool has_opened = memory_.falls_short && !around_.dead_end && around_.is_way_known;
    if (around_.has_goal && moved <= mover_.radius && !has_opened) return;
    if (moved > 8 * mover_.radius) turns().end_contest();
    memory_.goal = around_.goal;
    memory_.has_settled = memory_.is_stranded = memory_.falls_short = memory_.circles_left = false;
    memory_.settling = 0;
  }

  void head_home() {
    const auto way = polar(flattened(memory_.home - mover_.position, mover_.up), mover_.facing);
    // If it cannot get back, this place will do.
    const bool is_home = way.length < mover_.radius / 4;
    if (!is_home && memory_.stance() != Stance::giving_way &&
        dot(mover_.velocity, way.direction) < mover_.top_speed / 8)
      memory_.lost_for += mover_.dt;
    if ((is_home && memory_.bend == V(0)) || memory_.lost_for > 8) memory_.is_away = false;
    if (!memory_.is_away || way.length < mover_.radius / 4) return;
    heading_ = way.direction;
    course_ = {heading_, approach_speed(mover_, mover_.top_speed * Real(0.6), way.length),
               way.length};
  }

  [[nodiscard]] THIGMO_INLINE Sidestep<V> make_sidestep(Real horizon, Real comfort) const {
    // The longer it is held up, the more it keeps to one hand to get round.
    const Real insistence = smaller(memory_.held_up_for, 2) * (memory_.is_queuing ? Real(0.25) : 2);
    const Real hand = memory_.settling > 0 ? (memory_.circles_left ? -9 : 9)
                      : memory_.keeps_left ? -4
                                           : Sidestep<V>::usual_hand + insistence;
    // What lies well beyond its goal is not in the way.
    if (!is_resting_ && course_.speed > 0)
      horizon = smaller(horizon, course_.distance / course_.speed + 1);
    if (heads_in_ || (is_resting_ && around_.stands_firm)) horizon = 0;
    return {mover_,
            around_.obstacles,
            course_.heading * course_.speed,
            horizon,
            comfort,
            hand,
            course_.speed > 0 ? course_.distance : largest_input<Real>,
            who_will_yield()};
  }

  [[nodiscard]] THIGMO_INLINE std::optional<Stance> who_will_yield() const {
    if (!Signal{memory_.hint}.presses()) return std::nullopt;
    // It could run along a wall of teammates for ever, too fast for any of them to let it through.
    if (memory_.is_queuing && memory_.jam > 2 && memory_.still_for < 1) return Stance::resting;
    if (memory_.is_cramped) return Stance::giving_way;
    return std::nullopt;
  }

  /// Returns whether any neighbour is close.
  THIGMO_INLINE bool survey(Sidestep<V>& sidestep, Survey& crowd) const {
    using Number = Lanes<Real>;
    // Among others who are just moving, a body that is getting on has nothing to ask or answer.
    const bool is_free = memory_.is_at_ease() && !is_resting_ && !is_slow();
    // A vehicle stops farther off, since it cannot slide.
    const Number close_range(mover_.radius * (around_.can_strafe ? 2 : 4));
    bool has_company = false;
    for_each_four(
        mover_, around_, memory_.phase(), [&](const Encounters<V>& four) THIGMO_INLINE_LAMBDA {
          const unsigned met = sidestep.add(four, is_resting_);
          const unsigned close = bits(four.gap() <= larger(four.contact, close_range));
          const unsigned plain = is_free ? bits(four.hints.is(Stance::moving)) : 0;
          // Or it could circle those at its goal for ever, too far out to count as near them.
          const unsigned resting =
              met & bits(Number(0) < four.hints.one_if(Stance::resting, Stance::stranded));
          four.for_each((close & ~plain) | resting,
                        [&](std::size_t lane, const Encounter<V>& other) THIGMO_INLINE_LAMBDA {
                          (close >> lane & 1U) != 0 ? crowd.add(other) : crowd.add_resting(other);
                          has_company |= crowd.has_company || crowd.sees_settled ||
                                         (crowd.meets_agent && !is_free);
                        });
        });
    return has_company;
  }

  [[nodiscard]] bool is_slow() const {
    return dot(mover_.velocity, course_.heading) < course_.speed / 4;
  }

  /// Runs the clocks, sets the hint, and returns the bend with any giving way added.
  THIGMO_RARE V get_along(const Survey& crowd, V wanted, V bend) {
    if (memory_.is_at_ease()) memory_.goal = around_.goal;
    const bool is_held_up = crowd.meets_body && !is_resting_ && is_slow();
    time_hold_up(crowd, is_held_up);
    memory_.is_cramped = settling().is_in_passage(6);
    const bool was_pushing_on = memory_.settling == 0;
    if (around_.has_goal) settling().update(crowd, elapsed_);
    // The bend was for a course that it has now given up.
    if (was_pushing_on && memory_.settling > 0 && around_.has_arrived) bend = V(0);
    if (is_resting_ || memory_.is_away) {
      turns().end_contest();
    } else {
      turns().update(crowd, is_held_up, memory_.is_cramped && settling().is_in_passage());
    }
    time_stillness();

    auto way_out = polar(crowd.way_out);
    const bool is_by_goal =
        around_.has_goal && length_of(crowd.to_goal) < around_.stand_off + 4 * mover_.radius;
    const bool edges_aside = memory_.is_away || is_resting_ || is_by_goal;
    const Real pace = mover_.top_speed * (edges_aside ? Real(0.4) : 1);
    if (way_out.length > 0) way_out.direction = open_way_out(crowd, pace);
    if (is_resting_ && !around_.has_goal && !memory_.is_away &&
        (way_out.length > 0 || bend != V(0))) {
      memory_.is_away = true;
      memory_.home = mover_.position;
      memory_.lost_for = 0;
    }
    if (around_.has_goal)
      memory_.lost_for =
          way_out.length > 0 && memory_.lost_for < Real(1.5) ? memory_.lost_for + elapsed_ : 0;
    memory_.hint = choose_signal(crowd, way_out).hint;

    return bend + (way_out.direction * pace - wanted - bend) * smaller(way_out.length, 1);
  }

  /// Unit. It only backs off if a passage has no room for a step aside, or a wall would turn that
  /// back towards the one who asks.
  [[nodiscard]] V open_way_out(const Survey& crowd, Real pace) const {
    const auto slid = [&](const V& way) {
      const V direction = polar(way).direction;
      return polar(along_walls(direction * pace, V(0)), direction).direction;
    };
    const V aside = slid(way_aside(crowd));
    const bool has_no_room =
        settling().is_in_passage() &&
        length_of(along_walls(polar(crowd.way_out).direction * pace, V(0))) < pace * Real(0.8);
    return has_no_room || dot(aside, crowd.way_back) < 0 ? slid(crowd.way_back) : aside;
  }

  /// Between the lanes of two who go abreast, the steps aside cancel out, and it would flee before
  /// them across a whole room. So at speed it keeps to the side that it drifts to.
  [[nodiscard]] V way_aside(const Survey& crowd) const {
    const bool is_swept_back = !memory_.is_cramped && !is_resting_ &&
                               dot(mover_.velocity, heading_) < -mover_.top_speed * Real(0.4);
    if (!is_swept_back) return crowd.way_out;
    const V drift = across(mover_.velocity, heading_);
    return polar(drift, perpendicular(-heading_, mover_.up)).direction * Real(1.5) - heading_;
  }

  void time_hold_up(const Survey& crowd, bool is_held_up) {
    // It goes on pressing for a while, since whoever gave way would otherwise come straight back.
    const bool pushes_on = crowd.is_contested && memory_.held_up_for > 0 && !is_resting_;
    const Real change = is_held_up ? elapsed_ : pushes_on ? 0 : -elapsed_;
    memory_.held_up_for =
        clamped(memory_.held_up_for + change, 0, is_held_up ? Real(1000) : Real(1.5));
    memory_.is_queuing = memory_.held_up_for > 0 && crowd.meets_agent;
    // Where nobody will give way, it tries the other hand, and for longer.
    const bool gives_up_hand =
        !crowd.meets_agent && memory_.held_up_for > (memory_.keeps_left ? 5 : Real(2.5));
    if (gives_up_hand) memory_.held_up_for = 1;
    memory_.keeps_left = memory_.keeps_left != gives_up_hand && memory_.held_up_for > 0;
  }

  void time_stillness() {
    memory_.still_for += elapsed_;
    if (memory_.waited > 0 && length_of(mover_.position - memory_.anchor) < 3 * mover_.radius)
      return;
    memory_.anchor = mover_.position;
    memory_.still_for = 0;
  }

  THIGMO_INLINE void ease(const V& bend) {
    Real time = Real(0.25);  // s
    if (memory_.is_queuing && !memory_.is_brisk())
      time = memory_.stance() == Stance::giving_way ? 1 : Real(0.4);
    memory_.bend += (bend - memory_.bend) * (mover_.dt / (mover_.dt + time));
    if (length_squared(memory_.bend) < squared(mover_.top_speed / 100) && is_same(bend, V(0)))
      memory_.bend = V(0);
  }

  /// Unit: the way that it asks others to clear. A vehicle that cannot move may need to back out
  /// or drive away first, so it asks for each way in turn, for three seconds.
  [[nodiscard]] V lane() const {
    const bool is_boxed_in =
        !around_.can_strafe && length_of(mover_.velocity) < mover_.top_speed / 20;
    const bool asks_behind = static_cast<int>(smaller(memory_.still_for, 1000) / 3) % 2 == 1;
    if (!is_boxed_in || !asks_behind) return heading_;
    return dot(mover_.facing, heading_) < 0 ? mover_.facing : -mover_.facing;
  }

  /// Whoever is pushed, or has a queue behind it, takes on the highest priority that it is asked
  /// with.
  [[nodiscard]] Signal choose_signal(const Survey& crowd, const Polar<V>& way_out) const {
    // Now and then it shows that it has arrived, in case those who push are bound for the same
    // goal. A lower rank has seen that already, and would lose the right of way that it has lent.
    const bool shows_goal = around_.has_goal && is_resting_ && memory_.lost_for < Real(0.25) &&
                            crowd.pusher / priority_per_rank >= mover_.rank;
    if (way_out.length > Real(0.3) && !shows_goal)
      return Signal::of(Stance::giving_way, way_out.direction, crowd.pusher);
    if (is_resting_ && around_.stands_firm) return Signal::of(Stance::unyielding, V(0), 0);
    if (is_resting_ || memory_.has_settled)
      return Signal::of(
          around_.dead_end || memory_.is_stranded ? Stance::stranded : Stance::resting,
          way_to_stand_off());
    if (crowd.is_goal_taken && !settling().pushes_through())
      return Signal::of(Stance::settling, way_to_stand_off());
    // One that outranks others need not be held up before it asks.
    // One that only goes back to where it stood asks nothing, or two could oust each other for
    // ever.
    const bool presses = !memory_.is_away &&
                         (memory_.held_up_for > Real(0.3) || (mover_.rank > 0 && crowd.meets_body));
    return Signal::of(!presses                ? Stance::moving
                      : memory_.still_for > 2 ? Stance::wedged
                                              : Stance::pressing,
                      lane(), presses ? larger(turns().own(), crowd.behind) : 0);
  }

  CrowdMemory<V>& memory_;
  const Mover<V>& mover_;
  const Surroundings<V>& around_;
  Course<V> course_;
  Real elapsed_ = 0;  // s since the last survey, while it makes one
  V heading_;         // the course's, even once it has settled
  bool is_resting_ = false;
  bool heads_in_ = false;
};

}  // namespace thigmo::detail
