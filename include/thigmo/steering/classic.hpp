#pragma once

#include <cstdint>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/steering/detail/rig.hpp>
#include <thigmo/steering/obstacles.hpp>

// The original drone's rules: lively and erratic. They hit walls now and then, never settle, and
// erase knockback. The four pass pushes, in units of the thrust, in `Course::heading`.
namespace thigmo {

/// Spins its whiskers at a fixed rate, and knows only the nearest hit of the latest probe.
template <Vector V>
struct ClassicProbe {
  using Real = Scalar<V>;

  std::uint32_t whiskers = 4;  ///< How many rays feel for obstacles. [1, 8]
  Real length = Real(1.28);    ///< m from the body's centre. [> 0]
  Real spin = 11 * pi<Real>;   ///< rad/s at which the whiskers go round. [-1e6, 1e6]

  struct State {
    Obstacles<V> obstacles;         ///< The nearest hit, if any.
    detail::Phase angle = 0;        ///< Of the first whisker from +x, in 2^-32 turns.
    std::uint32_t seed = 0;         ///< Picks the way out when the body is inside an obstacle.
    std::uint32_t blind_ticks = 0;  ///< 0 or 1.

    static void fields(auto& self, auto&& visit) {
      visit("obstacles", self.obstacles);
      visit("angle", self.angle);
      visit("seed", self.seed);
      visit("blind_ticks", self.blind_ticks, ranges::up_to(1));
    }
  };

  /// Starts the whiskers at a random angle.
  [[nodiscard]] State spawn(Random random) const {
    return {.obstacles = {}, .angle = random.next(), .seed = random.next()};
  }

  /// Adds every whisker to an empty fan, in every tick.
  THIGMO_INLINE void list_rays(const State& state, const Mover<V>& mover, Fan<V>& fan) const {
    fan.ignore = {mover.id, no_id};
    // The rig's places are counted from half a turn, and repeat with every whisker.
    const detail::Phase angle = spun(state, mover);
    detail::add_whiskers(fan, mover, whiskers, length,
                         detail::share_of<Real>((angle + 0x80000000U) * whiskers), angle);
  }

  /// Call on every tick, with an empty fan if no rays were cast.
  THIGMO_INLINE void take_hits(State& state, const Mover<V>& mover, const Fan<V>& fan) const {
    state.angle = spun(state, mover);
    state.blind_ticks = fan.empty() ? 1 : 0;
    if (fan.empty()) return;
    state.obstacles.clear();
    Real least = math::largest_input<Real>;
    fan.for_each_hit([&](const Ray<V>& ray, Real distance) THIGMO_INLINE_LAMBDA {
      if (distance >= least) return;
      least = distance;
      state.obstacles.keep_only(detail::hit_point(mover, state.seed, ray, distance));
    });
  }

  /// 0 after a tick with no rays, which stops the body; otherwise 1.
  [[nodiscard]] Real confidence(const State& state) const { return state.blind_ticks == 0 ? 1 : 0; }

  static void fields(auto& self, auto&& visit) {
    visit("whiskers", self.whiskers, Range{1, detail::most_whiskers});
    visit("length", self.length, ranges::in_metres(ranges::positive));
    visit("spin", self.spin, ranges::offset);
  }

 private:
  [[nodiscard]] detail::Phase spun(const State& state, const Mover<V>& mover) const {
    const Real step = spin * (Real(0x1p31) / pi<Real>)*math::smaller(mover.dt, 1000);
    return state.angle + static_cast<detail::Phase>(static_cast<std::int64_t>(step));
  }
};

/// Pushes twice away from the nearest obstacle, and once to a side picked by a fresh coin flip.
template <Vector V>
struct ClassicDodge {
  using Real = Scalar<V>;

  Real away = 2;      ///< Its push away from a hit, in thrusts. [0, 100]
  Real sideways = 1;  ///< Its push to the side of a hit, in thrusts. [0, 100]

  struct State {
    Random coin;  ///< Picks the side.

    static void fields(auto& self, auto&& visit) { visit("coin", self.coin); }
  };

  /// Takes `random` as its coin.
  [[nodiscard]] State spawn(Random random) const { return {random}; }

  /// Adds its pushes to the heading, which is then no unit vector.
  [[nodiscard]] THIGMO_INLINE Course<V> steer(State& state, const Mover<V>& mover,
                                              const Obstacles<V>& obstacles,
                                              Course<V> course) const {
    if (!obstacles.empty()) {
      const V normal =
          math::polar(mover.position - obstacles.nearest(mover.position), mover.facing).direction;
      course.heading += normal * away + detail::around(normal, state.coin.next()) * sideways;
    }
    return course;
  }

  static void fields(auto& self, auto&& visit) {
    visit("away", self.away, Range{0, 100});
    visit("sideways", self.sideways, Range{0, 100});
  }
};

/// Full thrust towards a point from outside the hold distance, and away from inside it.
template <Vector V>
struct ClassicSeek {
  Scalar<V> hold_distance = 3;  ///< m that it keeps from its target, centre to centre. [>= 0]

  /// At the top speed; the course's distance is to the ring.
  [[nodiscard]] THIGMO_INLINE Course<V> seek(const Mover<V>& mover, const V& point) const {
    const auto towards = math::polar(point - mover.position, mover.facing);
    const Scalar<V> gap = towards.length - hold_distance;
    return {gap > 0 ? towards.direction : -towards.direction, mover.top_speed,
            math::magnitude(gap)};
  }

  static void fields(auto& self, auto&& visit) {
    visit("hold_distance", self.hold_distance, ranges::in_metres(ranges::not_negative));
  }
};

/// Adds the pushes to the velocity, then cuts it to the course's speed.
template <Vector V>
struct ClassicMotor {
  Scalar<V> top_speed = Scalar<V>(3.2);  ///< m/s at the most; 0 is a fixed body. [>= 0]
  Scalar<V> thrust = 8;                  ///< m/s²; its acceleration. [> 0]

  /// The velocity for the end of this tick. It never brakes for an obstacle.
  [[nodiscard]] THIGMO_INLINE V drive(const Mover<V>& mover, const Obstacles<V>& /*obstacles*/,
                                      const Course<V>& course) const {
    return math::limited(mover.velocity + course.heading * (thrust * mover.dt), course.speed);
  }

  static void fields(auto& self, auto&& visit) {
    visit("top_speed", self.top_speed, ranges::in_metres(ranges::not_negative));
    visit("thrust", self.thrust, ranges::in_metres(ranges::positive));
  }
};

}  // namespace thigmo
