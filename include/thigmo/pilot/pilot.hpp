#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/core/screened.hpp>
#include <thigmo/navigation/link.hpp>
#include <thigmo/pilot/config.hpp>
#include <thigmo/pilot/helm.hpp>
#include <thigmo/pilot/intent.hpp>
#include <thigmo/pilot/journey.hpp>
#include <thigmo/pilot/pacer.hpp>

namespace thigmo {

/// A body and a time step, screened once for everything that steers by them.
template <Vector V>
struct CheckedBody {
  Mover<V> mover;         ///< After `begin_decision`, its `dt` is the time since the last decision.
  Scalar<V> dt = 0;       ///< s; of this tick.
  bool can_move = false;  ///< False in a pause, and for a bad position, velocity or time step.
  /// A bad position, velocity, facing or time step. A pause is not bad.
  bool has_bad_input = false;
};

/// What a pilot wants of the body. Every agent's command has these members.
template <Vector V>
struct PilotCommand {
  /// m/s. A 3D walker's vertical part is the body's own, so gravity stays the game's.
  V velocity = V(0);
  V facing = unit_along<V>(Axis::x);  ///< Unit. Copy it to the body.
  bool arrived = false;               ///< At the intent's place, or its stand-off.
  bool stuck = false;                 ///< It is getting no nearer to where it wants to go.
  bool bad_input = false;             ///< Something non-finite was ignored.
  bool unreachable = false;           ///< It can get no nearer to the place that it was going to.
  CrowdHint crowd_hint = {};          ///< Copy it to the body.
  std::optional<Link<V>> link = {};   ///< A step for the game to perform, which it waits for.
};

/// Moves a body as an intent asks: along paths, past neighbours and clear of walls. `Tuning` may be
/// any struct with the members that `pilot_config_fields` lists, and likewise a state or a command.
template <Vector V, SteeringPolicySet<V> Policies = SteeringPolicies<V>,
          class Tuning = PilotConfig<V, Policies>>
class Pilot {
 public:
  using Real = Scalar<V>;
  /// Tuning, which any number of bodies may share.
  using Config = Tuning;
  using State = PilotState<V, Policies>;
  /// What `tick` returns.
  using Command = PilotCommand<V>;

  /// What the game passes in one tick. The lists are views.
  struct Input {
    Body<V> body = {};               ///< Its own, as it is now.
    Intent<V> intent = {};           ///< With no move, it holds.
    Real dt = 0;                     ///< s.
    Items<Body<V>> neighbours = {};  ///< Other bodies to keep clear of.
  };

  Pilot() = default;
  /// Check the config with `validate` first.
  explicit Pilot(const Config& config) : config_(config) {}

  /// As it was made with.
  [[nodiscard]] const Config& config() const { return config_; }

  /// The memory of one new body.
  template <class Memory = State>
  [[nodiscard]] Memory spawn(std::uint64_t seed) const {
    Random random(seed);
    Memory state;
    seed_state(state, random);
    return state;
  }

  /// Seeds the pilot's part of a state.
  void seed_state(auto& state, Random& random) const {
    state.probe = spawn_state(config_.probe, random);
    state.dodge = spawn_state(config_.dodge, random);
    // From a copy, so that what is seeded next does not depend on these.
    Random copy(~std::uint64_t{Random(random).next()});
    if constexpr (Helm::avoids_neighbours) state.separation = spawn_state(config_.separation, copy);
    state.journey.decision.stagger = static_cast<std::uint8_t>(copy.next());
  }

  /// All of the steps below, for a body with no mind.
  template <class W, class N = NoNavigator>
  Command tick(auto& state, const Input& input, const W& world, N&& navigator = {}) const {
    Command command;
    if (can_carry_on(state, input.body, input.dt, input.intent)) {
      carry_on(state, input.body, input.dt, input.neighbours, command);
      return command;
    }
    CheckedBody<V> body = check_body(input.body, input.dt);
    coast(input.body, body, command);
    if (!body.can_move) return command;
    begin_decision(state, body);
    Fan<V> fan;
    list_rays(state, body.mover, fan);
    raycast_fan(world, fan);
    take_hits(state, body.mover, fan);
    const bool is_usable = input.intent.is_usable();
    command.bad_input |=
        !is_usable || fan.has_bad_hit() || Screened<Body<V>>(input.neighbours).has_bad_item();
    fly(state, body, is_usable ? input.intent : Intent<V>{}, input.neighbours, command, navigator);
    note_order(state, input.intent);
    return command;
  }

