#pragma once

#include <cstddef>
#include <optional>
#include <thigmo/behaviours/detail/common.hpp>
#include <thigmo/steering/keep_distance.hpp>
#include <thigmo/tactics/place_finder.hpp>
#include <thigmo/weapons/gunnery.hpp>

namespace thigmo {
namespace detail {

inline constexpr std::size_t trials_per_tick = 2;

/// A place that a `Vantage` is testing, and its lines.
template <Vector V>
struct PlaceTrial {
  V place;
  Scalar<V> cost;
  std::size_t first_line;
  std::size_t end_line;
};

}  // namespace detail

/// Moves round a target to a place with a line of fire to it, past walls and allies. Use it while
/// the line is shut, and reset its state with `= {}` once that is clear.
///
/// Every drone carries its state, which therefore holds no search. On each tick it asks a
/// `PlaceFinder` for the next best places, and remembers only how far down the list it has got.
template <Vector V>
struct Vantage {
  using Real = Scalar<V>;
  static constexpr std::size_t most_rays = 8 * detail::trials_per_tick;  ///< In one tick.

  Real reach = 3;  ///< m from the target at most. It prefers the full distance. [> 0]

  struct State {
    V place = V(0);  ///< Where it goes, if it `has_place`.
    /// m: the cost of the last place that it tried, negated while it goes there.
    Real tried = 0;
    Real range = 0;  ///< m from the target to `place`, when it was chosen.

    /// Whether it is on its way to `place`.
    [[nodiscard]] bool has_place() const { return tried < 0; }

    static void fields(auto& self, auto&& visit) {
      visit("place", self.place, ranges::place);
      visit("tried", self.tried);
      visit("range", self.range, Range{0, ranges::place.highest});
    }
  };

  /// Ties the listed rays to the places on trial.
  using Listing = detail::FixedList<detail::PlaceTrial<V>, detail::trials_per_tick>;

  /// Adds the rays that test the next places, unless it has one.
  template <std::size_t Lines>
  Listing list_rays(const State& state, const Situation<V>& now, const Target<V>& target,
                    const Gunnery<V>& gunnery, RayBatch<V, Lines>& rays) const {
    Listing trials;
    if (state.has_place() || !detail::can_steer(now, target)) return trials;
    const V eye_offset = now.eye.position - now.mover.position;
    Real tried = state.tried;
    const auto cost = [&](const V& place) { return cost_of(place, now.mover, target); };
    const auto is_left = [&](const V& place) {
      const Eye<V> eye{place + eye_offset, now.eye.facing, now.eye.id};
      return cost(place) > tried && !gunnery.endangers(eye, target, now.allies, now.mover.radius) &&
             !cuts_a_line(place, now, target, gunnery);
    };
    const auto query = PlaceQuery<V>(now.mover, eye_offset)
                           .with_line_of_fire_to(target, now.allies)
                           .apart_from(now.allies, room_of(now.mover))
                           .in_range_of(target.position, reach / 5)
                           .where(is_left)
                           .scored_by([&](const V& place) { return -cost(place); });
    while (trials.room() > 0 && rays.lines.room() >= most_rays / detail::trials_per_tick) {
      const auto next = find(query.on_grid(target.position, reach, reach / 5), Recorder<Lines>{});
      const std::size_t first = rays.lines.size();
      if (!next || !find(query.only_at(*next), Recorder<Lines>{&rays})) break;
      tried = cost(*next);
      trials.add(*next, tried, first, rays.lines.size());
    }
    return trials;
  }

