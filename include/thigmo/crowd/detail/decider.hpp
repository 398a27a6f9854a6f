#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <thigmo/agents/agent_base.hpp>
#include <thigmo/crowd/detail/errands.hpp>
#include <thigmo/crowd/detail/member_navigator.hpp>
#include <thigmo/crowd/detail/relevance.hpp>
#include <thigmo/crowd/detail/workspace.hpp>

namespace thigmo::detail {

/// Whether nothing but the stock separation reads an agent's neighbours. A vehicle's motor does.
template <class Config, class V>
concept OnlyAvoidsNeighbours =
    std::is_same_v<decltype(Config::separation), Separation<V>> &&
    !TurningMotor<decltype(Config::motor), V> &&
    (
        !requires { Config::mind; } ||
        requires { requires !decltype(Config::mind)::reads_neighbours; });

/// The factor on how far noises carry to an agent.
template <class Real>
[[nodiscard]] Real sensitivity_of(const auto& config) {
  if constexpr (requires { minds_part_of(config).hearing.sensitivity; }) {
    return minds_part_of(config).hearing.sensitivity;
  } else {
    return 1;
  }
}

/// A guard names a target that it only glimpses, or hunts out of sight.
[[nodiscard]] bool is_sure_of_target(const auto& config, const auto& command) {
  if constexpr (requires { command.activity; }) {
    return config.tactics.enabled ? command.activity == decltype(command.activity)::fighting
                                  : command.mood == decltype(command.mood)::suspicious;
  } else {
    return true;
  }
}

/// Rays that some agents may cast between them.
struct RayAllowance {
  std::size_t each = ~std::size_t{0};  ///< The most for one agent.
  std::size_t spare = 0;               ///< For ticks on threads that must be done again.
};

/// Briefs agents and ticks them, one after another. Each thread has one of its own, and writes
/// only to the agents that it is given.
template <Vector V, class W, class N>
class Decider {
 public:
  using Real = Scalar<V>;

  /// An agent that wants more rays than it is allowed is left for later, and so on a thread is one
  /// that needs the planner.
  Decider(Population<V>& crowd, Workspace<V>& work, const W& world, const N& navigator,
          bool is_on_thread, const RayAllowance& allowance)
      : crowd_(crowd),
        work_(work),
        world_(world),
        navigator_(navigator),
        is_on_thread_(is_on_thread && !is_no_navigator<N>),
        allowance_(allowance) {}

  template <class Kind, class Seat>
  THIGMO_INLINE void decide(std::uint32_t slot, const Kind& kind, Seat& seat) {
    Notes& notes = work_.notes[slot];
    bool is_sure_to_ask = seat.state.follower.ticket != 0;
    if constexpr (!is_no_navigator<N>) is_sure_to_ask |= navigator_.knows_ledges();
    notes.needs_planner = is_on_thread_ && is_sure_to_ask;
    if (notes.needs_planner) return;
    typename decltype(Kind::agent)::Input input;
    brief(slot, kind.agent.config(), seat.state, input);
    if (kind.brief) kind.brief(input);
    if constexpr (requires { input.clues; }) tell_of_lost_target(slot, input);
    input.may_cast = input.may_cast && !notes.goes_without_rays;

    if (!(work_.rays.empty() ? tick(slot, kind.agent, seat, input, world_)
                             : tick_if_allowed(slot, kind.agent, seat, input)))
      return;
    notes.casts_twice = notes.casts_twice && !is_sure_to_ask;

    if (is_on_the_way_) seat.command.arrived = seat.command.unreachable = false;
    take_command(slot, kind.agent, seat.command, input.dt);
  }

 private:
  template <class Item, std::size_t Capacity>
  static Items<Item> view_of(const FixedList<Item, Capacity>& list) {
    return std::span<const Item>(list.begin(), list.size());
  }

