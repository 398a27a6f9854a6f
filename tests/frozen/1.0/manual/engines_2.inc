// NOLINTBEGIN
#include <thigmo/adapters/bullet.hpp>

constexpr int glass = 1 << 6;

struct MyRules : thigmo::BulletRules {
  MyRules() { forward = {0, 0, -1}; }

  thigmo::Id id_of(const btCollisionObject& object) const {
    return static_cast<thigmo::Id>(object.getUserIndex());
  }

  bool stops(const btCollisionObject& object, thigmo::Purpose purpose) const {
    const bool is_glass = (object.getBroadphaseHandle()->m_collisionFilterGroup & glass) != 0;
    if (is_glass && purpose == thigmo::Purpose::sight) return false;
    return BulletRules::stops(object, purpose);
  }
};

using MyWorld = thigmo::BasicBulletWorld<MyRules>;  // MyWorld(physics) or MyWorld(physics, rules)
// NOLINTEND
