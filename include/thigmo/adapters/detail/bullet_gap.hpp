#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConcaveShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <LinearMath/btAabbUtil2.h>

namespace thigmo::detail {

/// Measures from a segment to a Bullet shape. The world's own `contactTest` would allocate.
class BulletGap : btTriangleCallback {
 public:
  /// m, up to `limit`. The segment is in the shape's own frame.
  static btScalar between(const btCollisionShape& shape, const btVector3& from, const btVector3& to,
                          btScalar limit) {
    BulletGap gap(from, to, limit);
    if (shape.isConvex()) {
      gap.measure_convex(static_cast<const btConvexShape&>(shape), shape.getMargin());
    } else if (shape.isCompound()) {
      gap.measure_children(static_cast<const btCompoundShape&>(shape));
    } else if (shape.isConcave()) {
      static_cast<const btConcaveShape&>(shape).processAllTriangles(&gap, gap.lower_, gap.upper_);
    }
    return gap.least_;
  }

 private:
  BulletGap(const btVector3& from, const btVector3& to, btScalar limit)
      : from_(from), to_(to), lower_(from), upper_(from), least_(limit) {
    lower_.setMin(to);
    upper_.setMax(to);
    lower_ -= btVector3(limit, limit, limit);
    upper_ += btVector3(limit, limit, limit);
  }

  void measure_convex(const btConvexShape& shape, btScalar margin) {
    const btTriangleShape segment(from_, to_, to_);
    const btTransform& same = btTransform::getIdentity();
    btGjkEpaSolver2::sResults cores;
    const bool are_apart = btGjkEpaSolver2::Distance(&segment, same, &shape, same, from_, cores);
    least_ = btMin(least_, are_apart ? cores.distance - margin : 0);
  }

  void measure_children(const btCompoundShape& compound) {
    for (int i = 0; i < compound.getNumChildShapes() && least_ > 0; ++i) {
      const btCollisionShape& child = *compound.getChildShape(i);
      const btTransform& place = compound.getChildTransform(i);
      btVector3 lower;
      btVector3 upper;
      child.getAabb(place, lower, upper);
      if (TestAabbAgainstAabb2(lower, upper, lower_, upper_))
        least_ = between(child, place.invXform(from_), place.invXform(to_), least_);
    }
  }

  void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
    if (least_ > 0) measure_convex(btTriangleShape(corners[0], corners[1], corners[2]), 0);
  }

  btVector3 from_;
  btVector3 to_;
  btVector3 lower_;  // with upper_, holds all that is within the limit
  btVector3 upper_;
  btScalar least_;
};

}  // namespace thigmo::detail
