#pragma once

#include <cstdint>
#include <thigmo/behaviours/go_via.hpp>
#include <thigmo/behaviours/melee.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/navigation/with_options.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace thigmo {

/// The tuning of a whole `Crowd`.
template <Vector V>
struct CrowdConfig {
  using Real = Scalar<V>;

  /// m. An agent keeps clear of the ten nearest bodies within this. Large bodies look farther.
  /// [> 0]
  Real neighbour_range = 4;
  /// m. An agent's targets are the 16 nearest bodies of other teams within this. [>= 0]
  Real target_range = 40;
  Real interval = 0;  ///< s between an agent's decisions; 0 is every step. [0, 1]
  /// s between decisions at `far_distance` from every player, and beyond. It counts only if it is
  /// longer than `interval`. [0, 1]
  Real far_interval = 0;
  Real near_distance = 20;  ///< m from a player at which the interval begins to grow. [>= 0]
  Real far_distance = 60;   ///< m from a player at which the interval is longest. [>= 0]
  /// The most rays in one step, for senses and paths together. With 0 there is no cap, and every
  /// path is searched for at once and alone.
  std::uint32_t budget = 0;
  /// The most flow fields that a crowd with a budget keeps. Each serves one goal and one size of
  /// body. [0, 15]
  std::uint32_t most_fields = 12;
  SearchMap<V> search_map{};  ///< The tuning of each squad's map.
  Melee<V> melee{};           ///< For the members that take turns.
  GoVia<V> via{};             ///< For orders that go by way of some points.

  static void fields(auto& self, auto&& visit) {
    visit("neighbour_range", self.neighbour_range, ranges::in_metres(ranges::positive));
    visit("target_range", self.target_range, ranges::in_metres(ranges::not_negative));
    visit("interval", self.interval, ranges::share);
    visit("far_interval", self.far_interval, ranges::share);
    visit("near_distance", self.near_distance, ranges::in_metres(ranges::not_negative));
    visit("far_distance", self.far_distance, ranges::in_metres(ranges::not_negative));
    visit("budget", self.budget);
    visit("most_fields", self.most_fields, ranges::up_to(15));
    visit("search_map", self.search_map);
    visit("melee", self.melee);
    visit("via", self.via);
  }
};

/// What a `Crowd` knows of one member, besides its body.
struct MemberOptions {
  /// Tactical guards with one number hear each other's calls, and share a search map. 0 is none.
  std::uint32_t squad = 0;
  bool is_player = false;  ///< Agents decide more often near it.
  /// As a target, from 0 to 1. At 0 it is nobody's target, as a crate is not. [>= 0]
  float visibility = 1;
  float interval = 0;      ///< s between its decisions, in place of the config's if above 0. [0, 1]
  PathOptions paths = {};  ///< For its requests to the planner.
  /// Whether it surrounds its target with others, and strikes only when the config's `melee` lets
  /// it.
  bool takes_turns = false;
  float threat = 0;  ///< As a target: its `Target::threat`. [-1e6, 1e6]

  static void fields(auto& self, auto&& visit) {
    visit("squad", self.squad);
    visit("is_player", self.is_player);
    visit("visibility", self.visibility, ranges::not_negative);
    visit("interval", self.interval, ranges::share);
    visit("closed_areas", self.paths.closed_areas);
    visit("priority", self.paths.priority, Range{-1000, 1000});
    visit("takes_turns", self.takes_turns);
    visit("threat", self.threat, ranges::offset);
  }
};

}  // namespace thigmo
