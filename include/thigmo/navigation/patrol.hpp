#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/items.hpp>
#include <thigmo/core/random.hpp>

namespace thigmo {

/// Which waypoint comes next.
enum class PatrolOrder : std::uint8_t {
  there_and_back,  ///< It turns round at each end of the list.
  loop,            ///< The first follows the last.
  random,          ///< Any but the one that it is at.
};

/// What to do on reaching a waypoint. The default is nothing.
template <Vector V>
struct Post {
  V facing = V(0);           ///< The direction to face, of any length; zero is none.
  Scalar<V> sweep = 0;       ///< rad, in full, that it looks from side to side of that.
  Scalar<V> wait = 0;        ///< s that it stays. It never leaves a lone waypoint.
  Scalar<V> sweep_time = 8;  ///< s for a sweep there and back.

  /// False if it holds a NaN, an infinity or a huge number.
  [[nodiscard]] bool is_usable() const {
    return math::is_usable(facing) && math::is_usable(sweep) && math::is_usable(wait) &&
           math::is_usable(sweep_time);
  }
};

using Post2 = Post<glm::vec2>;
using Post3 = Post<glm::vec3>;

/// Picks the waypoint to go to next, and waits at each. Bad waypoints are passed over.
template <Vector V>
struct Patrol {
  using Real = Scalar<V>;

  PatrolOrder order = PatrolOrder::there_and_back;  ///< Which waypoint comes next.
  Real wait_time = 0;                               ///< s at each waypoint. [>= 0]
  Real wait_jitter = 0;  ///< Each wait is that plus or minus up to this share of it. [0, 1]

  struct State {
    std::uint32_t index = 0;    ///< Of the waypoint that it heads for.
    Real wait = 0;              ///< s left at the last waypoint.
    Random random = {};         ///< For the waits, and a random order.
    bool is_returning = false;  ///< Whether it is going back down the list.

    static void fields(auto& self, auto&& visit) {
      visit("index", self.index);
      visit("wait", self.wait, ranges::elapsed);
      visit("random", self.random);
      visit("is_returning", self.is_returning);
    }
  };

  /// It starts at the first waypoint, or in a random order at any.
  [[nodiscard]] State spawn(Random random) const {
    const std::uint32_t first = order == PatrolOrder::random ? random.next() : 0;
    return {.index = first, .random = random};
  }

  /// Null while it waits, and if there is no usable waypoint.
  THIGMO_INLINE const V* destination(State& state, Items<V> waypoints, Real dt) const {
    if (state.wait > 0) {
      state.wait = math::larger(state.wait - dt, 0);
      return nullptr;
    }
    const auto count = static_cast<std::uint32_t>(waypoints.size());
    // There and back may pass every waypoint twice before it finds a usable one.
    for (std::size_t tries = 2 * waypoints.size(); tries > 0; --tries) {
      if (state.index >= count) state.index %= count;
      if (detail::is_usable(waypoints[state.index])) return &waypoints[state.index];
      step(state, count);
    }
    return nullptr;
  }

  /// Call when the destination is reached or given up.
  void move_on(State& state, Items<V> waypoints) const {
    const auto count = static_cast<std::uint32_t>(waypoints.size());
    state.wait = wait_time * state.random.between(1 - wait_jitter, 1 + wait_jitter);
    if (order == PatrolOrder::random && count > 2) state.index += state.random.below(count - 1);
    step(state, count);
  }

  static void fields(auto& self, auto&& visit) {
    visit("order", self.order, ranges::up_to(PatrolOrder::random));
    visit("wait_time", self.wait_time, ranges::not_negative);
    visit("wait_jitter", self.wait_jitter, ranges::share);
  }

 private:
  void step(State& state, std::uint32_t count) const {
    if (count < 2) return;
    if (order == PatrolOrder::there_and_back) {
      state.is_returning = state.index > 0 && (state.is_returning || state.index + 1 >= count);
      state.index = state.is_returning ? state.index - 1 : state.index + 1;
    } else {
      state.index = (state.index + 1) % count;
    }
  }
};

}  // namespace thigmo
