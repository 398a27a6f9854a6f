#pragma once

#include <cstdint>
#include <thigmo/core/detail/trigonometry.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/steering/detail/crowd_signal.hpp>

namespace thigmo::detail {

/// What a body remembers of the crowd around it.
template <Vector V>
struct CrowdMemory {
  using Real = Scalar<V>;

  V bend = V(0);          ///< m/s added to the wanted velocity. It eases in and out.
  V wanted_bend = V(0);   ///< m/s; what it eases towards.
  V home = V(0);          ///< Where a body with no goal stood before it gave way, if it `is_away`.
  V goal = V(0);          ///< The one that it waits or settles for.
  V anchor = V(0);        ///< Where it was when it last got anywhere.
  Real since_survey = 0;  ///< s since it last weighed up its neighbours.
  Real held_up_for = 0;   ///< s that a neighbour has slowed it. It runs down once none does.
  Real settling = 0;      ///< s since it first came near one who had settled at its goal.
  Real waited = 0;        ///< s; its claim to the right of way. 0 until it is first held up.
  Real still_for = 0;     ///< s that it has been held up near the `anchor`.
  Real jam = 0;           ///< s that its queue has gained it next to nothing.
  /// s since it last vied for the way, or if it has settled, since it last had another to lean on.
  Real free_for = 0;
  Real lost_for = 0;  ///< s that it has got no nearer to its `home`, or has given way at its goal.
  Real stands_down_for = 0;  ///< s left without a claim, after it has pushed in vain.

  /// Its latest. The default means that it has nobody near and nothing to undo.
  CrowdHint hint = {};
  std::uint8_t seed = 0;
  bool is_away = false;
  bool has_settled = false;    ///< It rests beside those who have taken its goal.
  bool is_stranded = false;    ///< It has settled short of a goal that is out of reach.
  bool falls_short = false;    ///< Whether its `settling` is for a dead end, and not for the goal.
  bool is_queuing = false;     ///< It is held up by one who will move on.
  bool keeps_left = false;     ///< Its right hand did not get it round something that stays put.
  bool circles_left = false;   ///< A wall kept it from circling those at its goal to the right.
  bool has_given_way = false;  ///< Since it last followed another.
  bool holds_passage = false;  ///< It has been between two walls since it last gave way.
  bool is_cramped = false;     ///< It is in or at the mouth of a passage.
  bool has_met_oncoming = false;  ///< Since it began to wait, one has pressed the other way.

  [[nodiscard]] bool is_alone() const { return hint.bits == 0; }
  [[nodiscard]] Stance stance() const { return CrowdSignal<V>{hint}.stance(); }
  [[nodiscard]] Phase phase() const { return Phase{seed} << 24U; }

  /// Whether turns must be taken briskly: at a passage, or in a long jam that others must come
  /// through from the far side. In any other crowd, that would only set off waves of jostling.
  [[nodiscard]] bool is_brisk() const { return is_cramped || (has_met_oncoming && waited > 30); }

  /// Whether no clock is running, and it has no place to keep or go back to.
  [[nodiscard]] bool is_at_ease() const {
    return held_up_for + settling + waited == 0 && !is_away && !has_settled;
  }

  static void fields(auto& self, auto&& visit) {
    visit("bend", self.bend, Range{-1e17, 1e17});
    visit("wanted_bend", self.wanted_bend, Range{-1e17, 1e17});
    visit("since_survey", self.since_survey, ranges::elapsed);
    visit("home", self.home, ranges::place);
    visit("goal", self.goal, ranges::place);
    visit("anchor", self.anchor, ranges::place);
    visit("held_up_for", self.held_up_for, ranges::elapsed);
    visit("settling", self.settling, ranges::elapsed);
    visit("waited", self.waited, ranges::elapsed);
    visit("still_for", self.still_for, ranges::elapsed);
    visit("jam", self.jam, ranges::elapsed);
    visit("free_for", self.free_for, ranges::elapsed);
    visit("lost_for", self.lost_for, ranges::elapsed);
    visit("stands_down_for", self.stands_down_for, ranges::elapsed);
    visit("hint", self.hint);
    visit("seed", self.seed);
    visit("is_away", self.is_away);
    visit("has_settled", self.has_settled);
    visit("is_stranded", self.is_stranded);
    visit("falls_short", self.falls_short);
    visit("is_queuing", self.is_queuing);
    visit("keeps_left", self.keeps_left);
    visit("circles_left", self.circles_left);
    visit("has_given_way", self.has_given_way);
    visit("holds_passage", self.holds_passage);
    visit("is_cramped", self.is_cramped);
    visit("has_met_oncoming", self.has_met_oncoming);
  }
};

}  // namespace thigmo::detail
