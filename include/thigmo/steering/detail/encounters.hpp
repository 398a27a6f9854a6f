#pragma once

#include <thigmo/core/screened.hpp>
#include <thigmo/steering/detail/crowd_signal.hpp>
#include <thigmo/steering/detail/rig.hpp>
#include <thigmo/steering/surroundings.hpp>

#ifndef TUNE
#define TUNE(name, value) Real(value)
#endif

namespace thigmo::detail {

/// One neighbour, as a mover finds it.
template <Vector V>
struct Encounter {
  using Real = Scalar<V>;

  V towards;      ///< Unit.
  V velocity;     ///< The neighbour's.
  Real distance;  ///< m, centre to centre.
  Real contact;   ///< m at which the two touch.
  CrowdSignal<V> signal;

  [[nodiscard]] Real gap() const { return distance - contact; }
};

/// Calls `visit(encounter)` for each usable neighbour on the mover's storey that passes
/// `matters(offset, velocity, contact)`.
template <Vector V, class Test, class Visit>
THIGMO_INLINE void for_each_encounter(const Mover<V>& mover, Items<Body<V>> neighbours, Phase seed,
                                      Test&& matters, Visit&& visit) {
  using Real = Scalar<V>;
  for (const Body<V>& other : neighbours) {
    const V apart = other.position - mover.position;
    const V offset = flattened(apart, mover.up);
    const V velocity = flattened(other.velocity, mover.up);
    const Real contact = mover.radius + (other.radius > 0 ? other.radius : mover.radius);
    if (!matters(offset, velocity, contact)) continue;
    if (!Screened<Body<V>>::is_good(other) || (other.id == mover.id && mover.id != no_id)) continue;
    if (dimensions<V> == 3 && magnitude(dot(apart, mover.up)) > larger(Real(2.2), 2 * contact))
      continue;
    auto line = polar(offset);
    if (line.length < mover.radius / 100) line.direction = escape_direction(mover, seed);
    visit(Encounter<V>{line.direction, velocity, line.length, contact, {other.crowd_hint}});
  }
}

/// What a mover makes of all its neighbours together.
template <Vector V>
struct CrowdSurvey {
  using Real = Scalar<V>;

  // Given.
  const Mover<V>& mover;
  V wanted;        ///< m/s.
  V to_goal;       ///< m; zero if it has none.
  Real horizon;    ///< s.
  Real comfort;    ///< m to pass by.
  Real hand;       ///< How much it favours its right; below 0, its left.
  CrowdHint hint;  ///< Its own.
  bool is_resting;

  // Found.
  V sidestep = V(0);  ///< m/s.
  Real sidestep_weight = 0;
  V make_way = V(0);  ///< Up to unit length for each who presses.
  CrowdHint presser = {~0U};
  bool meets_agent = false;  ///< Close ahead is one who gives way, or moves.
  bool meets_body = false;   ///< Close ahead is anything.
  bool is_goal_taken = false;
  bool touches_taker = false;
  bool touches_goal = false;  ///< The one that it touches stands on the goal itself.

  THIGMO_INLINE void add(const Encounter<V>& other) {
    const Stance stance = other.signal.stance();
    if (!is_resting || stance == Stance::unyielding) anticipate(other);
    if (other.gap() > 2 * mover.radius) return;
    const bool is_still = length_squared(other.velocity) < squared(mover.top_speed / 20);
    if (dot(other.towards, wanted) > 0 || is_resting) {
      meets_body = true;
      meets_agent |= stance != Stance::unyielding || !is_still;
    }
    if (stance == Stance::pressing) yield_to(other);
    if (stance == Stance::resting || stance == Stance::settling || (stance == Stance::unyielding && is_still)) check_goal(other);
  }

 private:
  /// Adds the least change that takes the wanted velocity out of the cone of those that would hit.
  THIGMO_INLINE void anticipate(const Encounter<V>& other) {
    const V relative = wanted - other.velocity;
    const Real closing = dot(relative, other.towards);
    const Real room = other.distance - other.contact - comfort;
    if (closing <= 0 || room >= closing * horizon) return;
    const Real sin = room > 0 ? (other.contact + comfort) / other.distance : 1;
    const Real cos = root(1 - sin * sin);
    const V lateral = relative - other.towards * closing;
    if (length_squared(lateral) * cos * cos >= squared(closing * sin)) return;
    // Both judge the side by their real velocities, and so agree on it.
    const V right = -perpendicular(other.towards, mover.up);
    const V drift = across(mover.velocity - other.velocity, other.towards);
    const V side =
        polar(drift * TUNE(drift, 1) + lateral * TUNE(lat, 0.3) + right * (hand * closing * sin),
              right)
            .direction;
    const Real depth = closing * sin - dot(lateral, side) * cos;
    const Real weight = 1 - larger(room, 0) / (closing * horizon);
    // Close up, the least change is only to slow down, which is right behind one in the same queue.
    const Stance stance = other.signal.stance();
    const bool is_in_line =
        (stance == Stance::moving || stance == Stance::pressing) &&
        dot(other.signal.heading(), wanted) > length_of(wanted) * TUNE(line, 0.5);
    const Real swerve = is_in_line ? cos + TUNE(qs, 0) * sin : cos + TUNE(sw, 0.7) * sin;
    sidestep += (side * swerve - other.towards * sin) * (depth * weight);
    sidestep_weight += weight * sin;
  }

  /// Steps out of the lane of one who presses and has the right of way, and backs off from it.
  void yield_to(const Encounter<V>& other) {
    if (is_resting ? shares_goal(other) : other.signal.hint.bits >= hint.bits) return;
    const V lane = other.signal.heading();
    const Real ahead = -dot(other.towards, lane);
    const auto aside = polar(across(-other.towards, lane), perpendicular(other.towards, mover.up));
    const Real intrusion =
        other.contact + mover.radius * TUNE(lane, 0.3) - aside.length * other.distance;
    if (ahead <= TUNE(ahead, 0.1) || intrusion <= 0) return;
    const Real urgency = smaller(intrusion / (mover.radius * TUNE(intr, 0.5)), 1) *
                         clamped(TUNE(ur0, 1.3) - other.gap() / mover.radius * TUNE(ur1, 1), 0, 1);
    if (urgency <= 0) return;
    make_way += polar(aside.direction * TUNE(aside, 1.4) - other.towards).direction * urgency;
    presser.bits = smaller(presser.bits, other.signal.hint.bits);
  }

  /// Whether its hint puts its goal about where this body's is.
  [[nodiscard]] bool shares_goal(const Encounter<V>& other) const {
    const auto its_way = polar(to_goal - other.towards * other.distance);
    return to_goal != V(0) && magnitude(its_way.length - other.signal.distance()) < mover.radius &&
           (its_way.length < other.contact || dot(its_way.direction, other.signal.heading()) > Real(0.9));
  }

  /// One who is nearer the goal takes it by resting on it, or by resting or queuing round it.
  void check_goal(const Encounter<V>& other) {
    const Real its_distance = length_of(to_goal - other.towards * other.distance);
    if (squared(its_distance) >= length_squared(to_goal)) return;
    const Stance stance = other.signal.stance();
    const bool is_on_goal = its_distance < other.contact;
    if (!is_on_goal && (stance == Stance::unyielding || !shares_goal(other))) return;
    is_goal_taken = true;
    const bool touches = stance != Stance::settling && other.gap() < comfort + mover.radius * Real(0.3);
    touches_taker |= touches;
    touches_goal |= touches && is_on_goal;
  }
};

}  // namespace thigmo::detail
