#pragma once

#include <thigmo/adapters/detail/box2d_version.hpp>

#ifdef THIGMO_BOX2D_3_1

#include <array>
#include <thigmo/adapters/detail/engine_world.hpp>
#include <thigmo/adapters/detail/polygons.hpp>

namespace thigmo::detail {

class Box2D {
 public:
  using V = glm::vec2;
  using Physics = b2WorldId;
  using BodyToRead = b2BodyId;
  using BodyToMove = b2BodyId;
  using Shape = b2ShapeId;

  template <class>
  static constexpr bool is_character = false;

  explicit Box2D(b2WorldId world) : world_(world) {}

  static Id id_of(b2BodyId body) { return b2StoreBodyId(body); }

  static bool moves(Shape shape) { return b2Body_GetType(b2Shape_GetBody(shape)) != b2_staticBody; }

  static Pose<V> pose(b2BodyId body, const auto& rules) {
    if (!b2Body_IsValid(body)) return {};
    const b2Transform place = b2Body_GetTransform(body);
    return {to_glm(place.p),
            to_glm(b2Body_GetLinearVelocity(body)),
            {to_glm(b2Rot_GetXAxis(place.q)), to_glm(b2Rot_GetYAxis(place.q))},
            rules.id_of(body),
            outline_of(body)};
  }

  static bool is_in_world(b2BodyId body) { return b2Body_IsValid(body) && b2Body_IsEnabled(body); }
  static V free_axes(b2BodyId body) { return V(b2Body_IsFixedRotation(body) ? 0.0F : 1.0F); }

  static void turn(b2BodyId body, const Axes<V>& axes) {
    b2Body_SetTransform(body, b2Body_GetPosition(body), {axes[0].x, axes[0].y});
    b2Body_SetAngularVelocity(body, 0);
  }

  static void set_velocity(b2BodyId body, V velocity, float /*dt*/) {
    b2Body_SetLinearVelocity(body, to_b2(velocity));
  }
  static void wake(b2BodyId body) { b2Body_SetAwake(body, true); }

  template <class Visit>
  void for_each_in(const Bounds<V>& bounds, Visit visit) const {
    const auto report = [](b2ShapeId shape, void* context) -> bool {
      return (*static_cast<Visit*>(context))(Part{shape});
    };
    b2World_OverlapAABB(world_, {to_b2(bounds.lower), to_b2(bounds.upper)}, every_category, report,
                        &visit);
  }

  template <class Visit>
  void for_each_along(const Ray<V>& ray, Visit visit) const {
    const auto report = [](b2ShapeId shape, b2Vec2 /*point*/, b2Vec2 normal, float fraction,
                           void* context) -> float {
      return (*static_cast<Visit*>(context))(CrossedPart{{shape}, {fraction, to_glm(normal)}});
    };
    b2World_CastRay(world_, to_b2(ray.origin), to_b2(ray.direction * ray.length), every_category,
                    report, &visit);
  }

 private:
  static constexpr b2QueryFilter every_category = {B2_DEFAULT_MASK_BITS, B2_DEFAULT_MASK_BITS};

  static V to_glm(b2Vec2 v) { return {v.x, v.y}; }
  static b2Vec2 to_b2(V v) { return {v.x, v.y}; }

  /// Calls `use(corners, radius)` for a shape, in its body's frame.
  static auto with_corners(b2ShapeId shape, auto&& use) {
    const b2ShapeType type = b2Shape_GetType(shape);
    if (type == b2_polygonShape) {
      const b2Polygon polygon = b2Shape_GetPolygon(shape);
      return use({polygon.vertices, static_cast<std::size_t>(polygon.count)}, polygon.radius);
    }
    if (type == b2_circleShape) {
      const b2Circle circle = b2Shape_GetCircle(shape);
      return use(std::array{circle.center}, circle.radius);
    }
    if (type == b2_capsuleShape) {
      const b2Capsule capsule = b2Shape_GetCapsule(shape);
      return use(std::array{capsule.center1, capsule.center2}, capsule.radius);
    }
    const b2Segment segment = type == b2_segmentShape ? b2Shape_GetSegment(shape)
                                                      : b2Shape_GetChainSegment(shape).segment;
    return use(std::array{segment.point1, segment.point2}, 0.0F);
  }

  /// Of its first 64 shapes.
  static Outline<V> outline_of(b2BodyId body) {
    OutlineOfCorners all;
    const auto add = [&](std::span<const b2Vec2> corners, float radius) {
      all.add(corners, radius);
    };
    std::array<b2ShapeId, 64> shapes;
    const int count = b2Body_GetShapes(body, shapes.data(), static_cast<int>(shapes.size()));
    for (const b2ShapeId shape : std::span(shapes.data(), static_cast<std::size_t>(count))) {
      if (!b2Shape_IsSensor(shape)) with_corners(shape, add);
    }
    return all.outline();
  }

  struct Part {
    b2ShapeId id;

    [[nodiscard]] b2ShapeId shape() const { return id; }
    [[nodiscard]] b2BodyId body() const { return b2Shape_GetBody(id); }
    [[nodiscard]] bool is_sensor() const { return b2Shape_IsSensor(id); }
    [[nodiscard]] bool moves() const { return Box2D::moves(id); }
    [[nodiscard]] Bounds<V> bounds() const {
      const b2AABB box = b2Shape_GetAABB(id);
      return {to_glm(box.lowerBound), to_glm(box.upperBound)};
    }

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& ray, float limit) const {
      const b2RayCastInput input{to_b2(ray.origin), to_b2(ray.direction * ray.length), limit};
      const b2CastOutput hit = b2Shape_RayCast(id, &input);
      if (!hit.hit) return std::nullopt;
      return Crossing<V>{hit.fraction, to_glm(hit.normal)};
    }

    [[nodiscard]] float gap(V from, V to, float limit) const {
      const b2Transform place = b2Body_GetTransform(body());
      const auto local = [&](V point) { return to_glm(b2InvTransformPoint(place, to_b2(point))); };
      const bool is_one_sided = b2Shape_GetType(id) == b2_chainSegmentShape;
      return with_corners(id, [&](std::span<const b2Vec2> corners, float radius) {
        if (is_one_sided && is_behind(corners, local(from))) return limit;
        return polygon_gap(corners, local(from), local(to)) - radius;
      });
    }
  };

  /// A shape that Box2D has already cast the ray at.
  struct CrossedPart : Part {
    Crossing<V> crossing;

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& /*ray*/, float /*limit*/) const {
      return crossing;
    }
  };

  b2WorldId world_;
};

}  // namespace thigmo::detail

#endif
