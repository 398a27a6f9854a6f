#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo::detail {

/// The way that a leader came: a line from where it is now, back through points that it dropped.
template <Vector V, std::size_t Count>
struct Trail {
  using Real = Scalar<V>;

  std::array<V, Count> points{};  ///< The first is the leader.

  /// A point of the line.
  struct Spot {
    V place;
    V forward;  ///< Unit, or zero.
  };

  /// Where a body is, by the nearest point of the line.
  struct Nearest {
    Real behind;  ///< m along the line from the leader.
    Real aside;   ///< m off it.
  };

  /// As if the leader had come straight, in steps of `step`, from at most `room` m back.
  void reset(const V& leader, const V& step, Real room) {
    for (std::size_t i = 0; i < Count; ++i)
      points[i] = leader - limited(step * static_cast<Real>(i), room);
  }

  /// Drops a point every `step` metres.
  void extend(const V& leader, Real step) {
    points[0] = leader;
    if (length_squared(leader - points[1]) < step * step) return;
    for (std::size_t i = Count - 1; i > 0; --i) points[i] = points[i - 1];
  }

  /// `behind` metres back from the leader, or the end of the line.
  [[nodiscard]] Spot at(Real behind) const {
    for (std::size_t i = 1; i < Count; ++i) {
      const auto leg = polar(points[i - 1] - points[i], V(0));
      if (behind < leg.length) return {points[i - 1] - leg.direction * behind, leg.direction};
      behind -= leg.length;
    }
    return {points.back(), V(0)};
  }

  /// Where the line crosses itself, it keeps to the lap that is within `slack` of `last` metres
  /// back.
  [[nodiscard]] Nearest nearest(const V& place, Real last, Real slack) const {
    const auto cost = [&](const Nearest& spot) {
      return spot.aside + larger(magnitude(spot.behind - last) - slack, 0) / 2;
    };
    Nearest best{0, length_of(place - points[0])};
    Real behind = 0;
    for (std::size_t i = 1; i < Count; ++i) {
      const V point = nearest_on_segment(points[i - 1], points[i], place);
      const Nearest spot{behind + length_of(point - points[i - 1]), length_of(place - point)};
      if (cost(spot) < cost(best)) best = spot;
      behind += length_of(points[i] - points[i - 1]);
    }
    return best;
  }

  static void fields(auto& self, auto&& visit) { visit("points", self.points, ranges::place); }
};

/// The memory of one `Formation`.
template <Vector V, std::size_t Capacity>
struct FormationState {
  using Real = Scalar<V>;

  /// What it knows of one member.
  struct Member {
    static constexpr std::uint8_t no_slot = 255;

    Id id = no_id;
    V place = V(0);        ///< Where it is sent.
    V velocity = V(0);     ///< m/s; of that place.
    Real in_file_for = 0;  ///< s for which its slot must yet be free; above 0, it is walled off.
    Real lagged_for = 0;   ///< s.
    std::uint8_t slot = no_slot;
    V slot_place = V(0);
    Real off_slot = 0;           ///< m.
    Real behind = 0;             ///< m back along the leader's tracks, while it is in file.
    Real joins_at = 0;           ///< m back along them to where it is sent, while it is walled off.
    bool has_left_file = false;  ///< For its slot, which has not moved since.
    Real jostled_for = 0;        ///< s that it has jostled since the leader halted.
    bool makes_do = false;       ///< It keeps its `place` until the leader goes on.

    static void fields(auto& self, auto&& visit) {
      visit("id", self.id);
      visit("place", self.place, ranges::place);
      visit("velocity", self.velocity);
      visit("in_file_for", self.in_file_for, ranges::elapsed);
      visit("lagged_for", self.lagged_for, ranges::elapsed);
      visit("slot", self.slot);
      visit("slot_place", self.slot_place, ranges::place);
      visit("off_slot", self.off_slot, Range{0, ranges::place.highest});
      visit("behind", self.behind, Range{0, ranges::place.highest});
      visit("joins_at", self.joins_at, Range{0, ranges::place.highest});
      visit("has_left_file", self.has_left_file);
      visit("jostled_for", self.jostled_for, ranges::elapsed);
      visit("makes_do", self.makes_do);
    }
  };

  std::array<Member, Capacity> members{};  ///< In the order of the last update's list.
  std::uint8_t count = 0;                  ///< Of those in use.
  Trail<V, 2 * Capacity + 8> wake{};
  V heading = V(0);        ///< Level and unit; zero until the first update.
  V dealt_heading = V(0);  ///< When the slots were last dealt.
  Real signature = 0;      ///< Of the slots that were dealt.
  Real since_look = 0;     ///< s.
  Real pace = 1;
  Real waited_for = 0;     ///< s for which the leader has been held back, by any member.
  bool is_halted = false;  ///< The leader rests at the head of the `wake`, or only makes room.

  static void fields(auto& self, auto&& visit) {
    visit("members", self.members);
    visit("count", self.count, ranges::up_to(Capacity));
    visit("wake", self.wake);
    visit("heading", self.heading, ranges::direction);
    visit("dealt_heading", self.dealt_heading, ranges::direction);
    visit("signature", self.signature);
    visit("since_look", self.since_look, ranges::elapsed);
    visit("pace", self.pace, ranges::share);
    visit("waited_for", self.waited_for, ranges::elapsed);
    visit("is_halted", self.is_halted);
  }
};

}  // namespace thigmo::detail
