#include <algorithm>
#include <array>
#include <scenes/painter.hpp>
#include <utility>

namespace demo {
namespace {

using Points = std::vector<glm::vec2>;
using thigmo::LineKind;

Points ends_of(std::span<const DebugLine> lines, LineKind kind) {
  Points ends;
  for (const DebugLine& line : lines) {
    if (line.kind == kind) ends.insert(ends.end(), {line.from, line.to});
  }
  return ends;
}

bool shows(const Overlays& overlays, LineKind kind) {
  if (kind == LineKind::whisker || kind == LineKind::obstacle) return overlays.whiskers;
  if (kind == LineKind::path) return overlays.paths;
  return kind == LineKind::last_known ? overlays.search : overlays.cones;
}

/// One point for each cross.
Points centres_of(const Points& ends) {
  Points centres;
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    const glm::vec2 centre = (ends[i] + ends[i + 1]) / 2.0F;
    if (centres.empty() || glm::distance(centre, centres.back()) > 1) centres.push_back(centre);
  }
  return centres;
}

/// The corners of the first loop, less those that lie nearly on a straight line.
Points first_loop(const Points& ends) {
  Points loop;
  for (std::size_t i = 0; i < ends.size() && (i == 0 || ends[i] != ends[0]); i += 2) {
    if (loop.empty() ||
        thigmo::Bounds2{ends[i], ends[i]}.distance_to(loop.back(), ends[i + 1]) > 0.9F)
      loop.push_back(ends[i]);
  }
  return loop;
}

}  // namespace

View View::fitting(const thigmo::Bounds2& region) {
  const glm::vec2 room(picture_width, stage_height);
  const glm::vec2 scales = room / (region.upper - region.lower);
  const float scale = std::min(scales.x, scales.y);
  return {(room - (region.lower + region.upper) * scale) / 2.0F, {scale, 0}, {0, scale}};
}

glm::vec2 View::place_at(glm::vec2 point) const {
  const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
  return glm::vec2(cross(point - origin, y), cross(x, point - origin)) / cross(x, y);
}

std::size_t nearest_view(std::span<const View> views, glm::vec2 point) {
  const auto nearest =
      std::min_element(views.begin(), views.end(), [&](const View& a, const View& b) {
        return glm::distance(a.origin, point) < glm::distance(b.origin, point);
      });
  return static_cast<std::size_t>(nearest - views.begin());
}

void Painter::add(Mark mark, std::span<const glm::vec2> points) {
  if (points.empty()) return;
  for (const glm::vec2& point : points) mark.points.push_back(point - mark.anchor);
  picture.push_back(std::move(mark));
}

void Painter::polygon(Layer layer, std::span<const glm::vec2> corners, Colour fill, Colour stroke) {
  glm::vec2 centre(0);
  for (const glm::vec2& corner : corners) centre += corner / static_cast<float>(corners.size());
  add({.layer = layer, .form = Form::polygon, .anchor = centre, .fill = fill, .stroke = stroke},
      corners);
}

void Painter::box(Layer layer, const thigmo::Bounds2& box, Colour fill, Colour stroke) {
  const glm::vec2 across(box.upper.x - box.lower.x, 0);
  polygon(layer, std::array{box.lower, box.lower + across, box.upper, box.upper - across}, fill,
          stroke);
}

void Painter::disc(const char* name, const Token& token, Colour stroke, Layer layer) {
  picture.push_back({name,
                     token.id,
                     layer,
                     Form::disc,
                     token.at,
                     {glm::vec2(token.radius)},
                     token.colour,
                     stroke});
}

