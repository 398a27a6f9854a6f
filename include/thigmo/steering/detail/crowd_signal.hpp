#pragma once

#include <bit>
#include <cstdint>
#include <thigmo/core/crowd_hint.hpp>
#include <thigmo/core/detail/lanes.hpp>

namespace thigmo::detail {

/// What a body is doing in its crowd. `CrowdManners::choose_signal` is the one place that sets it.
enum class Stance : std::uint8_t {
  unyielding,  ///< It is no agent, or it stands firm. Others avoid it in full.
  moving,
  pressing,    ///< It is held up, and asks those in its way to give way.
  wedged,      ///< It has pressed for a while and got nowhere, and asks for more room.
  settling,    ///< It looks for a place beside those who rest at its goal.
  resting,     ///< At its goal, beside those who are, or with nowhere to go.
  stranded,    ///< It rests short of a goal that is out of reach.
  giving_way,  ///< It gets out of another's way, and asks the same of those in its own.
};

/// Who has the right of way: the higher. It is a body's rank, then its quarter seconds of waiting.
using Priority = std::uint32_t;

inline constexpr Priority priority_per_second = 4;
inline constexpr Priority priority_per_rank = 2048;
inline constexpr Priority highest_rank = 7;

/// What a `CrowdHint` holds. From the lowest bit: 3 of stance, 5 for each axis of a direction, and
/// 14 of a number. One that presses or gives way sends the way that it wants to go and its
/// priority. One that settles or rests sends the direction of its goal, and the distance less its
/// stand-off.
template <Vector V>
struct CrowdSignal {
  using Real = Scalar<V>;

  CrowdHint hint;

  /// `direction` is unit or zero.
  THIGMO_INLINE static CrowdSignal of(Stance stance, const V& direction, std::uint32_t number) {
    std::uint32_t bits = number << 18U | static_cast<std::uint32_t>(stance);
    for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
      const auto step = static_cast<int>(clamped(direction[axis], -1, 1) * 15 + Real(15.5));
      bits |= static_cast<std::uint32_t>(step) << (3U + 5U * axis);
    });
    return {{bits}};
  }

  /// The distance is kept to 0.2 %, from 4 mm to 16,000 km.
  static CrowdSignal of(Stance stance, const Polar<V>& goal) {
    const auto metres = static_cast<float>(clamped(goal.length, Real(0x1p-8), Real(0x1.FFp23)));
    return of(stance, goal.direction, (std::bit_cast<std::uint32_t>(metres) - shortest) >> 14U);
  }

  [[nodiscard]] Stance stance() const { return static_cast<Stance>(hint.bits & 7U); }
  [[nodiscard]] bool presses() const {
    return stance() == Stance::pressing || stance() == Stance::wedged;
  }
  [[nodiscard]] bool asks_for_way() const { return presses() || stance() == Stance::giving_way; }
  [[nodiscard]] bool rests() const {
    return stance() == Stance::resting || stance() == Stance::stranded;
  }
  [[nodiscard]] Priority priority() const { return asks_for_way() ? hint.bits >> 18U : 0; }

  [[nodiscard]] THIGMO_INLINE V direction() const {
    V direction(0);
    for_each_axis<V>([&](auto axis) THIGMO_INLINE_LAMBDA {
      direction[axis] = static_cast<Real>(hint.bits >> (3U + 5U * axis) & 31U) / 15 - 1;
    });
    return direction;
  }

  /// m to its goal less its stand-off, for one that settles or rests.
  [[nodiscard]] Real distance() const {
    return static_cast<Real>(std::bit_cast<float>((hint.bits >> 18U << 14U) + shortest));
  }

 private:
  static constexpr std::uint32_t shortest = std::bit_cast<std::uint32_t>(0x1p-8F);
};

/// The stances and directions of four hints.
template <Vector V>
class CrowdSignals {
 public:
  using Real = Scalar<V>;
  using Number = Lanes<Real>;

  THIGMO_INLINE CrowdSignals(CrowdHint a, CrowdHint b, CrowdHint c, CrowdHint d)
      : low_bits_(low_bits_of(a), low_bits_of(b), low_bits_of(c), low_bits_of(d)) {}

  [[nodiscard]] THIGMO_INLINE auto is(Stance stance) const { return is_among(stance, stance); }
  /// 1 where the stance is from `first` to `last`, and else 0.
  [[nodiscard]] THIGMO_INLINE Number one_if(Stance first, Stance last) const {
    return select(is_among(first, last), Number(1), Number(0));
  }

  [[nodiscard]] THIGMO_INLINE Wide<V> direction() const {
    const auto axis = [&](Real place) THIGMO_INLINE_LAMBDA {
      return digit(place, 32) * Number(Real(1) / 15) - Number(1);
    };
    return {axis(0x1p3F), axis(0x1p8F), axis(0x1p13F)};
  }

 private:
  /// Few enough for a float to hold exactly.
  THIGMO_INLINE static Real low_bits_of(CrowdHint hint) {
    return static_cast<Real>(static_cast<int>(hint.bits & 0x3FFFFU));
  }

  [[nodiscard]] THIGMO_INLINE Number digit(Real place, Real base) const {
    return whole(low_bits_ * Number(1 / place)) -
           whole(low_bits_ * Number(1 / (place * base))) * Number(base);
  }

  [[nodiscard]] THIGMO_INLINE auto is_among(Stance first, Stance last) const {
    const Number stance = digit(1, 8);
    return (Number(static_cast<Real>(first)) <= stance) &
           (stance <= Number(static_cast<Real>(last)));
  }

  Number low_bits_;
};

}  // namespace thigmo::detail
