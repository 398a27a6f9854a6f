#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <thigmo/perception/view_cone.hpp>
#include <thigmo/tactics/search_grid.hpp>
#include <thigmo/tactics/searcher.hpp>
#include <thigmo/world/world.hpp>

namespace thigmo {

/// Where a lost target may be, for a squad to share. The chance spreads from the last lead at the
/// target's speed, through the ways that the world's rays show to be open, and is cleared by what
/// any searcher sees. Once all is cleared it starts over. It is never told where the target is. In
/// 3D it is level with the lead.
template <Vector V>
struct SearchMap {
  using Real = Scalar<V>;
  /// Any number of searchers may look. Only the first so many in the list are given places.
  static constexpr std::size_t most_searchers = 16;

  Real target_speed = 4;  ///< m/s at which the target is taken to flee. [> 0]
  /// m; no wider than the narrowest doorway. The map reaches at most 31 cells from the lead. [> 0]
  Real cell_size = Real(0.8);
  Real radius = 24;  ///< m from the lead. [> 0]
  /// The share of a cone's range within which a look is sure to find the target. [0, 1]
  Real sure_share = Real(0.7);
  /// m of walking. A place counts for less the nearer than this it is to another's. [> 0]
  Real spacing = 10;
  Real rays_per_second = 4000;  ///< An update casts its share, for at most 0.1 s. [100, 1e6]
  Real lifetime = 120;          ///< s after a lead at which the search ends. [> 0]
  /// m above the lead at which rays run; 3D only. Raise it if a target's position is its feet.
  /// [-1e6, 1e6]
  Real height = 0;

  /// About 17 kB. Reset it with `= {}` to end a search.
  struct State {
    bool is_active = false;      ///< Whether a search is on.
    bool cuts_corners = false;   ///< Whether the front last moved diagonally too.
    std::uint16_t surveyed = 0;  ///< How many of the grid's cells have had their ways tried.
    std::uint16_t looked = 0;    ///< How many have been looked for since the last step.
    std::uint32_t turn = 0;      ///< The searcher that was last given a place.
    Real age = 0;                ///< s since the lead.
    Real moved = 0;              ///< The share of a cell that the front has still to move.
    Real credit = 0;             ///< Rays that it may still cast; below 0, a debt.
    V origin = V(0);             ///< Where the last lead was.
    V heading = V(0);            ///< Unit: the way that the target was going; or zero.
    Axis up = Axis::y;           ///< The axis across the map; 3D only.
    Id target = no_id;           ///< Its body does not block the map's rays.
    std::array<detail::SearchClaim<Real>, most_searchers>
        claims{};               ///< The place of each searcher.
    detail::SearchGrid grid{};  ///< Read it with `for_each_cell`.

    static void fields(auto& self, auto&& visit) {
      visit("is_active", self.is_active);
      visit("cuts_corners", self.cuts_corners);
      visit("surveyed", self.surveyed);
      visit("looked", self.looked);
      visit("turn", self.turn);
      visit("age", self.age, ranges::elapsed);
      visit("moved", self.moved, ranges::share);
      visit("credit", self.credit, Range{-4, 8});
      visit("origin", self.origin, ranges::place);
      visit("heading", self.heading, ranges::direction);
      visit("up", self.up, ranges::up_to(Axis::z));
      visit("target", self.target);
      visit("claims", self.claims);
      visit("grid", self.grid);
    }
  };

  /// Call once a tick, with the searchers in the same order each time. Returns the rays cast.
  template <ConePolicy<V> Cone, class W>
  std::size_t update(State& state, Items<Searcher<V>> searchers, const Cone& cone, Real dt,
                     const W& world) const {
    if (!math::is_time_step(dt) || take_lead(state, searchers) || !state.is_active) return 0;
    state.age += dt;
    state.credit += rays_per_second * math::smaller(dt, Real(0.1));
    release(state, searchers, dt);
    const std::size_t first = state.credit >= 1 ? assign(state, searchers, world) : 0;
    state.credit -= static_cast<Real>(first);
    const auto budget = static_cast<std::size_t>(math::larger(state.credit, 0));
    std::size_t left = budget / 2;
    survey(state, world, left);
    left += budget - budget / 2;
    // A lead is at the edge of what is seen, so the chance needs a start to get round that.
    if (state.age * target_speed > 4 * cell_size) look(state, searchers, cone, world, left);
    survey(state, world, left);
    // What is carried over is enough for one cell's ways, however small the budget.
    state.credit = math::smaller(state.credit - static_cast<Real>(budget - left), 8);
    spread(state, dt);
    return first + budget - left;
  }

