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

  bool is_picked = false;
  std::optional<V> place = {};
  float done_for = 0;   ///< s.
  float stuck_for = 0;  ///< s.

  [[nodiscard]] thigmo::Intent<V> order() const {
    if (!place) return {};
    return thigmo::Intent<V>::go_to(*place);
  }

  void update(const auto& command) {
    if (!place) return;
    if (done_for > 0 || command.arrived || command.unreachable) done_for += dt;
    if (command.stuck && done_for == 0) stuck_for += dt;
    if (done_for > stay || stuck_for > stay) *this = {is_picked};
  }

  void paint(Painter& painter, const View& view, const Token& token) const {
    if (is_picked) painter.disc("pick", {token.id, token.at, token.radius + 8, {}}, colours::white);
    if (!place) return;
    const glm::vec2 at = view(*place);
    painter.disc("order", {token.id, at, 18, colours::white.faded(0.1F)}, colours::white,
                 Layer::traces);
    Mark line{"order line", token.id, Layer::traces};
    line.stroke = colours::white.faded(0.3F);
    line.dash = 4;
    painter.add(line, std::array{token.at, at});
  }
};

/// The agents that one click may speak to.
template <class V>
class Roster {
 public:
  Roster(const View& view, const Click& click) : view_(view), click_(click) {}

  /// Each member has a `body` and an `errand`.
  void add(auto& members) {
    for (auto& member : members)
      entries_.push_back({glm::distance(view_(member.body.position), click_.at), &member.errand});
  }

  /// Picks the agent under the click, or else sends the picked one, or the nearest, to `place`.
  void order_to(const V& place) {
    if (entries_.empty()) return;
    auto chosen = std::min_element(entries_.begin(), entries_.end(),
                                   [](const Entry& a, const Entry& b) { return a.gap < b.gap; });
    if (chosen->gap < click_.reach) {
      for (const Entry& entry : entries_) entry.errand->is_picked = &entry == &*chosen;
      return;
    }
    const auto picked = std::find_if(entries_.begin(), entries_.end(),
                                     [](const Entry& entry) { return entry.errand->is_picked; });
    if (picked != entries_.end()) chosen = picked;
    *chosen->errand = {.is_picked = true, .place = place};
  }

 private:
  struct Entry {
    float gap;  // from the click, in picture units
    Errand<V>* errand;
  };

  View view_;
  Click click_;
  std::vector<Entry> entries_;
};

}  // namespace demo