  template <class Config, class Input>
  THIGMO_INLINE void brief(std::uint32_t slot, const Config& config, const auto& state,
                           Input& input) {
    const Member& member = crowd_.members[slot];
    const Lookout<V>& lookout = work_.lookout;
    input.body = crowd_.bodies[slot];
    input.dt = crowd_.gaits[slot].cadence.waited;

    NearList<Real>& list = crowd_.near_lists[slot];
    if (list.life < input.dt) renew(slot, config, state, input.dt, list);
    const std::span<const std::uint32_t> nearby = list.all();
    neighbours_.shorten(0);
    for (unsigned wanted = relevant(slot, config, state, nearby, input.dt); wanted != 0;)
      neighbours_.add(crowd_.bodies[nearby[take_lowest(wanted)]]);
    input.neighbours = view_of(neighbours_);

    targets_.shorten(0);
    lookout.find_targets(slot, targets_);
    input.targets = view_of(targets_);
    if (!targets_.empty() || lookout.is_on_small_side(slot)) {
      allies_.shorten(0);
      lookout.find_allies(slot, nearby, allies_);
      input.allies = view_of(allies_);
    }
    is_on_the_way_ = member.has_errand && add_errand(crowd_, slot, config, state, input);
    if constexpr (TakesStimuli<Input>) {
      if (work_.notes[slot].has_notice)
        input.stimuli = stimuli_for(slot, sensitivity_of<Real>(config));
    }
    if constexpr (requires { input.search_place; }) {
      if (const Squad<V>* const squad =
              member.is_searching ? crowd_.squad(member.options.squad) : nullptr)
        input.search_place =
            crowd_.config.search_map.place_for(squad->search, squad->index_of(input.body.id));
    }
  }

  /// A guard whose target has left the crowd gets the word that an ally gives of a dead body.
  void tell_of_lost_target(std::uint32_t slot, auto& input) {
    const Id target = crowd_.members[slot].target;
    if (target == no_id || !input.stimuli.empty() || crowd_.slot_of(target) != crowd_.nobody)
      return;
    for (const Items<Target<V>> list : {input.targets, input.clues}) {
      for (const Target<V>& item : list) {
        if (item.id == target) return;
      }
    }
    stimuli_.shorten(0);
    stimuli_.add(Stimulus<V>{.position = input.body.position, .loudness = 0, .clue = target});
    input.stimuli = view_of(stimuli_);
  }

  /// A bit for each of `nearby` that it must think of in the next `time` seconds.
  template <class Config>
  [[nodiscard]] THIGMO_INLINE unsigned relevant(std::uint32_t slot, const Config& config,
                                                const auto& state,
                                                std::span<const std::uint32_t> nearby,
                                                Real time) const {
    if constexpr (OnlyAvoidsNeighbours<Config, V>) {
      if (nearby.empty()) return 0;
      return Relevance<V>{config.separation, crowd_.bodies[slot], config.motor.top_speed,
                          walking_up<V>(config), state.separation.is_at_ease()}
          .of(crowd_.bodies.data(), nearby, time);
    } else {
      return (1U << nearby.size()) - 1;
    }
  }

  THIGMO_RARE void renew(std::uint32_t slot, const auto& config, const auto& state, Real dt,
                         NearList<Real>& list) const {
    const bool was_due = list.life > 0;
    work_.lookout.find_neighbours(slot, list);
    // A list that was dropped gets a part of its life, or all would search in the same steps.
    list.life = dt + list_life * (was_due ? 1 : crowd_.gaits[slot].cadence.phase);
    unsigned kept = relevant(slot, config, state, list.all(), list.life);
    for (list.count = 0; kept != 0; ++list.count)
      list.others[list.count] = list.others[take_lowest(kept)];
    // The rest are saved too.
    for (std::size_t i = 0; i < list.others.size(); ++i) list.others[i] *= i < list.count ? 1U : 0U;
  }

