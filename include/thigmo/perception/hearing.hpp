#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <thigmo/core/fields.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

/// In rising order of urgency.
enum class StimulusKind : std::uint8_t { noise, alert, damage };

/// A reason to go and look at a place. Pass it in the one tick in which it happens.
template <Vector V>
struct Stimulus {
  V position = V(0);
  Scalar<V> loudness = 10;  ///< m that a noise carries in the open. Other kinds always arrive.
  StimulusKind kind = StimulusKind::noise;
  Id source = no_id;  ///< The body that made a noise, so that it does not muffle it.

  [[nodiscard]] static Stimulus noise(const V& position, Scalar<V> loudness, Id source = no_id) {
    return {position, loudness, StimulusKind::noise, source};
  }
  /// An ally's word that something is at `position`.
  [[nodiscard]] static Stimulus alert(const V& position) {
    return {position, 0, StimulusKind::alert};
  }
  /// A blow that came from `position`.
  [[nodiscard]] static Stimulus damage(const V& position) {
    return {position, 0, StimulusKind::damage};
  }
};

using Stimulus2 = Stimulus<glm::vec2>;
using Stimulus3 = Stimulus<glm::vec3>;

/// Picks the most urgent stimulus that reaches a listener. A noise costs one sight ray, and only
/// when a wall would make the difference.
template <Vector V>
struct Hearing {
  using Real = Scalar<V>;
  static constexpr std::size_t most_rays = 4;

  Real sensitivity = 1;  ///< Scales how far noises carry; 0 is deaf. [0, 100]
  /// The share of that distance left when a wall is in the way. [0, 1]
  Real through_walls = Real(0.4);

  struct MuffledNoise {
    Stimulus<V> noise;
    Real spare = 0;  ///< m that it would carry past the listener.
  };
  using Faint = MuffledNoise;  ///< The name in 1.0.

  /// Ties the listed rays to their noises.
  struct Listing {
    std::optional<V> certain;
    bool has_bad_stimulus = false;
    std::size_t first_line = 0;
    detail::FixedList<MuffledNoise, most_rays> faint;

    [[nodiscard]] bool empty() const { return !certain && faint.empty(); }
  };

  /// Fills a fresh listing. Without `may_cast`, every noise counts as behind a wall.
  template <std::size_t Lines>
  void list_rays(const Eye<V>& ear, Items<Stimulus<V>> stimuli, bool may_cast,
                 RayBatch<V, Lines>& rays, Listing& listing) const {
    StimulusKind best_kind = StimulusKind::noise;
    Real best_spare = 0;
    for (const Stimulus<V>& stimulus : stimuli) {
      if (!detail::is_usable(stimulus.position) || !detail::is_usable(stimulus.loudness)) {
        listing.has_bad_stimulus = true;
        continue;
      }
      const Real distance = math::length_of(stimulus.position - ear.position);
      const Real reach = stimulus.loudness * sensitivity;
      const Real spare = reach - distance;
      if (stimulus.kind == StimulusKind::noise && distance >= reach * through_walls) {
        if (may_cast && spare > 0) keep_if_among_loudest({stimulus, spare}, listing);
      } else if (!listing.certain || stimulus.kind > best_kind ||
                 (stimulus.kind == best_kind && spare > best_spare)) {
        listing.certain = stimulus.position;
        best_kind = stimulus.kind;
        best_spare = spare;
      }
    }
    listing.faint.shorten(listing.certain ? 0
                                          : math::smaller(listing.faint.size(), rays.lines.room()));
    listing.first_line = rays.lines.size();
    for (const MuffledNoise& faint : listing.faint) {
      rays.lines.add(detail::ray_between(ear.position, faint.noise.position, Purpose::sight,
                                         {ear.id, faint.noise.source}));
    }
  }

  /// The place to look at, if anything was heard.
  template <std::size_t Lines>
  [[nodiscard]] std::optional<V> take_hits(const Listing& listing,
                                           const RayBatch<V, Lines>& rays) const {
    std::optional<V> place = listing.certain;
    Real loudest = 0;
    for (std::size_t i = 0; i < listing.faint.size(); ++i) {
      const MuffledNoise& faint = listing.faint[i];
      const Target<V> source{.id = faint.noise.source, .position = faint.noise.position};
      if (faint.spare <= loudest || !detail::reached(rays.lines[listing.first_line + i], source))
        continue;
      loudest = faint.spare;
      place = source.position;
    }
    return place;
  }

  template <class W>
  [[nodiscard]] std::optional<V> listen(const Eye<V>& ear, Items<Stimulus<V>> stimuli,
                                        const W& world) const {
    RayBatch<V, most_rays> rays;
    Listing listing;
    list_rays(ear, stimuli, true, rays, listing);
    rays.cast(world);
    return take_hits(listing, rays);
  }

  static void fields(auto& self, auto&& visit) {
    visit("sensitivity", self.sensitivity, Range{0, 100});
    visit("through_walls", self.through_walls, ranges::share);
  }

 private:
  static void keep_if_among_loudest(const MuffledNoise& faint, Listing& listing) {
    if (listing.faint.room() > 0) return listing.faint.add(faint.noise, faint.spare);
    MuffledNoise* weakest = &listing.faint[0];
    for (std::size_t i = 1; i < most_rays; ++i) {
      if (listing.faint[i].spare < weakest->spare) weakest = &listing.faint[i];
    }
    if (faint.spare > weakest->spare) *weakest = faint;
  }
};

}  // namespace thigmo
