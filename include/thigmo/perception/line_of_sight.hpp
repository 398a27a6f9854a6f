#pragma once

#include <cstddef>
#include <thigmo/perception/view_cone.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

/// How much of a target an eye sees.
template <Vector V>
struct Exposure {
  Scalar<V> share = 0;  ///< Of its sample points: 0 is unseen, 1 is all.
  V point = V(0);       ///< The first sample point that is seen: the one to aim at.
};

/// Tests one target against a view cone, then casts a ray to each of its sample points inside it.
template <Vector V, ConePolicy<V> Cone = ViewCone<V>>
struct LineOfSight {
  using Real = Scalar<V>;
  /// Of a target with more sample points than this, an evenly spaced choice is used.
  static constexpr std::size_t most_samples = 6;

  Cone cone{};

  /// Ties the listed rays to their target.
  struct Listing {
    Target<V> target;  ///< Without its sample points, which need not outlive the listing.
    std::size_t samples = 0;
    std::size_t first_line = 0;
    std::size_t line_count = 0;
  };

  template <std::size_t Lines>
  THIGMO_INLINE Listing list_rays(const Eye<V>& eye, const Target<V>& target, bool already_seen,
                                  RayBatch<V, Lines>& rays) const {
    const std::size_t first = rays.lines.size();
    const std::size_t given = target.samples.size();
    const std::size_t samples = detail::clamped(given, 1, most_samples);
    for (std::size_t i = 0; i < samples; ++i) {
      const std::size_t pick = given > samples ? i * (given - 1) / (most_samples - 1) : i;
      const V point = given == 0 ? target.position : target.position + target.samples[pick];
      if (!cone.contains(eye, point, already_seen)) continue;
      rays.lines.add(
          {detail::ray_between(eye.position, point, Purpose::sight, {eye.id, target.id}), {}});
    }
    return {{target.id, target.position, target.velocity, target.radius, target.visibility},
            samples,
            first,
            rays.lines.size() - first};
  }

  template <std::size_t Lines>
  [[nodiscard]] THIGMO_INLINE Exposure<V> take_hits(const Listing& listing,
                                                    const RayBatch<V, Lines>& rays) const {
    Exposure<V> exposure;
    for (std::size_t i = listing.line_count; i-- > 0;) {
      const auto& line = rays.lines[listing.first_line + i];
      if (detail::reached(line, listing.target)) exposure = {exposure.share + 1, line.ray.end()};
    }
    exposure.share /= static_cast<Real>(listing.samples);
    return exposure;
  }

  /// `already_seen` turns the cone's hysteresis on.
  template <class W>
  [[nodiscard]] Exposure<V> look(const Eye<V>& eye, const Target<V>& target, const W& world,
                                 bool already_seen = false) const {
    if (!detail::is_usable(target)) return {};
    RayBatch<V, most_samples> rays;
    const Listing listing = list_rays(eye, target, already_seen, rays);
    rays.cast(world);
    return take_hits(listing, rays);
  }

  static void fields(auto& self, auto&& visit) { visit("cone", self.cone); }
};

}  // namespace thigmo
