#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <thigmo/core/fields.hpp>
#include <thigmo/tactics/place_query.hpp>
#include <thigmo/tactics/way.hpp>
#include <type_traits>
#include <utility>

namespace thigmo {

/// How far a search for a place has got.
enum class PlaceStatus : std::uint8_t {
  idle,       ///< None has been started.
  searching,  ///< It needs more ticks.
  found,      ///< The answer is the state's `place`.
  failed,     ///< No candidate passed, or the budget ran out.
};

/// Finds the best place that a `PlaceQuery` allows. Candidates are tried from the best score down,
/// sums before rays and rays before paths, so the first to pass every test is the answer.
///
/// With a world, call `find`. In a mind, call `start`, then `list_rays` and `take_hits` on each
/// tick, with the query as it then stands. The candidates stay where they were at the start.
/// A smaller `Capacity` makes a smaller state. A query with more candidates than that fails.
template <Vector V, std::uint32_t Capacity = detail::Candidates<V>::capacity>
struct PlaceFinder {
  using Real = Scalar<V>;
  /// How many candidates are on trial at once.
  static constexpr std::uint32_t shortlist_size = 16;

  std::uint32_t rays_per_tick = 16;  ///< The most that one `list_rays` adds. [1, 64]
  std::uint32_t most_rays = 3000;    ///< In one search, which then fails. [1, 1e6]
  std::uint32_t most_paths = 24;     ///< The most in one search, and one a tick. [1, 1024]

  /// One search. A game needs only `status` and `place`.
  struct State {
    PlaceStatus status = PlaceStatus::idle;                 ///< Set it to `idle` to drop a search.
    V place = V(0);                                         ///< Once it is `found`.
    V centre = V(0);                                        ///< Of the candidates.
    V start = V(0);                                         ///< Of a pending path.
    std::uint32_t ticket = 0;                               ///< Of that path; 0 if there is none.
    std::uint32_t rays = 0;                                 ///< Spent so far.
    std::uint32_t paths = 0;                                ///< Likewise.
    bool plans = false;                                     ///< Whether there is a navigator.
    std::uint8_t listed = 0;                                ///< How much of `shortlist` is in use.
    std::uint8_t dead_end_count = 0;                        ///< How much of `dead_ends` is in use.
    std::array<std::uint16_t, shortlist_size> shortlist{};  ///< Candidates on trial, best first.
    std::array<std::uint8_t, shortlist_size> passed{};      ///< How many tests each has passed.
    std::array<std::uint16_t, 8> dead_ends{};               ///< Candidates that have no path.
    std::array<std::uint32_t, (Capacity + 31) / 32> taken{};  ///< A bit a candidate.
    detail::Way<V> way = {};          ///< To the best candidate, as far as it is known.
    bool is_urgent = false;           ///< Internal: its paths cannot wait for a later frame.
    detail::Footing<V> footing = {};  ///< Of a 3D walker.
    /// Its ground at each of the `shortlist`, and then of the `dead_ends`.
    std::array<detail::GroundFinder<V>, dimensions<V> == 3 ? shortlist_size + 8 : 1> ground{};

    static void fields(auto& self, auto&& visit) {
      visit("status", self.status, ranges::up_to(PlaceStatus::failed));
      visit("place", self.place, ranges::place);
      visit("centre", self.centre, ranges::place);
      visit("start", self.start, ranges::place);
      visit("ticket", self.ticket);
      visit("rays", self.rays);
      visit("paths", self.paths);
      visit("plans", self.plans);
      visit("listed", self.listed, ranges::up_to(shortlist_size));
      visit("dead_end_count", self.dead_end_count, ranges::up_to(self.dead_ends.size()));
      visit("shortlist", self.shortlist, ranges::up_to(Capacity - 1));
      visit("passed", self.passed);
      visit("dead_ends", self.dead_ends, ranges::up_to(Capacity - 1));
      visit("taken", self.taken);
      visit("way", self.way);
      visit("is_urgent", self.is_urgent);
      if constexpr (dimensions<V> == 3) {
        visit("footing", self.footing);
        visit("ground", self.ground);
      }
    }
  };

