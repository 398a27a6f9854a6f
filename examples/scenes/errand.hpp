#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <scenes/painter.hpp>
#include <scenes/scene.hpp>
#include <thigmo/pilot/intent.hpp>
#include <vector>

// Orders by clicking: a click on an agent picks it, and a click elsewhere sends it there.
namespace demo {

/// What the player has told one agent to do.
template <class V>
struct Errand {
  static constexpr float stay = 3;  ///< s at the place, before it goes back to its own business.
  static constexpr float patience = 30;  ///< s that it waits for a blocked way to open.

  bool is_picked = false;
  std::optional<V> place = {};
  float done_for = 0;     ///< s.
  float blocked_for = 0;  ///< s without a break.

  [[nodiscard]] thigmo::Intent<V> order() const {
    if (!place) return {};
    return thigmo::Intent<V>::go_to(*place);
  }

  void update(const auto& command) {
    if (!place) return;
    if (done_for > 0 || command.arrived) done_for += dt;
    blocked_for = done_for == 0 && (command.stuck || command.unreachable) ? blocked_for + dt : 0;
    if (done_for > stay || blocked_for > patience) *this = {is_picked};
  }

  void paint(Painter& painter, const View& view, const Token& token) const {
    if (is_picked) painter.disc("pick", {token.id, token.at, token.radius + 8, {}}, colours::white);
    if (!place) return;
    const glm::vec2 at = view(*place);
    painter.disc("order", {token.id, at, token.radius, colours::white.faded(0.1F)}, colours::white,
                 Layer::traces);
    Mark line{"order line", token.id, Layer::traces};
    line.stroke = colours::white.faded(0.3F);
    line.dash = 4;
    painter.add(line, std::array{token.at, at});
    if (blocked_for > 0.5F)
      painter.label(token.id, at + glm::vec2(0, 36), "no way there", colours::white);
  }
};

inline constexpr Refusal solid_place = "Nobody can stand there. Click open ground.";

/// Whether a place is inside a box or a ball.
inline bool is_solid(const thigmo::StaticWorld2& world, glm::vec2 place) {
  constexpr float speck = 1e-3F;  // m
  return world.clearance({place, speck}) < speck;
}

/// The agents that a click or a drag may speak to.
template <class V>
class Roster {
 public:
  /// Each member has a `body` and an `errand`.
  Roster& add(const View& view, auto& members) {
    for (auto& member : members) entries_.push_back({view(member.body.position), &member.errand});
    return *this;
  }

  /// Picks those in a box of the picture, and no others. Returns whether that changed anything.
  bool pick_within(const std::optional<thigmo::Bounds2>& box) {
    bool has_changed = false;
    for (const Entry& entry : entries_) {
      const bool is_in = box && box->nearest(entry.at) == entry.at;
      has_changed |= entry.errand->is_picked != is_in;
      entry.errand->is_picked = is_in;
    }
    return has_changed;
  }

  /// Picks the agent under the click, if there is one.
  bool pick_at(const Click& click) {
    if (entries_.empty() || glm::distance(nearest(click).at, click.at) >= click.reach) return false;
    pick_within(std::nullopt);
    nearest(click).errand->is_picked = true;
    return true;
  }

  /// Picks the agent under the click, or else sends the picked ones, or the nearest, to `place`.
  /// That is empty if the click was on a solid.
  Refusal order(const Click& click, const std::optional<V>& place) {
    if (entries_.empty()) return "There is nobody left to give an order to.";
    if (pick_at(click)) return "";
    if (!place) return solid_place;
    const auto is_picked = [](const Entry& entry) { return entry.errand->is_picked; };
    if (std::none_of(entries_.begin(), entries_.end(), is_picked))
      nearest(click).errand->is_picked = true;
    for (const Entry& entry : entries_) {
      if (is_picked(entry)) *entry.errand = {.is_picked = true, .place = place};
    }
    return "";
  }

 private:
  struct Entry {
    glm::vec2 at;  // in the picture
    Errand<V>* errand;
  };

  [[nodiscard]] const Entry& nearest(const Click& click) const {
    return *std::min_element(entries_.begin(), entries_.end(), [&](const Entry& a, const Entry& b) {
      return glm::distance(a.at, click.at) < glm::distance(b.at, click.at);
    });
  }

  std::vector<Entry> entries_;
};

/// The place of a click on a level that is seen from above; nothing if that is in a solid.
inline std::optional<glm::vec2> open_place(const thigmo::StaticWorld2& world,
                                           const thigmo::Bounds2& ground, glm::vec2 place) {
  place = ground.nearest(place);
  return is_solid(world, place) ? std::nullopt : std::optional(place);
}

}  // namespace demo
