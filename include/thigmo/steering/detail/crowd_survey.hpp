#pragma once

#include <thigmo/steering/detail/encounters.hpp>

namespace thigmo::detail {

/// What a mover learns from its close neighbours: those within about a body's width, edge to edge.
template <Vector V>
struct CrowdSurvey {
  using Real = Scalar<V>;

  // Given.
  const Mover<V>& mover;
  const Surroundings<V>& around;
  V heading;            ///< Unit: the way that it wants to go, or to its goal if it has settled.
  V to_goal;            ///< m; zero if it has no goal.
  Priority priority;    ///< Its own, or what those behind it have lent it.
  CrowdSignal<V> last;  ///< What it last told its neighbours.
  bool is_resting;
  bool is_settling;  ///< It knows that its goal is taken.
  bool is_wedged;    ///< It has got nowhere for a while.
  bool is_brisk;     ///< It gives way sooner and wider.

  // Found.
  bool has_company = false;
  bool meets_body = false;       ///< Something is close ahead.
  bool meets_agent = false;      ///< And it is one who moves, or who would give way.
  bool touches_still = false;    ///< It all but touches one ahead who stands still.
  bool is_contested = false;     ///< One close ahead asks for the way, or gives it.
  bool meets_oncoming = false;   ///< One presses the other way.
  V way_out = V(0);              ///< Up to unit length for each whom it must give way to.
  V way_back = V(0);             ///< Likewise, but straight away from each.
  Priority pusher = 0;           ///< The highest priority among those.
  Priority behind = 0;           ///< The highest among those who queue behind it.
  bool has_leader = false;       ///< One with a claim moves on just ahead of it.
  Priority highest = 0;          ///< Of all.
  bool is_goal_taken = false;    ///< One ahead has settled at its goal, or is about to.
  bool is_near_settled = false;  ///< One ahead has settled there.
  bool touches_settled = false;
  bool meets_stranded = false;  ///< That one could not reach the goal.
  bool sees_settled = false;    ///< One who is in its way, though not close, has settled there.

  THIGMO_RARE void add(const Encounter<V>& other) {
    const Stance stance = other.signal().stance();
    // One who is all but touching can wedge it from the side.
    const bool is_ahead =
        dot(other.towards, heading) > (other.gap() < mover.radius / 3 ? Real(-0.3) : 0);
    const bool is_still = length_squared(other.velocity) < squared(mover.top_speed / 20);
    const bool is_mate = other.body.team == mover.team;
    has_company = true;
    meets_body |= is_ahead;
    touches_still |= is_ahead && is_still && other.gap() < mover.radius / 2;

    meets_agent |= is_ahead && (!is_still || (is_mate && stance != Stance::unyielding));
    if (other.signal().asks_for_way()) {
      if (is_mate) weigh_claim(other);
      // One that has no room to give way is as good as settled.
      if (is_settling && is_ahead && is_still && stance == Stance::giving_way)
        is_goal_taken = is_near_settled = true;
    } else if (is_ahead && around.has_goal && (stance >= Stance::settling || is_still)) {
      check_goal(other);
    }
  }

  /// Call once all are added. It cannot back into a queue that outranks those who push it.
  void stand_with_queue() {
    if (behind <= pusher + 1) return;
    way_out = way_back = V(0);
    pusher = 0;
  }

  /// For a resting neighbour who is in its way, but not close.
  THIGMO_RARE void add_resting(const Encounter<V>& other) {
    if (other.gap() >= 2 * mover.radius + mover.top_speed / 2) return;
    sees_settled |= around.has_goal && takes_goal(other);
    if (!is_settling && other.body.team == mover.team) meets_body = meets_agent = true;
  }

 private:
  void weigh_claim(const Encounter<V>& other) {
    const Priority claim = other.signal().priority();
    const V lane = other.signal().direction();
    const Real ahead = dot(other.towards, heading);
    const bool goes_its_way = !is_resting && dot(lane, heading) > Real(0.5);
    highest = larger(highest, claim);
    is_contested |= ahead > 0;
    meets_oncoming |= other.signal().presses() && dot(lane, heading) < Real(-0.7);
    if (goes_its_way && ahead > Real(0.7) && other.signal().presses() &&
        dot(other.velocity, lane) > mover.top_speed / 5)
      has_leader = true;
    // The best way out of the way of one who is behind it in a queue is to go on.
    if (goes_its_way && ahead < Real(-0.5) &&
        claim / priority_per_rank <= priority / priority_per_rank) {
      behind = larger(behind, claim);
    } else if (!around.stands_firm &&
               (is_merging_with(other, lane) ? dot(other.towards, lane + heading) > 0
                                             : is_outranked_by(other))) {
      step_out_of_lane(other, lane);
    }
  }