  /// Ties the listed rays to their candidates.
  struct Listing {
    std::size_t first_line = 0;                        ///< The index of its first ray in the batch.
    std::array<std::uint8_t, shortlist_size> tests{};  ///< How many each candidate on trial takes.
    bool has_footing_ray = false;  ///< Internal: its one ray is down from the mover.
  };

  /// Begins a search, and drops any other. It may fail at once.
  template <class Own>
  void start(State& state, const PlaceQuery<V, Own>& query) const {
    state = {};
    state.status = PlaceStatus::searching;
    if (math::is_usable(query.rules().centre) && query.rules().candidates.size() <= Capacity) {
      state.centre = query.rules().centre;
      state.footing = detail::Footing<V>::of(query.rules().mover);
      refill(state, query);
    }
    if (state.listed == 0) state.status = PlaceStatus::failed;
  }

  /// Adds up to `rays_per_tick` rays while it is searching.
  template <class Own, std::size_t Lines>
  Listing list_rays(const State& state, const PlaceQuery<V, Own>& query,
                    RayBatch<V, Lines>& rays) const {
    const Rules& rules = query.rules();
    Listing listing{rays.lines.size()};
    if (state.status != PlaceStatus::searching || !rules.is_whole()) return listing;
    auto left = math::smaller<std::size_t>(rays_per_tick, rays.lines.room());
    left = math::smaller(left, most_rays - math::smaller(state.rays, most_rays));
    if (state.footing.is_unknown()) {
      listing.has_footing_ray = left > 0;
      if (left > 0) rays.add(state.footing.ray(rules.mover));
      return listing;
    }
    for (std::size_t i = 0; i < state.listed && left > 0; ++i) {
      if (!query.score(place_at(state, rules, i))) continue;
      if (seeks_ground(state, i)) {
        rays.add(state.ground[i].ray(rules.mover, state.footing.stance, state.centre,
                                     rules.candidates.offset(state.shortlist[i])));
        listing.tests[i] = 1;
        --left;
        continue;
      }
      // The more tests a place has passed, the likelier it is to pass the rest.
      const std::uint32_t end =
          math::smaller(3U * state.passed[i] + 1, rules.test_count(state.plans, state.footing));
      for (std::uint32_t number = state.passed[i]; number < end && left > 0; ++number) {
        ++listing.tests[i];
        if (const auto test = test_of(state, rules, i, number)) {
          rays.add(test->ray);
          --left;
        }
      }
    }
    return listing;
  }

  /// Reads the answers, and may ask the navigator for one path. Call it once a tick: not when a
  /// mind thinks again with a `dt` of 0.
  template <class Own, std::size_t Lines, class N = NoNavigator>
  PlaceStatus take_hits(State& state, const PlaceQuery<V, Own>& query, const Listing& listing,
                        const RayBatch<V, Lines>& rays, N&& navigator = {}) const {
    if (state.status != PlaceStatus::searching) return state.status;
    const Rules& rules = query.rules();
    if (!rules.is_whole()) return state.status = PlaceStatus::failed;
    if (listing.has_footing_ray) {
      state.footing.take(rules.mover, rays.distance(listing.first_line));
      ++state.rays;
    }
    sift(state, query, listing, rays);
    state.plans = !detail::is_no_navigator<N>;
    if (state.listed > 0 && !state.footing.is_unknown() && !seeks_ground(state, 0) &&
        state.passed[0] >= rules.test_count(state.plans, state.footing))
      judge_best(state, rules, navigator);
    if (state.status != PlaceStatus::searching) return state.status;
    // Choosing is a pass over every candidate, so it waits until there is room for several.
    if (state.listed <= shortlist_size / 2) refill(state, query);
    if (state.listed == 0 || state.rays >= most_rays || state.paths >= most_paths)
      state.status = PlaceStatus::failed;
    return state.status;
  }

