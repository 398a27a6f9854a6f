#pragma once

#include <cstdint>
#include <thigmo/agents/tick_context.hpp>
#include <thigmo/core/events.hpp>
#include <thigmo/core/save.hpp>
#include <thigmo/pilot/pilot.hpp>
#include <thigmo/pilot/situation.hpp>
#include <thigmo/world/ray_batch.hpp>
#include <type_traits>
#include <utility>

namespace thigmo {
namespace detail {

/// A config with a `Vision` named `vision`. Its agent looks for it before it thinks.
template <class Mind>
concept HasVision = requires {
  typename decltype(Mind::vision)::Listing;
};

/// Likewise for a `Hearing` named `hearing`.
template <class Mind>
concept HasHearing = requires {
  typename decltype(Mind::hearing)::Listing;
};

/// The mind's part of an agent's config or state: the member `mind`, or the whole of a flat one.
template <class Whole>
[[nodiscard]] THIGMO_INLINE auto& mind_of(Whole& whole) {
  if constexpr (requires { whole.mind; }) {
    return whole.mind;
  } else {
    return whole;
  }
}

}  // namespace detail

/// Joins a mind to its senses, the game's order and a pilot. Synchronous and deferred rays run the
/// same code. Its members are those of every agent, but its name and parameters may change: for a
/// mind of your own, use `BasicAgent`.
template <Vector V, class Policies, class Parts>
class AgentBase {
  // `Parts::Types` has the agent's types. `Parts` is also the mind, made from the config, unless
  // that has a member `mind`.
 public:
  using Config = typename Parts::Types::Config;  ///< Tuning, which any number of agents may share.
  using State = typename Parts::Types::State;
  using Input = typename Parts::Types::Input;  ///< What the game passes in one tick.
  /// The rays of one tick, for a game that casts them itself.
  using Rays = typename Parts::Types::Rays;
  /// What the agent wants of its body in one tick, and what happened to it.
  using Command = typename Parts::Types::Command;

  AgentBase() = default;
  /// Check the config with `validate` first.
  explicit AgentBase(const Config& config) : pilot_(config) {}

  /// As it was made with.
  [[nodiscard]] const Config& config() const { return pilot_.config(); }

  /// The memory of one new agent.
  [[nodiscard]] State spawn(std::uint64_t seed) const {
    Random random(seed);
    State state;
    pilot_.seed_state(state, random);
    if constexpr (requires { mind().spawn(random); }) {
      detail::mind_of(state) = mind().spawn(random);
      // A flat state has just lost the pilot's part.
      random = Random(seed);
      pilot_.seed_state(state, random);
    }
    return state;
  }

  /// Senses the world and decides. Without a navigator the agent steers straight for its goal.
  template <class W, class N = NoNavigator>
  requires(!std::is_same_v<W, Rays>) Command
      tick(State& state, const Input& input, const W& world, N&& navigator = {})
  const {
    if (can_carry_on(state, input)) return carry_on(state, input);
    return sense_and_decide(state, input, world, navigator);
  }

  /// The rays that `tick` would cast, for a game that counts, batches or defers them.
  [[nodiscard]] Rays list_rays(const State& state, const Input& input) const {
    CheckedBody<V> body = pilot_.check_body(input.body, input.dt);
    Rays rays;
    if (!body.can_move || !input.enabled || can_carry_on(state, input)) return rays;
    Situation<V> now;
    const Intent<V>* const order = brief(state, input, body, now);
    list(state, input, body.mover, now, order, rays);
    return rays;
  }

  /// Decides from answered rays, which were listed since the last tick of this state.
  template <class N = NoNavigator>
  Command tick(State& state, const Input& input, const Rays& rays, N&& navigator = {}) const {
    bool has_sensed = rays.size() > 0;
    if constexpr (detail::HasHearing<Senses>) has_sensed |= !rays.noises.empty();
    if (!has_sensed && can_carry_on(state, input)) return carry_on(state, input);
    CheckedBody<V> body = pilot_.check_body(input.body, input.dt);
    Situation<V> now;
    const Intent<V>* const order = brief(state, input, body, now);
    return decide(state, input, body, now, order, rays, navigator);
  }

  /// Where an agent with this body looks, listens and shoots from.
  [[nodiscard]] THIGMO_INLINE Eye<V> eye_of(const Body<V>& body) const {
    Eye<V> eye{.facing = body.facing};
    place_eye(eye, body);
    return eye;
  }

 private:
  using Senses = std::remove_cvref_t<decltype(detail::mind_of(std::declval<Config&>()))>;
  template <class N>
  using Context = TickContext<V, Input, Rays, Command, N>;

  static inline const Intent<V> no_order{};

  [[nodiscard]] THIGMO_INLINE decltype(auto) mind() const {
    if constexpr (std::is_same_v<Senses, Config>) {
      return Parts{config()};
    } else {
      return (config().mind);
    }
  }

