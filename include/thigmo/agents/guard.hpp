#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/agents/detail/agent.hpp>
#include <thigmo/agents/guard_types.hpp>

namespace thigmo {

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
      rays.lines.add(detail::ray_between(eye.position, point, Purpose::fire, {eye.id, focus->id}));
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
    command.velocity = math::flattened(velocity, mover.up) + (input.body.velocity - mover.velocity);
    detail::report_progress(path, command);

    const V regard = has_noticed ? focus->last_known - mover.position : velocity;
    command.facing =
        state.looked_for > 0 ? look_around(mover) : detail::face(mover, regard, config().turn_rate);
    command.aim =
        is_watching
            ? math::polar(focus->last_known + focus->aim_offset - eye_of(input, mover).position,
                          command.facing)
                  .direction
            : command.facing;
  }

  THIGMO_INLINE static void report(const State& state, Command& command) {
    command.mood = state.mood;
    for (const Track<V>& track : state.vision.memory)
      command.detection = math::larger(track.awareness.meter, command.detection);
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
    const Track<V>* alarming = nullptr;
    for (Track<V>& track : memory) {
      // A guard who is already suspicious takes no second look to be sure.
      if (state.mood == GuardMood::suspicious && track.is_seen())
        config().detection.alarm(track.awareness);
      const DetectionInput<Real> glimpse{track.distance, config().vision.cone.range,
                                         track.exposure};
      const auto change = config().detection.update(track.awareness, glimpse, elapsed);
      if (change.noticed) events.raise(Event::noticed, track.id);
      if (change.alerted) alarming = &track;
      is_alarmed |= track.awareness.is_alarmed;
    }
    if (alarming != nullptr) attend_to(memory, *alarming);
    if (const auto place =
            rays.noises.empty() ? std::nullopt : config().hearing.take_hits(rays.noises, rays)) {
      suspect(state, *place);
      is_alarmed = true;
    }
    set_mood(state, is_alarmed ? GuardMood::suspicious : GuardMood::calm, events);
  }

  /// Turns to the target that raised the alarm, unless the one it watches was all but as sure.
  void attend_to(TargetMemory<V>& memory, const Track<V>& alarming) const {
    Track<V>* const focus = memory.focus();
    if (focus != nullptr && focus->is_seen() &&
        focus->awareness.meter + config().vision.switch_margin >= 1) {
      config().detection.alarm(focus->awareness);
    } else {
      memory.focus_on(alarming);
    }
  }

  /// Tracks a place as if an unknown target had just been lost there, unless a real one is in
  /// sight.
  void suspect(State& state, const V& place) const {
    TargetMemory<V>& memory = state.vision.memory;
    const Track<V>* const focus = memory.focus();
    if (focus != nullptr && focus->is_seen() && focus->awareness.is_alarmed) return;
    Track<V>* track = memory.begin() + memory.index_of(no_id);
    if (track == memory.end())
      track = memory.make_room(math::largest_input<Real>, config().vision.ranking());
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
      state.grace = math::larger(state.grace - dt, 0);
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
      state.aimed_for = math::smaller(state.aimed_for + dt, config().aim_time);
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
    const Real rate = math::smaller(
        2 * pi<Real> / math::larger(config().look_around_time, mover.dt), config().turn_rate);
    const V level =
        math::polar(math::flattened(mover.facing, mover.up), math::perpendicular(mover.facing))
            .direction;
    return detail::turned_at_most(level, -level, mover.up, rate * mover.dt);
  }
};

using Guard = BasicGuard<glm::vec3>;
using Guard2D = BasicGuard<glm::vec2>;

}  // namespace thigmo
