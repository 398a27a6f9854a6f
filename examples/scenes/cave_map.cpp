#include <algorithm>
#include <cmath>
#include <scenes/cave_map.hpp>
#include <scenes/floor_plan.hpp>
#include <thigmo/core/random.hpp>

namespace demo {
namespace {

using Outline = std::vector<glm::vec2>;
using thigmo::Bounds2;
using thigmo::Shape2;

/// A rough oval. A `squareness` of 2 is an ellipse, and more fills out its corners.
Outline rock(thigmo::Random& random, glm::vec2 centre, glm::vec2 radii, int corners,
             float roughness = 0.3F, float squareness = 2) {
  Outline outline;
  for (int i = 0; i < corners; ++i) {
    const float angle = 2 * thigmo::pi<float> *
                        (static_cast<float>(i) + random.between(0.0F, 0.5F)) /
                        static_cast<float>(corners);
    const glm::vec2 way(std::cos(angle), std::sin(angle));
    const float bulge =
        std::pow(std::pow(std::abs(way.x), squareness) + std::pow(std::abs(way.y), squareness),
                 -1 / squareness);
    outline.push_back(centre + way * radii * bulge * random.between(1 - roughness, 1.0F));
  }
  return outline;
}

/// The cave's own wall, then the rocks inside it.
std::vector<Outline> cave_outlines() {
  thigmo::Random random(4);
  return {rock(random, {0, 0}, {10.6F, 5.8F}, 44, 0.11F, 4),
          rock(random, {-5.6F, -1.6F}, {1.8F, 1.5F}, 9),
          rock(random, {-4.3F, 2.3F}, {1.3F, 0.9F}, 8),
          rock(random, {-1.2F, -2.9F}, {0.9F, 0.9F}, 7),
          rock(random, {0.1F, 1.1F}, {1.6F, 1.4F}, 10),
          rock(random, {3.6F, -1.8F}, {1.2F, 1.7F}, 9),
          rock(random, {4.7F, 2.7F}, {1.4F, 0.8F}, 8),
          rock(random, {7.1F, -0.2F}, {0.7F, 0.8F}, 6)};
}

std::vector<Shape2> walls_round(const std::vector<Outline>& outlines) {
  std::vector<Shape2> walls;
  for (const Outline& outline : outlines) {
    for (std::size_t i = 0; i < outline.size(); ++i)
      walls.push_back(Shape2::segment(outline[i], outline[(i + 1) % outline.size()]));
  }
  return walls;
}

Bounds2 bounds_of(std::span<const Shape2> walls) {
  Bounds2 bounds = walls.empty() ? Bounds2{} : walls[0].bounds();
  for (const Shape2& wall : walls) bounds = bounds.with(wall.bounds());
  return bounds;
}

/// Half the size of the largest region to show, in metres. In a larger one a drone is a speck.
glm::vec2 largest_half_size() { return {40, 22.5F}; }

bool fits(const Bounds2& level) {
  const glm::vec2 spare = 2.0F * largest_half_size() - (level.upper - level.lower);
  return spare.x >= 0 && spare.y >= 0;
}

/// The middle of the walls. If they cannot all be shown, the point on a wall that is nearest it.
glm::vec2 focus_of(std::span<const Shape2> walls) {
  const Bounds2 bounds = bounds_of(walls);
  const glm::vec2 middle = (bounds.lower + bounds.upper) / 2.0F;
  if (fits(bounds)) return middle;
  glm::vec2 focus = walls[0].a;
  for (const Shape2& wall : walls) {
    const glm::vec2 point = kit::nearest_point(wall, middle);
    if (glm::distance(point, middle) < glm::distance(focus, middle)) focus = point;
  }
  return focus;
}

/// The walls in and near the picture, moved to the origin, where floats are finest.
std::vector<Shape2> centred(std::span<const Shape2> walls) {
  const glm::dvec2 focus = focus_of(walls);
  const double reach = 2.0 * largest_half_size().x;
  std::vector<Shape2> moved;
  for (const Shape2& wall : walls) {
    const auto exact =
        thigmo::Shape<glm::dvec2>::segment(glm::dvec2(wall.a) - focus, glm::dvec2(wall.b) - focus);
    const glm::dvec2 nearest = kit::nearest_point(exact, glm::dvec2(0));
    // No ray can find a wall that has no length.
    if (wall.a == wall.b || glm::length(nearest) > reach) continue;
    const auto shortened = [&](const glm::dvec2& end) {
      return glm::vec2(nearest + at_most(end - nearest, reach));
    };
    moved.push_back(Shape2::segment(shortened(exact.a), shortened(exact.b)));
  }
  return moved;
}

/// Has the shape of the picture, and a margin round the walls.
Bounds2 region_round(std::span<const Shape2> walls) {
  const Bounds2 bounds = bounds_of(walls).grown(0.6F);
  const glm::vec2 shares = glm::max(-bounds.lower, bounds.upper) / largest_half_size();
  const glm::vec2 half =
      largest_half_size() * std::clamp(std::max(shares.x, shares.y), 0.28F, 1.02F);
  return {-half, half};
}

}  // namespace

CaveMap::CaveMap(std::span<const Shape2> walls)
    : world(centred(walls)), region(region_round(world.shapes())), view(View::fitting(region)) {
  const FloorPlan plan(world, region.grown(-0.2F));
  places = plan.main_area(bounds_of(world.shapes()));
  route = plan.tour(places);

  Painter painter;
  std::vector<glm::vec2> ends;
  for (const Shape2& wall : world.shapes()) ends.insert(ends.end(), {view(wall.a), view(wall.b)});
  painter.box(Layer::ground, {view(region.lower), view(region.upper)}, colours::floor);
  painter.add({.layer = Layer::walls, .stroke = colours::wall, .width = 4}, ends);
  if (!fits(bounds_of(walls)))
    painter.label(0, {picture_width / 2, text_height}, "part of a larger level", colours::text);
  scenery = painter.finish();
}

bool CaveMap::is_open(glm::vec2 place) const {
  return std::any_of(places.begin(), places.end(), [&](glm::vec2 known) {
    const float gap = glm::distance(known, place);
    return gap == 0 || (gap < 1 && !world.any_hit({known, (place - known) / gap, gap}));
  });
}

CaveMap::CaveMap() : CaveMap(walls_round(cave_outlines())) {
  const std::vector<Outline> outlines = cave_outlines();
  const glm::vec2 focus = focus_of(walls_round(outlines));
  Painter painter;
  for (Outline outline : outlines) {
    for (glm::vec2& corner : outline) corner = view(corner - focus);
    const bool is_floor = painter.picture.empty();
    painter.polygon(Layer::ground, outline, is_floor ? colours::floor : colours::night,
                    colours::wall);
    painter.picture.back().width = 3;
  }
  scenery = painter.finish();

  route = {{{-8.2F, 0.8F}},       {{-6.4F, 3.7F}},   {{-2.5F, 4.0F}}, {{1.8F, 3.4F}, 0.8F},
           {{3.0F, 0.9F}},        {{5.8F, 1.1F}},    {{8.0F, 1.6F}},  {{8.7F, -0.4F}},
           {{7.0F, -2.7F}, 1.5F}, {{4.3F, -4.2F}},   {{1.7F, -3.6F}}, {{0.8F, -1.2F}},
           {{-2.3F, -0.8F}},      {{-3.0F, 0.4F}, 2}};
  for (Stop<glm::vec2>& stop : route) stop.place -= focus;
}

}  // namespace demo
