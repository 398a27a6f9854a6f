#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <thigmo/core/events.hpp>
#include <thigmo/core/screened.hpp>
#include <thigmo/perception/detail/wounds.hpp>
#include <thigmo/perception/line_of_fire.hpp>
#include <thigmo/perception/line_of_sight.hpp>
#include <thigmo/perception/target_memory.hpp>
#include <thigmo/perception/threat.hpp>

namespace thigmo {

/// Watches any number of targets with a bounded number of rays, and remembers what it saw.
/// Targets in sight are looked at every time; if the rest crowd the cone, they take turns.
template <Vector V, ConePolicy<V> Cone = ViewCone<V>,
          ThreatPolicy<Scalar<V>> Threat = ThreatScore<Scalar<V>>>
struct Vision {
  using Real = Scalar<V>;

  static constexpr std::size_t most_glances = 8;  ///< The most targets that one look casts rays to.

  Cone cone{};          ///< The field of view.
  V eye_offset = V(0);  ///< m from the body's position, along the world's axes. [-1e6, 1e6]
  Real interval = 0;    ///< s between looks, to the nearest tick; 0 is every tick. [0, 1]
  Real switch_margin = Real(0.1);  ///< How much fuller a rival target's meter must be. [0, 1]
  Threat threat{};                 ///< Says which of the targets in sight is the most pressing.

  struct State {
    Real since_look = 0;            ///< s, up to 1.
    std::uint32_t next_turn = 0;    ///< The index of the target that a crowded look starts at.
    TargetMemory<V> memory;         ///< What it has seen.
    detail::Wounds<V> wounds = {};  ///< What `take_damage` keeps. It is opaque.

    /// The place of an unseen attacker, while that is worth turning from the focus for.
    [[nodiscard]] std::optional<V> turns_to() const {
      return wounds.turns_for > 0 ? std::optional(wounds.from) : std::nullopt;
    }

    /// Internal: false for a hit whose attacker it has just turned to look for. If there is nobody
    /// to see, it goes back to its foe.
    [[nodiscard]] bool is_news(const Heard<V>& heard) const {
      return heard.kind != StimulusKind::damage || wounds.rests_for == 0;
    }

    static void fields(auto& self, auto&& visit) {
      visit("memory", self.memory);
      visit("since_look", self.since_look, ranges::share);
      visit("next_turn", self.next_turn);
      visit("wounds", self.wounds);
    }
  };

  /// One target that a look casts rays to.
  struct SightQuery {
    Id key = no_id;              ///< As in its `Track`.
    detail::SightRays<V> sight;  ///< The target and its lines. It is opaque.
  };
  using Glance = SightQuery;  ///< The name in 1.0.

  /// Ties the listed rays to their targets.
  struct Listing {
    bool looks = false;  ///< False if the look is put off, by the interval or for want of rays.
    bool has_bad_target = false;  ///< Whether one was passed over for a non-finite number.
    unsigned present = 0;  ///< A bit for each track whose target is still in the game's list.
    std::uint32_t next_turn = 0;                          ///< The state's next `next_turn`.
    V eye = V(0);                                         ///< Where the rays start.
    detail::FixedList<SightQuery, most_glances> glances;  ///< One for each target that has rays.

    /// Null if no ray goes to that target.
    [[nodiscard]] const SightQuery* find(Id key) const {
      for (const SightQuery& glance : glances) {
        if (glance.key == key) return &glance;
      }
      return nullptr;
    }

