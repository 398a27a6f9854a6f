#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <thigmo/navigation/detail/area_list.hpp>
#include <thigmo/navigation/detail/surveyor.hpp>
#include <utility>

namespace thigmo::detail::planning {

template <Vector V>
struct Pulled {
  std::size_t count = 0;
  bool reaches_end = false;
  std::optional<V> blocked_at = {};  ///< Where the chain no longer connects.
};

/// Turns a chain of cells into a few corners at any angle. Every leg is tested against the world as
/// it is now, never against the cache.
template <Vector V, class W>
struct StringPuller {
  using Real = Scalar<V>;

  Surveyor<V, W>& ask;
  const Grid<V>& grid;
  const AreaList<V>& areas;
  std::uint32_t closed_areas;
  V start;
  std::span<const Cell> cells;
  std::optional<V> goal;  ///< After the last cell.
  /// Whether to take a step that the world now refuses, because a new survey has allowed it again.
  bool trusts_cells;

  /// Fills `corners`, leaving out the start.
  Pulled<V> pull(std::span<V> corners) {
    Pulled<V> pulled;
    V at = start;
    std::size_t next = 0;
    Cell cell = cells.front();  // the one that it is at, once it has left the start
    while (next < size() && pulled.count < corners.size() && !ask.budget.is_exhausted()) {
      if (const std::size_t reached = reach_from(at, next); reached > next) {
        next = reached;
        cell = cells[smaller(next, cells.size()) - 1];
        at = point_at(next - 1);
      } else if (const Crawl crawl = crawl_towards(cell, next); crawl.first) {
        at = grid.point_of(cell = *crawl.first);
      } else if (trusts_cells) {
        cell = cells[smaller(next, cells.size() - 1)];
        at = point_at(next++);
      } else {
        pulled.blocked_at = grid.point_of(crawl.last);
        return pulled;
      }
      if (at != (pulled.count > 0 ? corners[pulled.count - 1] : start))
        corners[pulled.count++] = at;
    }
    pulled.reaches_end = next == size();
    pulled.count = tighten(corners.first(pulled.count));
    return pulled;
  }

 private:
  struct Crawl {
    std::optional<Cell> first;  // the first step, if it got through
    Cell last;
  };

  [[nodiscard]] std::size_t size() const { return cells.size() + (goal ? 1 : 0); }
  [[nodiscard]] V point_at(std::size_t i) const {
    return i < cells.size() ? grid.point_of(cells[i]) : *goal;
  }
  [[nodiscard]] Real cost_of(const V& from, const V& to) const {
    return length_of(to - from) + areas.toll(from, to, closed_areas);
  }

  /// Whether the leg to point `last` is clear, and costs no more than the chain from `next` on.
  bool is_shortcut(const V& from, std::size_t next, std::size_t last) {
    if (last > next && !areas.empty()) {
      Real chain = cost_of(from, point_at(next));
      for (std::size_t i = next; i < last; ++i) chain += cost_of(point_at(i), point_at(i + 1));
      if (cost_of(from, point_at(last)) > chain * Real(1.001)) return false;
    }
    // A survey by rays puts no cage round the inner cells of a clear row.
    return ask.passes(from, point_at(last)) &&
           (OffersSweep<W, V> || dimensions<V> == 2 || ask.fits(point_at(last)));
  }

  /// How many of the chain's points lie behind the end of a long clear leg; `next` if there is
  /// none.
  std::size_t reach_from(const V& from, std::size_t next) {
    std::size_t good = next;
    std::size_t bad = size() + 1;
    // A view that one post interrupts often opens again behind it, so one miss is forgiven.
    for (std::size_t stride = 4, misses = 0, tried = next; tried < size() && misses < 2;
         stride *= 2) {
      tried = smaller(next + stride, size());
      if (is_shortcut(from, next, tried - 1)) {
        good = tried;
        bad = size() + 1;
      } else {
        bad = smaller(bad, tried);
        ++misses;
      }
    }
    while (good + 1 < bad) {
      const std::size_t middle = (good + bad) / 2;
      (is_shortcut(from, next, middle - 1) ? good : bad) = middle;
    }
    return good;
  }