  /// Takes the answered rays. Nothing while it has no place; when none is good it starts again.
  template <std::size_t Lines>
  Intent<V> steer(State& state, const Situation<V>& now, const Target<V>& target,
                  const Listing& trials, const RayBatch<V, Lines>& rays) const {
    if (!detail::can_steer(now, target)) return {};
    if (state.has_place()) {
      // The line is still shut, so a place that it has reached was no good after all.
      const bool is_spent = detail::has_ended(now.progress) && math::is_same(now.goal, state.place);
      if (is_spent || is_taken(state.place, now)) state.tried = -state.tried;
      if (math::length_of(state.place - target.position) > reach * Real(1.5)) state = {};
    } else if (now.may_cast && now.dt > 0) {
      if (trials.empty()) state = {};
      for (const Trial& trial : trials) {
        if (!state.has_place())
          state = {trial.place, is_good(trial, target, rays) ? -trial.cost : trial.cost,
                   math::length_of(trial.place - target.position)};
      }
    }
    if (!state.has_place()) return {};
    return go_there(state, now.mover);
  }

  /// The intent for a state that `has_place`.
  [[nodiscard]] THIGMO_INLINE static Intent<V> go_there(const State& state, const Mover<V>& mover) {
    return Intent<V>::approach(state.place, no_id, KeepDistance<V>{0}.seek(mover, state.place),
                               Planning::always);
  }

  static void fields(auto& self, auto&& visit) {
    visit("reach", self.reach, ranges::in_metres(ranges::positive));
  }

 private:
  using Trial = detail::PlaceTrial<V>;

  template <std::size_t Lines>
  static bool is_good(const Trial& trial, const Target<V>& target, const RayBatch<V, Lines>& rays) {
    bool is_clear = true;
    for (std::size_t line = trial.first_line; line < trial.end_line; ++line)
      is_clear &= rays.reaches(line, target) && (is_shot(line, rays) || !rays.distance(line));
    return is_clear;
  }

  /// m from a place to the nearest ally, at the least.
  static Real room_of(const Mover<V>& mover) { return 3 * mover.radius; }

  /// Whether an ally has got there first. Those who stand together all choose the same place.
  static bool is_taken(const V& place, const Situation<V>& now) {
    const Real near_enough =
        math::smaller(math::length_of(place - now.mover.position), room_of(now.mover));
    bool has_rival = false;
    for (const Body<V>& ally : now.allies)
      has_rival |= ally.id != now.mover.id && math::length_of(place - ally.position) < near_enough;
    return has_rival;
  }

  /// Whether it would be in an ally's line of fire there. Two would then oust each other for ever.
  static bool cuts_a_line(const V& place, const Situation<V>& now, const Target<V>& target,
                          const Gunnery<V>& gunnery) {
    // It may stop half a radius off the place.
    const Body<V> self{.position = place, .radius = now.mover.radius * Real(1.5)};
    bool cuts = false;
    for (const Body<V>& ally : now.allies) {
      cuts |= ally.id != now.mover.id && gunnery.is_in_range(ally.position, target) &&
              gunnery.endangers({ally.position, now.eye.facing, ally.id}, target, self,
                                now.mover.radius);
    }
    return cuts;
  }

  /// A world in which nothing is hit. So a search of it ends at the best place, having asked for
  /// every ray that must miss in the real one.
  template <std::size_t Lines>
  struct Recorder {
    RayBatch<V, Lines>* rays = nullptr;

    [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
      if (rays != nullptr) rays->add(ray);
      return std::nullopt;
    }
  };

  THIGMO_RARE static std::optional<V> find(const auto& query, const auto& world) {
    return PlaceFinder<V>{}.find(query, world);
  }

  template <std::size_t Lines>
  static bool is_shot(std::size_t line, const RayBatch<V, Lines>& rays) {
    return rays.lines[line].ray.purpose == Purpose::fire;
  }

  /// m, above 0: the way there, and more for being nearer the target than it need be.
  [[nodiscard]] Real cost_of(const V& place, const Mover<V>& mover, const Target<V>& target) const {
    // The lean gives mirrored places different costs, so that neither is skipped.
    const V lean(glm::vec3(0.013F, 0.007F, 0.003F));
    const V offset = place - target.position;
    return math::length_of(place - mover.position) + dot(offset, lean) + 2 * reach -
           Real(1.5) * math::length_of(offset);
  }
};

using Vantage2 = Vantage<glm::vec2>;
using Vantage3 = Vantage<glm::vec3>;

}  // namespace thigmo
