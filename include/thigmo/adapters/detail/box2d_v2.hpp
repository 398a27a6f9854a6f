#pragma once

#include <thigmo/adapters/detail/box2d_version.hpp>

#ifdef THIGMO_BOX2D_2_4

#include <box2d/b2_distance.h>

#include <cmath>
#include <cstdint>
#include <thigmo/adapters/detail/engine_world.hpp>
#include <thigmo/adapters/detail/polygons.hpp>

namespace thigmo::detail {

/// Walks the broad phase itself, because `b2World::QueryAABB` does not say which edge of a chain
/// it found.
class Box2D {
 public:
  using V = glm::vec2;
  using Physics = const b2World&;
  using BodyToRead = const b2Body&;
  using BodyToMove = b2Body&;
  using Shape = const b2Fixture&;

  template <class>
  static constexpr bool is_character = false;

  explicit Box2D(const b2World& world) : tree_(&world.GetContactManager().m_broadPhase) {}

  static Id id_of(const b2Body& body) { return reinterpret_cast<std::uintptr_t>(&body); }

  static bool moves(Shape fixture) { return fixture.GetBody()->GetType() != b2_staticBody; }

  static Pose<V> pose(const b2Body& body, const auto& rules) {
    const b2Transform& place = body.GetTransform();
    // The rules get a mutable body, because 2.4.1 gives out user data from no other.
    return {to_glm(place.p),
            to_glm(body.GetLinearVelocity()),
            {to_glm(place.q.GetXAxis()), to_glm(place.q.GetYAxis())},
            rules.id_of(const_cast<b2Body&>(body)),
            outline_of(body)};
  }

  static bool is_in_world(const b2Body& body) { return body.IsEnabled(); }
  static V free_axes(const b2Body& body) { return V(body.IsFixedRotation() ? 0.0F : 1.0F); }

  static void turn(b2Body& body, const Axes<V>& axes) {
    body.SetTransform(body.GetPosition(), std::atan2(axes[0].y, axes[0].x));
    body.SetAngularVelocity(0);
  }

  static void set_velocity(b2Body& body, V velocity, float /*dt*/) {
    body.SetLinearVelocity(to_b2(velocity));
  }
  static void wake(b2Body& body) { body.SetAwake(true); }

  void for_each_in(const Bounds<V>& bounds, auto&& visit) const {
    Visitor<decltype(visit)> visitor{tree_, visit};
    tree_->Query(&visitor, {to_b2(bounds.lower), to_b2(bounds.upper)});
  }

  void for_each_along(const Ray<V>& ray, auto&& visit) const {
    Visitor<decltype(visit)> visitor{tree_, visit};
    tree_->RayCast(&visitor, {to_b2(ray.origin), to_b2(ray.end()), 1});
  }

 private:
  static V to_glm(b2Vec2 v) { return {v.x, v.y}; }
  static b2Vec2 to_b2(V v) { return {v.x, v.y}; }

  /// Calls `use(corners, radius)` for a shape, or one edge of a chain, in its body's frame.
  static auto with_corners(const b2Shape& shape, int32 child, auto&& use) {
    b2DistanceProxy hull;
    hull.Set(&shape, child);
    // Any other shape's radius is a skin for the solver, which rays pass through.
    return use(std::span(hull.m_vertices, static_cast<std::size_t>(hull.m_count)),
               shape.GetType() == b2Shape::e_circle ? shape.m_radius : 0);
  }

  static Outline<V> outline_of(const b2Body& body) {
    OutlineOfCorners all;
    const auto add = [&](std::span<const b2Vec2> corners, float radius) {
      all.add(corners, radius);
    };
    for (const b2Fixture* part = body.GetFixtureList(); part != nullptr; part = part->GetNext()) {
      if (part->IsSensor()) continue;
      for (int32 child = 0; child < part->GetShape()->GetChildCount(); ++child)
        with_corners(*part->GetShape(), child, add);
    }
    return all.outline();
  }

  struct Part {
    const b2FixtureProxy& proxy;

    [[nodiscard]] b2Fixture& shape() const { return *proxy.fixture; }
    [[nodiscard]] b2Body& body() const { return *shape().GetBody(); }
    [[nodiscard]] bool is_sensor() const { return shape().IsSensor(); }
    [[nodiscard]] bool moves() const { return Box2D::moves(shape()); }
    [[nodiscard]] Bounds<V> bounds() const {
      return {to_glm(proxy.aabb.lowerBound), to_glm(proxy.aabb.upperBound)};
    }

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& ray, float limit) const {
      b2RayCastOutput hit;
      if (!shape().RayCast(&hit, {to_b2(ray.origin), to_b2(ray.end()), limit}, proxy.childIndex))
        return std::nullopt;
      return Crossing<V>{hit.fraction, to_glm(hit.normal)};
    }

    [[nodiscard]] float gap(V from, V to, float limit) const {
      const b2Shape& geometry = *shape().GetShape();
      const auto local = [&](V point) { return to_glm(body().GetLocalPoint(to_b2(point))); };
      const bool is_one_sided = geometry.GetType() == b2Shape::e_edge &&
                                static_cast<const b2EdgeShape&>(geometry).m_oneSided;
      return with_corners(geometry, proxy.childIndex,
                          [&](std::span<const b2Vec2> corners, float radius) {
                            if (is_one_sided && is_behind(corners, local(from))) return limit;
                            return polygon_gap(corners, local(from), local(to)) - radius;
                          });
    }
  };

  template <class Visit>
  struct Visitor {
    const b2BroadPhase* tree;
    Visit& visit;

    [[nodiscard]] Part part(int32 proxy) const {
      return {*static_cast<const b2FixtureProxy*>(tree->GetUserData(proxy))};
    }
    bool QueryCallback(int32 proxy) { return visit(part(proxy)); }
    float RayCastCallback(const b2RayCastInput& /*ray*/, int32 proxy) { return visit(part(proxy)); }
  };

  const b2BroadPhase* tree_;
};

}  // namespace thigmo::detail

#endif
