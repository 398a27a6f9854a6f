#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>
#include <kit/engines/physics.hpp>
#include <memory>
#include <thigmo/adapters/bullet.hpp>
#include <utility>
#include <vector>

namespace kit {

class BulletPhysics {
 public:
  using V = glm::vec3;
  using Handle = std::reference_wrapper<btRigidBody>;

  struct Rules : thigmo::BulletRules {
    [[nodiscard]] bool stops(const btCollisionObject& object, thigmo::Purpose purpose) const {
      return (object.getUserIndex() & bit_of(purpose)) != 0;
    }
  };

  /// `gravity` is in m/s², down the Y axis.
  explicit BulletPhysics(float gravity = 0) { engine_.setGravity({0, -gravity, 0}); }

  btDynamicsWorld& engine() { return engine_; }
  thigmo::BasicBulletWorld<Rules> world() { return thigmo::BasicBulletWorld<Rules>(engine_); }

  Handle add(const thigmo::Shape3& shape, Motion motion = Motion::fixed) {
    const V centre = centre_of(shape);
    btRigidBody& body =
        shape.kind == thigmo::Shape3::Kind::box
            ? add(std::make_unique<btBoxShape>(to_bt(shape.b - centre)), centre, motion)
            : add(std::make_unique<btSphereShape>(shape.radius), centre, motion);
    if (bits_of(shape.stops) != 0) {
      body.setUserIndex(bits_of(shape.stops));
    } else {
      body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    }
    return body;
  }

  Handle add(const Mesh& mesh) {
    btTriangleMesh& triangles = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    for (std::size_t i = 0; i < mesh.corners.size(); i += 3) {
      triangles.addTriangle(to_bt(mesh.corners[i]), to_bt(mesh.corners[i + 1]),
                            to_bt(mesh.corners[i + 2]));
    }
    return add(std::make_unique<btBvhTriangleMeshShape>(&triangles, true), V(0), Motion::fixed);
  }

  Handle add(std::unique_ptr<btCollisionShape> shape, const V& centre, Motion motion) {
    const btScalar mass = motion == Motion::dynamic ? 1 : 0;
    btRigidBody::btRigidBodyConstructionInfo definition(mass, nullptr, shape.get());
    if (motion == Motion::dynamic) shape->calculateLocalInertia(mass, definition.m_localInertia);
    definition.m_startWorldTransform.setOrigin(to_bt(centre));
    definition.m_linearDamping = linear_damping;
    definition.m_friction = 0;
    shapes_.push_back(std::move(shape));
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(definition));
    engine_.addRigidBody(&body);
    return body;
  }

  void step(float dt) { engine_.stepSimulation(dt, 0); }

  static bool is_awake(btRigidBody& body) { return body.isActive(); }

  static void push(btRigidBody& body, const V& change) {
    body.activate();
    body.applyCentralImpulse(to_bt(change) * body.getMass());
  }

  bool touches_wall(btRigidBody& body) {
    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
      const btPersistentManifold& pair = *dispatcher_.getManifoldByIndexInternal(i);
      if (pair.getBody0() != &body && pair.getBody1() != &body) continue;
      if (!pair.getBody0()->isStaticObject() && !pair.getBody1()->isStaticObject()) continue;
      for (int point = 0; point < pair.getNumContacts(); ++point) {
        if (pair.getContactPoint(point).getDistance() <= 0) return true;
      }
    }
    return false;
  }

 private:
  static btVector3 to_bt(const V& v) { return {v.x, v.y, v.z}; }

  // The world comes last, because it still uses its bodies while it is destroyed.
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld engine_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace kit
