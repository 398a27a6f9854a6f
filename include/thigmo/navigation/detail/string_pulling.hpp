#pragma once

#include <cstddef>
#include <span>
#include <thigmo/navigation/detail/surveyor.hpp>

// Turns a chain of lattice nodes into a few corners at any angle. Every leg is tested against the
// world as it is now, never against the cache.
namespace thigmo::detail {

struct Pulled {
  std::size_t count = 0;
  bool reaches_end = false;
  bool is_blocked = false;  ///< Two neighbours in the chain no longer connect.
};

/// The far end of a long clear leg from point `from` of a chain; `from` itself if there is none.
template <class Chain, class Ask>
std::size_t farthest_in_reach(const Chain& point_at, std::size_t from, std::size_t last, Ask& ask) {
  const auto clear_to = [&](std::size_t to) { return ask.passes(point_at(from), point_at(to)); };
  std::size_t good = from;
  std::size_t bad = last + 1;
  // A view that one post interrupts often opens again behind it, so one miss is forgiven.
  for (std::size_t stride = 4, misses = 0, tried = from; tried < last && misses < 2; stride *= 2) {
    tried = smaller(from + stride, last);
    if (clear_to(tried)) {
      good = tried;
      bad = last + 1;
    } else {
      bad = smaller(bad, tried);
      ++misses;
    }
  }
  while (good < last && good + 1 < bad) {
    const std::size_t middle = (good + bad) / 2;
    (clear_to(middle) ? good : bad) = middle;
  }
  return good;
}

/// Slides each corner but the last along its two legs, as far as the other leg stays clear, and
/// drops those that are not needed. Returns how many are left.
template <Vector V, class Ask>
std::size_t tighten(const V& start, std::span<V> corners, Ask& ask) {
  std::size_t kept = 0;
  V before = start;
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    const V after = corners[i + 1];
    if (ask.passes(before, after)) continue;
    const auto connects = [&](const V& far_end, const V& near_end) {
      return [&](const V& corner) {
        return ask.passes(corner, far_end) && ask.fits(corner) && ask.passes(corner, near_end);
      };
    };
    const V earlier = ask.farthest(corners[i], before, 4, connects(after, before));
    before = corners[kept++] = ask.farthest(earlier, after, 4, connects(before, after));
  }
  if (!corners.empty()) corners[kept++] = corners.back();
  return kept;
}

/// Fills `corners` from the chain `point_at(0)` to `point_at(last)`, leaving out its first point.
template <Vector V, class Chain, class Ask>
Pulled pull_string(const Chain& point_at, std::size_t last, std::span<V> corners, Ask& ask) {
  Pulled pulled;
  std::size_t reached = 0;
  while (reached < last && pulled.count < corners.size() && !pulled.is_blocked) {
    const std::size_t next = farthest_in_reach(point_at, reached, last, ask);
    pulled.is_blocked = next == reached;
    if (!pulled.is_blocked) corners[pulled.count++] = point_at(reached = next);
  }
  pulled.reaches_end = reached == last;
  pulled.count = tighten(point_at(0), corners.first(pulled.count), ask);
  return pulled;
}

}  // namespace thigmo::detail
