#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/agents/guard/call.hpp>
#include <thigmo/crowd/detail/decider.hpp>
#include <thigmo/crowd/detail/jobs.hpp>
#include <thigmo/crowd/event.hpp>
#include <vector>

namespace thigmo::detail {

/// One step of a crowd. It gives the same bits on any number of threads: agents read only what the
/// last step left, and those that need the planner are ticked in one order, on one thread.
template <Vector V, class Store, class W, class N>
class Step {
 public:
  using Real = Scalar<V>;

  Store& crowd;
  Workspace<V>& work;
  std::vector<CrowdEvent>& events;
  const W& world;
  const N& planner;  ///< A `NavigatorRef` or a `NoNavigator`.
  Jobs jobs;
  Real dt;

  void run() {
    make_room();
    work.lookout.rebuild(crowd);
    list_due();
    std::size_t left = crowd.config.budget;
    // Each search map may run over its share by a few rays.
    left -= smaller(left, map_overrun * crowd.squads.size());
    left -= smaller(work.fights.update(crowd, dt, world, has_budget() ? left / 4 : ~std::size_t{0}),
                    left);
    left -= decide(left);
    crowd.notices.clear();
    gather_news();
    for (Squad<V>& squad : crowd.squads) left -= smaller(search(squad, left / 2), left);
    if (work.paths) work.paths->work(left, dt);
    jobs.in_batches(crowd.size(), 16 * batch,
                    [&](std::size_t first, std::size_t end) { move(first, end); });
  }

 private:
  static constexpr std::size_t batch = 128;  // agents in one job
  static constexpr std::size_t map_overrun = 12;

  [[nodiscard]] bool has_budget() const { return crowd.config.budget > 0; }

  /// All that a step allocates, but for its paths. It does so only when the crowd has grown.
  void make_room() {
    const std::size_t room = crowd.bodies.capacity();
    work.notes.reserve(room);
    work.notes.assign(crowd.size(), {});
    work.due.reserve(room);
    work.planners.reserve(room);
    work.rays.reserve(has_budget() ? room : 0);
    work.rays.assign(has_budget() ? crowd.size() : 0, 0);
    work.claims.reserve(work.rays.capacity());
    events.reserve(4 * room + 64);
    std::size_t in_squads = 0;
    for (const Squad<V>& squad : crowd.squads) in_squads += squad.ids.size();
    work.searchers.reserve(in_squads);
    crowd.notices.reserve(in_squads);
  }