  /// Where the searcher with this index should look: its guard's `search_place`.
  [[nodiscard]] std::optional<V> place_for(const State& state, std::size_t searcher) const {
    if (!state.is_active || searcher >= most_searchers || !state.claims[searcher].is_held)
      return std::nullopt;
    return centre_of(state, state.claims[searcher].cell);
  }

  /// Calls `visit(centre, chance)` for each cell where the target may be. Chances are up to 1, and
  /// compare cells; they do not add up to 1.
  template <class Visit>
  void for_each_cell(const State& state, Visit&& visit) const {
    for (std::size_t i = 0; state.is_active && i < state.grid.count; ++i) {
      const Cell cell = state.grid.cells[i];
      if (state.grid.chance[cell] > 0)
        visit(centre_of(state, cell), static_cast<Real>(state.grid.chance[cell]) / 255);
    }
  }

  /// Call when a door opens or shuts in mid-search, so that it learns the level again.
  static void forget_walls(State& state) {
    for (std::uint8_t& flags : state.grid.flags) flags &= Grid::linked | Grid::seen;
    state.surveyed = 0;
  }

  static void fields(auto& self, auto&& visit) {
    visit("target_speed", self.target_speed, ranges::in_metres(ranges::positive));
    visit("cell_size", self.cell_size, ranges::in_metres(ranges::positive));
    visit("radius", self.radius, ranges::in_metres(ranges::positive));
    visit("sure_share", self.sure_share, ranges::share);
    visit("spacing", self.spacing, ranges::in_metres(ranges::positive));
    visit("rays_per_second", self.rays_per_second, Range{100, 1e6});
    visit("lifetime", self.lifetime, ranges::positive);
    if constexpr (dimensions<V> == 3)
      visit("height", self.height, ranges::in_metres(ranges::offset));
  }

 private:
  using Grid = detail::SearchGrid;
  using Cell = Grid::Cell;
  using Claim = detail::SearchClaim<Real>;

  /// The unit vector of one of the grid's four ways.
  static V direction(const State& state, unsigned way) {
    const auto first = dimensions<V> == 2 ? 0U : static_cast<unsigned>(state.up) + 1;
    return unit_along<V>(static_cast<Axis>((first + way % 2) % 3)) * Real(way < 2 ? 1 : -1);
  }

  [[nodiscard]] V centre_of(const State& state, Cell cell) const {
    return state.origin + (direction(state, 0) * static_cast<Real>(Grid::column(cell)) +
                           direction(state, 1) * static_cast<Real>(Grid::row(cell))) *
                              cell_size;
  }

  [[nodiscard]] V lifted(const State& state, Cell cell) const {
    if constexpr (dimensions<V> == 2) {
      return centre_of(state, cell);
    } else {
      return centre_of(state, cell) + unit_along<V>(state.up) * height;
    }
  }

  static bool take_lead(State& state, Items<Searcher<V>> searchers) {
    const Searcher<V>* best = nullptr;
    for (const Searcher<V>& searcher : searchers) {
      const auto& lead = searcher.lead;
      if (!lead || !math::is_usable(lead->position) || !math::is_usable(lead->velocity)) continue;
      if (best == nullptr || lead->id != no_id) best = &searcher;
    }
    if (best == nullptr || !best->lead) return false;
    const V up = best->eye.up;
    state.up = math::magnitude(up.x) > Real(0.7)   ? Axis::x
               : math::magnitude(up.y) > Real(0.7) ? Axis::y
                                                   : Axis::z;
    state.is_active = true;
    state.surveyed = state.looked = 0;
    state.age = state.moved = 0;
    state.origin = best->lead->position;
    state.heading = math::polar(best->lead->velocity, V(0)).direction;
    if (best->lead->id != no_id) state.target = best->lead->id;
    // While one guard has the target in sight, that is the place for all who search.
    for (std::size_t i = 0; i < most_searchers; ++i)
      state.claims[i] = {i < searchers.size() && searchers[i].wants_place, Grid::middle};
    state.grid.restart();
    return true;
  }

