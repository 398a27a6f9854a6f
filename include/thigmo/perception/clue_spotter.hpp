#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <thigmo/perception/line_of_fire.hpp>
#include <thigmo/perception/view_cone.hpp>
#include <thigmo/world/ray_batch.hpp>

namespace thigmo {

/// Notices things that are no enemy, once each, with at most one ray a tick. It remembers the last
/// 16 by their ids, or else by their places in the list.
template <Vector V>
struct ClueSpotter {
  using Real = Scalar<V>;
  static constexpr std::uint32_t memory = 16;  ///< How many clues it remembers.

  Real notice_time = Real(0.5);  ///< s in sight, at a visibility of 1. [>= 0]

  /// The clues that it knows, and the one that it is looking at.
  struct State {
    bool has_candidate = false;                 ///< Whether it is looking at one.
    Real seen_for = 0;                          ///< s, scaled by its visibility.
    std::uint32_t turn = 0;                     ///< The candidate's index in the list.
    std::uint32_t sample = 0;                   ///< Which of its samples to look at.
    std::uint32_t found = 0;                    ///< How many so far.
    V point = V(0);                             ///< To look at.
    Id id = no_id;                              ///< The candidate's.
    std::array<std::uint32_t, memory> known{};  ///< Hashes of their ids.

    static void fields(auto& self, auto&& visit) {
      visit("has_candidate", self.has_candidate);
      visit("seen_for", self.seen_for, ranges::elapsed);
      visit("turn", self.turn);
      visit("sample", self.sample);
      visit("found", self.found);
      visit("point", self.point, ranges::place);
      visit("id", self.id);
      visit("known", self.known);
    }
  };

  /// Adds a ray to the clue that `take_hits` last picked, if any, and returns its line.
  template <std::size_t Lines>
  std::optional<std::size_t> list_rays(const State& state, const Eye<V>& eye,
                                       RayBatch<V, Lines>& rays) const {
    if (!state.has_candidate || !math::is_usable(state.point)) return std::nullopt;
    return rays.add(Ray<V>::between(eye.position, state.point, Purpose::sight, {eye.id, state.id}));
  }

  /// Returns a clue that has just been noticed, or null, and picks the next to look at: one that is
  /// in the cone, and that `is_wanted(clue)`.
  template <std::size_t Lines, ConePolicy<V> Cone>
  const Target<V>* take_hits(State& state, std::optional<std::size_t> line,
                             const RayBatch<V, Lines>& rays, const Cone& cone, const Eye<V>& eye,
                             Items<Target<V>> clues, Real dt, auto&& is_wanted) const {
    const auto may_see = [&](std::size_t index) {
      const Target<V>& clue = clues[index];
      if (!detail::is_usable(clue) || !(clue.visibility > 0)) return false;
      const V point = clue.samples.empty()
                          ? clue.position
                          : clue.position + clue.samples[state.sample % clue.samples.size()];
      if (!cone.contains(eye, point, false) || knows(state, key_of(clues, index)) ||
          !is_wanted(clue))
        return false;
      state.point = point;
      return true;
    };
    const Target<V>* found = nullptr;
    const std::size_t turn = index_of_candidate(state, clues);
    if (turn < clues.size() && may_see(turn)) {
      if (!line) return nullptr;
      if (rays.reaches(*line, clues[turn])) {
        state.seen_for += math::smaller(dt * clues[turn].visibility, notice_time);
        if (state.seen_for < notice_time) return nullptr;
        remember(state, key_of(clues, turn));
        found = &clues[turn];
      }
    }
    state.seen_for = 0;
    state.has_candidate = false;
    for (std::size_t left = clues.size(); left > 0 && !state.has_candidate; --left) {
      if (++state.turn >= clues.size()) {
        state.turn = 0;
        ++state.sample;
      }
      state.has_candidate = may_see(state.turn);
      state.id = clues[state.turn].id;
    }
    return found;
  }

  /// Takes the clue with this id as noticed already.
  static void learn(State& state, Id id) { remember(state, shortened(id)); }

  static void fields(auto& self, auto&& visit) {
    visit("notice_time", self.notice_time, ranges::not_negative);
  }

 private:
  /// The game may reorder its list from tick to tick. The list's size if the clue is gone.
  static std::size_t index_of_candidate(const State& state, Items<Target<V>> clues) {
    if (!state.has_candidate) return clues.size();
    if (state.turn < clues.size() && clues[state.turn].id == state.id) return state.turn;
    std::size_t index = state.id != no_id ? 0 : clues.size();
    while (index < clues.size() && clues[index].id != state.id) ++index;
    return index;
  }

  /// Half the size of an id. The upper half is mixed in, for ids that are pointers or handles.
  static std::uint32_t shortened(Id key) {
    return static_cast<std::uint32_t>(key) + static_cast<std::uint32_t>(key >> 32U) * 0x9E3779B9U;
  }

  static std::uint32_t key_of(Items<Target<V>> clues, std::size_t index) {
    return shortened(detail::key_of(clues, index));
  }

  static void remember(State& state, std::uint32_t key) {
    if (!knows(state, key)) state.known[state.found++ % memory] = key;
  }

  static bool knows(const State& state, std::uint32_t key) {
    bool found = false;
    for (std::uint32_t i = 0; i < math::smaller(state.found, memory); ++i)
      found |= state.known[i] == key;
    return found;
  }
};

}  // namespace thigmo
