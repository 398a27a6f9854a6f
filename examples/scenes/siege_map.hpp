#pragma once

#include <array>
#include <scenes/fence.hpp>
#include <scenes/painter.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// Blocks of houses round a town square, in metres, with y down the picture.
struct SiegeMap {
  thigmo::Bounds2 town{{0, 0}, {96, 54}};
  View view = View::fitting(town.grown(0.5F));
  thigmo::StaticWorld2 world{shapes()};
  glm::vec2 square{48, 27};  ///< Its middle, where the squad starts.

  /// Where the script sends the squad, in turn.
  std::array<glm::vec2, 4> rally_points = {{{48, 27}, {43, 27}, {48, 27}, {53, 27}}};

  [[nodiscard]] Picture scenery() const {
    constexpr Colour masonry{0x27364F, 1};
    Painter painter;
    painter.box(Layer::ground, {view(town.lower), view(town.upper)}, colours::floor, colours::wall);
    for (const thigmo::Bounds2& house : houses())
      painter.box(Layer::walls, {view(house.lower), view(house.upper)}, masonry, colours::wall);
    return painter.finish();
  }

 private:
  /// Those of the top left quarter, mirrored into the other three.
  [[nodiscard]] std::vector<thigmo::Bounds2> houses() const {
    const std::array<thigmo::Bounds2, 5> quarter = {{{{34, 11}, {45.5F, 16}},
                                                     {{29, 11}, {34, 24.5F}},
                                                     {{10, 8}, {20, 13}},
                                                     {{13, 19}, {21, 23}},
                                                     {{27, 3.5F}, {38, 6}}}};
    std::vector<thigmo::Bounds2> all;
    for (const thigmo::Bounds2& house : quarter) {
      for (const glm::vec2 flip :
           {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)})
        all.push_back(thigmo::Bounds2::around(abs(flip * town.upper - house.lower),
                                              abs(flip * town.upper - house.upper)));
    }
    return all;
  }

  [[nodiscard]] std::vector<thigmo::Shape2> shapes() const {
    std::vector<thigmo::Shape2> all;
    for (const thigmo::Bounds2& house : houses())
      all.push_back(thigmo::Shape2::box(house.lower, house.upper));
    add_fence(all, town);
    return all;
  }
};

}  // namespace demo