  /// Learns which ways are open, from the lead outwards.
  template <class W>
  void survey(State& state, const W& world, std::size_t& left) const {
    Grid& grid = state.grid;
    const Real reach = math::smaller(radius / cell_size, Real(Grid::side - 2) / 2);
    for (; left >= 4 && state.surveyed < grid.count; ++state.surveyed) {
      const Cell cell = grid.cells[state.surveyed];
      for (unsigned way = 0; way < 4; ++way) {
        const Cell next = Grid::next_to(cell, way);
        const int apart = math::squared(Grid::column(next)) + math::squared(Grid::row(next));
        if (grid.has(next, Grid::surveyed) || static_cast<Real>(apart) > reach * reach) continue;
        --left;
        const Ray<V> ray{lifted(state, cell),
                         direction(state, way),
                         cell_size,
                         Purpose::plan,
                         {state.target, no_id}};
        if (!any_hit(world, ray)) grid.open(cell, way);
      }
      grid.set(cell, Grid::surveyed);
    }
  }

  /// Clears what the searchers see. One round of the cells is made for each step of the front.
  template <class Cone, class W>
  void look(State& state, Items<Searcher<V>> searchers, const Cone& cone, const W& world,
            std::size_t& left) const {
    const Real reach_squared = math::squared(static_cast<Real>(cone.range) * sure_share);
    for (; left > 0 && state.looked < state.grid.count; ++state.looked) {
      const Cell cell = state.grid.cells[state.looked];
      if (state.grid.chance[cell] == 0) continue;
      const V point = lifted(state, cell);
      for (const Searcher<V>& searcher : searchers) {
        const Eye<V>& eye = searcher.eye;
        if (left == 0 || !(math::length_squared(point - eye.position) <= reach_squared) ||
            !cone.contains(eye, point, false))
          continue;
        --left;
        if (any_hit(world,
                    Ray<V>::between(eye.position, point, Purpose::sight, {eye.id, state.target})))
          continue;
        state.grid.clear(cell);
        break;
      }
    }
  }

  void spread(State& state, Real dt) const {
    state.is_active = state.age < lifetime;
    state.moved += math::smaller(target_speed * dt / cell_size, 8);
    while (state.moved >= 1) {
      state.moved -= 1;
      // It is likelier to have gone on the way that it was going.
      std::array<std::uint8_t, 4> losses{};
      for (unsigned way = 0; way < 4; ++way) {
        losses[way] =
            static_cast<std::uint8_t>(Real(2.5) - 2 * dot(direction(state, way), state.heading));
      }
      state.cuts_corners = !state.cuts_corners;
      if (!state.grid.spread(losses, state.cuts_corners)) state.grid.start_over();
      if (state.looked >= state.grid.count) state.looked = 0;
    }
  }

  /// Ends the claims that are done with.
  static void release(State& state, Items<Searcher<V>> searchers, Real dt) {
    for (std::size_t i = 0; i < most_searchers; ++i) {
      Claim& claim = state.claims[i];
      if (!claim.is_held) continue;
      claim.age += dt;
      const bool is_wanted = i < searchers.size() && searchers[i].wants_place;
      // A searcher that has just been sent may still speak of its last place.
      if (is_wanted && claim.age > (searchers[i].has_stopped ? Real(0.5) : 30)) {
        state.grid.walk_from(claim.cell, [&](Cell cell, std::size_t steps, Cell /*via*/) {
          if (steps <= 1) state.grid.clear(cell);
          return steps <= 1;
        });
      }
      claim.is_held = is_wanted && state.grid.chance[claim.cell] > 0;
    }
  }