  /// The mover that the other steps take.
  [[nodiscard]] THIGMO_INLINE CheckedBody<V> check_body(const Body<V>& body, Real dt) const {
    CheckedBody<V> checked{mover_of(body, dt), dt};
    checked.can_move =
        detail::is_usable(checked.mover) && (dimensions<V> == 2 || math::is_usable(body.velocity));
    if (checked.can_move && is_unit(body.facing)) [[likely]]
      return checked;
    const V up = walking_up();
    const bool is_pause = dt >= 0 && dt <= math::negligible<Real>;
    checked.has_bad_input = !math::is_usable(body.position) || !math::is_usable(body.velocity) ||
                            !math::is_usable(body.facing) || (!checked.can_move && !is_pause);
    checked.mover.facing =
        math::polar(math::is_usable(body.facing) ? body.facing : V(0),
                    up == V(0) ? unit_along<V>(Axis::x) : math::perpendicular(up))
            .direction;
    return checked;
  }

  /// Starts a command as the one that changes nothing.
  THIGMO_INLINE static void coast(const Body<V>& body, const CheckedBody<V>& checked,
                                  auto& command) {
    command.velocity = checked.can_move || math::is_usable(body.velocity) ? body.velocity : V(0);
    command.facing = checked.mover.facing;
    command.bad_input = checked.has_bad_input;
    if (!checked.can_move) command.crowd_hint = body.crowd_hint;
  }

  /// Whether the last decision still stands: it is not yet due, the body has not been knocked, and
  /// `order` is the one that was noted. With no rays to be had, it stands for twice as long. False
  /// for a bad body or time step.
  [[nodiscard]] THIGMO_INLINE bool can_carry_on(const auto& state, const Body<V>& body, Real dt,
                                                const Intent<V>& order,
                                                bool may_cast = true) const {
    const Decision& decision = state.journey.decision;
    const Real lasts = math::smaller(decision.lasts, config_.think_interval);
    if (!(decision.age + Real(1.5) * dt <= (may_cast ? lasts : 2 * lasts))) return false;
    const V knock = Decision::aim_of(body.position, body.velocity) - decision.bound_for;
    return math::length_squared(math::flattened(knock, walking_up())) <
               math::squared(config_.radius / 2) &&
           dt > math::negligible<Real> && is_unit(body.facing) &&
           decision.order == Decision::digest(order);
  }

  /// Where `can_carry_on` holds, fills in a command from the last decision, in place of every other
  /// step.
  THIGMO_INLINE void carry_on(auto& state, const Body<V>& body, Real dt, Items<Body<V>> neighbours,
                              auto& command) const {
    Decision& decision = state.journey.decision;
    Mover<V> mover = mover_of(body, dt);
    mover.top_speed = decision.top_speed;
    command.velocity = body.velocity;
    command.facing = body.facing;
    const Helm helm{config_, neighbours, decision.has_goal};
    const V velocity =
        move(state, mover, helm, decision.coasts, decision.course, decision.progress,
             decision.is_near_obstacle ? state.probe.obstacles : no_obstacles, command);
    if (!Helm::turns_body || is_fixed()) {
      const bool faces_travel = decision.look == Look::none && neighbours.empty();
      helm.face(mover, decision.look, faces_travel ? velocity : decision.look_towards, command);
    }
    report(decision.progress, command);
    decision.bound_for = Decision::aim_of(body.position, command.velocity, dt);
    decision.age += dt;
  }

  /// Makes the mover's `dt` the time since the last decision, for the steps that follow.
  THIGMO_INLINE static void begin_decision(const auto& state, CheckedBody<V>& body) {
    body.mover.dt += state.journey.decision.age;
  }

  /// Adds the whiskers that are due to an empty fan.
  THIGMO_INLINE void list_rays(const auto& state, const Mover<V>& mover, Fan<V>& fan) const {
    if (!is_fixed()) config_.probe.list_rays(state.probe, mover, fan);
  }

  /// Call for every decision, with an empty fan if no rays were cast.
  THIGMO_INLINE void take_hits(auto& state, const Mover<V>& mover, const Fan<V>& fan) const {
    config_.probe.take_hits(state.probe, mover, fan);
  }

  /// Makes the intent's speed, if it has one, the top speed for this tick.
  THIGMO_INLINE void set_speed(Mover<V>& mover, const Intent<V>& intent) const {
    if (intent.has_speed && !is_fixed()) mover.top_speed = intent.speed;
  }

