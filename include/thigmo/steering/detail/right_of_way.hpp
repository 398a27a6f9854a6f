#pragma once

#include <thigmo/steering/detail/crowd_memory.hpp>
#include <thigmo/steering/detail/crowd_survey.hpp>

namespace thigmo::detail {

/// Keeps the clock that gives the right of way. All clocks run at one rate, so the order of two
/// bodies cannot flip while they contest a passage, and whoever waits comes to be the oldest.
template <Vector V>
struct RightOfWay {
  using Real = Scalar<V>;

  /// s of lead for a body that has not given way since it last followed another. It lets a winner's
  /// followers through behind it, and being bounded, it starves nobody.
  static constexpr Real head_start = 8;
  /// s of lead for a body that has got into a passage, so that it is cleared before the next
  /// enters.
  static constexpr Real passage_lead = 6;
  /// s with no rival after which a contest is over.
  static constexpr Real contest_end = 8;
  /// s for which the oldest pushes in vain before it lets another try, as in a dead end.
  static constexpr Real patience = 10;
  /// s of gaining nothing after which a queue counts as stuck.
  static constexpr Real jam_time = 12;

  CrowdMemory<V>& memory;
  const Mover<V>& mover;
  Real elapsed;  ///< s since the last update.

  [[nodiscard]] Priority own() const {
    if (memory.stands_down_for > 0) return 0;
    const Real seconds = memory.waited + (memory.has_given_way ? 0 : head_start) +
                         (memory.holds_passage ? passage_lead : 0);
    return smaller<Priority>(mover.rank, highest_rank) * priority_per_rank +
           static_cast<Priority>(smaller(seconds * priority_per_second, priority_per_rank - 1));
  }

  void end_contest() const {
    memory.waited = memory.stands_down_for = memory.jam = 0;
    memory.has_given_way = memory.holds_passage = memory.has_met_oncoming = false;
  }

  /// For a body that wants to move.
  void update(const CrowdSurvey<V>& crowd, bool is_held_up, bool is_in_passage) const {
    const bool gives_way = crowd.way_out != V(0);
    const bool vies = is_held_up || gives_way || (crowd.is_contested && memory.held_up_for > 0);
    memory.free_for = vies ? 0 : memory.free_for + elapsed;
    memory.holds_passage = !gives_way && (memory.holds_passage || is_in_passage);
    if (memory.waited == 0 && !vies) return;
    if (memory.free_for > contest_end) return end_contest();

    memory.has_met_oncoming |= crowd.meets_oncoming;
    // Two clocks that are all but level would round now one way and now the other.
    if (!gives_way || crowd.pusher > own() + 1 || memory.waited == 0) memory.waited += elapsed;
    // Each radius that it gains makes up for three seconds.
    const Real gained = dot(mover.velocity, crowd.heading) * elapsed / mover.radius;
    memory.jam =
        clamped(memory.jam + elapsed - 3 * gained, 0, smaller(memory.waited, 2 * jam_time));
    const bool flows =
        crowd.has_leader && dot(mover.velocity, crowd.heading) > mover.top_speed * Real(0.3);
    memory.has_given_way = gives_way || (memory.has_given_way && !flows);

    const bool was_patient =
        whole_patiences(memory.still_for) == whole_patiences(memory.still_for + elapsed);
    const bool is_in_vain = !was_patient && !gives_way && own() + 1 >= crowd.highest;
    // It stands down for as long as it is pushed back, and keeps its clock.
    const bool is_down = is_in_vain || (memory.stands_down_for > 0 && gives_way);
    memory.stands_down_for = is_down ? Real(1.5) : larger(memory.stands_down_for - elapsed, 0);
  }

 private:
  static Real whole_patiences(Real seconds) { return std::floor(seconds / patience); }
};

}  // namespace thigmo::detail
