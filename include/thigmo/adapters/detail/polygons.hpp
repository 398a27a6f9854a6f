#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <thigmo/adapters/detail/pose.hpp>

// The geometry that both versions of Box2D share.
namespace thigmo::detail {

/// m from a segment to a point, another segment or a solid convex polygon wound anticlockwise.
/// Box2D 2.4's own `b2Distance` counts its calls in globals, which threads would race for.
template <class Corner>
float polygon_gap(std::span<const Corner> corners, glm::vec2 from, glm::vec2 to) {
  const auto left_of = [](glm::vec2 a, glm::vec2 b, glm::vec2 point) {
    return dot(perpendicular(b - a), point - a);
  };
  float least = (std::numeric_limits<float>::max)();
  const auto measure = [&](glm::vec2 a, glm::vec2 b, glm::vec2 point) {
    least = smaller(length_squared(nearest_on_segment(a, b, point) - point), least);
  };
  bool starts_inside = corners.size() > 2;
  glm::vec2 a(corners.back().x, corners.back().y);
  for (const Corner& corner : corners) {
    const glm::vec2 b(corner.x, corner.y);
    starts_inside &= left_of(a, b, from) >= 0;
    measure(a, b, from);
    if (from != to) {
      if (left_of(a, b, from) * left_of(a, b, to) < 0 &&
          left_of(from, to, a) * left_of(from, to, b) < 0)
        return 0;
      measure(a, b, to);
      measure(from, to, b);
    }
    a = b;
  }
  return starts_inside ? 0 : root(least);
}

/// Whether a point is on the side from which rays and bodies pass through a one-sided edge.
template <class Corner>
bool is_behind(std::span<const Corner> edge, glm::vec2 point) {
  const glm::vec2 start(edge[0].x, edge[0].y);
  return dot(perpendicular(glm::vec2(edge[1].x, edge[1].y) - start), point - start) > 0;
}

/// Gathers a body's outline from its shapes' corners, each grown by its radius.
class OutlineOfCorners {
 public:
  template <class Corner>
  void add(std::span<const Corner> corners, float radius) {
    for (const Corner& corner : corners) {
      const glm::vec2 point(corner.x, corner.y);
      const Bounds2 box = Bounds2{point, point}.grown(radius);
      outline_.box = is_empty_ ? box : outline_.box.with(box);
      outline_.reach = larger(length_of(point) + radius, outline_.reach);
      is_empty_ = false;
    }
  }

  [[nodiscard]] const Outline<glm::vec2>& outline() const { return outline_; }

 private:
  Outline<glm::vec2> outline_ = {.reach = 0};
  bool is_empty_ = true;
};

}  // namespace thigmo::detail
