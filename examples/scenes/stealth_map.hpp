#pragma once

#include <array>
#include <scenes/painter.hpp>
#include <scenes/player.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// A yard and a vault, in metres, with y down the picture.
struct StealthMap {
  thigmo::Bounds2 region{{0, 0}, {32, 18}};
  thigmo::Bounds2 yard = region.grown(-0.5F);
  thigmo::StaticWorld2 world{shapes(yard)};
  View view = View::fitting(region);
  glm::vec2 entrance{2.2F, 9};
  glm::vec2 loot{29.5F, 15.9F};

  std::vector<std::vector<glm::vec2>> patrols = {
      {{12, 1.8F}, {12, 12.5F}},
      {{20, 12}, {20, 5.3F}, {15, 5.3F}},
      {{24.2F, 11.6F}, {24.2F, 2}, {30.2F, 2}, {30.2F, 11.6F}}};

  /// What the guard with the same index does at each of its waypoints.
  std::vector<std::vector<thigmo::Post2>> posts = {
      {{.facing = {1, 0}, .wait = 1.5F},
       {.facing = {-1, 0.3F}, .sweep = 1.2F, .wait = 4, .sweep_time = 4}},
      {{.facing = {0, 1}, .sweep = 1.6F, .wait = 5, .sweep_time = 5},
       {},
       {.facing = {-1, 0}, .wait = 2}},
      {{}, {}, {}, {.facing = {0, 1}, .wait = 3}}};

  /// It watches the back way into the vault.
  thigmo::Body2 camera{.position = {22.4F, 14.5F}, .facing = {0, 1}, .id = 1};
  thigmo::Post2 camera_post{.facing = {0.4F, 1}, .sweep = 2.2F, .sweep_time = 9};

  static constexpr float torch_reach = 3.5F;  ///< m.
  std::array<glm::vec2, 4> torches = {{{10.4F, 10.4F}, {13, 2.2F}, {21.4F, 8}, {26, 16.8F}}};

  /// The script shows itself at its second stop, hides behind a block, and slips by to the loot.
  std::vector<Stop<glm::vec2>> route = {
      {entrance, 0.5F},  {{10.9F, 9}, 20}, {{9, 7.7F}},    {{3.4F, 7.7F}},  {{3.1F, 3}},
      {{6, 2.4F}, 0.2F}, {{13, 1.4F}},     {{21, 1.3F}},   {{21.3F, 7.6F}}, {{29.3F, 7}},
      {loot, 2},         {{20, 16.6F}},    {{3.1F, 16.4F}}};

  [[nodiscard]] Picture scenery() const {
    constexpr Colour masonry{0x27364F, 1};
    Painter painter;
    painter.box(Layer::ground, {view(yard.lower), view(yard.upper)}, colours::floor);
    // The night outside covers what spills over the fence, such as torchlight.
    for (int axis = 0; axis < 2; ++axis) {
      thigmo::Bounds2 low{view(region.lower), view(region.upper)};
      thigmo::Bounds2 high = low;
      low.upper[axis] = view(yard.lower)[axis];
      high.lower[axis] = view(yard.upper)[axis];
      for (const thigmo::Bounds2& strip : {low, high})
        painter.box(Layer::walls, strip, colours::night);
    }
    painter.box(Layer::walls, {view(yard.lower), view(yard.upper)}, {}, colours::wall);
    for (const thigmo::Shape2& shape : world.shapes()) {
      if (shape.kind == thigmo::Shape2::Kind::box) {
        painter.box(Layer::walls, {view(shape.a), view(shape.b)}, masonry, colours::wall);
      } else if (shape.kind == thigmo::Shape2::Kind::ball) {
        painter.disc("", {0, view(shape.a), shape.radius * view.scale(), masonry}, colours::wall,
                     Layer::walls);
      }
    }
    std::vector<glm::vec2> legs;
    for (const std::vector<glm::vec2>& patrol : patrols) {
      for (std::size_t i = 1; i < patrol.size(); ++i)
        legs.insert(legs.end(), {view(patrol[i - 1]), view(patrol[i])});
    }
    painter.add({.layer = Layer::ground, .stroke = colours::wall.faded(0.16F), .width = 8}, legs);
    return painter.finish();
  }

 private:
  static std::vector<thigmo::Shape2> shapes(const thigmo::Bounds2& yard) {
    using thigmo::Shape2;
    const glm::vec2 top_right(yard.upper.x, yard.lower.y);
    const glm::vec2 bottom_left(yard.lower.x, yard.upper.y);
    return {Shape2::segment(yard.lower, top_right),
            Shape2::segment(top_right, yard.upper),
            Shape2::segment(yard.upper, bottom_left),
            Shape2::segment(bottom_left, yard.lower),
            Shape2::box({4, 3.5F}, {10, 7}),
            Shape2::box({4, 11}, {10, 14}),
            Shape2::box({14, 7}, {18, 11}),
            Shape2::box({16.5F, 2}, {18.5F, 3.4F}),
            Shape2::box({13.4F, 14}, {16, 15.4F}),
            Shape2::box({18.6F, 13.8F}, {20.2F, 15.2F}),
            Shape2::box({22, 0.5F}, {22.6F, 6.5F}),
            Shape2::box({22, 9.5F}, {22.6F, 13.4F}),
            Shape2::box({22, 13.4F}, {28, 14}),
            Shape2::ball({26, 4.6F}, 0.6F),
            Shape2::ball({28.4F, 4.6F}, 0.6F),
            Shape2::ball({26, 9}, 0.6F),
            Shape2::ball({28.4F, 9}, 0.6F)};
  }
};

}  // namespace demo
