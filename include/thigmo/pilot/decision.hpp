#pragma once

#include <bit>
#include <cstdint>
#include <thigmo/navigation/guidance.hpp>
#include <thigmo/pilot/intent.hpp>

namespace thigmo::detail {

/// What a paced pilot flies until it next thinks.
template <Vector V>
struct Decision {
  using Real = Scalar<V>;

  Real age = 0;        ///< s that it has been flown, not counting the tick that made it.
  Real lasts = 0;      ///< s; 0 if there is none.
  V bound_for = V(0);  ///< Where the body's motion should point in the next tick: see `aim_of`.
  Course<V> course = {V(0)};
  V look_towards = V(0);
  V aim = V(0);       ///< The command's; zero is the facing.
  Id target = no_id;  ///< The command's.
  Real top_speed = 0;
  std::uint32_t order = 0;  ///< The digest of the one that it was made under.
  Look look = Look::none;
  Progress progress = Progress::under_way;
  bool coasts = false;
  bool has_goal = false;
  bool is_near_obstacle = false;  ///< Whether the motor may have to brake before the next.
  std::uint8_t stagger = 0;       ///< From the seed.

  /// The next tick thinks.
  THIGMO_INLINE void drop() { age = lasts = 0; }

  /// The place that a body would coast to in a moment. A knock or a teleport moves it.
  THIGMO_INLINE static V aim_of(const V& position, const V& velocity, Real later = 0) {
    return position + velocity * (Real(0.25) + later);
  }

  /// 0 for no order.
  THIGMO_INLINE static std::uint32_t digest(const Intent<V>& order) {
    return order.empty() ? 0 : hash_of(order);
  }

  /// Never 0.
  THIGMO_RARE static std::uint32_t hash_of(const Intent<V>& intent) {
    std::uint32_t hash = 0;
    const auto mix = [&](auto number) {
      hash = (std::rotl(hash, 13) ^ std::bit_cast<std::uint32_t>(static_cast<float>(number))) *
             0x9E3779B9U;
    };
    Intent<V>::fields(intent, [&]<class Part>(const char*, const Part& part, Range = {}) {
      if constexpr (Vector<Part>) {
        for_each_axis<V>([&](auto axis) { mix(part[axis]); });
      } else if constexpr (std::is_same_v<Part, Id>) {
        mix(part % 0xFFFFFBU);
      } else {
        mix(part);
      }
    });
    return hash | 1U;
  }

  static void fields(auto& self, auto&& visit) {
    visit("age", self.age, ranges::elapsed);
    visit("lasts", self.lasts, ranges::share);
    visit("bound_for", self.bound_for, ranges::place);
    visit("heading", self.course.heading);
    visit("speed", self.course.speed);
    visit("distance", self.course.distance);
    visit("is_planned", self.course.is_planned);
    visit("look", self.look, ranges::up_to(Look::along_direction));
    visit("look_towards", self.look_towards,
          self.look == Look::at_place ? ranges::place : ranges::any);
    visit("aim", self.aim);
    visit("target", self.target);
    visit("top_speed", self.top_speed, ranges::elapsed);
    visit("order", self.order);
    visit("progress", self.progress, ranges::up_to(Progress::timed_out));
    visit("coasts", self.coasts);
    visit("has_goal", self.has_goal);
    visit("is_near_obstacle", self.is_near_obstacle);
    visit("stagger", self.stagger);
  }
};

}  // namespace thigmo::detail
