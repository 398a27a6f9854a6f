#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/navigation/patrol.hpp>
#include <thigmo/perception/hearing.hpp>
#include <thigmo/perception/vision.hpp>

namespace thigmo {

enum class GuardMood : std::uint8_t { calm, suspicious };

template <Vector V>
struct GuardPolicies : SteeringPolicies<V> {
  using Cone = ViewCone<V>;
  using Gain = DistanceGain;
  using Patrol = thigmo::Patrol<V>;
};

template <class Set, class V>
concept GuardPolicySet = SteeringPolicySet<Set, V> && ConePolicy<typename Set::Cone, V> &&
    GainPolicy<typename Set::Gain, Scalar<V>> && PatrolPolicy<typename Set::Patrol, V>;

namespace detail {

/// The types that `BasicGuard` offers as its own.
template <Vector V, class Policies>
struct GuardParts {
  using Real = Scalar<V>;
  using Eyes = Vision<V, typename Policies::Cone>;

  struct Config {
    Real radius = Real(0.35);  ///< m.
    typename Policies::Probe probe = tuned<typename Policies::Probe>(
        RotatingProbe<V>{.length = Real(1.5), .interval = Real(0.1), .memory_time = 1});
    typename Policies::Separation separation{};
    typename Policies::Dodge dodge = tuned<typename Policies::Dodge>(
        PerpendicularDodge<V>{.look_ahead = Real(0.8), .hold_time = Real(0.6)});
    /// Its top speed is the walking speed.
    typename Policies::Motor motor =
        tuned<typename Policies::Motor>(Motor<V>{.top_speed = Real(1.5), .thrust = 16});
    PathFollower<V> follower = {.arrival_radius = Real(0.1)};
    Eyes vision{};
    Hearing<V> hearing{};
    Detection<Real, typename Policies::Gain> detection{};
    typename Policies::Patrol patrol{};
    Real turn_rate = degrees(Real(270));  ///< rad/s.
    Real aim_time = 2;                    ///< s in sight before each shot.
    Real aim_grace = Real(0.25);          ///< s out of sight that do not reset the aim.
    Real look_around_time = 3;            ///< s at the last known position.
    bool halts_on_glimpse = false;        ///< Whether it stands still even below the notice level.
    Axis up = Axis::y;                    ///< 3D only.
    Real whisker_height =
        0;  ///< m above the body's position; 3D only. Raise it if that is the feet.

    /// The original rules, without the four refinements.
    [[nodiscard]] static Config classic() {
      Config config{.aim_grace = 0, .look_around_time = 0, .halts_on_glimpse = true};
      config.vision.cone.range_hysteresis = config.vision.cone.half_angle_hysteresis = 0;
      return config;
    }

    static void fields(auto& self, auto&& visit) {
      steering_config_fields(self, visit);
      visit("vision", self.vision);
      visit("hearing", self.hearing);
      visit("detection", self.detection);
      visit("patrol", self.patrol);
      visit("turn_rate", self.turn_rate, ranges::positive);
      visit("aim_time", self.aim_time, ranges::not_negative);
      visit("aim_grace", self.aim_grace, ranges::not_negative);
      visit("look_around_time", self.look_around_time, ranges::not_negative);
      visit("halts_on_glimpse", self.halts_on_glimpse);
      if constexpr (dimensions<V> == 3) {
        visit("up", self.up, ranges::up_to(Axis::z));
        visit("whisker_height", self.whisker_height, ranges::offset);
      }
    }
  };

  struct State {
    typename Policies::Probe::State probe{};
    typename Policies::Dodge::State dodge{};
    typename Policies::Patrol::State patrol{};
    GuardMood mood = GuardMood::calm;
    Real aimed_for = 0;   ///< s.
    Real grace = 0;       ///< s left before lost sight resets the aim.
    Real looked_for = 0;  ///< s spent looking around.
    typename PathFollower<V>::State follower{};
    typename Eyes::State vision{};

    static void fields(auto& self, auto&& visit) {
      steering_state_fields(self, visit);
      visit("patrol", self.patrol);
      visit("mood", self.mood, ranges::up_to(GuardMood::suspicious));
      visit("aimed_for", self.aimed_for, ranges::elapsed);
      visit("grace", self.grace, ranges::not_negative);
      visit("looked_for", self.looked_for, ranges::elapsed);
      visit("vision", self.vision);
    }
  };

  struct Input {
    Body<V> body = {};
    Items<Target<V>> targets = {};
    Items<V> waypoints = {};  ///< The route.
    Real dt = 0;              ///< s.
    bool enabled = true;
    Items<Stimulus<V>> stimuli = {};  ///< Noises, alerts and damage of this tick.
    Items<Body<V>> neighbours = {};   ///< Other agents to keep apart from.
    bool may_cast = true;             ///< False when a ray budget has none for this agent.
  };

  struct Rays : RayBatch<V> {
    typename Eyes::Listing sight;
    typename Hearing<V>::Listing noises;
    std::optional<Id> fire_key;  ///< If set, the last line is the line of fire to this target.
  };