  /// The whole search in one call. Its paths are `immediate`, and so outside the budget of a queue
  /// or a field. Each `pending` answer counts as a path.
  template <class Own, class W, class N = NoNavigator>
  [[nodiscard]] std::optional<V> find(const PlaceQuery<V, Own>& query, const W& world,
                                      N&& navigator = {}) const {
    State state;
    start(state, query);
    state.is_urgent = true;
    while (state.status == PlaceStatus::searching) {
      RayBatch<V> rays;
      const Listing listing = list_rays(state, query, rays);
      rays.cast(world);
      const std::uint32_t spent = state.rays + state.paths;
      take_hits(state, query, listing, rays, navigator);
      if (state.rays + state.paths == spent) ++state.paths;  // so that it must end
    }
    return state.status == PlaceStatus::found ? std::optional(state.place) : std::nullopt;
  }

  static void fields(auto& self, auto&& visit) {
    visit("rays_per_tick", self.rays_per_tick, Range{1, 64});
    visit("most_rays", self.most_rays, Range{1, 1e6});
    visit("most_paths", self.most_paths, Range{1, 1024});
  }

 private:
  using Rules = detail::PlaceRules<V>;

  using Stage = typename detail::GroundFinder<V>::Stage;

  static bool seeks_ground(const State& state, std::size_t rank) {
    return state.footing.is_on_ground() && state.ground[rank].stage != Stage::found;
  }

  /// The place at a rank of the shortlist, or beyond that of the dead ends. It is level with the
  /// centre until its ground is found.
  static V place_at(const State& state, const Rules& rules, std::size_t rank) {
    const V level =
        state.centre + rules.candidates.offset(rank < shortlist_size
                                                   ? state.shortlist[rank]
                                                   : state.dead_ends[rank - shortlist_size]);
    if (!state.footing.is_on_ground() || seeks_ground(state, rank)) return level;
    return level + rules.mover.up * (state.ground[rank].height + state.footing.stance);
  }

  static void move_rank(State& state, std::size_t from, std::size_t to) {
    state.shortlist[to] = state.shortlist[from];
    state.passed[to] = state.passed[from];
    if constexpr (dimensions<V> == 3) state.ground[to] = state.ground[from];
  }

  static std::optional<typename Rules::Test> test_of(const State& state, const Rules& rules,
                                                     std::size_t rank, std::uint32_t number) {
    const V place = place_at(state, rules, rank);
    V nearest(0);
    for (std::size_t i = 0; i < state.dead_end_count; ++i) {
      const V dead_end = place_at(state, rules, shortlist_size + i);
      if (i == 0 || math::length_squared(dead_end - place) < math::length_squared(nearest - place))
        nearest = dead_end;
    }
    return rules.test(number, place, state.plans, state.dead_end_count > 0 ? &nearest : nullptr,
                      state.footing);
  }

  /// Takes those that failed a test off the shortlist.
  template <class Own, std::size_t Lines>
  static void sift(State& state, const PlaceQuery<V, Own>& query, const Listing& listing,
                   const RayBatch<V, Lines>& rays) {
    std::size_t line = listing.first_line;
    std::uint8_t kept = 0;
    for (std::size_t i = 0; i < state.listed; ++i) {
      const Rules& rules = query.rules();
      bool is_good = query.score(place_at(state, rules, i)).has_value();
      const std::uint32_t tests = seeks_ground(state, i) ? 0 : listing.tests[i];
      if (tests < listing.tests[i]) {
        state.ground[i].take(rules.mover, state.footing.stance,
                             rules.candidates.offset(state.shortlist[i]), rays.distance(line++));
        is_good &= state.ground[i].stage != Stage::none && query.score(place_at(state, rules, i));
        ++state.rays;
      }
      for (std::uint32_t done = 0; done < tests; ++done) {
        const auto test = test_of(state, rules, i, state.passed[i] + done);
        if (!test) continue;
        const Target<V> end{test->end.id, test->end.position, V(0), test->end.radius};
        is_good &=
            (end.radius > 0 ? rays.reaches(line, end) : !rays.distance(line)) == test->wants_clear;
        ++line;
        ++state.rays;
      }
      if (i == 0 && !is_good) {
        state.ticket = 0;
        state.way = {};
      }
      if (!is_good) continue;
      state.passed[i] = static_cast<std::uint8_t>(state.passed[i] + tests);
      move_rank(state, i, kept++);
    }
    state.listed = kept;
  }