  THIGMO_INLINE void place_eye(Eye<V>& eye, const Body<V>& body) const {
    eye.position = detail::unpacked(body.position);
    eye.id = body.id;
    if constexpr (detail::HasVision<Senses>)
      eye.position += detail::mind_of(config()).vision.eye_offset;
    if constexpr (dimensions<V> == 3 && requires { config().up; })
      eye.up = unit_along<V>(config().up);
  }

  THIGMO_INLINE static void read_journey(const Journey<V>& journey, Situation<V>& now) {
    now.progress = journey.progress;
    now.goal = detail::unpacked(journey.goal);
    now.went_to_goal = journey.move == Move::go_to;
  }

  [[nodiscard]] THIGMO_INLINE bool can_carry_on(const State& state, const Input& input) const {
    if (!(config().think_interval > 0) ||
        !pilot_.can_carry_on(state, input.body, input.dt, input.order, input.may_cast))
      return false;
    if constexpr (requires { input.stimuli; }) {
      if (!input.stimuli.empty()) return false;
    }
    return input.enabled;
  }

  /// Not inlined, so that the ticks between decisions do not pay for its stack frame.
  template <class W, class N>
  THIGMO_RARE Command sense_and_decide(State& state, const Input& input, const W& world,
                                       N& navigator) const {
    CheckedBody<V> body = pilot_.check_body(input.body, input.dt);
    Situation<V> now;
    const Intent<V>* const order = brief(state, input, body, now);
    Rays rays;
    if (body.can_move && input.enabled) list(state, input, body.mover, now, order, rays);
    rays.cast(world);
    return decide(state, input, body, now, order, rays, navigator);
  }

  /// A tick between two decisions.
  THIGMO_INLINE Command carry_on(State& state, const Input& input) const {
    Command command;
    pilot_.carry_on(state, input.body, input.dt, input.neighbours, command);
    if constexpr (requires { command.target; }) command.target = state.journey.decision.target;
    report(state, state.journey.decision.aim, command);
    if constexpr (requires { mind().carry_on(detail::mind_of(state), input, command); })
      mind().carry_on(detail::mind_of(state), input, command);
    return command;
  }

  THIGMO_INLINE void report(const State& state, const V& aim, Command& command) const {
    if constexpr (requires { command.aim; }) {
      command.aim = detail::unpacked(aim);
      if (math::is_same(aim, V(0))) command.aim = command.facing;
    }
    if constexpr (requires { mind().report(detail::mind_of(state), command); })
      mind().report(detail::mind_of(state), command);
  }

  /// Screens the input into a fresh situation. Returns the order to obey, or null.
  THIGMO_INLINE const Intent<V>* brief(const State& state, const Input& input, CheckedBody<V>& body,
                                       Situation<V>& now) const {
    pilot_.begin_decision(state, body);
    now.targets = input.targets;
    if (!input.neighbours.empty()) now.neighbours = input.neighbours;
    if (!input.allies.empty()) now.allies = input.allies;
    if constexpr (requires { input.waypoints; }) now.waypoints = input.waypoints;
    if constexpr (requires { input.stimuli; }) {
      if (!input.stimuli.empty()) now.stimuli = input.stimuli;
    }
    body.has_bad_input |= now.targets.has_bad_item() || now.waypoints.has_bad_item() ||
                          now.stimuli.has_bad_item() || now.neighbours.has_bad_item() ||
                          now.allies.has_bad_item();
    const Intent<V>* order = nullptr;
    if (!input.order.empty()) [[unlikely]] {
      if (input.order.is_usable()) {
        order = &input.order;
        now.may_fire = !order->holds_fire;
        pilot_.set_speed(body.mover, *order);
      } else {
        body.has_bad_input = true;
      }
    }
    now.mover = detail::unpacked(body.mover);
    now.dt = body.mover.dt;
    place_eye(now.eye, input.body);
    now.eye.facing = detail::unpacked(body.mover.facing);
    now.may_cast = input.may_cast;
    return order;
  }

  THIGMO_INLINE void list(const State& state, const Input& input, const Mover<V>& mover,
                          const Situation<V>& now, const Intent<V>* order, Rays& rays) const {
    bool may_move = true;
    if constexpr (requires { mind().will_coast(detail::mind_of(state), now, input); })
      may_move = !mind().will_coast(detail::mind_of(state), now, input) ||
                 (order != nullptr && order->moves());
    if (may_move && now.may_cast) pilot_.list_rays(state, mover, rays.whiskers);
    if constexpr (detail::HasVision<Senses>) {
      detail::mind_of(config()).vision.list_rays(detail::mind_of(state).vision, now.eye,
                                                 now.targets, now.dt, now.may_cast, rays,
                                                 rays.sight);
    }
    if constexpr (detail::HasHearing<Senses>) {
      if (!now.stimuli.empty())
        detail::mind_of(config()).hearing.list_rays(eye_of(input.body), now.stimuli, now.may_cast,
                                                    rays, rays.noises);
    }
    if constexpr (requires { mind().list_rays(detail::mind_of(state), now, rays); }) {
      if (now.may_cast) mind().list_rays(detail::mind_of(state), now, rays);
    }
  }

