#pragma once

#include <thigmo/steering/detail/crowd_memory.hpp>
#include <thigmo/steering/detail/crowd_survey.hpp>
#include <thigmo/steering/detail/right_of_way.hpp>

namespace thigmo::detail {

/// Finds a body a place among those who rest at its goal. It circles them, and the longer it has
/// circled, the farther out it may head straight in. So a crowd from one side still packs all
/// round, and the circling ends.
template <Vector V>
struct Settling {
  using Real = Scalar<V>;

  CrowdMemory<V>& memory;
  const Mover<V>& mover;
  const Surroundings<V>& around;
  V heading;  ///< Unit: the way that it wants to go.

  /// Whether it has stopped circling, and edges in.
  [[nodiscard]] bool heads_in() const {
    return memory.settling > 0 && !memory.has_settled &&
           (memory.settling > circling_time() || is_in_passage());
  }

  /// Whether it asks those who rest ahead to let it by, since it has no room to circle them. The
  /// group would else grow a tail, and plug a passage.
  [[nodiscard]] bool pushes_through() const {
    if (memory.settling == 0 || memory.falls_short) return false;
    const bool is_boxed_in =
        around.can_strafe && !memory.has_settled && memory.still_for > Real(0.5);
    return (is_boxed_in && memory.settling < circling_time()) ||
           (memory.still_for < 4 && memory.settling < circling_time() + 4 && is_in_passage());
  }

  /// Whether there is a wall on each side, within `reach` of its radii.
  [[nodiscard]] bool is_in_passage(Real reach = 4) const {
    return has_wall_beside(true, reach) && has_wall_beside(false, reach);
  }

  /// After a survey, `elapsed` s since the last one.
  void update(const CrowdSurvey<V>& crowd, Real elapsed) const {
    // Any farther out, a ring of them could settle round a goal that has room for one.
    // At a dead end, one place is as good as the next.
    const bool is_by_goal = way_left() < (around.dead_end ? 8 : 2) * mover.radius;
    memory.falls_short |= around.dead_end || memory.is_stranded;
    if (memory.has_settled)
      return stay(crowd.is_near_settled || (is_by_goal && crowd.has_company), elapsed);
    if (around.has_arrived) return note_company(crowd, elapsed);
    run_clock(crowd, elapsed);
    // At a wall it circles back, or the group would grow a tail along that. Between two walls there
    // is little to see, so each time there and back halves the time that it has left.
    if (memory.settling > 0 && has_wall_beside(memory.circles_left) && !is_in_passage()) {
      if (memory.circles_left) memory.settling += larger(circling_time() - memory.settling, 0) / 2;
      memory.circles_left = !memory.circles_left;
    }
    // A moment's grace lets it slide off the first one that it touches, and farther in.
    const bool is_stopped = crowd.touches_settled && memory.held_up_for >= 1 &&
                            dot(mover.velocity, heading) < mover.top_speed / 20;
    // One that is wedged cannot circle, so the time that it has stood counts too.
    const bool is_overdue =
        crowd.is_near_settled && (memory.settling > circling_time() + 5 ||
                                  (is_stopped && memory.still_for > circling_time() + 5));
    const bool is_hemmed_in = (is_by_goal || crowd.meets_stranded) && crowd.is_wedged;
    // A vehicle cannot edge in. It would drive round to the far end of the group.
    const bool is_placed = is_stopped || (!around.can_strafe && crowd.touches_settled);
    if (!(is_placed && heads_in() && !pushes_through()) && !is_overdue && !is_hemmed_in) return;
    memory.has_settled = true;
    memory.is_stranded = around.dead_end || crowd.meets_stranded;
    memory.held_up_for = memory.free_for = 0;
    memory.bend = V(0);
  }

 private:
  /// m to where it can get.
  [[nodiscard]] Real way_left() const {
    return length_of(flattened(around.dead_end.value_or(around.goal) - mover.position, mover.up));
  }

  /// s on its clock after which this place is near enough.
  [[nodiscard]] Real circling_time() const {
    const Real pace = around.can_strafe ? Real(0.35) : Real(0.2);
    return (way_left() - around.stand_off - 2 * mover.radius) / (mover.top_speed * pace);
  }

  [[nodiscard]] bool has_wall_beside(bool on_left, Real reach = 4) const {
    const V side = perpendicular(heading, mover.up) * (on_left ? Real(1) : Real(-1));
    bool is_near = false;
    around.obstacles.for_each([&](const V& point) {
      const auto wall = polar(flattened(point - mover.position, mover.up));
      is_near |= wall.length < reach * mover.radius && dot(wall.direction, side) > Real(0.3);
    });
    return is_near;
  }

  /// The clock measures how far it has circled, so it runs slowly in a jam, or a little way off.
  /// With none of them near, it runs back while the body is far from the goal, or its path leads
  /// away from that, or once it has had a clear run, as from a door where they all waited.
  void run_clock(const CrowdSurvey<V>& crowd, Real elapsed) const {
    if (memory.settling == 0 && !crowd.is_near_settled && !crowd.sees_settled) return;
    const Real pace = clamped(length_of(mover.velocity) / mover.top_speed, Real(0.5), 1);
    const bool is_on_detour = !crowd.sees_settled && dot(heading, crowd.to_goal) < 0;
    const bool has_clear_run = !crowd.sees_settled &&
                               memory.free_for > RightOfWay<V>::contest_end &&
                               dot(mover.velocity, heading) > length_of(mover.velocity) * Real(0.9);
    const bool is_far_out = !crowd.sees_settled && !crowd.is_goal_taken &&
                            way_left() > around.stand_off + 16 * mover.radius;
    const Real rate = crowd.is_near_settled ? (heads_in() ? 1 : pace)
                      : has_clear_run       ? -8
                      : is_on_detour        ? -2
                      : is_far_out          ? -1
                                            : Real(0.3);
    memory.settling = larger(memory.settling + rate * elapsed, 0);
  }

  /// One that has arrived stops pushing on to the very spot while its clock is above 0.
  void note_company(const CrowdSurvey<V>& crowd, Real elapsed) const {
    if (crowd.touches_still && memory.settling == 0) {
      memory.settling = elapsed;
      memory.bend = V(0);
    }
    if (around.neighbours.empty()) memory.settling = 0;
  }

  void stay(bool leans_on_another, Real elapsed) const {
    memory.free_for = leans_on_another ? 0 : memory.free_for + elapsed;
    memory.has_settled = memory.free_for < Real(0.5) && !around.has_arrived;
    memory.is_stranded = memory.has_settled && (memory.is_stranded || around.dead_end);
  }
};

}  // namespace thigmo::detail
