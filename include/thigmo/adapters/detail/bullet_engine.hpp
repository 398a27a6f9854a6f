#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <concepts>
#include <new>
#include <thigmo/adapters/detail/bullet_cast.hpp>
#include <thigmo/adapters/detail/bullet_character.hpp>
#include <thigmo/adapters/detail/bullet_gap.hpp>
#include <thigmo/adapters/detail/engine_world.hpp>

namespace thigmo::detail {

class Bullet {
 public:
  using V = glm::vec<3, btScalar>;
  using Physics = btCollisionWorld&;
  using BodyToRead = const btCollisionObject&;
  using BodyToMove = btRigidBody&;

  using Controller = btKinematicCharacterController;

  template <class C>
  static constexpr bool is_character = std::derived_from<C, Controller>;

  explicit Bullet(btCollisionWorld& world) : world_(&world) {}

  /// Kinematic bodies and ghosts often have the static flag as well.
  static bool moves(const btCollisionObject& object) {
    constexpr int driven =
        btCollisionObject::CF_KINEMATIC_OBJECT | btCollisionObject::CF_CHARACTER_OBJECT;
    return !object.isStaticObject() || (object.getCollisionFlags() & driven) != 0 ||
           is_ghost(object);
  }

  [[nodiscard]] Pose<V> pose(const btCollisionObject& object, const auto& rules) const {
    if constexpr (requires { rules.character_of(object); }) {
      if (const Controller* const controller =
              is_ghost(object) ? rules.character_of(object) : nullptr)
        return pose(*controller, rules);
    }
    return own_pose(object, rules);
  }

  [[nodiscard]] Pose<V> pose(const Controller& controller, const auto& rules) const {
    Pose<V> pose = own_pose(BulletCharacter::ghost(controller), rules);
    pose.velocity = unblocked(controller, pose, to_glm(BulletCharacter::walk(controller, step()))) +
                    to_glm(BulletCharacter::up(controller) * BulletCharacter::climb(controller));
    return pose;
  }

  static Controller& moved_by(Controller& controller) { return controller; }

  static bool is_in_world(const btCollisionObject& object) {
    return object.getBroadphaseHandle() != nullptr;
  }
  static bool is_in_world(const Controller& controller) {
    return is_in_world(BulletCharacter::ghost(controller));
  }

  static V free_axes(const btRigidBody& body) { return to_glm(body.getAngularFactor().absolute()); }

  static void turn(btRigidBody& body, const Axes<V>& axes) {
    const btTransform place(to_rotation(axes), body.getCenterOfMassPosition());
    body.setAngularVelocity({0, 0, 0});
    if (body.isKinematicObject()) {
      put(body, place);
    } else {
      body.setCenterOfMassTransform(place);
    }
  }
  static void turn(Controller& controller, const Axes<V>& axes) {
    BulletCharacter::ghost(controller).getWorldTransform().setRotation(to_rotation(axes));
  }

  void set_velocity(btRigidBody& body, V velocity, btScalar dt) const {
    body.setLinearVelocity(to_bt(velocity));
    if (!body.isKinematicObject() || velocity == V(0)) return;
    btTransform place = body.getWorldTransform();
    place.getOrigin() += to_bt(velocity * (dt > 0 ? dt : step()));
    put(body, place);
  }
  static void set_velocity(Controller& controller, V velocity, btScalar /*dt*/) {
    BulletCharacter::set_walk(controller, to_bt(velocity));
  }

  /// Also restarts the timer that puts a body below 0.8 m/s to sleep.
  static void wake(btRigidBody& body) { body.activate(body.isKinematicObject()); }
  static void wake(const Controller& /*controller*/) {}

  static V gravity_on(const btRigidBody& body) {
    const bool rubs = !body.isStaticOrKinematicObject() && body.getFriction() != 0;
    return rubs ? to_glm(body.getGravity()) : V(0);
  }

  static void carry(btRigidBody& body, const V& up, btScalar acceleration) {
    const btScalar lacking = acceleration * body.getMass() - dot(to_glm(body.getTotalForce()), up);
    if (lacking > 0) body.applyCentralForce(to_bt(up * lacking));
  }

  void for_each_solid_to(const btCollisionObject& object, const Bounds<V>& bounds,
                         auto&& visit) const {
    const btBroadphaseProxy& own = *object.getBroadphaseHandle();
    for_each_in(bounds, [&](const Part& part) {
      const bool is_solid = &part.proxy != &own && !part.is_sensor() &&
                            (own.m_collisionFilterGroup & part.proxy.m_collisionFilterMask) != 0 &&
                            (own.m_collisionFilterMask & part.proxy.m_collisionFilterGroup) != 0 &&
                            object.checkCollideWith(&part.body());
      return !is_solid || visit(part);
    });
  }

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

