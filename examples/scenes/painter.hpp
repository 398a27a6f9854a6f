#pragma once

#include <glm/vec3.hpp>
#include <scenes/picture.hpp>
#include <span>
#include <string>
#include <thigmo/core/bounds.hpp>
#include <thigmo/debug/draw.hpp>
#include <vector>

namespace demo {

/// A parallel projection from the world, in metres, to the picture.
struct View {
  glm::vec2 origin{};
  glm::vec2 x{1, 0};  ///< Where a metre along each axis goes.
  glm::vec2 y{0, 1};
  glm::vec2 z{};

  /// From above, with `region` as large as it fits.
  static View fitting(const thigmo::Bounds2& region);

  glm::vec2 operator()(const glm::vec2& point) const { return origin + x * point.x + y * point.y; }
  glm::vec2 operator()(const glm::vec3& point) const {
    return (*this)(glm::vec2(point)) + z * point.z;
  }
  /// The place with a `z` of 0 that appears at a point of the picture.
  [[nodiscard]] glm::vec2 place_at(glm::vec2 point) const;
  /// Picture units to the metre.
  [[nodiscard]] float scale() const { return glm::length(glm::vec2(x.x, z.x)); }
};

/// The index of the view whose origin is nearest a point of the picture.
std::size_t nearest_view(std::span<const View> views, glm::vec2 point);

/// A body as it appears in the picture.
struct Token {
  thigmo::Id id = 0;
  glm::vec2 at{};
  float radius = 0;
  Colour colour;
};

/// A line from `thigmo::draw_agent`, in the picture.
struct DebugLine {
  glm::vec2 from;
  glm::vec2 to;
  thigmo::LineKind kind;
};

/// Gives the scenes one look. Everything here is in picture units.
struct Painter {
  Picture picture;
  Overlays overlays = {};

  /// Takes the points as they lie in the picture, not from the anchor.
  void add(Mark mark, std::span<const glm::vec2> points);
  void polygon(Layer layer, std::span<const glm::vec2> corners, Colour fill, Colour stroke = {});
  void box(Layer layer, const thigmo::Bounds2& box, Colour fill, Colour stroke = {});
  void disc(const char* name, const Token& token, Colour stroke = {}, Layer layer = Layer::bodies);
  void symbol(const char* name, Symbol symbol, const Token& token, Layer layer = Layer::bodies);
  /// A disc with a glow.
  void body(const Token& token);
  /// A short bar from the body's centre, along `direction` in radii.
  void barrel(const Token& token, glm::vec2 direction);
  void trail(const Token& token, std::span<const glm::vec2> points);
  void label(thigmo::Id owner, glm::vec2 at, const std::string& text, Colour colour);
  /// A label above a body.
  void shout(const Token& token, const std::string& text);
  void debug_lines(const Token& token, std::span<const DebugLine> lines, bool is_flat);
  /// The marks from the back to the front.
  [[nodiscard]] Picture finish();
};

}  // namespace demo
