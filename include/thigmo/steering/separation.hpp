#pragma once

#include <cstdint>
#include <thigmo/core/body.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/steering/detail/closing_limits.hpp>
#include <thigmo/steering/detail/crowd_manners.hpp>
#include <thigmo/steering/detail/soft_push.hpp>
#include <thigmo/steering/mover.hpp>
#include <thigmo/steering/surroundings.hpp>

namespace thigmo {

/// Keeps a body clear of its neighbours. It sidesteps those that it would meet, gives way to one
/// who has waited longer, and never closes more than half of a gap in one tick. So two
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

  /// s between choices of how to pass and whom to give way to, to the nearest tick. It keeps its
  /// distance in every tick. [0, 0.1]
  Real interval = Real(0.065);

  using State = detail::CrowdMemory<V>;

  /// The memory of a body that has met nobody yet.
  [[nodiscard]] State spawn(Random random) const {
    return {.seed = static_cast<std::uint8_t>(random.next())};
  }

  /// Bends a course round the neighbours. Call it before the dodge.
  [[nodiscard]] THIGMO_INLINE Course<V> steer(State& state, const Mover<V>& mover,
                                              const Surroundings<V>& around,
                                              const Course<V>& course) const {
    if (strength == 0) return course;
    return detail::unpacked(steer_among(state, mover, around, course));
  }

  /// Cuts a velocity to what is safe among the neighbours and obstacles. Call it after the motor.
  [[nodiscard]] THIGMO_INLINE V limit(State& state, const Mover<V>& mover,
                                      const Surroundings<V>& around, const V& velocity) const {
    return strength == 0 ? velocity : limit_among(state, mover, around, velocity);
  }

  /// How the body stands after the latest `steer`.
  [[nodiscard]] THIGMO_INLINE CrowdStatus status(const State& state) const {
    if (strength == 0) return {};
    if (state.is_alone()) return {{static_cast<std::uint32_t>(Stance::moving)}};
    return {state.hint,
            state.is_queuing,
            state.has_settled,
            state.held_up_for > 0 || state.is_away || state.stance() > Stance::moving,
            state.jam > detail::RightOfWay<V>::jam_time,
            state.is_stranded};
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
    visit("interval", self.interval, Range{0, 0.1});
  }

 private:
  using Stance = detail::Stance;

  THIGMO_RARE Course<V> steer_among(State& state, const Mover<V>& mover,
                                    const Surroundings<V>& around, const Course<V>& course) const {
    const Real comfort = (spacing - 2) * mover.radius / 5;
    return detail::CrowdManners<V>(state, mover, around, course)
        .steer(interval, horizon, comfort, strength / 2);
  }

  [[nodiscard]] THIGMO_RARE V limit_among(const State& state, const Mover<V>& mover,
                                          const Surroundings<V>& around, V velocity) const {
    // In a queue it shuffles: full thrust into every gap that opens would only jerk it about.
    if (state.is_queuing && around.can_strafe) {
      velocity = mover.velocity +
                 math::limited(velocity - mover.velocity, mover.top_speed * Real(2.5) * mover.dt);
    }
    // At that pace it can follow closely through a passage, which is then cleared sooner.
    const Real time = math::larger(
        state.is_queuing && state.is_brisk() ? look_ahead / 2 : look_ahead, 2 * mover.dt);
    // On the move it keeps a little slack, for sliding past.
    const bool is_put = detail::CrowdSignal<V>{state.hint}.rests() || around.stands_firm;
    const Real margin = is_put ? 0 : mover.radius / 10;
    detail::ClosingLimits<V> limits;
    detail::for_each_four(mover, around, state.phase(),
                          [&](const detail::Encounters<V>& four) THIGMO_INLINE_LAMBDA {
                            limits.add_neighbours(mover, four, margin, time, around.stands_firm);
                          });
    if (!around.can_strafe) return limits.slowed(velocity);
    if (!state.is_queuing && limits.allow(velocity)) return velocity;
    limits.add_walls(mover, around.obstacles);
    return limits.applied_to(velocity, math::larger(math::length_of(velocity), mover.top_speed));
  }
};

}  // namespace thigmo
