#pragma once

#include <thigmo/core/screened.hpp>
#include <thigmo/steering/detail/crowd_signal.hpp>
#include <thigmo/steering/detail/rig.hpp>
#include <thigmo/steering/surroundings.hpp>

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
/// `matters(offset, velocity, contact, stance)`.
template <Vector V, class Test, class Visit>
THIGMO_INLINE void for_each_encounter(const Mover<V>& mover, Items<Body<V>> neighbours, Phase seed,
                                      Test&& matters, Visit&& visit) {
  using Real = Scalar<V>;
  for (const Body<V>& other : neighbours) {
    const V apart = other.position - mover.position;
    const V offset = flattened(apart, mover.up);
    const V velocity = flattened(other.velocity, mover.up);
    const Real contact = mover.radius + (other.radius > 0 ? other.radius : mover.radius);
    if (!matters(offset, velocity, contact, CrowdSignal<V>{other.crowd_hint}.stance())) continue;
    if (!Screened<Body<V>>::is_good(other) || (other.id == mover.id && mover.id != no_id)) continue;
    if (dimensions<V> == 3 && magnitude(dot(apart, mover.up)) > larger(Real(2.2), 2 * contact))
      continue;
    auto line = polar(offset);
    if (line.length < mover.radius / 100) line.direction = escape_direction(mover, seed);
    visit(Encounter<V>{line.direction, velocity, line.length, contact, {other.crowd_hint}});
  }
}

}  // namespace thigmo::detail
