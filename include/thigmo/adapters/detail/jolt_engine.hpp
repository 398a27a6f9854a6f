#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <thigmo/adapters/detail/engine_world.hpp>

namespace thigmo::detail {

class Jolt {
 public:
  using V = glm::vec<3, JPH::Real>;
  using Physics = JPH::PhysicsSystem&;
  using BodyToRead = JPH::BodyID;
  using BodyToMove = JPH::BodyID;

  explicit Jolt(JPH::PhysicsSystem& system) : system_(&system) {}

  [[nodiscard]] Pose<V> pose(JPH::BodyID id, const auto& rules) const {
    const JPH::BodyLockRead lock(system_->GetBodyLockInterface(), id);
    if (!lock.Succeeded()) return {.axes = {V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)}};
    const JPH::Body& body = lock.GetBody();
    const JPH::Mat44 axes = JPH::Mat44::sRotation(body.GetRotation());
    return {to_glm(body.GetPosition()),
            to_glm(body.GetLinearVelocity()),
            {to_glm(axes.GetAxisX()), to_glm(axes.GetAxisY()), to_glm(axes.GetAxisZ())},
            rules.id_of(body)};
  }

  void turn(JPH::BodyID id, const Axes<V>& axes) const {
    const auto column = [&](std::size_t index) { return JPH::Vec4(to_jolt(axes[index]), 0); };
    const JPH::Mat44 rotation(column(0), column(1), column(2), JPH::Vec3::sZero());
    bodies().SetRotation(id, rotation.GetQuaternion().Normalized(), JPH::EActivation::DontActivate);
    bodies().SetAngularVelocity(id, JPH::Vec3::sZero());
  }

  void set_velocity(JPH::BodyID id, V velocity) const {
    bodies().SetLinearVelocity(id, to_jolt(velocity));
  }
  /// Also restarts the timer that puts a slow body to sleep.
  void wake(JPH::BodyID id) const { bodies().ActivateBody(id); }

  void for_each_in(const Bounds<V>& bounds, auto&& visit) const {
    const auto collect = [&](JPH::BodyID id, JPH::CollideShapeBodyCollector& search) {
      with_part(id, [&](const Part& part) {
        if (!visit(part)) search.ForceEarlyOut();
      });
    };
    Collector<JPH::CollideShapeBodyCollector, decltype(collect)> collector(collect);
    const JPH::AABox box(to_place(bounds.lower), to_place(bounds.upper));
    system_->GetBroadPhaseQuery().CollideAABox(box, collector);
  }

  void for_each_along(const Ray<V>& ray, auto&& visit) const {
    const auto collect = [&](const JPH::BroadPhaseCastResult& found,
                             JPH::RayCastBodyCollector& search) {
      with_part(found.mBodyID, [&](const Part& part) {
        const auto limit = static_cast<float>(visit(part));
        if (limit < 1) search.UpdateEarlyOutFraction(limit);
      });
    };
    Collector<JPH::RayCastBodyCollector, decltype(collect)> collector(collect);
    system_->GetBroadPhaseQuery().CastRay(JPH::RayCast(to_jolt(ray)), collector);
  }

 private:
  static V to_glm(const auto& v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
  static JPH::RVec3 to_place(const V& v) { return {v.x, v.y, v.z}; }
  static JPH::Vec3 to_jolt(const V& v) { return JPH::Vec3(to_place(v)); }
  static JPH::RRayCast to_jolt(const Ray<V>& ray) {
    return {to_place(ray.origin), to_jolt(ray.direction * ray.length)};
  }

  struct Part {
    const JPH::Body& locked;

    [[nodiscard]] const JPH::Body& body() const { return locked; }
    [[nodiscard]] const JPH::Body& shape() const { return locked; }
    [[nodiscard]] bool is_sensor() const { return locked.IsSensor(); }
    [[nodiscard]] Bounds<V> bounds() const {
      const JPH::AABox& box = locked.GetWorldSpaceBounds();
      return {to_glm(box.mMin), to_glm(box.mMax)};
    }

    [[nodiscard]] std::optional<Crossing<V>> cast(const Ray<V>& ray, JPH::Real limit) const {
      const JPH::RRayCast line = to_jolt(ray);
      JPH::RayCastResult hit;
      hit.mFraction = static_cast<float>(limit);
      // The broad phase's own test, so that a fan agrees with it on rays that graze.
      const JPH::AABox& box = locked.GetWorldSpaceBounds();
      const JPH::RayInvDirection pace(line.mDirection);
      if (JPH::RayAABox(JPH::Vec3(line.mOrigin), pace, box.mMin, box.mMax) >= hit.mFraction)
        return std::nullopt;
      const JPH::TransformedShape placed = locked.GetTransformedShape();
      if (!placed.CastRay(line, hit)) return std::nullopt;
      if (hit.mFraction <= 0) return Crossing<V>{};
      const JPH::RVec3 point = line.GetPointOnRay(hit.mFraction);
      return Crossing<V>{hit.mFraction,
                         to_glm(placed.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point))};
    }

    /// The limit, less how deep the shape reaches into a ball or capsule of that radius.
    [[nodiscard]] JPH::Real gap(V from, V to, JPH::Real limit) const {
      const auto radius = static_cast<float>(limit);
      const Polar<V> line = polar(to - from);
      const JPH::RVec3 middle = to_place((from + to) * JPH::Real(0.5));
      if (line.length == 0)
        return limit - depth_in(JPH::SphereShape(radius), JPH::RMat44::sTranslation(middle));
      const auto along = JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), to_jolt(line.direction));
      return limit - depth_in(JPH::CapsuleShape(static_cast<float>(line.length / 2), radius),
                              JPH::RMat44::sRotationTranslation(along, middle));
    }

    [[nodiscard]] float depth_in(const JPH::Shape& probe, JPH::RMat44Arg place) const {
      probe.SetEmbedded();
      JPH::CollideShapeSettings settings;
      settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
      settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
      JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> deepest;
      locked.GetTransformedShape().CollideShape(&probe, JPH::Vec3::sReplicate(1), place, settings,
                                                place.GetTranslation(), deepest);
      return deepest.HadHit() ? deepest.mHit.mPenetrationDepth : 0;
    }
  };

  template <class Base, class Collect>
  struct Collector : Base {
    Collect& collect;

    explicit Collector(Collect& to_call) : collect(to_call) {}
    void AddHit(const typename Base::ResultType& found) override { collect(found, *this); }
  };

  void with_part(JPH::BodyID id, auto&& use) const {
    const JPH::BodyLockRead lock(system_->GetBodyLockInterface(), id);
    if (lock.SucceededAndIsInBroadPhase()) use(Part{lock.GetBody()});
  }

  [[nodiscard]] JPH::BodyInterface& bodies() const { return system_->GetBodyInterface(); }

  JPH::PhysicsSystem* system_;
};

}  // namespace thigmo::detail
