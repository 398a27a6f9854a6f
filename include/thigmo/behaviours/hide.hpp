#pragma once

#include <thigmo/behaviours/detail/common.hpp>
#include <thigmo/tactics/place_finder.hpp>

namespace thigmo {

/// Goes to the nearest place that a threat cannot see, and moves on when that is about to be seen.
template <Vector V>
struct Hide {
  using Real = Scalar<V>;
  /// Which lines of a batch are its own.
  using Listing = typename PlaceFinder<V>::Listing;

  Real reach = 8;       ///< m within which it looks for cover. [> 0]
  Real keep_away = 2;   ///< m from the threat at least. [>= 0]
  Real prediction = 1;  ///< s. It also hides from where the threat will be by then. [0, 100]
  /// s between checks of its cover. After finding none it waits four times as long. [0, 100]
  Real interval = Real(0.2);
  PlaceFinder<V> finder = {.rays_per_tick = 32};  ///< Caps the rays and paths of a search.

  struct State {
    typename PlaceFinder<V>::State search = {};  ///< For new cover, or to check the old.
    V cover = V(0);                              ///< Where it hides, if it `has_cover`.
    Real wait = 0;                               ///< s to the next check or search.
    bool has_cover = false;                      ///< It stays true while it looks for better.
    bool is_checking = false;                    ///< Whether the search is only of `cover`.
    bool shuns_cover = false;                    ///< It could not get there.

    static void fields(auto& self, auto&& visit) {
      visit("search", self.search);
      visit("cover", self.cover, ranges::place);
      visit("wait", self.wait, ranges::elapsed);
      visit("has_cover", self.has_cover);
      visit("is_checking", self.is_checking);
      visit("shuns_cover", self.shuns_cover);
    }
  };

  /// Adds the rays of a search or a check that is under way.
  template <std::size_t Lines>
  Listing list_rays(const State& state, const Situation<V>& now, const Target<V>& threat,
                    RayBatch<V, Lines>& rays) const {
    if (state.search.status != PlaceStatus::searching || !detail::can_steer(now, threat)) return {};
    return finder.list_rays(state.search, query(state, now, threat), rays);
  }

  /// Takes the answered rays. Nothing while it knows of no cover, so put a `Flee` after it. Without
  /// a navigator it takes only cover that it can reach in a straight line.
  template <std::size_t Lines, class N = NoNavigator>
  Intent<V> steer(State& state, const Situation<V>& now, const Target<V>& threat,
                  const Listing& listing, const RayBatch<V, Lines>& rays,
                  N&& navigator = {}) const {
    if (!detail::can_steer(now, threat)) return {};
    if (state.has_cover && now.progress_to(state.cover) > Progress::waiting &&
        now.progress != Progress::arrived) {
      state = {.cover = state.cover, .shuns_cover = true};
    } else if (math::is_time_step(now.dt)) {
      if (state.search.status == PlaceStatus::searching) {
        finder.take_hits(state.search, query(state, now, threat), listing, rays, navigator);
      } else if ((state.wait = math::larger(state.wait - now.dt, 0)) == 0) {
        state.is_checking = state.has_cover;
        finder.start(state.search, query(state, now, threat));
      }
      conclude(state, now, threat);
    }
    if (!state.has_cover) return {};
    return Intent<V>::go_to(state.cover);
  }

  /// Lists, casts and steers.
  template <World<V> W, class N = NoNavigator>
  Intent<V> steer(State& state, const Situation<V>& now, const Target<V>& threat, const W& world,
                  N&& navigator = {}) const {
    RayBatch<V> rays;
    const Listing listing = list_rays(state, now, threat, rays);
    rays.cast(world);
    return steer(state, now, threat, listing, rays, navigator);
  }

  static void fields(auto& self, auto&& visit) {
    visit("reach", self.reach, ranges::in_metres(ranges::positive));
    visit("keep_away", self.keep_away, ranges::in_metres(ranges::not_negative));
    visit("prediction", self.prediction, Range{0, 100});
    visit("interval", self.interval, Range{0, 100});
    visit("finder", self.finder);
  }

 private:
  [[nodiscard]] PlaceQuery<V> query(const State& state, const Situation<V>& now,
                                    const Target<V>& threat) const {
    const V& here = now.mover.position;
    // New cover must be better than the check asks, or it would fail that at once.
    Mover<V> body = now.mover;
    body.radius *= state.is_checking ? 1 : Real(1.5);
    Target<V> later = threat;
    later.position += threat.velocity * (prediction * (state.is_checking ? Real(0.5) : 1));
    PlaceQuery<V> hidden = PlaceQuery<V>(body, now.eye.position - here)
                               .hidden_from(threat)
                               .in_range_of(threat.position, keep_away);
    if (later.position != threat.position) hidden = hidden.hidden_from(later);
    if (state.is_checking) return hidden.only_at(state.cover);
    if (state.shuns_cover) hidden = hidden.in_range_of(state.cover, 6 * now.mover.radius);
    return hidden.on_grid(here, reach, reach / 12)
        .apart_from(now.neighbours, 2 * body.radius)
        .reachable(2 * reach)
        .close_to(here)
        .far_from(threat.position, Real(0.3));
  }

  void conclude(State& state, const Situation<V>& now, const Target<V>& threat) const {
    if (state.search.status == PlaceStatus::found) {
      state = {.cover = state.search.place, .wait = interval, .has_cover = true};
    } else if (state.search.status == PlaceStatus::failed && state.is_checking) {
      // The old cover is better than none while it looks.
      state.is_checking = false;
      finder.start(state.search, query(state, now, threat));
    } else if (state.search.status == PlaceStatus::failed) {
      state = {.wait = 4 * interval};
    }
  }
};

using Hide2 = Hide<glm::vec2>;
using Hide3 = Hide<glm::vec3>;

}  // namespace thigmo
