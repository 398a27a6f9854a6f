#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <new>
#include <thigmo/adapters/detail/bullet_gap.hpp>
#include <thigmo/adapters/detail/engine_world.hpp>

namespace thigmo::detail {

class Bullet {
 public:
  using V = glm::vec<3, btScalar>;
  using Physics = btCollisionWorld&;
  using BodyToRead = const btCollisionObject&;
  using BodyToMove = btRigidBody&;

  explicit Bullet(btCollisionWorld& world) : world_(&world) {}

  static Pose<V> pose(const btCollisionObject& object, const auto& rules) {
    const btTransform& place = object.getWorldTransform();
    const auto axis = [&](int index) { return to_glm(place.getBasis().getColumn(index)); };
    // Laundered, or GCC warns that a ghost is too small for the cast that it never gets.
    const btRigidBody* const body = btRigidBody::upcast(std::launder(&object));
    return {to_glm(place.getOrigin()),
            body != nullptr ? to_glm(body->getLinearVelocity()) : V(0),
            {axis(0), axis(1), axis(2)},
            rules.id_of(object)};
  }

  static void turn(btRigidBody& body, const Axes<V>& axes) {
    const btMatrix3x3 rows(to_bt(axes[0]), to_bt(axes[1]), to_bt(axes[2]));
    body.setAngularVelocity({0, 0, 0});
    body.setCenterOfMassTransform(btTransform(rows.transpose(), body.getCenterOfMassPosition()));
  }

  static void set_velocity(btRigidBody& body, V velocity) {
    body.setLinearVelocity(to_bt(velocity));
  }
  /// Also restarts the timer that puts a body below 0.8 m/s to sleep.
  static void wake(btRigidBody& body) { body.activate(); }

  void for_each_in(const Bounds<V>& bounds, auto&& visit) const {
    Visitor<btBroadphaseAabbCallback, decltype(visit)> visitor(visit);
    world_->getBroadphase()->aabbTest(to_bt(bounds.lower), to_bt(bounds.upper), visitor);
  }

  void for_each_along(const Ray<V>& ray, auto&& visit) const {
    Visitor<btBroadphaseRayCallback, decltype(visit)> visitor(visit);
    for_each_axis<V>([&](auto axis) {
      const btScalar pace = ray.direction[axis] == 0 ? BT_LARGE_FLOAT : 1 / ray.direction[axis];
      visitor.m_rayDirectionInverse.m_floats[axis] = pace;
      visitor.m_signs[axis] = pace < 0 ? 1 : 0;
    });
    visitor.m_lambda_max = ray.length;
    world_->getBroadphase()->rayTest(to_bt(ray.origin), to_bt(ray.end()), visitor);
  }

 private:
  static V to_glm(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
  static btVector3 to_bt(const V& v) { return {v.x, v.y, v.z}; }

  struct Part {
    const btBroadphaseProxy& proxy;

    [[nodiscard]] btCollisionObject& body() const {
      return *static_cast<btCollisionObject*>(proxy.m_clientObject);
    }
    [[nodiscard]] const btCollisionObject& shape() const { return body(); }
    /// Soft bodies count too, because only their own kind of world can cast at them.
    [[nodiscard]] bool is_sensor() const {
      return !body().hasContactResponse() || body().getCollisionShape()->isSoftBody();
    }
    [[nodiscard]] Bounds<V> bounds() const {
      return {to_glm(proxy.m_aabbMin), to_glm(proxy.m_aabbMax)};
    }

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& ray, btScalar limit) const {
      const btVector3 from = to_bt(ray.origin);
      const btVector3 to = to_bt(ray.end());
      btScalar entry = limit;
      btVector3 face;
      if (!btRayAabb(from, to, proxy.m_aabbMin, proxy.m_aabbMax, entry, face)) return std::nullopt;
      btCollisionWorld::ClosestRayResultCallback hit(from, to);
      hit.m_closestHitFraction = limit;
      const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
      btCollisionWorld::rayTestSingle(btTransform(unturned, from), btTransform(unturned, to),
                                      &body(), body().getCollisionShape(),
                                      body().getWorldTransform(), hit);
      if (!hit.hasHit()) return std::nullopt;
      return Crossing<V>{hit.m_closestHitFraction,
                         polar(to_glm(hit.m_hitNormalWorld), V(0)).direction};
    }

    [[nodiscard]] btScalar gap(V from, V to, btScalar limit) const {
      const btTransform& place = body().getWorldTransform();
      return BulletGap::between(*body().getCollisionShape(), place.invXform(to_bt(from)),
                                place.invXform(to_bt(to)), limit);
    }
  };

  /// Bullet's broad phases go on whatever `process` returns, so it remembers having finished.
  template <class Callback, class Visit>
  struct Visitor : Callback {
    Visit& visit;
    bool goes_on = true;

    explicit Visitor(Visit& to_call) : visit(to_call) {}
    bool process(const btBroadphaseProxy* proxy) override {
      return goes_on = goes_on && static_cast<bool>(visit(Part{*proxy}));
    }
  };

  btCollisionWorld* world_;
};

}  // namespace thigmo::detail
