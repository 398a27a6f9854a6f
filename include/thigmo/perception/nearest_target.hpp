#pragma once

#include <cstddef>
#include <thigmo/core/body.hpp>
#include <thigmo/core/fields.hpp>

namespace thigmo {

/// Picks the nearest target, seen or not, and keeps it until another is clearly nearer.
template <Vector V>
struct NearestTarget {
  using Real = Scalar<V>;

  Real switch_margin = Real(0.2);  ///< The share by which another must be nearer.

  struct State {
    Id chosen = no_id;

    static void fields(auto& self, auto&& visit) { visit("chosen", self.chosen); }
  };

  /// Null if there is no usable target.
  THIGMO_INLINE const Target<V>* choose(State& state, const V& position,
                                        Items<Target<V>> targets) const {
    const Target<V>* best = nullptr;
    Id best_key = no_id;
    Real least = 0;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (!detail::is_usable(targets[i])) continue;
      const Id key = detail::key_of(targets, i);
      const Real favour = key == state.chosen ? detail::squared(1 - switch_margin) : 1;
      const Real cost = detail::length_squared(targets[i].position - position) * favour;
      if (best != nullptr && cost >= least) continue;
      best = &targets[i];
      best_key = key;
      least = cost;
    }
    state.chosen = best_key;
    return best;
  }

  static void fields(auto& self, auto&& visit) {
    visit("switch_margin", self.switch_margin, ranges::share);
  }
};

}  // namespace thigmo
