#pragma once

#include <thigmo/core/detail/glm_settings.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/pilot/flight.hpp>
#include <thigmo/pilot/mind_hooks.hpp>
#include <thigmo/pilot/orders.hpp>
#include <thigmo/pilot/senses.hpp>
#include <thigmo/pilot/tick_context.hpp>
#include <type_traits>

namespace thigmo::detail {

/// The command of an agent that can shoot: it has `aim`, `target` and `events`.
template <class Command>
concept Aims = requires(Command& command) {
  command.aim, command.target, command.events;
};

/// The steps of a tick, in order, for every agent and for a bare pilot. `Parts` is a stock
/// mind, or names a game's `OwnMind`. Either way, `Parts::Types` has the agent's `Config`, `State`,
/// `Input`, `Rays` and `Command`. `Settings` only puts GLM's settings into the names that are
/// linked.
///
/// Only `run` touches the world. A stock agent's other steps may be compiled elsewhere: see
/// thigmo/compiled.hpp.
template <Vector V, class Policies, class Parts, class Settings = GlmSettings>
struct Tick {
  using Config = typename Parts::Types::Config;
  using State = typename Parts::Types::State;
  using Input = typename Parts::Types::Input;
  using Rays = typename Parts::Types::Rays;
  using Command = typename Parts::Types::Command;

  static constexpr bool has_own_mind = requires { typename Parts::OwnMind; };

  template <class W, class N>
  THIGMO_INLINE static Command run(const Config& config, State& state, const Input& input,
                                   const W& world, N& navigator) {
    if (can_carry_on(config, state, input)) return carry_on(config, state, input);
    return sense_and_decide(config, state, input, world, navigator);
  }

  /// The same for a game that has cast the listed rays itself.
  template <class N>
  THIGMO_INLINE static Command run_with_answers(const Config& config, State& state,
                                                const Input& input, const Rays& rays,
                                                N& navigator) {
    if (!has_sensed(rays) && can_carry_on(config, state, input))
      return carry_on(config, state, input);
    Frame<V> frame = prepare(config, state, input, nullptr);
    return decide(config, state, input, frame, rays, navigator);
  }

  /// Whether this tick falls between two decisions of a paced agent.
  THIGMO_INLINE static bool can_carry_on(const Config& config, const State& state,
                                         const Input& input) {
    if (!(config.think_interval > 0)) return false;
    if constexpr (TakesStimuli<Input>) {
      if (!input.stimuli.empty()) return false;
    }
    return input.enabled && still_stands(config, state.journey.decision, input.body, input.dt,
                                         input.order, input.may_cast);
  }

  /// Flies the last decision, in place of all other steps.
  THIGMO_STEP static Command carry_on(const Config& config, State& state, const Input& input);

  /// Screens the input. With `rays`, it also lists those that the agent wants cast.
  THIGMO_STEP static Frame<V> prepare(const Config& config, const State& state, const Input& input,
                                      Rays* rays);

  /// Takes in the answered rays, thinks, and flies the intent. A game's own mind is shown the
  /// navigator as its own type.
  template <class N>
  THIGMO_INLINE static Command decide(const Config& config, State& state, const Input& input,
                                      Frame<V>& frame, const Rays& rays, N& navigator) {
    if constexpr (has_own_mind) {
      return decide_with(config, state, input, frame, rays, navigator);
    } else {
      auto reference = refer_to<V>(navigator);
      return decide_with(config, state, input, frame, rays, reference);
    }
  }

  /// `decide`, once the navigator's type is settled.
  template <class N>
  THIGMO_STEP static Command decide_with(const Config& config, State& state, const Input& input,
                                         Frame<V>& frame, const Rays& rays, N& navigator);

  // NOLINTNEXTLINE(readability-const-return-type): hooks are looked for on a const mind
  [[nodiscard]] THIGMO_INLINE static decltype(auto) mind_from(const Config& config) {
    if constexpr (has_own_mind) {
      return (config.mind);
    } else {
      return static_cast<const Parts>(Parts{config});
    }
  }

 private:
  template <class N>
  using Context = TickContext<V, Input, Rays, Command, N>;

