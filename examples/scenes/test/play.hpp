#pragma once

#include <doctest/doctest.h>

#include <array>
#include <functional>
#include <playground/game.hpp>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace demo::test {

/// Plays a scene with no window. Like a visitor, it knows only the picture and the figures.
class Play {
 public:
  playground::Game game;

  /// With the usual crowd if `setup.crowd` is 0, and the autopilot off.
  explicit Play(std::string_view name, Setup setup = {.crowd = 0}) {
    std::size_t index = 0;
    while (game.scenes().at(index)->about().name != name) ++index;
    game.choose(index);
    if (setup.crowd == 0) setup.crowd = scene().about().usual_crowd;
    game.restart(setup);
  }

  [[nodiscard]] Scene& scene() const { return game.scene(); }

  /// Stops early, and returns true, once `is_done` says so. It asks ten times a second.
  // NOLINTNEXTLINE(modernize-use-nodiscard): most calls have no `is_done`
  bool run(float seconds, const Controls& controls = {},
           const std::function<bool()>& is_done = nullptr) const {
    for (int tick = 1; static_cast<float>(tick) * dt <= seconds + dt / 2; ++tick) {
      scene().step(controls);
      if (is_done && tick % (ticks_per_second / 10) == 0 && is_done()) return true;
    }
    return false;
  }

  [[nodiscard]] long figure(std::string_view name) const {
    for (const Figure& figure : scene().figures()) {
      if (figure.name == name) return figure.count;
    }
    throw std::out_of_range("no figure is called " + std::string(name));
  }

  [[nodiscard]] Picture marks(std::string_view name) const {
    Picture picture = scene().paint(Overlays::none());
    std::erase_if(picture, [&](const Mark& mark) { return mark.name != name; });
    return picture;
  }

  /// In the picture. The player's id is 0.
  [[nodiscard]] glm::vec2 body(thigmo::Id id) const {
    for (const Mark& mark : marks("body")) {
      if (mark.owner == id) return mark.anchor;
    }
    throw std::out_of_range("no body has the id " + std::to_string(id));
  }

  /// Steers the player straight to a point of the picture, and tells whether it got there.
  [[nodiscard]] bool walk_to(glm::vec2 point) const {
    for (int tries = 0; tries < 200 && !scene().verdict(); ++tries) {
      const glm::vec2 offset = point - body(0);
      if (glm::length(offset) < 8) return true;
      run(0.1F, {.move = offset / 50.0F});
    }
    return false;
  }

  void tune(std::size_t tuning, const std::string& field, double value) const {
    REQUIRE_FALSE(scene().tunings().at(tuning)->set(field, value));
  }

  void draw(glm::vec2 from, glm::vec2 to) const {
    REQUIRE(std::string(scene().walls().draw(from, to)).empty());
  }
};

inline constexpr std::array scene_names = {"drones", "stealth", "arena",
                                           "crowds", "gallery", "horde"};
inline constexpr Controls on_autopilot{.autopilot = true};

inline bool says(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace demo::test