  void list_due() {
    for (const Notice<V>& notice : crowd.notices) deliver(notice);
    mend_near_lists();
    for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
      Gait<V>& gait = crowd.gaits[slot];
      work.notes[slot].is_due = gait.is_agent && gait.cadence.advance(dt);
    }
    work.due.resize(crowd.size());
    std::size_t count = 0;
    for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
      work.due[count] = slot;
      count += work.notes[slot].is_due ? 1U : 0U;
    }
    work.due.resize(count);
  }

  /// Whoever is near a body that has jumped must look for its neighbours again.
  void mend_near_lists() {
    if (std::exchange(crowd.has_shrunk, false)) {
      for (NearList<Real>& list : crowd.near_lists) {
        const auto end = std::remove_if(list.others.begin(), list.others.begin() + list.count,
                                        [&](std::uint32_t slot) { return slot >= crowd.size(); });
        list.count = static_cast<std::uint32_t>(end - list.others.begin());
      }
    }
    for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
      if (!std::exchange(crowd.gaits[slot].has_jumped, false)) continue;
      crowd.gaits[slot].cadence.wake();
      const Body<V>& body = crowd.bodies[slot];
      work.lookout.everyone().for_each_within(
          body.position, work.lookout.range_for(body.radius),
          [&](std::uint32_t other) { crowd.near_lists[other].life = 0; });
    }
  }

  /// Wakes those whom it reaches.
  void deliver(const Notice<V>& notice) {
    const auto offer = [&](std::uint32_t slot) {
      if (slot == crowd.nobody || work.notes[slot].has_notice) return;
      Store::with_agent(crowd, slot, [&]<class Kind>(const Kind& kind, const auto& /*seat*/) {
        const bool is_reached =
            TakesStimuli<typename decltype(Kind::agent)::Input> &&
            notice.reaches(crowd.bodies[slot], crowd.members[slot].options.squad,
                           sensitivity_of<Real>(kind.agent.config()));
        if (!is_reached) return;
        work.notes[slot].has_notice = true;
        crowd.gaits[slot].cadence.wake();
      });
    };
    if (notice.to != no_id) return offer(crowd.slot_of(notice.to));
    if (const Squad<V>* const squad = crowd.squad(notice.squad)) {
      for (const Id id : squad->ids) offer(crowd.slot_of(id));
    }
    if (notice.squad != 0) return;
    Real keenest = 0;
    for (std::uint32_t kind = 0; kind < crowd.kinds.size(); ++kind) {
      Store::with_kind(crowd, kind, [&](const auto& /*roster*/, const auto& its) {
        keenest = larger(keenest, sensitivity_of<Real>(its.agent.config()));
      });
    }
    work.lookout.everyone().for_each_within(notice.stimulus.position, notice.reach(keenest), offer);
  }

  /// Ticks all who are due, and returns the part of the budget that they took. Any may cast an even
  /// share of the rays. Those who want more are then granted what is left, the longest waiting
  /// first.
  std::size_t decide(std::size_t budget) {
    if (!has_budget()) {
      tick_all({});
      return 0;
    }
    // A tick on a thread that turns out to need the planner is done again, and casts again.
    const std::size_t spare = is_no_navigator<N> || crowd.size() <= batch ? 0 : budget / 16;
    const std::size_t for_rays = (is_no_navigator<N> ? budget : budget / 2) - spare;
    tick_all({for_rays / larger(work.due.size(), 1), spare / 2});
    std::size_t cast = 0;
    std::size_t recast = 0;
    const auto count = [&](std::uint32_t slot) {
      cast += work.rays[slot];
      recast += work.notes[slot].casts_twice ? work.rays[slot] : 0;
    };
    std::erase_if(work.due, [&](std::uint32_t slot) {
      if (work.notes[slot].has_decided) count(slot);
      return work.notes[slot].has_decided;
    });
    work.claims.clear();
    for (const std::uint32_t slot : work.due)
      work.claims.push_back(
          {.rays = work.rays[slot], .frames_waited = crowd.members[slot].refusals});
    grant_rays(work.claims, for_rays - cast);
    for (std::size_t i = 0; i < work.due.size(); ++i) {
      work.notes[work.due[i]].goes_without_rays = !work.claims[i].granted;
      crowd.members[work.due[i]].refusals = work.claims[i].frames_waited;
    }
    tick_all({.spare = spare / 2});
    for (const std::uint32_t slot : work.due) count(slot);
    return smaller(cast + smaller(recast, spare), budget);
  }

  void tick_all(const RayAllowance& allowance) {
    if (!jobs.has_threads() || IsForOneThread<W> || work.due.size() <= batch)
      return tick_each(work.due, false, allowance);
    const std::span<const std::uint32_t> due = work.due;
    jobs.in_batches(due.size(), batch, [&](std::size_t first, std::size_t end) {
      tick_each(due.subspan(first, end - first), true,
                {allowance.each, allowance.spare * (end - first) / due.size()});
    });
    work.planners.clear();
    for (const std::uint32_t slot : due) {
      if (work.notes[slot].needs_planner) work.planners.push_back(slot);
    }
    tick_each(work.planners, false, allowance);
  }

  THIGMO_RARE void tick_each(std::span<const std::uint32_t> due, bool is_on_thread,
                             const RayAllowance& allowance) const {
    const auto run_with = [&]<class Navigator>(const Navigator& navigator) THIGMO_INLINE_LAMBDA {
      Decider<V, W, Navigator> decider(crowd, work, world, navigator, is_on_thread, allowance);
      for (std::size_t i = 0; i < due.size(); ++i) {
        fetch_ahead(due, i);
        Store::with_agent(crowd, due[i], [&](const auto& kind, auto& seat) THIGMO_INLINE_LAMBDA {
          decider.decide(due[i], kind, seat);
        });
      }
    };
    if constexpr (is_no_navigator<N>) {
      run_with(NoNavigator{});
    } else {
      run_with(MemberNavigator<V>(planner, work.paths.get(), is_on_thread));
    }
  }

  /// Those who are due lie far apart in memory, so each would otherwise begin with a wait for it.
  THIGMO_INLINE void fetch_ahead(std::span<const std::uint32_t> due, std::size_t i) const {
    if (i + 4 < due.size()) {
      prefetch(crowd.members[due[i + 4]]);
      prefetch(crowd.gaits[due[i + 4]]);
      prefetch(crowd.bodies[due[i + 4]]);
      prefetch(crowd.near_lists[due[i + 4]]);
    }
    if (i + 1 >= due.size()) return;

    Store::with_agent(crowd, due[i + 1],
                      [](const auto& /*kind*/, const auto& seat) THIGMO_INLINE_LAMBDA {
                        prefetch(seat.state);
                        prefetch(seat.command.velocity);
                        prefetch(seat.command.crowd_hint);
                      });
  }

  void gather_news() {
    for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
      if (!work.notes[slot].has_news) continue;
      Store::with_agent(crowd, slot, [&](const auto& kind, const auto& seat) {
        report(slot, kind.agent, seat.command);
      });
    }
  }

  void report(std::uint32_t slot, const auto& agent, const auto& command) {
    const Id id = crowd.bodies[slot].id;
    const Member& member = crowd.members[slot];
    for (const Events::Entry& entry : command.events)
      events.push_back({id, entry.event, entry.target});
    for (unsigned flags = member.new_flags; flags != 0;) {
      const auto event =
          static_cast<Event>(static_cast<std::size_t>(Event::arrived) + take_lowest(flags));
      events.push_back(
          {id, event, event == Event::reached_link && command.link ? command.link->id : no_id});
    }
    if constexpr (requires { command.activity; }) {
      const auto call = as_stimulus(agent, command);
      if (call && member.options.squad != 0)
        crowd.notices.push_back({*call, no_id, member.options.squad});
    }
  }

  /// Updates a squad's map by the view cone of its first guard that can walk. Returns the rays
  /// cast.
  std::size_t search(Squad<V>& squad, std::size_t budget) {
    std::uint32_t leader = crowd.nobody;
    work.searchers.clear();
    for (const Id id : squad.ids) {
      const std::uint32_t slot = crowd.slot_of(id);
      work.searchers.push_back({{V(largest_input<Real>)}});  // one who looks at nothing
      Store::with_agent(crowd, slot, [&](const auto& kind, const auto& seat) {
        if constexpr (requires { seat.command.activity; }) {
          if (is_fixed(kind.agent.config())) return;
          const Member& member = crowd.members[slot];
          work.searchers.back() = {kind.agent.eye_of(crowd.bodies[slot]), member.is_searching,
                                   (member.flags & (arrived_flag | unreachable_flag)) != 0,
                                   work.notes[slot].has_decided ? seat.command.lead : std::nullopt};
          if (leader == crowd.nobody) leader = slot;
        }
      });
    }
    if (leader == crowd.nobody) return 0;
    SearchMap<V> map = crowd.config.search_map;
    if (has_budget())
      map.rays_per_second = smaller(map.rays_per_second, static_cast<Real>(budget) / dt);
    std::size_t cast = 0;
    Store::with_agent(crowd, leader, [&](const auto& kind, [[maybe_unused]] const auto& seat) {
      if constexpr (requires { seat.command.activity; })
        cast = map.update(squad.search, work.searchers, kind.agent.config().vision.cone, dt, world);
    });
    return cast;
  }

  /// The chord is cheaper than the arc, but its middle is too fast in a wide turn.
  static V part_way(const V& from, const V& to, Real share) {
    if (dot(from, to) < Real(0.9))
      return turned_towards(from, to, angle_between(from, to) * share, V(0));
    return polar(from + (to - from) * share, to).direction;
  }

  /// Between decisions a body keeps its velocity, and goes on turning to where it was told to face.
  void move(std::size_t first, std::size_t end) const {
    for (std::size_t slot = first; slot < end; ++slot) {
      Gait<V>& gait = crowd.gaits[slot];
      if (!gait.is_agent) continue;
      Body<V>& body = crowd.bodies[slot];
      if (work.notes[slot].has_decided) {
        body.velocity = gait.velocity;
        body.crowd_hint = gait.hint;
      }
      const V moved = body.position + body.velocity * dt;
      if (is_usable(moved)) body.position = moved;
      if (gait.turn_time <= 0 || is_same(body.facing, gait.facing)) continue;
      const bool is_last = gait.turn_time < dt * Real(1.01);
      body.facing = is_last ? gait.facing : part_way(body.facing, gait.facing, dt / gait.turn_time);
      gait.turn_time = is_last ? 0 : gait.turn_time - dt;
    }
  }
};

}  // namespace thigmo::detail
