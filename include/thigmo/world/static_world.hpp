#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <thigmo/core/items.hpp>
#include <thigmo/world/detail/shape_queries.hpp>
#include <thigmo/world/detail/tile_index.hpp>
#include <thigmo/world/shape.hpp>
#include <thigmo/world/world.hpp>
#include <vector>

namespace thigmo {

/// Fixed geometry with a spatial index and every optional query, for games with no physics engine.
/// Any number of threads may query it. To change it, assign a new one.
template <Vector V>
class StaticWorld {
 public:
  using Real = Scalar<V>;

  StaticWorld() = default;

  explicit StaticWorld(std::initializer_list<Shape<V>> shapes)
      : StaticWorld(Items<Shape<V>>(shapes)) {}

  explicit StaticWorld(Items<Shape<V>> shapes) {
    std::vector<Bounds<V>> boxes;
    for (const Shape<V>& shape : shapes) {
      const bool usable = detail::is_usable(shape.a) && detail::is_usable(shape.b) &&
                          detail::is_usable(shape.radius) && shape.radius >= 0;
      (usable ? shapes_ : rejected_).push_back(shape);
      if (usable) boxes.push_back(shape.bounds());
    }
    index_ = detail::TileIndex<V>(boxes);
  }

  [[nodiscard]] std::span<const Shape<V>> shapes() const { return shapes_; }
  /// The shapes that were left out for a non-finite number or a negative radius.
  [[nodiscard]] std::span<const Shape<V>> rejected() const { return rejected_; }

  [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
    const Shape<V>* nearest = nullptr;
    Real reach = ray.length;
    index_.for_each_along(ray, reach, [&](std::uint32_t index) THIGMO_INLINE_LAMBDA {
      const Shape<V>& shape = shapes_[index];
      const Real distance = detail::distance_along(shape, ray.origin, ray.direction);
      if (distance > reach || distance >= detail::missed || !stops(shape, ray)) return;
      reach = distance;
      nearest = &shape;
    });
    if (nearest == nullptr) return std::nullopt;
    return Hit<V>{reach, detail::normal_at(*nearest, ray, reach), nearest->id};
  }

  [[nodiscard]] bool any_hit(const Ray<V>& ray) const {
    Real reach = ray.length;
    index_.for_each_along(ray, reach, [&](std::uint32_t index) {
      const Shape<V>& shape = shapes_[index];
      if (stops(shape, ray) && detail::distance_along(shape, ray.origin, ray.direction) <= reach)
        reach = -1;
    });
    return reach < 0;
  }

  THIGMO_INLINE void raycast_fan(Fan<V>& fan) const {
    // Telling ground from obstacles takes normals, which the lanes leave out.
    if (dimensions<V> == 3 && fan.ground != V(0)) return detail::raycast_each(*this, fan);
    index_.for_each_in(fan.bounds(), [&](std::uint32_t index) THIGMO_INLINE_LAMBDA {
      const Shape<V>& shape = shapes_[index];
      if (!stops(shape, fan)) return;
      detail::FanLanes<V>::answer(
          fan, [&](const auto& origins, const auto& directions) THIGMO_INLINE_LAMBDA {
            return detail::distance_along(shape, origins, directions);
          });
    });
  }

  [[nodiscard]] Real clearance(const Ball<V>& ball) const {
    Real least = ball.radius;
    index_.for_each_in(Bounds<V>{ball.centre, ball.centre}.grown(ball.radius),
                       [&](std::uint32_t index) {
                         const Shape<V>& shape = shapes_[index];
                         if (stops(shape, ball))
                           least = math::smaller(detail::gap_to(shape, ball.centre), least);
                       });
    return least;
  }

  [[nodiscard]] bool sweep_hits(const Ray<V>& ray, Real radius) const {
    Real reach = ray.length;
    index_.for_each_beside(ray, radius, reach, [&](std::uint32_t index) {
      const Shape<V>& shape = shapes_[index];
      if (reach >= 0 && stops(shape, ray) && detail::gap_to(shape, ray) < radius) reach = -1;
    });
    return reach < 0;
  }

 private:
  static bool stops(const Shape<V>& shape, const auto& query) {
    return shape.stops.has(query.purpose) && !query.ignores(shape.id);
  }

  std::vector<Shape<V>> shapes_;
  std::vector<Shape<V>> rejected_;
  detail::TileIndex<V> index_;
};

using StaticWorld2 = StaticWorld<glm::vec2>;
using StaticWorld3 = StaticWorld<glm::vec3>;

}  // namespace thigmo
