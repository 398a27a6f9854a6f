#pragma once

#include <thigmo/perception/stimulus.hpp>
#include <thigmo/perception/target_memory.hpp>

namespace thigmo::detail {

/// Puts damage down to the targets that dealt it, and keeps what came from out of sight until its
/// attacker is seen.
template <Vector V>
struct Wounds {
  using Real = Scalar<V>;

  static constexpr Real fade_time = 5;     ///< s.
  static constexpr Real longest_turn = 3;  ///< s.

  Id attacker = no_id;  ///< The unseen one, if the game named it.
  V from = V(0);        ///< Where that was.
  Real damage = 0;      ///< From there; 0 if nobody unseen has struck.
  Real fades_for = 0;   ///< s until all damage is forgotten.
  Real turns_for = 0;   ///< s that it may yet take to turn round.
  Real rests_for = 0;   ///< s until it may do so again.

  /// A hit that names nobody came from whoever is within `slack` m of its place.
  [[nodiscard]] bool is_from(Id id, const V& position, Real slack) const {
    return damage > 0 &&
           (attacker != no_id ? attacker == id : length_squared(position - from) < squared(slack));
  }

  void fade(TargetMemory<V>& memory, Real dt) {
    const Real left = fades_for > dt ? (fades_for - dt) / fades_for : 0;
    damage *= left;
    for (Track<V>& track : memory) track.damage *= left;
    for (Real* const clock : {&fades_for, &turns_for, &rests_for}) *clock = larger(*clock - dt, 0);
  }

  /// Returns whether the hit came from out of sight. The damage of all unseen attackers adds up,
  /// and is put down to the latest that did much of it, or to the one that it is turning to.
  bool take(TargetMemory<V>& memory, const Stimulus<V>& blow, Real slack) {
    fades_for = fade_time;
    Wounds fresh{blow.source, blow.position, clamped(blow.weight, 0, Real(1e6)), fades_for};
    if (fresh.credit(memory, slack) || !(fresh.damage > 0)) return false;
    const bool takes_blame = is_from(blow.source, blow.position, slack) ||
                             (turns_for == 0 && fresh.damage >= damage / 2);
    damage = smaller(damage + fresh.damage, Real(1e6));
    if (takes_blame) attacker = fresh.attacker, from = fresh.from;
    return true;
  }

  /// Hands the unseen damage to its attacker's track, if that is in sight.
  bool credit(TargetMemory<V>& memory, Real slack) {
    Track<V>* found = nullptr;
    for (Track<V>& track : memory) {
      if (!track.is_seen() || !is_from(track.id, track.last_known, slack)) continue;
      found = &track;
      slack = length_of(track.last_known - from);
    }
    if (found == nullptr) return false;
    found->damage = smaller(found->damage + damage, Real(1e6));
    damage = turns_for = rests_for = 0;
    return true;
  }

  static void fields(auto& self, auto&& visit) {
    visit("attacker", self.attacker);
    visit("from", self.from, ranges::place);
    visit("damage", self.damage, Range{0, 1e6});
    visit("fades_for", self.fades_for, Range{0, fade_time});
    visit("turns_for", self.turns_for, Range{0, longest_turn});
    visit("rests_for", self.rests_for, Range{0, fade_time});
  }
};

}  // namespace thigmo::detail
