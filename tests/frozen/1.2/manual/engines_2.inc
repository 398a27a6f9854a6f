#include <thigmo/adapters/bullet.hpp>

struct MyRules : thigmo::BulletRules {
  bool stops(const btCollisionObject& object, thigmo::Purpose purpose) const {
    const bool is_door = object.getUserIndex() == 7;  // kinematic, but paths must go round it
    return is_door || BulletRules::stops(object, purpose);
  }
};

using MyWorld = thigmo::BasicBulletWorld<MyRules>;  // MyWorld(physics) or MyWorld(physics, rules)
