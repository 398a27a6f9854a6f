#pragma once

#include <LinearMath/btScalar.h>

#if BT_BULLET_VERSION < 300 || BT_BULLET_VERSION >= 400
// Unlike #error, a missing file ends the build at once.
#include <thigmo supports Bullet 3, and this is another version>
#endif

#include <cstdint>
#include <thigmo/adapters/detail/bullet_engine.hpp>

// For Bullet 3. Its vectors are `glm::vec3`, or `glm::dvec3` under `BT_USE_DOUBLE_PRECISION`.
namespace thigmo {

/// What the adapter asks of the game. Derive from it and restate only what differs.
struct BulletRules {
  /// Unit; the way that a body faces, in its own frame.
  detail::Bullet::V forward = {1, 0, 0};
  /// In the world, and in a body's own frame.
  Axis up = Axis::y;

  /// The object's address.
  [[nodiscard]] Id id_of(const btCollisionObject& object) const {
    return reinterpret_cast<std::uintptr_t>(&object);
  }

  /// It is never asked about a soft body, or an object with `CF_NO_CONTACT_RESPONSE`. Plans pass
  /// through dynamic and kinematic bodies and characters, so say here which of those are doors.
  [[nodiscard]] bool stops(const btCollisionObject& object, Purpose purpose) const {
    return purpose != Purpose::plan || !detail::Bullet::moves(object);
  }

  /// The controller that moves a ghost, if the game knows. A ghost has no velocity of its own.
  [[nodiscard]] const btKinematicCharacterController* character_of(
      const btCollisionObject& /*ghost*/) const {
    return nullptr;
  }
};

/// Made from a `btCollisionWorld` or any dynamics world. It reads any `btCollisionObject`, and
/// applies commands to a `btRigidBody`; it does both for a `btKinematicCharacterController`.
/// `detail::EngineWorld` lists its members.
///
/// Threads: one at a time. Bullet's broad phase keeps a single stack for all rays, so two threads
/// get wrong answers with no warning.
template <class Rules>
using BasicBulletWorld = detail::EngineWorld<detail::Bullet, Rules>;

/// With the default rules.
using BulletWorld = BasicBulletWorld<BulletRules>;

}  // namespace thigmo