  struct Command {
    V velocity = V(0);  ///< In 3D its vertical part is the body's own, so gravity stays the game's.
    V facing = unit_along<V>(Axis::x);
    Events events = {};
    V aim =
        unit_along<V>(Axis::x);  ///< Unit: from the eye to the target in sight, else the facing.
    Id target = no_id;           ///< The one that it attends to.
    Real detection = 0;          ///< The fullest meter, from 0 to 1.
    GuardMood mood = GuardMood::calm;
    std::optional<V> last_known = {};  ///< While suspicious.
    bool arrived = false;              ///< At a waypoint or the last known position.
    bool stuck = false;
    bool bad_input = false;  ///< Something non-finite was ignored.
  };
};

}  // namespace detail

/// Patrols, notices, aims, shoots, searches and returns. It knows only what it sees and hears.
template <Vector V, GuardPolicySet<V> Policies = GuardPolicies<V>>
class BasicGuard : public detail::Agent<BasicGuard<V, Policies>, detail::GuardParts<V, Policies>> {
  using Base = detail::Agent<BasicGuard, detail::GuardParts<V, Policies>>;
  friend Base;

 public:
  using Base::Base;
  using Base::config;
  using typename Base::Command;
  using typename Base::Input;
  using typename Base::Rays;
  using typename Base::State;

  [[nodiscard]] State spawn(std::uint64_t seed) const {
    Random random(seed);
    return {.probe = detail::spawn(config().probe, random),
            .dodge = detail::spawn(config().dodge, random),
            .patrol = detail::spawn(config().patrol, random)};
  }

 private:
  using Real = Scalar<V>;

  [[nodiscard]] Eye<V> eye_of(const Input& input, const Mover<V>& mover) const {
    return {input.body.position + config().vision.eye_offset, mover.facing, mover.id, mover.up};
  }

  [[nodiscard]] bool aim_completes(const State& state, Real dt) const {
    return state.mood == GuardMood::suspicious && dt > config().aim_time - state.aimed_for;
  }

  THIGMO_INLINE void list(const State& state, const Input& input, const Mover<V>& mover,
                          Rays& rays) const {
    if (input.may_cast) config().probe.list_rays(state.probe, mover, rays.whiskers);
    const Eye<V> eye = eye_of(input, mover);
    config().vision.list_rays(state.vision, eye, input.targets, mover.dt, input.may_cast, rays,
                              rays.sight);
    if (!input.stimuli.empty())
      config().hearing.list_rays(eye, input.stimuli, input.may_cast, rays, rays.noises);

    const Track<V>* const focus =
        aim_completes(state, mover.dt) ? state.vision.memory.focus() : nullptr;
    if (const auto* const glance = focus != nullptr ? rays.sight.find(focus->key) : nullptr) {
      const V point = glance->sight.target.position + focus->aim_offset;
      rays.lines.add(
          {detail::ray_between(eye.position, point, Purpose::fire, {eye.id, focus->id}), {}});
      rays.fire_key = focus->key;
    }
  }

  template <class N>
  THIGMO_INLINE void act(State& state, const Input& input, const Mover<V>& mover, const Rays& rays,
                         N& navigator, Command& command) const {
    command.aim = command.facing;
    if (!input.enabled) return;
    command.bad_input |= rays.sight.has_bad_target || rays.noises.has_bad_stimulus ||
                         !detail::all_usable(input.waypoints);
    const bool was_suspicious = state.mood == GuardMood::suspicious;
    perceive(state, rays, mover.dt, command.events);
    const Track<V>* const focus = state.vision.memory.focus();
    const bool is_watching = focus != nullptr && focus->awareness.is_watching;
    const bool has_noticed = is_watching && config().detection.has_noticed(focus->awareness);
    if (was_suspicious) aim(state, is_watching ? focus : nullptr, rays, mover.dt, command.events);

    Guidance<V> path{{mover.facing}};
    if (has_noticed || state.grace > 0 || (is_watching && config().halts_on_glimpse)) {
      stand(state);
    } else if (focus != nullptr && state.mood == GuardMood::suspicious) {
      path = search(state, mover, *focus, navigator, command.events);
    } else {
      path = detail::patrol(config(), state, mover, input.waypoints, mover.top_speed, navigator);
    }
    const V velocity = detail::steer(config(), state, mover, input.neighbours, path.course);
    command.velocity =
        detail::flattened(velocity, mover.up) + (input.body.velocity - mover.velocity);
    command.arrived = path.progress == Progress::arrived;
    command.stuck = detail::is_stuck(path);

    const V regard = has_noticed ? focus->last_known - mover.position : velocity;
    command.facing =
        state.looked_for > 0 ? look_around(mover) : detail::face(mover, regard, config().turn_rate);
    command.aim =
        is_watching
            ? detail::polar(focus->last_known + focus->aim_offset - eye_of(input, mover).position,
                            command.facing)
                  .direction
            : command.facing;
  }

  THIGMO_INLINE static void report(const State& state, Command& command) {
    command.mood = state.mood;
    for (const Track<V>& track : state.vision.memory)
      command.detection = detail::larger(track.awareness.meter, command.detection);
    if (const Track<V>* const focus = state.vision.memory.focus()) {
      command.target = focus->id;
      if (state.mood == GuardMood::suspicious) command.last_known = focus->last_known;
    }
  }

