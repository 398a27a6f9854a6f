#pragma once

#include <cstddef>
#include <thigmo/behaviours/detail/formation_state.hpp>
#include <thigmo/core/body.hpp>
#include <utility>

namespace thigmo::detail {

/// The members of a formation that follow in its leader's tracks, in one tick.
template <Vector V, std::size_t Capacity>
struct SingleFile {
  using Real = Scalar<V>;
  using Member = typename FormationState<V, Capacity>::Member;

  FormationState<V, Capacity>& state;
  const Body<V>& leader;
  Real spacing;      ///< m.
  Real swing_speed;  ///< m/s; the formation's, by which slow is judged.
  Real dt;           ///< s.

  [[nodiscard]] bool is_at_rest() const { return length_of(leader.velocity) < swing_speed / 20; }

  /// Two who have stopped in file in the wrong order swap slots, since they may have no room to
  /// pass.
  void keep_order(Items<Body<V>> bodies) const {
    const auto has_stopped = [&](std::size_t i) {
      return state.members[i].slot != Member::no_slot && state.members[i].behind > 0 &&
             length_squared(bodies[i].velocity) < squared(swing_speed / 8);
    };
    for (std::size_t i = 0; i < state.count; ++i) {
      for (std::size_t j = 0; j < state.count && has_stopped(i); ++j) {
        Member& first = state.members[i];
        Member& second = state.members[j];
        if (first.slot < second.slot && first.behind > second.behind + spacing / 4 &&
            has_stopped(j) && length_of(bodies[i].position - first.place) > spacing / 3 &&
            length_of(bodies[i].position - bodies[j].position) < spacing)
          std::swap(first.slot, second.slot);
      }
    }
  }

  /// Sends a member to its place, `behind` m back along the tracks. Returns the metres that it
  /// lags.
  Real place(Member& member, const V& position, Real behind) const {
    const bool was_in_file = member.behind > 0;
    const Real last = was_in_file ? member.behind : length_of(position - leader.position);
    auto nearest = state.wake.nearest(position, last, spacing);
    // Where the tracks double back, the place that it was sent to may be the one that it stood at.
    const Real off = length_of(state.wake.at(member.joins_at).place - position);
    if (member.joins_at > 0 && member.joins_at < nearest.behind && off < spacing / 4)
      nearest = {member.joins_at, off};
    // At 0 it would count as new to the file, and could pick another lap in every other tick.
    member.behind = larger(nearest.behind, spacing / 100);
    const Real speed = length_of(leader.velocity);
    const Real early = larger(behind - nearest.behind, 0);
    // Walled off, it never walks back down the tracks, which a door may have cut since.
    const bool is_walled_off = member.in_file_for > 0;
    const Real flow = is_walled_off && nearest.behind > 0 ? 1 : smaller(4 * speed / swing_speed, 1);
    Real farthest = behind - early * flow;
    // From ahead of the leader it only falls in behind, for the same reason.
    if (is_walled_off && nearest.behind == 0) farthest = smaller(farthest, spacing);
    // Walled off, it joins the tracks before it runs up them, and so takes the leader's door.
    const Real stride = clamped(2 * spacing - nearest.aside, 0, spacing);
    Real least = is_walled_off ? larger(nearest.behind - stride, 0) : 0;
    // That place hardly slips back, or a way round a wall that first leads away would move it to
    // and fro.
    if (member.joins_at > 0)
      least = smaller(least, member.joins_at + (speed + swing_speed / 20) * dt);
    member.joins_at = least;
    // Early, it stands aside and lets a moving file go by, and slips in as its place comes up.
    const auto spot = state.wake.at(larger(farthest, least));
    const V aside = position - state.wake.at(nearest.behind).place;
    // Beside a file at rest, a place that followed the body could lead it to and fro.
    const bool stays =
        is_walled_off && early > 0 && is_at_rest() &&
        length_of(member.place - position) < (was_in_file ? 2 * spacing : spacing / 3);
    if (!stays) member.place = spot.place + limited(aside, smaller(early * flow, spacing));
    member.velocity = spot.forward * (speed * larger(1 - early / spacing, 0) *
                                      (is_walled_off ? stride / spacing : 1));
    return nearest.behind - behind;
  }
};

}  // namespace thigmo::detail
