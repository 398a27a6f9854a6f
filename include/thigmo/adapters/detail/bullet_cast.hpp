#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace thigmo::detail {

/// Casts a segment at one Bullet shape, going round the faults in Bullet's own ray test:
/// that is off by decimetres on a crate and by metres on a wide floor. As there, a segment that
/// starts inside a convex shape misses it.
class BulletCast {
 public:
  btScalar fraction;             ///< Of the segment; the limit, until something is hit.
  btVector3 normal = {0, 0, 0};  ///< Of any length.
  bool has_hit = false;

  /// The segment and the normal are in the frame that `place` is in.
  BulletCast(btCollisionObject& object, const btCollisionShape& shape, const btTransform& place,
             const btVector3& from, const btVector3& to, btScalar limit)
      : fraction(limit), object_(&object), from_(place.invXform(from)), to_(place.invXform(to)) {
    if (shape.isCompound()) {
      cast_children(static_cast<const btCompoundShape&>(shape));
    } else if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
      cast_box(shape);
    } else if (shape.isConvex()) {
      cast_convex(static_cast<const btConvexShape&>(shape));
    } else if (shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE) {
      cast_terrain(static_cast<const btHeightfieldTerrainShape&>(shape));
    } else {
      cast_between(shape, 0, 1);
      // Bullet gives the normal of the mesh as it was before scaling.
      if (shape.getShapeType() == SCALED_TRIANGLE_MESH_SHAPE_PROXYTYPE)
        normal = normal / shape.getLocalScaling();
    }
    normal = place.getBasis() * normal;
  }

 private:
  struct Stretch {
    btScalar begin;
    btScalar end;
    int axis = -1;  ///< Of the face that it enters by; -1 if it starts inside.
  };

  /// The fractions between which the segment is within `margin` of the shape's bounds.
  [[nodiscard]] Stretch stretch_near(const btCollisionShape& shape, btScalar margin) const {
    btVector3 lower;
    btVector3 upper;
    shape.getAabb(btTransform::getIdentity(), lower, upper);
    Stretch stretch{0, 1};
    for (int axis = 0; axis < 3; ++axis) {
      const btScalar below = lower[axis] - margin - from_[axis];
      const btScalar above = upper[axis] + margin - from_[axis];
      const btScalar span = to_[axis] - from_[axis];
      if (span == 0) {
        if (below > 0 || above < 0) return {1, 0};
      } else {
        const btScalar entry = (span > 0 ? below : above) / span;
        if (entry > stretch.begin) stretch = {entry, stretch.end, axis};
        btSetMin(stretch.end, (span > 0 ? above : below) / span);
      }
    }
    return stretch;
  }

  void cast_between(const btCollisionShape& shape, btScalar begin, btScalar end,
                    unsigned flags = 0) {
    if (begin >= end || begin >= fraction) return;
    const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
    const btTransform from(unturned, from_.lerp(to_, begin));
    const btTransform to(unturned, from_.lerp(to_, end));
    btCollisionWorld::ClosestRayResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_flags = flags;
    btCollisionWorld::rayTestSingle(from, to, object_, &shape, btTransform::getIdentity(), hit);
    if (hit.hasHit()) take(begin + (end - begin) * hit.m_closestHitFraction, hit.m_hitNormalWorld);
  }

  void take(btScalar found, const btVector3& found_normal) {
    if (found >= fraction) return;
    fraction = found;
    normal = found_normal;
    has_hit = true;
  }

  void cast_box(const btCollisionShape& box) {
    const Stretch stretch = stretch_near(box, 0);
    if (stretch.axis < 0 || stretch.begin > stretch.end) return;
    btVector3 face(0, 0, 0);
    face[stretch.axis] = from_[stretch.axis] - to_[stretch.axis];
    take(stretch.begin, face.normalized());
  }

  /// Steps to the plane through the nearest point, which never passes a convex surface.
  void cast_convex(const btConvexShape& shape) {
    const Stretch stretch = stretch_near(shape, btScalar(0.1));
    const btSphereShape point(0);
    const btTransform& same = btTransform::getIdentity();
    btVector3 outwards(0, 0, 0);
    btScalar reached = stretch.begin;
    for (int step = 0; reached <= stretch.end && reached < fraction; ++step) {
      const btTransform place(same.getBasis(), from_.lerp(to_, reached));
      btGjkEpaSolver2::sResults cores;
      const bool is_apart =
          btGjkEpaSolver2::Distance(&point, place, &shape, same, place.getOrigin(), cores);
      const btScalar gap = is_apart ? cores.distance - shape.getMargin() : 0;
      if (step == 0 && gap <= 0) return;
      // Very near a surface, the direction to it is mostly rounding.
      if (step == 0 || (is_apart && cores.distance > btScalar(1e-3))) outwards = cores.normal;
      const btScalar closing = outwards.dot(from_ - to_);
      if (closing <= 0) return;
      if (gap < btScalar(2e-4) || step == 32) {
        take(reached, outwards);
        return;
      }
      reached += gap / closing;
    }
  }

  /// Bullet's walk over a heightfield takes Y for up. Without it, Bullet tries every cell in the
  /// bounds of the ray, so the ray goes in short pieces.
  void cast_terrain(const btHeightfieldTerrainShape& terrain) {
    if (terrain.getUpAxis() == 1) {
      cast_between(terrain, 0, 1);
      return;
    }
    const Stretch stretch = stretch_near(terrain, btScalar(0.1));
    if (stretch.begin >= stretch.end) return;
    btVector3 cells = (to_ - from_) * (stretch.end - stretch.begin) / terrain.getLocalScaling();
    cells[terrain.getUpAxis()] = 0;
    const int pieces = 1 + static_cast<int>(cells.length() / 4);
    const btScalar piece = (stretch.end - stretch.begin) / static_cast<btScalar>(pieces);
    for (int i = 0; i < pieces && !has_hit; ++i) {
      const btScalar begin = stretch.begin + piece * static_cast<btScalar>(i);
      // They overlap, so that a surface at a joint is not lost.
      cast_between(terrain, begin, btMin(begin + piece * btScalar(1.05), btScalar(1)),
                   btTriangleRaycastCallback::kF_DisableHeightfieldAccelerator);
    }
  }

  void cast_child(const btCompoundShape& compound, int index) {
    const BulletCast child(*object_, *compound.getChildShape(index),
                           compound.getChildTransform(index), from_, to_, fraction);
    if (child.has_hit) take(child.fraction, child.normal);
  }

  void cast_children(const btCompoundShape& compound) {
    struct Children : btDbvt::ICollide {
      BulletCast& cast;
      const btCompoundShape& parent;

      Children(BulletCast& outer, const btCompoundShape& shape) : cast(outer), parent(shape) {}
      using btDbvt::ICollide::Process;
      // NOLINTNEXTLINE(modernize-use-override): under MSVC it is not virtual
      void Process(const btDbvtNode* leaf) { cast.cast_child(parent, leaf->dataAsInt); }
    };
    if (const btDbvt* const tree = compound.getDynamicAabbTree(); tree != nullptr && from_ != to_) {
      Children children(*this, compound);
      btDbvt::rayTest(tree->m_root, from_, to_, children);
    } else {
      for (int i = 0; i < compound.getNumChildShapes(); ++i) cast_child(compound, i);
    }
  }

  btCollisionObject* object_;
  btVector3 from_;  // with to_, in the shape's own frame
  btVector3 to_;
};

}  // namespace thigmo::detail
