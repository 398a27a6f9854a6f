#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/events.hpp>
#include <thigmo/core/screened.hpp>
#include <thigmo/perception/line_of_fire.hpp>
#include <thigmo/perception/line_of_sight.hpp>
#include <thigmo/perception/target_memory.hpp>

namespace thigmo {

/// Watches any number of targets with a bounded number of rays, and remembers what it saw.
/// Targets in sight are looked at every time; if the rest crowd the cone, they take turns.
template <Vector V, ConePolicy<V> Cone = ViewCone<V>>
struct Vision {
  using Real = Scalar<V>;

  static constexpr std::size_t most_glances = 8;  ///< The most targets that one look casts rays to.

  Cone cone{};          ///< The field of view.
  V eye_offset = V(0);  ///< m from the body's position, along the world's axes. [-1e6, 1e6]
  Real interval = 0;    ///< s between looks, to the nearest tick; 0 is every tick. [0, 1]
  Real switch_margin = Real(0.1);  ///< How much fuller a rival target's meter must be. [0, 1]

  struct State {
    Real since_look = 0;          ///< s, up to 1.
    std::uint32_t next_turn = 0;  ///< The index of the target that a crowded look starts at.
    TargetMemory<V> memory;       ///< What it has seen.

    static void fields(auto& self, auto&& visit) {
      visit("memory", self.memory);
      visit("since_look", self.since_look, ranges::share);
      visit("next_turn", self.next_turn);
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
      update_memory(state.memory, listing, rays, events);
    return elapsed;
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

  THIGMO_INLINE void update_memory(TargetMemory<V>& memory, const Listing& listing,
                                   const RayBatch<V>& rays, Events& events) const {
    unsigned seen = 0;
    for (const SightQuery& glance : listing.glances) {
      const SightResult<V> view = glance.sight.sighting(listing.eye, cone.range, rays);
      const Target<V>& target = glance.sight.target;
      if (!(view.glimpse.exposure > 0)) continue;
      Track<V>* track = memory.begin() + memory.index_of(glance.key);
      if (track == memory.end() && (track = admit(memory, view.glimpse, events)) == nullptr)
        continue;
      if (!track->is_seen()) events.raise(Event::sight_gained, target.id);
      track->key = glance.key;
      track->id = target.id;
      track->last_known = target.position;
      track->aim_offset = view.point - target.position;
      track->distance = view.glimpse.distance;
      track->exposure = view.glimpse.exposure;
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

  Track<V>* admit(TargetMemory<V>& memory, DetectionInput<Real> glimpse, Events& events) const {
    const Track<V> newcomer{.distance = glimpse.distance,
                            .exposure = glimpse.exposure,
                            .awareness = {.is_watching = true}};
    Track<V>* const track = memory.make_room(ranking()(newcomer), ranking());
    if (track == nullptr) return nullptr;
    if (track->is_seen()) events.raise(Event::sight_lost, track->id);
    *track = {.awareness = newcomer.awareness};
    return track;
  }
};

}  // namespace thigmo
