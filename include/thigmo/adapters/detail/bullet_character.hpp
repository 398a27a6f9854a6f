#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace thigmo::detail {

/// Reads what Bullet's character controller keeps protected. Its own `getLinearVelocity` adds a
/// distance per step to a speed, and does not say which of its two modes it is in.
class BulletCharacter : btKinematicCharacterController {
  using Controller = btKinematicCharacterController;

 public:
  BulletCharacter() = delete;

  static btPairCachingGhostObject& ghost(const Controller& controller) {
    return *(controller.*&BulletCharacter::m_ghostObject);
  }

  static const btVector3& up(const Controller& controller) {
    return controller.*&BulletCharacter::m_up;
  }

  static bool is_too_steep(const Controller& controller, const btVector3& normal) {
    return normal.dot(up(controller)) < controller.*&BulletCharacter::m_maxSlopeCosine;
  }

  /// m/s along `up`.
  static btScalar climb(const Controller& controller) {
    return controller.*&BulletCharacter::m_verticalVelocity;
  }

  /// m/s at which it tries to walk, where the world's steps last `step` seconds.
  static btVector3 walk(const Controller& controller, btScalar step) {
    const btVector3& given = controller.*&BulletCharacter::m_walkDirection;
    if (controller.*&BulletCharacter::m_useWalkDirection) return given / step;
    // A velocity that is given for one step at a time has always just run out. But a step that
    // moves leaves its target in the ground, and an idle one leaves it where the character is.
    const bool has_moved = controller.*&BulletCharacter::m_targetPosition !=
                           controller.*&BulletCharacter::m_currentPosition;
    const bool goes_on = controller.*&BulletCharacter::m_velocityTimeInterval > 0;
    return goes_on || has_moved || climb(controller) != 0 ? given : btVector3(0, 0, 0);
  }

  /// Holds for a second, whatever the length of a step. Falling stays the controller's.
  static void set_walk(Controller& controller, const btVector3& velocity) {
    const btVector3 level = velocity - up(controller) * velocity.dot(up(controller));
    if (level.fuzzyZero()) {
      // A zero velocity would switch gravity off.
      controller.setWalkDirection({0, 0, 0});
    } else {
      controller.setVelocityForTimeInterval(
          level, 1 - controller.*&BulletCharacter::m_velocityTimeInterval);
    }
  }
};

}  // namespace thigmo::detail
