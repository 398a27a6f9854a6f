#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/crowd/detail/store.hpp>
#include <utility>
#include <vector>

namespace thigmo::detail {

/// Counts who attacks whom, and deals the places and turns of each melee.
template <Vector V>
class Fights {
 public:
  using Real = Scalar<V>;

  /// Returns the rays that it may have cast. A melee that `budget` has none for is dealt as if
  /// there were no walls.
  template <class W>
  std::size_t update(Population<V>& crowd, Real dt, const W& world, std::size_t budget) {
    crowd.since_fights += dt;
    if (crowd.since_fights + dt / 2 < interval) return 0;
    const Real elapsed = std::exchange(crowd.since_fights, 0);
    count_attackers(crowd);
    list_brawlers(crowd);
    std::size_t cast = 0;
    for (auto first = brawlers_.begin(); first != brawlers_.end();) {
      const auto end = std::find_if(first, brawlers_.end(), [&](const Brawler& other) {
        return other.first != first->first;
      });
      const bool may_cast = cast + Melee<V>::rays_per_update <= budget;
      deal(crowd, {&*first, static_cast<std::size_t>(end - first)}, elapsed,
           Rationed<W>{world, may_cast});
      cast += may_cast ? Melee<V>::rays_per_update : 0;
      first = end;
    }
    return cast;
  }

 private:
  using Brawler = std::pair<std::uint32_t, std::uint32_t>;  // the slots of its quarry and itself

  static constexpr Real interval = Real(0.1);  // s

  template <class W>
  struct Rationed {
    const W& world;
    bool may_cast;

    [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
      return may_cast ? detail::raycast(world, ray) : std::nullopt;
    }
  };

  /// Each counts only those before it on its own target, or all would leave that at once.
  static void count_attackers(Population<V>& crowd) {
    for (Member& member : crowd.members) member.attackers = 0;
    for (Member& member : crowd.members) {
      const std::uint32_t target = member.is_fighting ? crowd.slot_of(member.target) : crowd.nobody;
      member.attackers_before = target != crowd.nobody ? crowd.members[target].attackers++ : 0;
    }
  }

  void list_brawlers(Population<V>& crowd) {
    brawlers_.clear();
    for (std::uint32_t slot = 0; slot < crowd.size(); ++slot) {
      if (!crowd.members[slot].options.takes_turns || !crowd.gaits[slot].is_agent) continue;
      brawlers_.reserve(crowd.bodies.capacity());
      bodies_.reserve(crowd.bodies.capacity());
      states_.reserve(crowd.bodies.capacity());
      Errand<V>& errand = crowd.errands[slot];
      const Id quarry = crowd.quarry_of(slot);
      if (std::exchange(errand.quarry, quarry) != quarry) errand.melee = {};
      if (const std::uint32_t other = crowd.slot_of(quarry); other != crowd.nobody && other != slot)
        brawlers_.emplace_back(other, slot);
    }
    std::sort(brawlers_.begin(), brawlers_.end());
  }

  void deal(Population<V>& crowd, std::span<const Brawler> group, Real dt, const auto& world) {
    bodies_.clear();
    states_.clear();
    for (const auto& [quarry, slot] : group) {
      bodies_.push_back(crowd.bodies[slot]);
      states_.push_back(crowd.errands[slot].melee);
    }
    crowd.config.melee.update(states_, bodies_, crowd.bodies[group[0].first], dt, world);
    for (std::size_t i = 0; i < group.size(); ++i)
      crowd.errands[group[i].second].melee = states_[i];
  }

  std::vector<Brawler> brawlers_;
  std::vector<Body<V>> bodies_;
  std::vector<typename Melee<V>::State> states_;
};

}  // namespace thigmo::detail