  /// Updates every meter and the mood from what was seen and heard.
  THIGMO_INLINE void perceive(State& state, const Rays& rays, Real dt, Events& events) const {
    TargetMemory<V>& memory = state.vision.memory;
    const Real elapsed = config().vision.take_hits(state.vision, rays.sight, rays, dt, events);
    bool is_alarmed = false;
    for (Track<V>& track : memory) {
      // A guard who is already suspicious takes no second look to be sure.
      if (state.mood == GuardMood::suspicious && track.is_seen())
        config().detection.alarm(track.awareness);
      const Glimpse<Real> glimpse{track.distance, config().vision.cone.range, track.exposure};
      const auto change = config().detection.update(track.awareness, glimpse, elapsed);
      if (change.noticed) events.raise(Event::noticed, track.id);
      if (change.alerted) memory.focus_on(track);
      is_alarmed |= track.awareness.is_alarmed;
    }
    if (const auto place =
            rays.noises.empty() ? std::nullopt : config().hearing.take_hits(rays.noises, rays)) {
      suspect(state, *place);
      is_alarmed = true;
    }
    set_mood(state, is_alarmed ? GuardMood::suspicious : GuardMood::calm, events);
  }

  /// Tracks a place as if an unknown target had just been lost there, unless a real one is in
  /// sight.
  void suspect(State& state, const V& place) const {
    TargetMemory<V>& memory = state.vision.memory;
    const Track<V>* const focus = memory.focus();
    if (focus != nullptr && focus->is_seen() && focus->awareness.is_alarmed) return;
    Track<V>* track = memory.begin() + memory.index_of(no_id);
    if (track == memory.end())
      track = memory.make_room(detail::largest_input<Real>, config().vision.ranking());
    *track = {.last_known = place};
    config().detection.alarm(track->awareness);
    memory.focus_on(*track);
    state.grace = state.looked_for = 0;
  }

  THIGMO_INLINE static void set_mood(State& state, GuardMood mood, Events& events) {
    if (mood == state.mood) return;
    const Track<V>* const focus = state.vision.memory.focus();
    events.raise(mood == GuardMood::calm ? Event::calmed : Event::alerted,
                 focus != nullptr ? focus->id : no_id);
    state.mood = mood;
    state.aimed_for = state.grace = state.looked_for = 0;
    state.follower = {};
  }

  /// `watched` is null while the target is hidden.
  void aim(State& state, const Track<V>* watched, const Rays& rays, Real dt, Events& events) const {
    if (watched == nullptr) {
      state.grace = detail::larger(state.grace - dt, 0);
      if (state.grace == 0) state.aimed_for = 0;
      return;
    }
    state.grace = config().aim_grace;
    const auto* const glance =
        rays.fire_key == watched->key ? rays.sight.find(watched->key) : nullptr;
    if (aim_completes(state, dt) && glance != nullptr &&
        detail::reached(rays.lines[rays.lines.size() - 1], glance->sight.target)) {
      events.raise(Event::fired, watched->id);
      state.aimed_for = 0;
    } else {
      state.aimed_for = detail::smaller(state.aimed_for + dt, config().aim_time);
    }
  }

  static void stand(State& state) {
    state.looked_for = 0;
    state.follower.stall = {};
    if (state.mood == GuardMood::suspicious) state.follower = {};
  }

  /// Walks to the last known position, or as near as it can, looks around there, and calms.
  template <class N>
  Guidance<V> search(State& state, const Mover<V>& mover, const Track<V>& lost, N& navigator,
                     Events& events) const {
    if (state.looked_for == 0) {
      const Guidance<V> path = config().follower.follow(
          state.follower, mover, {lost.last_known, mover.top_speed, lost.id}, navigator);
      // Being stuck does not end a search: the meter running out does, on time.
      if (path.progress != Progress::arrived && path.progress != Progress::unreachable) return path;
      if (path.progress == Progress::unreachable) state.follower.status = PathStatus::partial;
    }
    const Progress end =
        state.follower.status == PathStatus::partial ? Progress::unreachable : Progress::arrived;
    state.looked_for += mover.dt;
    if (state.looked_for + mover.dt / 2 > config().look_around_time) {
      set_mood(state, GuardMood::calm, events);
      for (Track<V>& track : state.vision.memory) track.awareness = {};
    }
    return {{mover.facing}, end};
  }

  /// One whole turn in the time allowed.
  [[nodiscard]] V look_around(const Mover<V>& mover) const {
    const Real rate = detail::smaller(
        2 * pi<Real> / detail::larger(config().look_around_time, mover.dt), config().turn_rate);
    const V level = detail::polar(detail::flattened(mover.facing, mover.up),
                                  detail::perpendicular(mover.facing))
                        .direction;
    return detail::turned_at_most(level, -level, mover.up, rate * mover.dt);
  }
};

using Guard = BasicGuard<glm::vec3>;
using Guard2D = BasicGuard<glm::vec2>;

}  // namespace thigmo
