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

  const Body<V>& body;
  V towards;      ///< Unit.
  V velocity;     ///< The neighbour's, along the ground for a walker.
  Real distance;  ///< m, centre to centre.
  Real contact;   ///< m at which the two touch.

  [[nodiscard]] Real gap() const { return distance - contact; }
  [[nodiscard]] CrowdSignal<V> signal() const { return {body.crowd_hint}; }
};

/// Four neighbours at once, as a mover finds them. A lane with nobody in it is still, and far off.
template <Vector V>
struct Encounters {
  using Number = Lanes<Scalar<V>>;

  const Body<V>* bodies;
  Wide<V> towards;
  Wide<V> velocity;
  Number distance;
  Number contact;
  CrowdSignals<V> hints;

  [[nodiscard]] THIGMO_INLINE Number gap() const { return distance - contact; }

  /// Calls `visit(lane, encounter)` for each lane that has a bit in `chosen`.
  THIGMO_INLINE void for_each(unsigned chosen, auto&& visit) const {
    while (chosen != 0) {
      const std::size_t i = take_lowest(chosen);
      visit(i, Encounter<V>{bodies[i], lane_of(towards, i), lane_of(velocity, i),
                            lane_of(distance, i), lane_of(contact, i)});
    }
  }
};

/// Calls `visit(encounters)` with the usable neighbours on the mover's storey, four at a time.
template <Vector V, class Visit>
THIGMO_INLINE void for_each_four(const Mover<V>& mover, const Surroundings<V>& around, Phase seed,
                                 Visit&& visit) {
  using Real = Scalar<V>;
  using Number = Lanes<Real>;
  const Items<Body<V>> all = around.neighbours;
  for (std::size_t first = 0; first < all.size(); first += lane_count) {
    // A short last group is filled with repeats, which are then dropped.
    const std::size_t last = smaller(all.size() - first, lane_count) - 1;
    const Body<V>& a = all.begin()[first];
    const Body<V>& b = all.begin()[first + smaller(last, 1)];
    const Body<V>& c = all.begin()[first + smaller(last, 2)];
    const Body<V>& d = all.begin()[first + last];
    const auto is_itself = [&](const Body<V>& body) { return body.id == mover.id ? 1U : 0U; };
    const unsigned itself = mover.id == no_id ? 0
                                              : is_itself(a) | is_itself(b) << 1U |
                                                    is_itself(c) << 2U | is_itself(d) << 3U;
    const Number radius(a.radius, b.radius, c.radius, d.radius);
    const Wide<V> position = wide_of(a.position, b.position, c.position, d.position);
    Wide<V> velocity = wide_of(a.velocity, b.velocity, c.velocity, d.velocity);
    Wide<V> offset = position - Wide<V>(mover.position);
    const Number contact =
        select(Number(0) < radius, radius, Number(mover.radius)) + Number(mover.radius);
    auto counts = (Number(0) < lanes_of_bits<Real>(((2U << last) - 1) & ~itself)) &
                  (length_squared(position) + length_squared(velocity) + squared(radius) <
                   Number(squared(largest_input<Real>)));
    if constexpr (dimensions<V> == 3) {
      const Wide<V> up(mover.up);
      const Number rise = dot(offset, up);
      counts =
          counts & (magnitude(rise) <= larger(Number(around.storey_height), contact + contact));
      offset = offset - up * rise;
      velocity = velocity - up * dot(velocity, up);
    }
    const Number distance =
        select(counts, root(length_squared(offset)), Number(largest_input<Real>));
    Wide<V> towards = choose(counts, offset * (Number(1) / distance), Wide<V>(V(0)));
    if (const auto is_on_top = distance < Number(mover.radius / 100); bits(is_on_top) != 0)
        [[unlikely]]
      towards = choose(is_on_top, Wide<V>(escape_direction(mover, seed)), towards);
    visit(Encounters<V>{&a,
                        towards,
                        choose(counts, velocity, Wide<V>(V(0))),
                        distance,
                        select(counts, contact, Number(mover.radius)),
                        {a.crowd_hint, b.crowd_hint, c.crowd_hint, d.crowd_hint}});
  }
}

/// The probe's obstacles with the near sides of close neighbours added. A vehicle cannot sidestep,
/// so it steers round a neighbour, and backs away from one, as it would a solid.
template <Vector V>
THIGMO_RARE Obstacles<V> with_neighbours(const Mover<V>& mover, const Surroundings<V>& around,
                                         const V& heading) {
  using Real = Scalar<V>;
  Obstacles<V> solids = around.obstacles;
  const Real reach = 3 * mover.radius + length_of(mover.velocity) / 2;
  const bool is_passing =
      around.has_goal && length_of(around.goal - mover.position) > 8 * mover.radius;
  const auto add = [&](std::size_t /*lane*/, const Encounter<V>& other) {
    // One that draws away needs only to be followed at a distance.
    if (dot(other.velocity, other.towards) > mover.top_speed / 3) return;
    // One who rests in its way gives way only if it drives right up and asks.
    if (is_passing && other.signal().rests() && other.body.team == mover.team &&
        dot(other.towards, heading) > 0 && other.gap() > mover.radius * Real(0.3))
      return;
    // A little large, so that the motor finds its way shut before a closing limit stops it.
    const Real radius = other.contact - mover.radius * Real(0.8);
    const V middle = mover.position + other.towards * other.distance;
    const V flank = perpendicular(other.towards, mover.up) * (radius * Real(0.87));
    const V front = other.towards * (radius / 2);
    for (const V& point : {middle - front - front, middle - front + flank, middle - front - flank})
      solids.add(point, mover.position, mover.radius / 4);
    solids.set_resting(false);
  };
  for_each_four(mover, around, 0, [&](const Encounters<V>& four) {
    four.for_each(bits(four.gap() < Lanes<Real>(reach)), add);
  });
  return solids;
}

}  // namespace thigmo::detail