  /// The best candidate has passed every ray. Only its path is left to check.
  template <class N>
  static void judge_best(State& state, const Rules& rules, N& navigator) {
    // A query that grows or shrinks moves its candidates, but a pending path must keep its goal.
    const V best = place_at(state, rules, 0);
    if (state.ticket == 0 || math::length_of(best - state.place) > 3 * rules.mover.radius)
      state.place = best;
    const V place = state.place;
    if constexpr (!detail::is_no_navigator<N>) {
      if (rules.needs_way) {
        const Mover<V>& mover = rules.mover;
        if (state.ticket == 0) state.start = mover.position;
        using Verdict = typename detail::Way<V>::Verdict;
        const Verdict verdict = state.way.measure(
            navigator,
            PathRequest<V>{.start = state.start,
                           .goal = place,
                           .radius = mover.radius,
                           .ignore = {mover.id, no_id},
                           .urgency = state.is_urgent ? Urgency::immediate : Urgency::usual},
            state.ticket, rules.longest_way);
        if (verdict == Verdict::not_yet) return;
        ++state.paths;
        // A path may end beside its goal, and a walker's on the floor below it.
        const V miss = std::exchange(state.way, {}).end - place;
        const Real slack = math::larger(mover.radius, Real(1e-3));
        if (verdict != Verdict::exists || math::length_of(miss) > 6 * slack ||
            math::length_of(math::flattened(miss, mover.up)) > slack / 2)
          return drop_best(state, rules, verdict == Verdict::none);
      }
    }
    state.status = PlaceStatus::found;
  }

  static void drop_best(State& state, const Rules& rules, bool is_dead_end) {
    if (is_dead_end && state.dead_end_count < state.dead_ends.size()) {
      if constexpr (dimensions<V> == 3)
        state.ground[shortlist_size + state.dead_end_count] = state.ground[0];
      state.dead_ends[state.dead_end_count++] = state.shortlist[0];
    }
    --state.listed;
    // The rest take the last test again, which may now spare them a path.
    const auto most =
        static_cast<std::uint8_t>(rules.test_count(true, state.footing) - (is_dead_end ? 1 : 0));
    for (std::size_t i = 0; i < state.listed; ++i) {
      move_rank(state, i + 1, i);
      state.passed[i] = math::smaller(state.passed[i], most);
    }
  }

  /// Tops up the shortlist with the best candidates that have not been on it.
  template <class Own>
  static void refill(State& state, const PlaceQuery<V, Own>& query) {
    const Rules& rules = query.rules();
    const auto take = [&](std::uint32_t index) { state.taken[index / 32] |= 1U << index % 32; };
    const std::size_t first = state.listed;
    std::array<Real, shortlist_size> scores{};
    for (std::uint32_t index = 0; index < math::smaller(rules.candidates.size(), Capacity);
         ++index) {
      if ((state.taken[index / 32] >> index % 32 & 1U) != 0) continue;
      const auto score = rules.candidates.has(index)
                             ? query.score(state.centre + rules.candidates.offset(index))
                             : std::nullopt;
      if (!score) {
        take(index);
      } else if (state.listed < shortlist_size || *score > scores.back()) {
        if (state.listed < shortlist_size) ++state.listed;
        std::size_t rank = state.listed - 1U;
        for (; rank > first && scores[rank - 1] < *score; --rank) {
          scores[rank] = scores[rank - 1];
          state.shortlist[rank] = state.shortlist[rank - 1];
        }
        scores[rank] = *score;
        state.shortlist[rank] = static_cast<std::uint16_t>(index);
      }
    }
    for (std::size_t rank = first; rank < state.listed; ++rank) {
      take(state.shortlist[rank]);
      state.passed[rank] = 0;
      if constexpr (dimensions<V> == 3) state.ground[rank] = {};
    }
  }
};

}  // namespace thigmo