  /// A cell on the way between two of one box, for when something stands between its rows.
  std::optional<Cell> step_towards(const Cell& from, const Cell& to) {
    for (Cell step = minus(to, from); !is_same_cell(step, {});) {
      const Cell half = per_axis([&](auto i) { return step[i] / 2; });
      if (is_same_cell(half, {}))
        step[step[0] != 0 ? 0 : step[1] != 0 ? 1 : 2] = 0;
      else
        step = half;
      const V point = grid.point_of(plus(from, step));
      if (!is_same_cell(step, {}) && ask.passes(grid.point_of(from), point) && ask.fits(point))
        return plus(from, step);
    }
    return std::nullopt;
  }

  /// Goes from a cell to point `next` in short steps, to learn whether it can be done at all.
  Crawl crawl_towards(const Cell& from, std::size_t next) {
    Crawl crawl{std::nullopt, from};
    while (next < cells.size()) {
      const std::optional<Cell> step = step_towards(crawl.last, cells[next]);
      if (!step) break;
      crawl = {crawl.first ? crawl.first : step, *step};
      if (ask.passes(grid.point_of(*step), point_at(next))) return crawl;
    }
    return {std::nullopt, crawl.last};
  }

  /// Whether a corner may move to `place`. The leg to `likely_end` is the likelier to be blocked.
  bool allows(const V& place, const V& likely_end, const V& other_end, Real most_cost) {
    return (areas.empty() || cost_of(likely_end, place) + cost_of(place, other_end) <= most_cost) &&
           ask.passes(place, likely_end) && (OffersSweep<W, V> || ask.fits(place));
  }

  /// Slides a corner along its two legs, as far as the other leg stays clear.
  V slid_along_legs(const V& before, V corner, const V& after, Real cost) {
    for (const auto& [to, other] : {std::pair(before, after), std::pair(after, before)}) {
      corner =
          farthest_passing(corner, to, 2, [&, &leg_end = to, &far_end = other](const V& place) {
            return allows(place, far_end, leg_end, cost) &&
                   (OffersSweep<W, V> || ask.passes(place, leg_end));
          });
    }
    return corner;
  }

  /// Slides a corner along each axis, in case it is on an edge that runs that way.
  V slid_along_edges(const V& before, V corner, const V& after) {
    for (const Axis axis : {Axis::x, Axis::y, Axis::z}) {
      const V along = unit_along<V>(axis);
      const Real off = length_of(across(before - corner, along));
      const Real share = off / (off + length_of(across(after - corner, along)) + negligible<Real>);
      const V place = corner + along * dot(before + (after - before) * share - corner, along);
      const Real cost = cost_of(before, corner) + cost_of(corner, after);
      if (cost_of(before, place) + cost_of(place, after) < cost * Real(0.98) &&
          allows(place, before, after, cost) && ask.passes(place, after))
        corner = place;
    }
    return corner;
  }

  /// Shortens the way round each corner but the last, and drops those that are not needed. Returns
  /// how many are left.
  std::size_t tighten(std::span<V> corners) {
    std::size_t kept = 0;
    V before = start;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
      const V after = corners[i + 1];
      const Real cost = cost_of(before, corners[i]) + cost_of(corners[i], after);
      const Real gain = cost - cost_of(before, after);
      if (gain >= 0 && ask.passes(before, after)) continue;
      V corner = corners[i];
      // A slight bend has too little to give.
      if (magnitude(gain) > cost * Real(0.03)) {
        if constexpr (dimensions<V> == 3) corner = slid_along_edges(before, corner, after);
        corner = slid_along_legs(before, corner, after, cost);
      }
      before = corners[kept++] = corner;
    }
    if (!corners.empty()) corners[kept++] = corners.back();
    return kept;
  }
};

}  // namespace thigmo::detail::planning