  /// Gives one searcher a new place. Returns the rays cast.
  template <class W>
  std::size_t assign(State& state, Items<Searcher<V>> searchers, const W& world) const {
    std::size_t rays = 0;
    const std::size_t count = math::smaller(searchers.size(), most_searchers);
    for (std::size_t tries = 0; tries < count; ++tries) {
      const std::size_t i = state.turn = static_cast<std::uint32_t>((state.turn + 1) % count);
      const Eye<V>& eye = searchers[i].eye;
      if (!searchers[i].wants_place || state.claims[i].is_held || !math::is_usable(eye.position))
        continue;
      state.claims[i] = choose(state, cell_under(state, eye, world, rays), eye.facing);
      break;
    }
    return rays;
  }

  /// The cell that a searcher stands in, which need not be the nearest: that may be behind a wall.
  template <class W>
  Cell cell_under(const State& state, const Eye<V>& eye, const W& world, std::size_t& rays) const {
    const V offset = (eye.position - state.origin) / cell_size;
    const Real east = dot(offset, direction(state, 0));
    const Real north = dot(offset, direction(state, 1));
    const V feet = lifted(state, Grid::middle) +
                   (direction(state, 0) * east + direction(state, 1) * north) * cell_size;
    std::array<Cell, 4> tried{};
    for (std::size_t i = 0; i < tried.size(); ++i) {
      tried[i] = state.grid.nearest(east, north, [&](Cell cell) {
        return cell != tried[0] && cell != tried[1] && cell != tried[2];
      });
      ++rays;
      if (!any_hit(world, Ray<V>::between(feet, lifted(state, tried[i]), Purpose::plan,
                                          {eye.id, state.target})))
        return tried[i];
    }
    return tried[0];
  }

  /// What each cell counts for, out of 255, beside the places that searchers have been given.
  [[nodiscard]] std::array<std::uint8_t, Grid::capacity> room_left(const State& state) const {
    std::array<std::uint8_t, Grid::capacity> room;  // NOLINT: filled at once
    room.fill(255);
    for (const Claim& claim : state.claims) {
      if (!claim.is_held) continue;
      state.grid.walk_from(claim.cell, [&](Cell cell, std::size_t steps, Cell /*via*/) {
        const Real share = math::smaller(static_cast<Real>(steps) * cell_size / spacing, 1);
        room[cell] =
            static_cast<std::uint8_t>(1 + static_cast<Real>(room[cell] - 1) * share * share);
        return share < 1;
      });
    }
    return room;
  }

  /// The likeliest cell for the walk that it takes, away from where the others are going.
  [[nodiscard]] Claim choose(const State& state, Cell start, const V& facing) const {
    // In steps: the looking that any place takes, and what keeps a searcher from doubling back.
    constexpr Real look_cost = 6;
    constexpr Real about_turn_cost = 16;
    const auto room = room_left(state);
    Claim claim;
    Real best = 0;
    state.grid.walk_from(start, [&](Cell cell, std::size_t steps, Cell via) {
      if (state.grid.chance[cell] == 0) return true;
      const Real walk = static_cast<Real>(steps) + look_cost;
      const V way = math::polar(centre_of(state, via) - centre_of(state, start), facing).direction;
      const Real turn = about_turn_cost * math::clamped(1 - dot(way, facing), 0, 2) / 2;
      // Squared, so that the faint chance that seeps back behind a searcher does not draw it.
      const Real chance =
          math::squared(static_cast<Real>(state.grid.chance_round(cell)) / (5 * 255));
      const Real worth = chance * static_cast<Real>(room[cell]) / (walk + turn);
      if (worth > best) {
        best = worth;
        claim = {true, cell};
      }
      return 255 / walk > best;
    });
    return claim;
  }
};

using SearchMap2 = SearchMap<glm::vec2>;  ///< For a 2D level.
using SearchMap3 = SearchMap<glm::vec3>;  ///< For one storey of a 3D level.

}  // namespace thigmo
