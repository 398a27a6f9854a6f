#pragma once

#include <thigmo/steering/detail/encounters.hpp>

namespace thigmo::detail {

/// What a mover makes of all its neighbours together.
template <Vector V>
struct CrowdSurvey {
  using Real = Scalar<V>;

  // Given.
  const Mover<V>& mover;
  const Obstacles<V>& obstacles;
  V wanted;                ///< m/s.
  V to_goal;               ///< m; zero if it has none.
  Real horizon;            ///< s.
  Real comfort;            ///< m to pass by.
  Real hand;               ///< How much it favours its right; below 0, its left.
  Real rank;               ///< m; as its own hint would give it.
  CrowdHint pressed_with;  ///< Its last hint, if it pressed: it may have passed on a better rank.
  bool is_resting;

  // Found.
  bool is_empty = true;
  V sidestep = V(0);  ///< m/s.
  Real sidestep_weight = 0;
  V make_way = V(0);  ///< Up to unit length for each who presses.
  CrowdHint presser = {~0U};
  bool meets_agent = false;  ///< Close ahead is one who gives way, or moves.
  bool meets_body = false;   ///< Close ahead is anything.
  bool is_goal_taken = false;
  bool is_by_taker = false;  ///< One who has a place there already is near.
  bool touches_taker = false;

  THIGMO_INLINE void add(const Encounter<V>& other) {
    is_empty = false;
    const Stance stance = other.signal.stance();
    if (!is_resting || stance == Stance::unyielding) anticipate(other);
    if (other.gap() > 2 * mover.radius) return;
    const bool is_still = length_squared(other.velocity) < squared(mover.top_speed / 20);
    if (dot(other.towards, wanted) > 0 || is_resting) {
      meets_body = true;
      meets_agent |= stance != Stance::unyielding || !is_still;
    }
    if (stance == Stance::pressing) yield_to(other);
    if (stance == Stance::resting || stance == Stance::settling ||
        (stance == Stance::unyielding && is_still))
      check_goal(other);
  }

 private:
  /// Adds the least change that takes the wanted velocity out of the cone of those that would hit.
  THIGMO_INLINE void anticipate(const Encounter<V>& other) {
    const V relative = wanted - other.velocity;
    const Real closing = dot(relative, other.towards);
    const Real room = other.distance - other.contact - comfort;
    if (closing * horizon <= larger(room, 0)) return;
    const Real sin = room > 0 ? (other.contact + comfort) / other.distance : 1;
    const Real cos = root(1 - sin * sin);
    const V lateral = relative - other.towards * closing;
    if (length_squared(lateral) * cos * cos >= squared(closing * sin)) return;
    // Both judge the side by their real velocities, and so agree on it.
    const V right = -perpendicular(other.towards, mover.up);
    const V drift = across(mover.velocity - other.velocity, other.towards);
    V side = polar(drift + lateral * Real(0.3) + right * (hand * closing * sin), right).direction;
    const Stance stance = other.signal.stance();
    if (stance == Stance::unyielding && !obstacles.empty() && is_walled(other, relative, side) &&
        !is_walled(other, relative, -side))
      side = -side;
    const Real depth = closing * sin - dot(lateral, side) * cos;
    const Real weight = 1 - larger(room, 0) / (closing * horizon);
    // Close up, the least change is only to slow down, which is right behind one in the same queue.
    const bool is_in_line = (stance == Stance::moving || stance == Stance::pressing) &&
                            dot(other.signal.heading(), wanted) > length_of(wanted) * Real(0.5);
    const Real swerve = cos + (is_in_line ? 0 : Real(0.7) * sin);
    sidestep += (side * swerve - other.towards * sin) * (depth * weight);
    sidestep_weight += weight * sin;
  }

  /// Whether a wall leaves no room to pass on one side.
  [[nodiscard]] THIGMO_RARE bool is_walled(const Encounter<V>& other, V relative, V side) const {
    const V way = polar(relative).direction;
    const V aside = polar(across(side, way), side).direction;
    const Real needed = dot(other.towards, aside) * other.distance + other.contact + mover.radius;
    bool is_in_the_way = false;
    obstacles.for_each([&](const V& point) {
      const V offset = flattened(point - mover.position, mover.up);
      const Real out = dot(offset, aside);
      is_in_the_way |=
          out > mover.radius / 2 && out < needed && dot(offset, way) > -2 * mover.radius;
    });
    return is_in_the_way;
  }

  /// Steps out of the lane of one who presses and has the right of way, and backs off from it.
  void yield_to(const Encounter<V>& other) {
    const CrowdHint own = CrowdSignal<V>::of(Stance::pressing, polar(wanted).direction, rank).hint;
    if (is_resting ? shares_goal(other)
                   : other.signal.hint.bits >= smaller(own.bits, pressed_with.bits))
      return;
    const V lane = other.signal.heading();
    const Real ahead = -dot(other.towards, lane);
    const auto aside = polar(across(-other.towards, lane), perpendicular(other.towards, mover.up));
    const Real intrusion = other.contact + mover.radius * Real(0.3) - aside.length * other.distance;
    if (ahead <= Real(0.1) || intrusion <= 0) return;
    const Real urgency = smaller(intrusion / (mover.radius * Real(0.5)), 1) *
                         clamped(Real(1.3) - other.gap() / mover.radius, 0, 1);
    if (urgency <= 0) return;
    make_way += polar(aside.direction * Real(1.4) - other.towards).direction * urgency;
    presser.bits = smaller(presser.bits, other.signal.hint.bits);
  }

  /// Whether its hint puts its goal about where this body's is.
  [[nodiscard]] bool shares_goal(const Encounter<V>& other) const {
    const auto its_way = polar(to_goal - other.towards * other.distance);
    return to_goal != V(0) && magnitude(its_way.length - other.signal.distance()) < mover.radius &&
           (its_way.length < other.contact ||
            dot(its_way.direction, other.signal.heading()) > Real(0.9));
  }

  /// One who is nearer the goal takes it by resting on it, or by resting or queuing round it.
  void check_goal(const Encounter<V>& other) {
    const Real its_distance = length_of(to_goal - other.towards * other.distance);
    if (squared(its_distance) >= length_squared(to_goal)) return;
    const Stance stance = other.signal.stance();
    const bool is_on_goal = its_distance < other.contact;
    if (!is_on_goal && (stance == Stance::unyielding || !shares_goal(other))) return;
    is_goal_taken = true;
    if (stance == Stance::settling) return;
    is_by_taker = true;
    touches_taker |= other.gap() < mover.radius / 2;
  }
};

}  // namespace thigmo::detail