  template <class N>
  THIGMO_INLINE Command decide(State& state, const Input& input, CheckedBody<V>& body,
                               Situation<V>& now, const Intent<V>* order, const Rays& rays,
                               N& navigator) const {
    Command command;
    pilot_.coast(input.body, body, command);
    Context<N> tick{input,
                    rays,
                    command,
                    navigator,
                    order != nullptr ? *order : no_order,
                    pilot_.next_corner(state),
                    config().radius};
    if (body.can_move) {
      if (rays.size() > 0) command.bad_input |= rays.has_bad_hit() || rays.has_overflowed();
      pilot_.take_hits(state, body.mover, rays.whiskers);
      if (input.enabled) {
        sense(state, now, tick);
        act(state, body, now, order, tick);
      } else {
        state.journey.decision.drop();
        if constexpr (requires { mind().while_disabled(detail::mind_of(state), now, tick); })
          mind().while_disabled(detail::mind_of(state), std::as_const(now), tick);
      }
    }
    report(state, tick.aim, command);
    return command;
  }

  template <class N>
  THIGMO_INLINE void sense(State& state, Situation<V>& now, Context<N>& tick) const {
    read_journey(state.journey, now);
    if constexpr (detail::HasVision<Senses>) {
      now.look_time = detail::mind_of(config()).vision.take_hits(
          detail::mind_of(state).vision, tick.rays.sight, tick.rays, now.dt, tick.command.events);
    }
    if constexpr (detail::HasHearing<Senses>) {
      if (!tick.rays.noises.empty())
        now.heard = detail::mind_of(config()).hearing.hear(tick.rays.noises, tick.rays);
    }
    if constexpr (requires { mind().sense(detail::mind_of(state), now, tick); })
      mind().sense(detail::mind_of(state), std::as_const(now), tick);
  }

  template <class N>
  THIGMO_INLINE Intent<V> think(State& state, const Situation<V>& now, Context<N>& tick) const {
    if constexpr (requires { mind().think(detail::mind_of(state), now, tick); }) {
      return mind().think(detail::mind_of(state), now, tick);
    } else {
      return mind().think(detail::mind_of(state), now);
    }
  }

  template <class N>
  THIGMO_INLINE void act(State& state, CheckedBody<V>& body, Situation<V>& now,
                         const Intent<V>* order, Context<N>& tick) const {
    Command& command = tick.command;
    Intent<V> intent = think(state, now, tick);
    if constexpr (!std::is_same_v<Senses, Config>) {
      // A stock mind asks only for what was screened.
      command.bad_input |= !intent.is_usable();
      if (!intent.is_usable()) intent = {};
    }
    const bool is_own_errand = intent.move == Move::go_to;
    if (order != nullptr) [[unlikely]]
      intent.override_with(*order);
    pilot_.fly(state, body, intent, now.neighbours, command, tick.navigator);

    if (order != nullptr && order->moves()) {
      state.journey.progress = Progress::waiting;
    } else if (is_own_errand && detail::has_ended(state.journey.progress) &&
               !now.is_done_with(intent.place)) [[unlikely]] {
      think_again(state, now, tick);
    }
    if constexpr (requires { command.target; }) {
      if (tick.is_firing && !intent.holds_fire) command.events.raise(Event::fired, command.target);
    }
    if (config().think_interval > 0) note_for_later(state, now, tick);
  }

  /// What the ticks until the next decision need of this one.
  template <class N>
  THIGMO_INLINE void note_for_later(State& state, const Situation<V>& now,
                                    const Context<N>& tick) const {
    auto& decision = state.journey.decision;
    pilot_.note_order(state, tick.input.order);
    decision.aim = detail::unpacked(tick.aim);
    if constexpr (requires { tick.command.target; }) decision.target = tick.command.target;
    if (!now.may_cast) decision.drop();
  }

  /// Lets the mind answer the end of its errand within the tick. What it wants then is flown next.
  template <class N>
  THIGMO_INLINE void think_again(State& state, Situation<V>& now, Context<N>& tick) const {
    now.stimuli = {};
    now.heard.reset();
    now.dt = now.look_time = 0;
    read_journey(state.journey, now);
    const Intent<V> next = think(state, now, tick);
    if (next.move != Move::go_to || !math::is_same(next.place, now.goal)) {
      state.journey.progress = Progress::under_way;
      state.journey.decision.drop();
    }
    tick.is_firing &= !next.holds_fire;
  }

  Pilot<V, Policies, Config> pilot_;
};

}  // namespace thigmo