  /// If more reach it than there is room for, the faintest noises are left out.
  THIGMO_RARE Items<Stimulus<V>> stimuli_for(std::uint32_t slot, Real sensitivity) {
    const Body<V>& body = crowd_.bodies[slot];
    const auto urgency = [&](const Stimulus<V>& stimulus) {
      const Real spare =
          stimulus.loudness * sensitivity - length_of(stimulus.position - body.position);
      return std::pair(stimulus.kind, spare * stimulus.weight);
    };
    stimuli_.shorten(0);
    for (const Notice<V>& notice : crowd_.notices) {
      if (!notice.reaches(body, crowd_.members[slot].options.squad, sensitivity)) continue;
      if (stimuli_.room() > 0) {
        stimuli_.add(notice.stimulus);
        continue;
      }
      std::size_t least = 0;
      for (std::size_t i = 1; i < stimuli_.size(); ++i)
        least = urgency(stimuli_[i]) < urgency(stimuli_[least]) ? i : least;
      if (urgency(stimuli_[least]) < urgency(notice.stimulus)) stimuli_[least] = notice.stimulus;
    }
    return view_of(stimuli_);
  }

  template <class Agent, class Seat>
  THIGMO_RARE bool tick_if_allowed(std::uint32_t slot, const Agent& agent, Seat& seat,
                                   typename Agent::Input& input) {
    typename Agent::Rays rays = agent.list_rays(seat.state, input);
    work_.rays[slot] = static_cast<std::uint32_t>(rays.size());
    if (rays.size() > allowance_.each) return false;
    if (is_on_thread_ && rays.size() > allowance_.spare) {
      work_.notes[slot].needs_planner = true;
      return false;
    }
    rays.cast(world_);
    const bool is_done = tick(slot, agent, seat, input, rays);
    allowance_.spare -= is_done ? 0 : rays.size();
    return is_done;
  }

  /// `senses` is the world, or answered rays. False if it must be done again off the threads.
  template <class Agent, class Seat>
  THIGMO_INLINE bool tick(std::uint32_t slot, const Agent& agent, Seat& seat,
                          typename Agent::Input& input, const auto& senses) {
    const bool checks_shots = !targets_.empty() && !work_.lookout.is_on_small_side(slot);
    Slots<typename Agent::State, 1> before;
    if (is_on_thread_ || checks_shots) std::construct_at(before.items.data(), seat.state);
    if constexpr (!is_no_navigator<N>) navigator_.begin_tick(crowd_.members[slot].options.paths);
    Id blocker = no_id;
    for (;;) {
      // Built in place, because most of a command is room for events.
      ::new (static_cast<void*>(&seat.command))
          typename Agent::Command(agent.tick(seat.state, input, senses, navigator_));
      if (!checks_shots || blocker != no_id) break;
      blocker = unknown_ally_in_line(slot, agent, seat.command, input);
      if (blocker == no_id) break;
      seat.state = before.items[0];
      input.order.holds_fire = true;
    }
    if constexpr (!is_no_navigator<N>) {
      Notes& notes = work_.notes[slot];
      notes.casts_twice = navigator_.was_asked();
      notes.needs_planner = is_on_thread_ && navigator_.was_asked();
      if (notes.needs_planner) {
        seat.state = before.items[0];
        return false;
      }
    }
    if (blocker != no_id) crowd_.members[slot].blocker = blocker;
    return true;
  }

  /// An agent of a large team is told only of the allies beside it. So each shot is checked against
  /// the rest, and is taken back if one is in its way.
  template <class Agent, class Input>
  [[nodiscard]] Id unknown_ally_in_line(std::uint32_t slot, const Agent& agent,
                                        const typename Agent::Command& command,
                                        const Input& input) const {
    if constexpr (Aims<typename Agent::Command>) {
      const std::uint32_t target =
          command.events.has(Event::fired) ? crowd_.slot_of(command.target) : crowd_.nobody;
      if (target == crowd_.nobody) return no_id;
      const V from = agent.eye_of(input.body).position;
      const V& mark = crowd_.bodies[target].position;
      const V to = from + command.aim * length_of(mark - from);
      const V up = walking_up<V>(agent.config());
      // One that shoots through an ally that it knows of does not heed them.
      if (is_body_in_line(from, to, input.allies, input.body.id, input.body.radius, up))
        return no_id;
      const Id found = work_.lookout.ally_in_line(slot, from, to, input.dt, up);
      // Nor may a shot that scatters be aimed through one.
      return found != no_id ? found : work_.lookout.ally_in_line(slot, from, mark, input.dt, up);
    } else {
      return no_id;
    }
  }

