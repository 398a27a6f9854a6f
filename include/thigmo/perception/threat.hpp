#pragma once

#include <concepts>
#include <cstdint>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/math.hpp>

namespace thigmo {

/// What is known of one target, as a threat score is told it.
template <std::floating_point Real = float>
struct ThreatInput {
  Real distance = 0;  ///< m from the eye.
  Real range = 15;    ///< m that the eye can see.
  Real damage = 0;    ///< Taken from it lately, in the game's units. It fades in 5 s of peace.
  Real threat = 0;    ///< The game's `Target::threat`.
  std::uint32_t attackers = 0;  ///< The game's `Target::attackers`.
};

/// Says how pressing a target is. A difference of 1 counts for as much as a full meter.
template <class Score, class Real>
concept ThreatPolicy = requires(const Score& score, const ThreatInput<Real>& target) {
  { score(target) } -> std::convertible_to<Real>;
};

/// The nearer the worse, by 1 over the whole view range. Damage and the game's `threat` add to
/// that, and allies who are on the target take from it.
template <std::floating_point Real = float>
struct ThreatScore {
  /// The most that damage adds. An amount of 1 adds half of it. Above 1, steady fire from any
  /// distance comes to outweigh a harmless foe at arm's length. [0, 100]
  Real for_damage = Real(1.25);
  /// Taken off for each of the first four; less within a third of the range, so that nobody walks
  /// past a foe at arm's length. [0, 100]
  Real for_each_attacker = Real(0.15);

  /// Higher is more pressing.
  [[nodiscard]] THIGMO_INLINE Real operator()(const ThreatInput<Real>& target) const {
    const Real remoteness = math::smaller(target.distance / target.range, 1);
    Real score = target.threat - remoteness;
    if (target.damage > 0) score += for_damage * target.damage / (target.damage + 1);
    const auto attackers = static_cast<Real>(math::smaller(target.attackers, 4));
    return score - for_each_attacker * attackers * math::smaller(3 * remoteness, 1);
  }

  static void fields(auto& self, auto&& visit) {
    visit("for_damage", self.for_damage, Range{0, 100});
    visit("for_each_attacker", self.for_each_attacker, Range{0, 100});
  }
};

namespace detail {
template <class Policies, class Real>
struct ThreatSlot {
  using Type = ThreatScore<Real>;
};
template <class Policies, class Real>
requires requires { typename Policies::Threat; }
struct ThreatSlot<Policies, Real> {
  using Type = typename Policies::Threat;
};
}  // namespace detail

/// Internal: a policy set's `Threat`, which it may leave out.
template <class Policies, Vector V>
using ThreatOf = typename detail::ThreatSlot<Policies, Scalar<V>>::Type;

}  // namespace thigmo