    /// Leaves unseen every target that has the id of one of `allies`.
    THIGMO_RARE void overlook(Items<Body<V>> allies) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < glances.size(); ++i) {
        if (!is_one_of(allies, glances[i].sight.target.id)) glances[kept++] = glances[i];
      }
      glances.shorten(kept);
    }
  };

  /// Fills a fresh listing. Without `may_cast` the look happens only if it needs no ray.
  THIGMO_INLINE void list_rays(const State& state, const Eye<V>& eye, Items<Target<V>> targets,
                               Real dt, bool may_cast, RayBatch<V>& rays, Listing& listing) const {
    list_rays(state, eye, Screened<Target<V>>(targets), dt, may_cast, rays, listing);
  }

  /// The same, without screening the list again.
  template <std::same_as<Screened<Target<V>>> List>
  THIGMO_INLINE void list_rays(const State& state, const Eye<V>& eye, const List& screened, Real dt,
                               bool may_cast, RayBatch<V>& rays, Listing& listing) const {
    const Items<Target<V>> targets = screened;
    listing.has_bad_target = screened.has_bad_item();
    listing.looks = true;
    if (state.memory.size() == 0 && is_beyond_range(eye, targets)) return;
    const std::size_t first_line = rays.lines.size();
    listing.eye = eye.position;
    // Room is kept for the targets in sight, wherever they come in the list.
    unsigned awaited = 0;
    for (const Track<V>& track : state.memory) awaited += track.is_seen() ? 1U : 0U;
    bool is_crowded = false;
    std::size_t index = state.next_turn < targets.size() ? state.next_turn : 0;
    for (std::size_t left = targets.size(); left > 0;
         --left, index = index + 1 < targets.size() ? index + 1 : 0) {
      const Id key = detail::key_of(targets, index);
      const std::size_t slot = state.memory.index_of(key);
      const bool is_seen = slot < state.memory.size() && state.memory.begin()[slot].is_seen() &&
                           (listing.present >> slot & 1U) == 0;
      listing.present |= 1U << slot;
      awaited -= is_seen ? 1U : 0U;
      if (screened.has_bad_item() && !detail::is_usable(targets[index])) continue;
      if (is_seen || listing.glances.room() > awaited) {
        glance(eye, targets[index], key, is_seen, rays, listing);
      } else if (!is_crowded) {
        is_crowded = true;
        listing.next_turn = static_cast<std::uint32_t>(index);
      }
    }
    listing.looks =
        listing.glances.empty() || (may_cast && state.since_look + Real(1.5) * dt > interval);
    if (listing.looks) return;
    rays.lines.shorten(first_line);
    listing.glances.shorten(0);
  }

  /// Call on every tick. Returns the seconds that this look stands for, or 0 if there was none.
  THIGMO_INLINE Real take_hits(State& state, const Listing& listing, const RayBatch<V>& rays,
                               Real dt, Events& events) const {
    const Real elapsed = state.since_look + dt;
    state.since_look = listing.looks ? 0 : math::smaller(elapsed, 1);
    if (!listing.looks) return 0;
    state.next_turn = listing.next_turn;
    if (state.memory.size() > 0 || !listing.glances.empty())
      update_memory(state, listing, rays, events);
    return elapsed;
  }

  /// Call after `take_hits` on every tick, to count damage towards its attacker's threat. The pilot
  /// does so for a mind that has a `vision`.
  template <class Stimuli>
  THIGMO_INLINE void take_damage(State& state, const Eye<V>& eye, const Stimuli& stimuli,
                                 Real dt) const {
    if (!stimuli.empty() || state.wounds.fades_for > 0) [[unlikely]]
      tend_wounds(state, eye, Screened<Stimulus<V>>(stimuli), dt);
  }

  /// Lists, casts and takes, and returns what `take_hits` does. A bad `dt` changes nothing.
  template <class W>
  Real look(State& state, const Eye<V>& eye, Items<Target<V>> targets, Real dt, const W& world,
            Events& events) const {
    if (!math::is_time_step(dt)) return 0;
    RayBatch<V> rays;
    Listing listing;
    list_rays(state, detail::normalised(eye), targets, dt, true, rays, listing);
    rays.cast(world);
    return take_hits(state, listing, rays, dt, events);
  }

  /// How it ranks tracks, for the calls of `TargetMemory`.
  [[nodiscard]] typename TargetMemory<V>::Ranking ranking() const {
    return {cone.range, switch_margin};
  }

  static void fields(auto& self, auto&& visit) {
    visit("cone", self.cone);
    visit("eye_offset", self.eye_offset, ranges::in_metres(ranges::offset));
    visit("interval", self.interval, ranges::share);
    visit("switch_margin", self.switch_margin, ranges::share);
    visit("threat", self.threat);
  }

 private:
  /// The usual case, which needs none of the bookkeeping.
  [[nodiscard]] THIGMO_INLINE bool is_beyond_range(const Eye<V>& eye,
                                                   Items<Target<V>> targets) const {
    const auto is_beyond = [&](const V& point) THIGMO_INLINE_LAMBDA {
      return math::length_squared(point - eye.position) > math::squared(cone.range);
    };
    for (const Target<V>& target : targets) {
      if (!is_beyond(target.position)) return false;
      if (target.samples.empty()) continue;
      for (const V& sample : target.samples) {
        if (!is_beyond(target.position + sample)) return false;
      }
    }
    return true;
  }

  THIGMO_INLINE void glance(const Eye<V>& eye, const Target<V>& target, Id key, bool is_seen,
                            RayBatch<V>& rays, Listing& listing) const {
    if (!(target.visibility > 0)) return;
    const std::size_t count = detail::SightRays<V>::list(cone, eye, target, is_seen, rays);
    if (count > 0)
      listing.glances.add(key, detail::SightRays<V>{target, rays.lines.size() - count, count});
  }

  THIGMO_INLINE void update_memory(State& state, const Listing& listing, const RayBatch<V>& rays,
                                   Events& events) const {
    TargetMemory<V>& memory = state.memory;
    unsigned seen = 0;
    for (const SightQuery& glance : listing.glances) {
      const SightResult<V> view = glance.sight.sighting(listing.eye, cone.range, rays);
      const Target<V>& target = glance.sight.target;
      if (!(view.glimpse.exposure > 0)) continue;
      Track<V>* track = memory.begin() + memory.index_of(glance.key);
      if (track == memory.end() && (track = admit(state, target, view.glimpse, events)) == nullptr)
        continue;
      if (!track->is_seen()) events.raise(Event::sight_gained, target.id);
      track->key = glance.key;
      track->id = target.id;
      track->last_known = target.position;
      track->aim_offset = view.point - target.position;
      track->distance = view.glimpse.distance;
      track->exposure = view.glimpse.exposure;
      track->threat = extra_threat(target, track->distance, track->damage);
      seen |= 1U << (track - memory.begin());
    }
    memory.forget_if([&](Track<V>& track) {
      const unsigned bit = 1U << (&track - memory.begin());
      if ((seen & bit) != 0) return false;
      if (track.is_seen()) events.raise(Event::sight_lost, track.id);
      track.exposure = 0;
      track.is_shielded = false;
      return !track.awareness.is_alarmed &&
             (track.awareness.meter == 0 || (listing.present & bit) == 0);
    });
    memory.refocus(ranking());
  }

  /// As `Track::threat`.
  [[nodiscard]] THIGMO_INLINE Real extra_threat(const Target<V>& target, Real distance,
                                                Real damage) const {
    const auto score = static_cast<Real>(
        threat(ThreatInput<Real>{distance, cone.range, damage, target.threat, target.attackers}));
    return math::clamped(score + math::smaller(distance / cone.range, 1), -1, Real(1e6));
  }

  /// m from where a hit came from within which a target is taken to have dealt it.
  [[nodiscard]] Real blame_radius() const { return cone.range / 8; }

  THIGMO_RARE void tend_wounds(State& state, const Eye<V>& eye,
                               const Screened<Stimulus<V>>& stimuli, Real dt) const {
    detail::Wounds<V>& wounds = state.wounds;
    wounds.fade(state.memory, math::is_time_step(dt) ? dt : 0);
    wounds.credit(state.memory, blame_radius());
    bool is_hit_unseen = false;
    for (const Stimulus<V>& blow : stimuli)
      is_hit_unseen |=
          blow.kind == StimulusKind::damage && wounds.take(state.memory, blow, blame_radius());
    const auto line = math::polar(wounds.from - eye.position, eye.facing);
    const bool faces_it = cone.contains(
        eye, eye.position + line.direction * math::smaller(line.length, cone.range / 2), false);
    // Once it faces the place, it needs only a moment to see who is there.
    if (faces_it) wounds.turns_for = math::smaller(wounds.turns_for, Real(0.3) + interval);
    const Track<V>* const focus = state.memory.focus();
    if (!is_hit_unseen || faces_it || wounds.rests_for > 0 || focus == nullptr || !focus->is_seen())
      return;
    Track<V> attacker = *focus;
    attacker.is_shielded = false;
    attacker.distance = line.length;
    attacker.threat = extra_threat({}, line.length, wounds.damage);
    if (ranking()(attacker) <= ranking()(*focus) + switch_margin) return;
    wounds.turns_for = wounds.longest_turn;
    wounds.rests_for = wounds.fade_time;
  }

  Track<V>* admit(State& state, const Target<V>& target, DetectionInput<Real> glimpse,
                  Events& events) const {
    const bool has_struck = state.wounds.is_from(target.id, target.position, blame_radius());
    const Track<V> newcomer{
        .distance = glimpse.distance,
        .exposure = glimpse.exposure,
        .awareness = {.is_watching = true},
        .threat = extra_threat(target, glimpse.distance, has_struck ? state.wounds.damage : 0)};
    Track<V>* track = state.memory.make_room(ranking()(newcomer), ranking());
    if (track == nullptr) track = state.memory.least_threat(newcomer, ranking());
    if (track == nullptr) return nullptr;
    if (track->is_seen()) events.raise(Event::sight_lost, track->id);
    *track = {.awareness = newcomer.awareness};
    return track;
  }
};

}  // namespace thigmo