  /// Of two who go much the same way and have waited about as long, the one in front goes first.
  [[nodiscard]] bool is_merging_with(const Encounter<V>& other, const V& lane) const {
    const Priority own = last.presses() ? last.priority() : priority;
    const Priority claim = other.signal().priority();
    return !is_resting && other.signal().presses() && dot(lane, heading) > 0 &&
           larger(claim, own) - smaller(claim, own) < 4 * priority_per_second;
  }

  /// Both sides come to the same answer, since both compare what they last told each other.
  [[nodiscard]] bool is_outranked_by(const Encounter<V>& other) const {
    const Priority claim = other.signal().priority();
    if (last.stance() == Stance::giving_way) return claim >= last.priority();
    const Priority own = last.presses() ? last.priority() : priority;
    // Even a boss gets up for one who cannot get by.
    if (is_resting)
      return claim / priority_per_rank >= mover.rank || other.signal().stance() != Stance::pressing;
    if (claim != own) return claim > own;
    // One who gives way may have its priority from this very body, unless it keeps backing into it.
    if (other.signal().stance() == Stance::giving_way)
      return is_wedged && dot(other.signal().direction(), other.towards) < Real(-0.5);
    return other.body.id != mover.id ? other.body.id < mover.id : dot(other.towards, V(1)) > 0;
  }

  /// Aside and back, the more urgently the deeper it is in the lane, and the nearer the other is.
  void step_out_of_lane(const Encounter<V>& other, const V& lane) {
    const Real in_front = -dot(other.towards, lane);
    const auto aside = polar(across(-other.towards, lane), perpendicular(other.towards, mover.up));
    const bool is_stuck = dot(other.velocity, lane) < mover.top_speed / 10 &&
                          other.signal().stance() == Stance::wedged;
    // The lane's half width and its length, in the two radii together.
    const Real width = is_brisk ? Real(1.4) : is_stuck ? Real(1.25) : Real(1.15);
    const Real length = is_stuck ? Real(1.25) : is_brisk ? 1 : Real(0.65);
    Real intrusion = in_front > 0 ? other.contact * width - aside.length * other.distance : 0;
    // One who is still stuck needs room that its lane does not show, as to get round a corner. It
    // may be pinned from behind, by one who rests and so has nothing to lose.
    if ((in_front > Real(-0.3) || is_resting) && is_stuck)
      intrusion = larger(intrusion, other.contact * Real(0.3) - other.gap());
    const Real urgency = smaller(2 * intrusion / mover.radius, 1) *
                         clamped(2 * (length - other.gap() / other.contact), 0, 1);
    if (urgency <= 0) return;
    way_out += polar(aside.direction - other.towards).direction * urgency;
    way_back -= other.towards * urgency;
    pusher = larger(pusher, other.signal().priority());
  }

  [[nodiscard]] V its_way_to_goal(const Encounter<V>& other) const {
    return to_goal - other.towards * other.distance;
  }

  /// Whether it is bound for the same goal, and is nearer. So two can never settle against each
  /// other.
  [[nodiscard]] bool shares_goal(const Encounter<V>& other) const {
    const CrowdSignal<V> signal = other.signal();
    const V its_way = its_way_to_goal(other);
    if (signal.stance() < Stance::settling || length_squared(its_way) >= length_squared(to_goal))
      return false;
    // Its distance leaves out its stand-off. If that is the wider, there may be room beyond it.
    const Real distance =
        clamped(length_of(its_way), signal.distance(), signal.distance() + around.stand_off);
    // The direction in a signal is good to about a tenth.
    return length_of(signal.direction() * distance - its_way) < other.contact + distance / 8;
  }

  /// A goal is taken by one who stands on it, or who rests round it.
  [[nodiscard]] bool takes_goal(const Encounter<V>& other) const {
    const Stance stance = other.signal().stance();
    if (!other.signal().rests() && stance != Stance::unyielding) return false;
    // Short of a goal that is out of reach, one place is as good as the next.
    if (stance == Stance::stranded &&
        (around.dead_end || (is_wedged && !around.is_way_known && shares_goal(other))))
      return true;
    const V its_way = around.dead_end ? flattened(*around.dead_end - other.body.position, mover.up)
                                      : its_way_to_goal(other);
    return (stance == Stance::resting && shares_goal(other)) ||
           length_of(its_way) < other.contact + mover.radius / 4;
  }

  void check_goal(const Encounter<V>& other) {
    if (takes_goal(other)) {
      is_goal_taken = is_near_settled = true;
      meets_stranded |= other.signal().stance() == Stance::stranded && !around.is_way_known;
      // A vehicle stops farther off, since it cannot slide.
      touches_settled |= other.gap() < mover.radius * (around.can_strafe ? Real(0.5) : 1);
    } else if (other.signal().stance() == Stance::settling && shares_goal(other)) {
      is_goal_taken = true;
    }
  }
};

}  // namespace thigmo::detail