void Painter::symbol(const char* name, Symbol symbol, const Token& token, Layer layer) {
  const auto shape = [&](Form form, Points points) {
    for (glm::vec2& point : points) point *= token.radius;
    Mark& mark =
        picture.emplace_back(Mark{name, token.id, layer, form, token.at, std::move(points)});
    (form == Form::lines ? mark.stroke : mark.fill) = token.colour;
    mark.width = 3;
  };
  switch (symbol) {
    case Symbol::dot:
      return disc(name, token, {}, layer);
    case Symbol::ring:
      return disc(name, {token.id, token.at, token.radius, {}}, token.colour, layer);
    case Symbol::patch:
      return disc(name, {token.id, token.at, token.radius * 1.4F, token.colour.faded(0.3F)}, {},
                  layer);
    case Symbol::square:
      return shape(Form::polygon, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}});
    case Symbol::diamond:
      return shape(Form::polygon, {{0, -1.3F}, {1.1F, 0}, {0, 1.3F}, {-1.1F, 0}});
    case Symbol::triangle:
      return shape(Form::polygon, {{0, -1.3F}, {1, 1}, {-1, 1}});
    case Symbol::line:
      return shape(Form::lines, {{-1.3F, 0}, {1.3F, 0}});
    case Symbol::dashes:
      return shape(Form::lines, {{-1.3F, 0}, {-0.5F, 0}, {0.5F, 0}, {1.3F, 0}});
  }
}

void Painter::body(const Token& token) {
  disc("glow", {token.id, token.at, token.radius * 1.7F, token.colour.faded(0.16F)});
  disc("body", token, colours::night);
}

void Painter::barrel(const Token& token, glm::vec2 direction) {
  add({.name = "barrel",
       .owner = token.id,
       .anchor = token.at,
       .stroke = colours::white.faded(token.colour.opacity),
       .width = token.radius * 0.45F},
      std::array{token.at, token.at + direction * (token.radius * 1.5F)});
}

void Painter::trail(const Token& token, std::span<const glm::vec2> points) {
  add({.name = "trail",
       .owner = token.id,
       .layer = Layer::traces,
       .form = Form::trail,
       .stroke = {token.colour.rgb, 0.3F},
       .width = 5},
      points);
}

void Painter::label(thigmo::Id owner, glm::vec2 at, const std::string& text, Colour colour) {
  picture.push_back({.name = "label",
                     .owner = owner,
                     .layer = Layer::labels,
                     .form = Form::text,
                     .anchor = at,
                     .fill = colour,
                     .text = text});
}

void Painter::shout(const Token& token, const std::string& text) {
  label(token.id, token.at - glm::vec2(0, 2 * token.radius + text_height), text,
        {token.colour.rgb, 1});
}

void Painter::debug_lines(const Token& token, std::span<const DebugLine> lines, bool is_flat) {
  const auto mark = [&](const char* name, Form form, Colour stroke, float width, bool glides) {
    return Mark{name, token.id, Layer::traces, form, token.at, {}, {}, stroke, width, glides};
  };
  const auto ends = [&](LineKind kind) {
    return shows(overlays, kind) ? ends_of(lines, kind) : Points();
  };
  const Colour own{token.colour.rgb, 1};

  Mark cone = mark("cone", Form::polygon, own.faded(0.4F), 1.5F, !is_flat);
  cone.layer = is_flat ? Layer::cones : Layer::traces;
  cone.fill = own.faded(is_flat ? 0.17F : 0.1F);
  add(cone, first_loop(ends(LineKind::cone)));
  add(mark("whiskers", Form::lines, own.faded(is_flat ? 0.5F : 0.4F), 2, true),
      ends(LineKind::whisker));
  add(mark("meter", Form::lines, own, 6, true), ends(LineKind::meter));
  add(mark("sight", Form::lines, colours::white.faded(0.45F), 1.5F, !is_flat),
      ends(LineKind::sight));
  add(mark("fire", Form::lines, colours::red, 2.5F, true), ends(LineKind::fire));
  // Dashes tell a path from the rays, which have the same colour.
  Mark path = mark("path", Form::lines, own.faded(0.7F), 2.5F, false);
  path.dash = 8;
  add(path, ends(LineKind::path));
  add(mark("hits", Form::dots, colours::white.faded(is_flat ? 1 : 0.45F), 6, false),
      centres_of(ends(LineKind::obstacle)));
  add(mark("last known", Form::lines, colours::violet, 4, false), ends(LineKind::last_known));
}

Picture Painter::finish() {
  std::stable_sort(picture.begin(), picture.end(),
                   [](const Mark& a, const Mark& b) { return a.layer < b.layer; });
  return std::move(picture);
}

}  // namespace demo