  static btQuaternion to_rotation(const Axes<V>& axes) {
    btQuaternion rotation;
    btMatrix3x3(to_bt(axes[0]), to_bt(axes[1]), to_bt(axes[2])).transpose().getRotation(rotation);
    return rotation.normalized();
  }

  static bool is_ghost(const btCollisionObject& object) {
    return object.getInternalType() == btCollisionObject::CO_GHOST_OBJECT;
  }

  static bool is_round(const btCollisionShape& shape) {
    if (shape.isCompound()) {
      const auto& compound = static_cast<const btCompoundShape&>(shape);
      return compound.getNumChildShapes() == 1 && is_round(*compound.getChildShape(0));
    }
    const int type = shape.getShapeType();
    return type == SPHERE_SHAPE_PROXYTYPE || type == CAPSULE_SHAPE_PROXYTYPE ||
           type == CYLINDER_SHAPE_PROXYTYPE;
  }

  static Outline<V> outline_of(const btCollisionShape* shape) {
    if (shape == nullptr) return {};
    btVector3 lower;
    btVector3 upper;
    shape->getAabb(btTransform::getIdentity(), lower, upper);
    return {{to_glm(lower), to_glm(upper)}, is_round(*shape)};
  }

  static Pose<V> own_pose(const btCollisionObject& object, const auto& rules) {
    const btTransform& place = object.getWorldTransform();
    const auto axis = [&](int index) { return to_glm(place.getBasis().getColumn(index)); };
    // Laundered, or GCC warns that a ghost is too small for the cast that it never gets.
    const btRigidBody* const body = btRigidBody::upcast(std::launder(&object));
    return {to_glm(place.getOrigin()),
            body != nullptr ? to_glm(body->getLinearVelocity()) : V(0),
            {axis(0), axis(1), axis(2)},
            rules.id_of(object),
            outline_of(object.getCollisionShape())};
  }

  /// Bullet takes a kinematic body's place from its motion state, and its velocity from the change.
  static void put(btRigidBody& body, const btTransform& place) {
    body.setWorldTransform(place);
    if (btMotionState* const state = body.getMotionState()) state->setWorldTransform(place);
  }

  /// s; the length of the last step, or Bullet's default before the first.
  [[nodiscard]] btScalar step() const {
    const btScalar last = world_->getDispatchInfo().m_timeStep;
    return last > 0 ? last : btScalar(1) / 60;
  }

  /// What a wall that the character is up against leaves of its walk. The controller does not say.
  [[nodiscard]] V unblocked(const Controller& controller, const Pose<V>& pose, V walk) const {
    if (walk == V(0) || !is_in_world(controller)) return walk;
    const V up = to_glm(BulletCharacter::up(controller));
    const btScalar touch = pose.outline.least_half() + btScalar(0.03);
    const Ray<V> ahead{pose.position, polar(walk).direction, 4 * touch};
    for_each_solid_to(BulletCharacter::ghost(controller),
                      Bounds<V>::around(ahead.origin, ahead.end()), [&](const Part& part) {
                        const auto hit = part.cast(ahead, 1);
                        if (!hit || !BulletCharacter::is_too_steep(controller, to_bt(hit->normal)))
                          return true;
                        const V wall = polar(across(hit->normal, up), V(0)).direction;
                        if (hit->fraction * ahead.length * -dot(wall, ahead.direction) < touch)
                          walk -= wall * smaller(dot(walk, wall), 0);
                        return true;
                      });
    return walk;
  }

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
    [[nodiscard]] bool moves() const { return Bullet::moves(body()); }
    [[nodiscard]] Bounds<V> bounds() const {
      return {to_glm(proxy.m_aabbMin), to_glm(proxy.m_aabbMax)};
    }

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& ray, btScalar limit) const {
      const btVector3 from = to_bt(ray.origin);
      const btVector3 to = to_bt(ray.end());
      btScalar entry = limit;
      btVector3 face;
      if (!btRayAabb(from, to, proxy.m_aabbMin, proxy.m_aabbMax, entry, face)) return std::nullopt;
      const BulletCast hit(body(), *body().getCollisionShape(), body().getWorldTransform(), from,
                           to, limit);
      if (!hit.has_hit) return std::nullopt;
      return Crossing<V>{hit.fraction, polar(to_glm(hit.normal), V(0)).direction};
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
