#pragma once

#include <array>
#include <scenes/fence.hpp>
#include <scenes/painter.hpp>
#include <scenes/player.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// Towers with overhangs, and an upper floor with a shaft through it. In metres, with y up and z
/// towards the viewer.
struct ArenaMap {
  static constexpr float deck_height = 5;

  thigmo::Bounds3 region{{0, 0, 0}, {34, 11, 20}};
  View view{{310, 290}, {36.5F, 4.4F}, {0, -34}, {-13.6F, 22}};
  View ground_view{view.origin, view.x, view.z, view.y};  ///< The same, with height last.
  /// The unit vector that the view flattens to nothing.
  glm::vec3 to_viewer = normalize(
      cross(glm::vec3(view.x.y, view.y.y, view.z.y), glm::vec3(view.x.x, view.y.x, view.z.x)));

  struct Block {
    glm::vec3 lower;
    glm::vec3 upper;
    float opacity = 1;
    bool is_shaft = false;
  };

  /// In the order to paint them: from the back and from below.
  std::vector<Block> blocks = {
      // pillars
      {{0, 0, 0}, {0.6F, 4.7F, 0.6F}},
      {{16.4F, 0, 0}, {17, 4.7F, 0.6F}},
      {{0, 0, 8.4F}, {0.6F, 4.7F, 9}},
      {{8.2F, 0, 8.4F}, {8.8F, 4.7F, 9}},
      {{16.4F, 0, 8.4F}, {17, 4.7F, 9}},
      // the upper floor behind the shaft
      {{0, 4.7F, 0}, {17, deck_height, 2.5F}, 0.6F},
      {{0, 4.7F, 2.5F}, {3, deck_height, 6.5F}, 0.6F},
      // the shaft
      {{3, 2.4F, 2.5F}, {7, 7, 2.7F}, 0.5F, true},
      {{3, 2.4F, 2.7F}, {3.2F, 7, 6.3F}, 0.5F, true},
      {{6.8F, 2.4F, 2.7F}, {7, 7, 6.3F}, 0.35F, true},
      {{3, 2.4F, 6.3F}, {7, 7, 6.5F}, 0.35F, true},
      // the upper floor before it
      {{7, 4.7F, 2.5F}, {17, deck_height, 6.5F}, 0.6F},
      {{0, 4.7F, 6.5F}, {17, deck_height, 9}, 0.6F},
      // towers and their overhangs
      {{23, 0, 2}, {26, 9, 5}},
      {{26, 5.6F, 2}, {31.5F, 6, 5}, 0.85F},
      {{6, 0, 15}, {9, 2.5F, 17.5F}},
      {{22, 3.1F, 16}, {26, 3.5F, 19}, 0.85F},
      {{26, 0, 16}, {29, 4.5F, 19}}};

  thigmo::StaticWorld3 world{shapes()};

  std::vector<glm::vec3> beacons = {{3, 3, 13},    {9.5F, 7.5F, 2},  {29, 2.5F, 3.5F},
                                    {30, 8, 9},    {20, 2.5F, 10},   {14, 4, 16},
                                    {12, 2.2F, 5}, {31.5F, 2.5F, 17}};

  /// Where the guide leads the runner, in turn.
  std::vector<glm::vec3> stations = {{5, 1.2F, 4.5F}, {14, 6.2F, 5}, {29, 1.2F, 4}, {30, 1.2F, 13}};

  std::vector<Stop<glm::vec3>> route = {
      {{30, 0.5F, 13}},  {{20, 0.5F, 11.5F}}, {{11, 0.5F, 10.5F}},   {{5, 0.5F, 4.5F}, 0.2F},
      {{5, 7.9F, 4.5F}}, {{8, 7.9F, 4.7F}},   {{13, 5.5F, 5}, 0.2F}, {{18, 5.5F, 6}},
      {{22, 0.5F, 7}},   {{27, 0.5F, 6.5F}},  {{29, 0.5F, 4}, 0.2F}, {{32, 0.5F, 8}}};

  [[nodiscard]] Picture scenery() const {
    Painter painter;
    const glm::vec3 size = region.upper;
    paint_face(painter, {0, 0, 0}, {size.x, 0, 0}, {0, 0, size.z}, colours::floor);
    std::vector<glm::vec2> grid;
    for (int metre = 2; metre < static_cast<int>(size.x); metre += 2) {
      const auto at = static_cast<float>(metre);
      grid.insert(grid.end(), {view(glm::vec3(at, 0, 0)), view(glm::vec3(at, 0, size.z))});
      if (at < size.z)
        grid.insert(grid.end(), {view(glm::vec3(0, 0, at)), view(glm::vec3(size.x, 0, at))});
    }
    painter.add({.layer = Layer::ground, .stroke = colours::wall.faded(0.13F), .width = 1.5F},
                grid);

    for (const Block& block : blocks) {
      const glm::vec3 extent = block.upper - block.lower;
      const glm::vec3 x(extent.x, 0, 0);
      const glm::vec3 y(0, extent.y, 0);
      const glm::vec3 z(0, 0, extent.z);
      if (block.lower.y > 0)
        paint_face(painter, block.lower * glm::vec3(1, 0, 1), x, z, {0, 0.25F}, Layer::cones);
      paint_face(painter, block.upper, -x, -y,
                 {block.is_shaft ? 0x2E7F86U : 0x2A3B58U, block.opacity}, Layer::walls);
      paint_face(painter, block.upper, -z, -y,
                 {block.is_shaft ? 0x226169U : 0x1F2C44U, block.opacity}, Layer::walls);
      paint_face(painter, block.upper, -x, -z,
                 {block.is_shaft ? 0xA5F0F0U : 0x44597FU, block.opacity}, Layer::walls);
    }
    paint_gauge(painter);
    return painter.finish();
  }