  template <class Agent>
  THIGMO_INLINE void take_command(std::uint32_t slot, const Agent& agent,
                                  const typename Agent::Command& command, Real dt) {
    Member& member = crowd_.members[slot];
    const unsigned flags =
        (command.arrived ? arrived_flag : 0U) | (command.stuck ? stuck_flag : 0U) |
        (command.unreachable ? unreachable_flag : 0U) | (command.link ? link_flag : 0U) |
        (command.bad_input ? bad_input_flag : 0U);
    member.new_flags = static_cast<std::uint8_t>(flags & ~unsigned{member.flags});
    member.flags = static_cast<std::uint8_t>(flags);
    if constexpr (Aims<typename Agent::Command>) {
      member.target = command.target;
      member.is_fighting = command.target != no_id && is_sure_of_target(agent.config(), command);
    }
    if constexpr (requires { command.activity; })
      member.is_searching = as_searcher(agent, crowd_.bodies[slot], command).wants_place;
    Notes& notes = work_.notes[slot];
    notes.has_decided = true;
    notes.has_news = member.new_flags != 0 || !command.events.empty();

    crowd_.near_lists[slot].life = larger(crowd_.near_lists[slot].life - dt, negligible<Real>);
    Gait<V>& gait = crowd_.gaits[slot];
    gait.velocity = command.velocity;
    gait.facing = command.facing;
    gait.hint = command.crowd_hint;
    gait.turn_time = dt;
    const Real interval = interval_of(slot);
    gait.cadence.restart(interval, interval > safe_wait ? longest_wait(slot) : safe_wait);
  }

  /// s between decisions that the game asks for.
  [[nodiscard]] THIGMO_INLINE Real interval_of(std::uint32_t slot) const {
    const CrowdConfig<V>& config = crowd_.config;
    const Real own = crowd_.members[slot].options.interval;
    if (own > 0) return own;
    if (config.far_interval <= config.interval || crowd_.players.empty()) return config.interval;
    Real least = squared(largest_input<Real>);
    for (const Id player : crowd_.players) {
      least = smaller(least, length_squared(crowd_.bodies[crowd_.slot_of(player)].position -
                                            crowd_.bodies[slot].position));
    }
    const Real band = larger(config.far_distance - config.near_distance, negligible<Real>);
    return config.interval + (config.far_interval - config.interval) *
                                 clamped((root(least) - config.near_distance) / band, 0, 1);
  }

  static constexpr Real list_life = Real(0.09);  ///< s, after the decision that made it.

  /// s that any body may go without a decision: agents are tested down to 15 ticks a second.
  static constexpr Real safe_wait = Real(0.07);

  /// s; a moving body must look again before it has gone its own radius, or a quarter of that among
  /// others.
  [[nodiscard]] Real longest_wait(std::uint32_t slot) const {
    const Real run = crowd_.bodies[slot].radius / (neighbours_.empty() ? 1 : 4);
    return larger(run / (length_of(crowd_.gaits[slot].velocity) + negligible<Real>), safe_wait);
  }

  Population<V>& crowd_;
  Workspace<V>& work_;
  const W& world_;
  N navigator_;
  bool is_on_thread_;
  RayAllowance allowance_;
  bool is_on_the_way_ = false;  // as `add_errand` said of the latest agent

  typename Lookout<V>::Neighbours neighbours_;
  typename Lookout<V>::Targets targets_;
  typename Lookout<V>::Allies allies_;
  FixedList<Stimulus<V>, 16> stimuli_;
};

}  // namespace thigmo::detail