  /// Fills in a coasting command from a usable intent. Its progress is left in `state.journey`.
  template <class N = NoNavigator>
  THIGMO_INLINE void fly(auto& state, CheckedBody<V>& body, const Intent<V>& intent,
                         Items<Body<V>> neighbours, auto& command, N&& navigator = {}) const {
    Mover<V>& mover = body.mover;
    set_speed(mover, intent);
    const Helm helm{config_, neighbours,
                    intent.move == Move::go_to || intent.move == Move::approach};
    Guidance<V> guidance = detail::Router<V>{config_.follower, state.follower, state.journey, mover,
                                             helm.corner_reach(state)}
                               .route(intent, navigator);
    const bool coasts = intent.move == Move::coast;
    Course<V> course{V(0)};
    if (is_fixed()) [[unlikely]] {
      if (intent.move == Move::go_to && !guidance.has_ended())
        guidance.progress = Progress::unreachable;
    } else if (!coasts) {
      course = helm.steer(state, mover, guidance);
      helm.heed_crowd(state, guidance);
    }
    mover.dt = body.dt;
    const V velocity =
        move(state, mover, helm, coasts, course, guidance.progress, state.probe.obstacles, command);
    const V towards = intent.look != Look::none
                          ? detail::unpacked(intent.look_towards)
                          : helm.way_to_face(state, mover, velocity, guidance.course);
    if (!Helm::turns_body || is_fixed()) helm.face(mover, intent.look, towards, command);
    state.journey.progress = guidance.progress;
    report(guidance.progress, command);
    if constexpr (ReportsLinks<std::remove_cvref_t<N>, V>)
      command.link = config_.follower.link(state.follower, navigator);

    Decision& decision = state.journey.decision;
    if (!(config_.think_interval > 0)) return decision.drop();
    decision.course = detail::unpacked(course);
    decision.look = intent.look;
    decision.look_towards = towards;
    decision.top_speed = mover.top_speed;
    decision.progress = guidance.progress;
    decision.coasts = coasts;
    decision.has_goal = helm.has_goal;
    decision.bound_for = Decision::aim_of(mover.position, command.velocity, body.dt);
    pacer().renew(decision, detail::unpacked(mover), state.probe.obstacles, !neighbours.empty());
    decision.is_near_obstacle |= Helm::turns_body;
  }

  /// Notes what a decision was made under, so that any change to that wakes it.
  THIGMO_INLINE void note_order(auto& state, const Intent<V>& order) const {
    if (config_.think_interval > 0) state.journey.decision.order = Decision::digest(order);
  }

  /// The corner of its path that it heads for, or else the place that it was last sent to.
  [[nodiscard]] static V next_corner(const auto& state) {
    const auto& path = state.follower;
    return path.next < path.count ? path.corners[path.next] : state.journey.goal;
  }

 private:
  using Helm = detail::Helm<V, Policies, Config>;
  using Decision = detail::Decision<V>;

  static inline const Obstacles<V> no_obstacles{};

  static constexpr bool can_walk = dimensions<V> == 3 && requires(Config config) {
    config.whisker_height;
  };

  [[nodiscard]] bool is_fixed() const { return config_.motor.top_speed <= 0; }

  [[nodiscard]] THIGMO_INLINE V walking_up() const {
    if constexpr (!can_walk) {
      return V(0);
    } else if constexpr (requires { config_.walks; }) {
      return config_.walks ? unit_along<V>(config_.up) : V(0);
    } else {
      return unit_along<V>(config_.up);
    }
  }

  [[nodiscard]] THIGMO_INLINE Mover<V> mover_of(const Body<V>& body, Real dt) const {
    const V up = walking_up();
    Mover<V> mover{body.position,
                   math::flattened(body.velocity, up),
                   body.facing,
                   body.id,
                   config_.radius,
                   config_.motor.top_speed,
                   config_.motor.thrust,
                   dt,
                   up};
    if constexpr (can_walk) mover.position += up * config_.whisker_height;
    return mover;
  }

  THIGMO_INLINE static bool is_unit(const V& v) {
    return math::magnitude(math::length_squared(v) - 1) < Real(1e-5);
  }

  /// Sets the command's velocity, and returns the part of it that the body drives.
  THIGMO_INLINE V move(auto& state, const Mover<V>& mover, const Helm& helm, bool coasts,
                       const Course<V>& course, Progress progress, const Obstacles<V>& obstacles,
                       auto& command) const {
    if (is_fixed() || coasts) [[unlikely]] {
      if (is_fixed()) command.velocity -= mover.velocity;
      return V(0);
    }
    const V travel = helm.drive(state, mover, obstacles, course, progress, command);
    command.velocity =
        can_walk ? math::flattened(travel, mover.up) + (command.velocity - mover.velocity) : travel;
    return detail::unpacked(travel);
  }

  THIGMO_INLINE static void report(Progress progress, auto& command) {
    command.arrived = progress == Progress::arrived;
    command.stuck = detail::is_stuck(progress);
    command.unreachable = progress > Progress::arrived;
  }

  [[nodiscard]] THIGMO_INLINE detail::Pacer<V> pacer() const {
    if constexpr (requires { config_.probe.interval; }) {
      return {config_.think_interval, config_.probe.interval};
    } else {
      return {config_.think_interval, 0};
    }
  }

  Config config_{};
};

using Pilot2 = Pilot<glm::vec2>;
using Pilot3 = Pilot<glm::vec3>;

}  // namespace thigmo