  /// Bodies are painted over the blocks, but faintly where a block would hide them.
  [[nodiscard]] float opacity_at(const glm::vec3& position) const {
    return world.any_hit(
               {position, to_viewer, 50, thigmo::Purpose::sight, {boundary_id, thigmo::no_id}})
               ? 0.5F
               : 1;
  }

  /// A place to hover, just off the surface that appears at a point of the picture.
  [[nodiscard]] glm::vec3 place_over(glm::vec2 point) const {
    const thigmo::Ray3 look = look_at(point);
    const thigmo::Hit3 hit = world.raycast(look).value_or(thigmo::Hit3{far_off, {0, 1, 0}});
    return region.grown(-1).nearest(look.at(hit.distance) + hit.normal);
  }

  /// Whether no block hides the ground at a point of the picture. Drawn walls do not count.
  [[nodiscard]] bool shows_ground(glm::vec2 point) const {
    thigmo::Ray3 look = look_at(point);
    look.ignore = {boundary_id, Walls::id};
    return !world.any_hit(look);
  }

  /// Drops a line from a body to its shadow on whatever lies below, and marks it on the gauge.
  void show_height(Painter& painter, const glm::vec3& position, const Token& token) const {
    const thigmo::Ray3 down{position, {0, -1, 0}, region.upper.y};
    const glm::vec2 foot = view(down.at(world.raycast(down).value_or(thigmo::Hit3{}).distance));
    const Colour colour{token.colour.rgb, 1};
    painter.add({.name = "plumb line",
                 .owner = token.id,
                 .layer = Layer::traces,
                 .anchor = token.at,
                 .stroke = colour.faded(0.8F)},
                std::array{token.at, foot});
    painter.picture.push_back({"shadow",
                               token.id,
                               Layer::traces,
                               Form::disc,
                               foot,
                               {token.radius * glm::vec2(1, 0.55F)},
                               {0, 0.5F},
                               colour.faded(0.8F)});
    painter.disc(
        "gauge",
        {token.id, on_gauge(position.y) + glm::vec2(static_cast<float>(token.id % 5) * 16 + 12, 0),
         7, colour});
  }

 private:
  static constexpr thigmo::Id boundary_id = 1000000;

  static constexpr float far_off = 50;  // m

  /// From the viewer to the ground.
  [[nodiscard]] thigmo::Ray3 look_at(glm::vec2 point) const {
    const glm::vec2 ground = ground_view.place_at(point);
    return {glm::vec3(ground.x, 0, ground.y) + to_viewer * far_off,
            -to_viewer,
            far_off,
            thigmo::Purpose::sight,
            {boundary_id, thigmo::no_id}};
  }

  static glm::vec2 on_gauge(float height) { return {1490, 200 - height * 16}; }

  static void paint_gauge(Painter& painter) {
    for (const float height : {0.0F, deck_height, 10.0F}) {
      const glm::vec2 at = on_gauge(height);
      painter.add({.layer = Layer::walls, .stroke = colours::wall},
                  std::array{at, at + glm::vec2(88, 0)});
      painter.label(0, at - glm::vec2(38, 0), std::to_string(static_cast<int>(height)) + " m",
                    colours::wall);
    }
  }

  void paint_face(Painter& painter, glm::vec3 corner, glm::vec3 side, glm::vec3 other, Colour fill,
                  Layer layer = Layer::ground) const {
    painter.polygon(
        layer,
        std::array{view(corner), view(corner + side), view(corner + side + other),
                   view(corner + other)},
        fill, colours::wall.faded(layer == Layer::cones ? 0 : fill.opacity * fill.opacity * 0.6F));
  }

  /// The blocks, inside six unpainted slabs that keep everyone in.
  [[nodiscard]] std::vector<thigmo::Shape3> shapes() const {
    std::vector<thigmo::Shape3> all;
    all.reserve(blocks.size() + 6);
    for (const Block& block : blocks) all.push_back(thigmo::Shape3::box(block.lower, block.upper));
    add_fence(all, region, boundary_id);
    return all;
  }
};

}  // namespace demo
