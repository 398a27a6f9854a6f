#pragma once

#include <functional>
#include <scenes/painter.hpp>
#include <span>
#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// Along the ground, in metres.
struct Wall {
  glm::vec2 from;
  glm::vec2 to;

  friend bool operator==(const Wall&, const Wall&) = default;
};

/// The walls that the player has drawn in a scene.
class Walls {
 public:
  static constexpr thigmo::Id id = 2000000;  ///< Of all their shapes.
  static constexpr float height = 4.5F;      ///< m; in 3D.
  static constexpr std::size_t most = 100;

  /// Puts the walls into the scene's world, in place of those of the last call.
  using Build = std::function<void(std::span<const Wall>)>;

  /// Whether a point of the picture shows the ground, and not something that stands above it.
  using ShowsGround = std::function<bool(glm::vec2)>;

  /// Each view shows the same `ground`, with its `z` upwards.
  Walls(std::vector<View> views, const thigmo::Bounds2& ground, Build build,
        ShowsGround shows_ground = nullptr);

  /// These two take points in the picture. A wall is cut off at the edge of the ground.
  Refusal draw(glm::vec2 from, glm::vec2 to);
  Refusal remove(const Click& click);

  [[nodiscard]] const std::vector<Wall>& all() const { return walls_; }
  void set(const std::vector<Wall>& walls);
  void paint(Painter& painter) const;

 private:
  std::vector<View> views_;
  thigmo::Bounds2 ground_;
  Build build_;
  ShowsGround shows_ground_;
  std::vector<Wall> walls_;
};

/// The work of a `Walls::Build`. All who plan paths learn of every change. In 3D, y is up.
template <class V>
void build_walls(thigmo::StaticWorld<V>& world, std::span<const Wall> walls, auto&... planners) {
  const auto mark = [&]([[maybe_unused]] const typename thigmo::StaticWorld<V>::Change& change) {
    ((change ? planners.mark_changed(*change) : void()), ...);
  };
  mark(world.remove(Walls::id));
  for (const Wall& wall : walls) {
    if constexpr (thigmo::dimensions<V> == 2) {
      mark(world.add(thigmo::Shape2::segment(wall.from, wall.to, Walls::id)));
    } else {
      const V start(wall.from.x, 0, wall.from.y);
      const V span = V(wall.to.x, 0, wall.to.y) - start;
      const auto slab = thigmo::Shape3::box(
          start - V(0, 0, 0.05F), start + V(glm::length(span), Walls::height, 0.05F), Walls::id);
      mark(world.add(slab.rotated({.x = glm::normalize(span)}, start)));
    }
  }
}

}  // namespace demo