  /// Not inlined, so that the ticks between decisions do not pay for its stack frame.
  template <class W, class N>
  THIGMO_RARE static Command sense_and_decide(const Config& config, State& state,
                                              const Input& input, const W& world, N& navigator) {
    Rays rays;
    Frame<V> frame = prepare(config, state, input, &rays);
    rays.cast(world);
    return decide(config, state, input, frame, rays, navigator);
  }

  THIGMO_INLINE static void list_rays(const Config& config, const State& state, const Input& input,
                                      const Frame<V>& frame, Rays& rays) {
    const Situation<V>& now = frame.now;
    const auto& mind_state = minds_part_of(state);
    const bool coasts = call_hook<WillCoast>(mind_from(config), mind_state, now, input) &&
                        !is_ordered_to_move(frame);
    if (now.may_cast && !coasts && !is_fixed(config))
      config.probe.list_rays(state.probe, now.mover, rays.whiskers);
    list_senses(minds_part_of(config), mind_state, now, rays);
    if (now.may_cast) call_hook<ListRays>(mind_from(config), mind_state, now, rays);
  }

  template <class N>
  THIGMO_INLINE static void think_and_fly(const Config& config, State& state, Frame<V>& frame,
                                          Context<N>& tick) {
    Command& command = tick.command;
    const Situation<V>& now = frame.now;
    Intent<V> intent = call_think(mind_from(config), minds_part_of(state), now, tick);
    // A stock mind makes its intent only of values that were screened.
    if constexpr (has_own_mind) {
      command.bad_input |= !intent.is_usable();
      if (!intent.is_usable()) intent = {};
    }
    state.journey.sender = Sender::mind;
    // One that coasts, as while asleep, would not stop but drift into others.
    state.journey.has_stopped_to_fight = frame.order != nullptr && frame.order->stops_to_fight &&
                                         intent.move != Move::coast &&
                                         is_fighting(config, state, now, command);
    if (state.journey.has_stopped_to_fight) [[unlikely]] {
      intent.holds_fire |= frame.order->holds_fire;
    } else if (frame.order != nullptr) {
      intent.override_with(*frame.order);
      if (frame.order->moves()) state.journey.sender = Sender::order;
    }
    auto navigator = refer_to<V>(tick.navigator);
    Flight<V, Policies, Config>::fly(config, state, frame.now.mover, tick.input.dt, intent,
                                     tick.input.neighbours, command, navigator);

    if (has_ended(state.journey.progress) && !state.journey.is_ordered() &&
        intent.move == Move::go_to && !now.is_done_with(intent.place)) [[unlikely]] {
      // Only this copy's address is taken, which lets the usual tick keep its own in registers.
      Context<N> again = tick;
      think_again(config, state, frame, again);
      tick.aim = again.aim;
      tick.is_firing = again.is_firing;
    }
    if constexpr (Aims<Command>) {
      if (tick.is_firing && !intent.holds_fire) command.events.raise(Event::fired, command.target);
    }
    if (config.think_interval > 0) keep_for_later(state.journey.decision, now, tick);
  }

  /// A mind that does not say is fighting while it names a target.
  static bool is_fighting(const Config& config, const State& state, const Situation<V>& now,
                          [[maybe_unused]] const Command& command) {
    const auto& memory = minds_part_of(state);
    using Mind = std::remove_reference_t<decltype(mind_from(config))>;
    if constexpr (Aims<Command> &&
                  !HasHook<IsFighting, const Mind, decltype(memory), decltype(now)>) {
      return command.target != no_id;
    } else {
      return call_hook<IsFighting>(mind_from(config), memory, now);
    }
  }

