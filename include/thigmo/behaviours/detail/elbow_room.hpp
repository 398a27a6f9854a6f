#pragma once

#include <cstddef>
#include <thigmo/behaviours/detail/formation_state.hpp>
#include <thigmo/core/body.hpp>
#include <thigmo/steering/detail/crowd_signal.hpp>

namespace thigmo::detail {

/// Keeps a formation's members and its leader from pushing each other about. It goes by their crowd
/// hints, so it does nothing for a leader that is no agent.
template <Vector V, std::size_t Capacity>
struct ElbowRoom {
  using Real = Scalar<V>;
  using Member = typename FormationState<V, Capacity>::Member;

  /// s of jostling after which a member of a halted formation makes do with where it stands.
  static constexpr Real most_jostling = 5;

  FormationState<V, Capacity>& state;
  Real spacing;  ///< m.
  Real dt;       ///< s.

  /// A leader that has halted counts as still there while it makes room for others and comes back.
  /// Otherwise each step would move the slots, and the members would push it again.
  [[nodiscard]] Body<V> steadied(Body<V> leader, bool is_slow) const {
    const CrowdSignal<V> signal{leader.crowd_hint};
    if (!state.is_halted) {
      state.is_halted = signal.rests() && is_slow;
      return leader;
    }
    const V back = state.wake.points[0] - leader.position;
    const bool sets_off =
        signal.stance() < Stance::settling && !is_slow && dot(leader.velocity, back) < 0;
    state.is_halted = !sets_off && length_of(back) < spacing * Real(1.5);
    if (!state.is_halted) return leader;
    leader.position = state.wake.points[0];
    leader.velocity = V(0);
    return leader;
  }

  /// Whether a member should stop pressing, so that a leader who is hemmed in can get by.
  [[nodiscard]] bool is_in_the_way(const V& position, const Body<V>& leader) const {
    const CrowdSignal<V> signal{leader.crowd_hint};
    // A vehicle may be on the move, but unable to turn for the members who keep pace beside it.
    const bool has_pressed_long =
        signal.presses() && signal.priority() % priority_per_rank > 20 * priority_per_second;
    const bool is_hemmed_in = has_pressed_long || signal.stance() == Stance::wedged ||
                              signal.stance() == Stance::giving_way;
    return !state.is_halted && is_hemmed_in && length_of(position - leader.position) < 2 * spacing;
  }

  /// Runs a member's clock. True each time that it has jostled for long enough.
  [[nodiscard]] bool has_had_enough(Member& member, const Body<V>& body) const {
    const CrowdSignal<V> signal{body.crowd_hint};
    // What keeps it from its slot may let the formation's rays through, as a barricade does.
    const bool is_just_short = member.off_slot > spacing / 3 && member.off_slot < spacing &&
                               member.in_file_for == 0 && !member.makes_do;
    if (!state.is_halted) {
      member.makes_do = false;
      member.jostled_for = larger(member.jostled_for - dt, 0);
    } else if (signal.asks_for_way() || signal.stance() == Stance::settling || is_just_short) {
      member.jostled_for += dt;
    }
    if (member.jostled_for <= most_jostling) return false;
    member.jostled_for = 0;
    return true;
  }
};

}  // namespace thigmo::detail
