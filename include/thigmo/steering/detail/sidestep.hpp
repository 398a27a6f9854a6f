#pragma once

#include <optional>
#include <thigmo/steering/detail/encounters.hpp>

namespace thigmo::detail {

/// Adds up the changes of velocity that pass each neighbour whom a mover would otherwise meet.
template <Vector V>
struct Sidestep {
  using Real = Scalar<V>;
  using Number = Lanes<Real>;

  static constexpr Real usual_hand = Real(0.3);

  const Mover<V>& mover;
  const Obstacles<V>& obstacles;
  V wanted;                        ///< m/s.
  Real horizon;                    ///< s. A meeting that is farther off does not count.
  Real comfort;                    ///< m to pass by.
  Real hand;                       ///< How much it favours its right; below 0, its left.
  Real run;                        ///< m that it has left to go.
  std::optional<Stance> yielding;  ///< It need not dodge those in this stance or a later one.
  Wide<V> sum = Wide<V>(V(0));     ///< m/s.
  Number weight = Number(0);

  /// For each of four, adds the least change that takes the wanted velocity out of the cone of
  /// those that would hit. Returns a bit for each whom it would have met. If it `is_resting`, it
  /// dodges only what cannot stop.
  THIGMO_INLINE unsigned add(const Encounters<V>& four, bool is_resting) {
    const Number zero(0);
    const Number one(1);
    const Wide<V> relative = Wide<V>(wanted) - four.velocity;
    const Number closing = dot(relative, four.towards);
    const Number room = larger(four.gap() - Number(comfort), zero);
    const Number sin = smaller((four.contact + Number(comfort)) / four.distance, one);
    const Number cos = root(one - sin * sin);
    const Wide<V> lateral = relative - four.towards * closing;
    auto meets = (room < closing * Number(horizon)) &
                 (length_squared(lateral) * cos * cos < squared(closing * sin));
    const unsigned met = bits(meets);
    if (met == 0) return 0;
    if (is_resting) meets = meets & four.hints.is(Stance::unyielding);
    const Number gives_way = four.hints.one_if(Stance::giving_way, Stance::giving_way);
    if (yielding) meets = meets & (four.hints.one_if(*yielding, Stance::giving_way) < one);
    if (bits(meets & (Number(run) <= four.distance + four.contact)) != 0)
      meets = meets & (zero < heed_near_end(four));

    const Number speed(length_of(wanted));
    const Number along = dot(four.hints.direction(), Wide<V>(wanted));
    const Number presses = four.hints.one_if(Stance::pressing, Stance::wedged);
    // In a queue, keeping right of its own side would only carry it round to the flank.
    const Number lean =
        select(zero < presses * along + gives_way, Number(smaller(hand, usual_hand)), Number(hand));
    // Both judge the side by their real velocities, and so agree on it.
    const Wide<V> right = right_of(four.towards);
    const Wide<V> drift = Wide<V>(mover.velocity) - four.velocity;
    Wide<V> side = drift - four.towards * dot(drift, four.towards) + lateral * Number(Real(0.3)) +
                   right * (lean * closing * sin);
    const Number size = root(length_squared(side));
    side = choose(Number(negligible<Real>) < size, side * (one / size), right);
    const Number stays_put = four.hints.one_if(Stance::unyielding, Stance::unyielding) +
                             four.hints.one_if(Stance::resting, Stance::stranded);
    if (const unsigned solid = bits(meets & (zero < stays_put)); solid != 0 && !obstacles.empty())
        [[unlikely]]
      side = side * (one - Number(2) * lanes_of_bits<Real>(walled_in(four, solid, side)));

    const Number urgency = select(meets, one - room / (closing * Number(horizon)), zero);
    // Close up, the least change is only to slow down, which is right behind one in the same queue.
    const Number is_under_way = four.hints.one_if(Stance::moving, Stance::wedged) + gives_way;
    const Number swerve =
        cos + select(speed < Number(2) * along * is_under_way, zero, Number(Real(0.7)) * sin);
    sum = sum + (side * swerve - four.towards * sin) *
                    ((closing * sin - dot(lateral, side) * cos) * urgency);
    weight = weight + urgency * sin;
    return met;
  }

  /// m/s. Many neighbours that ask for the same change get it once.
  [[nodiscard]] THIGMO_INLINE V result() const {
    return total(sum) * (1 / larger(total(weight) * Real(0.7), 1));
  }

 private:
  [[nodiscard]] THIGMO_INLINE Wide<V> right_of(const Wide<V>& ways) const {
    if constexpr (dimensions<V> == 2) {
      return {ways.y, Number(0) - ways.x};
    } else {
      const auto right = [&](std::size_t lane) {
        return -perpendicular(lane_of(ways, lane), mover.up);
      };
      return wide_of(right(0), right(1), right(2), right(3));
    }
  }

  /// 0 for one at rest whom it will stop clear of, and else 1. To get there, it gives up its
  /// comfort.
  [[nodiscard]] THIGMO_INLINE Number heed_near_end(const Encounters<V>& four) const {
    const Wide<V> way(polar(wanted).direction);
    const Wide<V> offset = four.towards * four.distance;
    const Wide<V> miss = offset - way * smaller(larger(dot(offset, way), Number(0)), Number(run));
    return select((Number(run) <= four.distance + four.contact) &
                      (length_squared(four.velocity) <= Number(squared(mover.top_speed / 10))) &
                      (squared(four.contact + Number(mover.radius / 8)) < length_squared(miss)),
                  Number(0), Number(1));
  }

  /// Of the `chosen`, a bit for each that a wall leaves room to pass only on the other side.
  [[nodiscard]] THIGMO_RARE unsigned walled_in(const Encounters<V>& four, unsigned chosen,
                                               const Wide<V>& sides) const {
    unsigned walled = 0;
    four.for_each(chosen, [&](std::size_t lane, const Encounter<V>& other) {
      const V side = lane_of(sides, lane);
      if (is_walled(other, side) && !is_walled(other, -side)) walled |= 1U << lane;
    });
    return walled;
  }

  /// Whether a wall leaves no room to pass on one side.
  [[nodiscard]] bool is_walled(const Encounter<V>& other, const V& side) const {
    const V way = polar(wanted - other.velocity).direction;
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
};

}  // namespace thigmo::detail