  /// Lets the mind answer the end of its `go_to` within the same tick. The intent that it returns
  /// now is not flown: it will return it again in the next tick.
  template <class N>
  THIGMO_RARE static void think_again(const Config& config, State& state, Frame<V>& frame,
                                      Context<N>& tick) {
    Situation<V>& now = frame.now;
    // `fly` overwrote the mover's `dt` and `top_speed`.
    now.mover.dt = now.dt;
    now.mover.top_speed = config.motor.top_speed;
    set_speed(config, now.mover, tick.order);
    now.stimuli = {};
    now.heard.reset();
    now.dt = now.look_time = 0;
    read_journey(now, state.journey, state.journey.progress);
    const Intent<V> next = call_think(mind_from(config), minds_part_of(state), now, tick);
    if (next.move != Move::go_to || !is_same(next.place, now.goal)) {
      state.journey.sender = Sender::nobody;
      state.journey.decision.drop();
    }
    tick.is_firing &= !next.holds_fire;
  }

  /// What the ticks until the next decision need of this one, besides the flight.
  template <class N>
  THIGMO_INLINE static void keep_for_later(Decision<V>& decision, const Situation<V>& now,
                                           const Context<N>& tick) {
    decision.order_digest = digest_of(tick.input.order);
    decision.aim = tick.aim;
    if constexpr (Aims<Command>) decision.target = tick.command.target;
    // It decided without rays, so it should again as soon as it gets some.
    if (!now.may_cast) decision.drop();
  }

  THIGMO_INLINE static void report(const Config& config, const State& state, const V& aim,
                                   Command& command) {
    if constexpr (Aims<Command>) command.aim = is_same(aim, V(0)) ? command.facing : aim;
    call_hook<Report>(mind_from(config), minds_part_of(state), command);
    // The game would take these for the end of its order.
    if (state.journey.has_stopped_to_fight) command.arrived = command.unreachable = false;
  }
};

// These three are defined outside the class, so that with `THIGMO_COMPILED` they are not inline.

template <Vector V, class Policies, class Parts, class Settings>
auto Tick<V, Policies, Parts, Settings>::carry_on(const Config& config, State& state,
                                                  const Input& input) -> Command {
  Command command;
  Flight<V, Policies, Config>::carry_on(config, state, input.body, input.dt, input.neighbours,
                                        command);
  if constexpr (Aims<Command>) command.target = state.journey.decision.target;
  report(config, state, state.journey.decision.aim, command);
  call_hook<CarryOn>(mind_from(config), minds_part_of(state), input, command);
  return command;
}

template <Vector V, class Policies, class Parts, class Settings>
Frame<V> Tick<V, Policies, Parts, Settings>::prepare(const Config& config, const State& state,
                                                     const Input& input, Rays* rays) {
  Frame<V> frame = frame_of(config, input.body, input.dt);
  // A paced agent's timers count the ticks that it skipped too.
  frame.now.mover.dt += state.journey.decision.age;
  frame.now.dt = frame.now.mover.dt;
  screen_lists(frame, input);
  screen_order(config, frame, input.order);
  read_journey(frame.now, state.journey, progress_for_mind(state.journey));
  if (rays != nullptr && frame.can_move && input.enabled)
    list_rays(config, state, input, frame, *rays);
  return frame;
}

template <Vector V, class Policies, class Parts, class Settings>
template <class N>
auto Tick<V, Policies, Parts, Settings>::decide_with(const Config& config, State& state,
                                                     const Input& input, Frame<V>& frame,
                                                     const Rays& rays, N& navigator) -> Command {
  const Situation<V>& now = frame.now;
  Command command;
  begin_command(input.body, now.mover, frame.can_move, frame.has_bad_input, command);
  Context<N> tick{input,
                  rays,
                  command,
                  navigator,
                  frame.order != nullptr ? *frame.order : no_order<V>,
                  next_corner_of(state),
                  config.radius};
  if (frame.can_move) {
    if (rays.has_bad_hit() || rays.has_overflowed()) command.bad_input = true;
    config.probe.take_hits(state.probe, now.mover, rays.whiskers);
    if (input.enabled) {
      read_senses(minds_part_of(config), minds_part_of(state), rays, frame.now, command);
      call_hook<Sense>(mind_from(config), minds_part_of(state), now, tick);
      think_and_fly(config, state, frame, tick);
    } else {
      state.journey.decision.drop();
      call_hook<WhileDisabled>(mind_from(config), minds_part_of(state), now, tick);
    }
  }
  report(config, state, tick.aim, command);
  return command;
}

}  // namespace thigmo::detail
