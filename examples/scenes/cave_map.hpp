#pragma once

#include <scenes/painter.hpp>
#include <scenes/player.hpp>
#include <span>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// Any set of walls, made ready to play in.
struct CaveMap {
  thigmo::StaticWorld2 world;
  thigmo::Bounds2 region;              ///< What the picture shows.
  std::vector<glm::vec2> places;       ///< Where a body fits, all in reach of each other.
  std::vector<Stop<glm::vec2>> route;  ///< The scripted player's, through those places.
  View view;
  Picture scenery;

  /// The built-in cave.
  CaveMap();
  explicit CaveMap(std::span<const thigmo::Shape2> walls);

  /// False inside a rock and outside the cave, which the world knows only by their outlines.
  [[nodiscard]] bool is_open(glm::vec2 place) const;
};

}  // namespace demo
