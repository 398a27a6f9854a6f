#pragma once

#include <thigmo/adapters/detail/box2d_v2.hpp>
#include <thigmo/adapters/detail/box2d_v3.hpp>

// For Box2D 2.4 or 3.1, whichever `box2d/box2d.h` is.
namespace thigmo {

/// What the adapter asks of the game. Derive from it and restate only what differs.
struct Box2DRules {
  /// Unit; the way that a body faces, in its own frame.
  glm::vec2 forward = {1, 0};

  /// Takes a `b2Body&` and gives its address; in 3.1, a `b2BodyId` and gives its bits.
  [[nodiscard]] Id id_of(detail::Box2D::BodyToRead body) const {
    return detail::Box2D::id_of(body);
  }

  /// Takes a `b2Fixture&`; in 3.1, a `b2ShapeId`. It is never asked about a sensor. Plans pass
  /// through dynamic and kinematic bodies, so say here which of those are doors.
  [[nodiscard]] bool stops(detail::Box2D::Shape shape, Purpose purpose) const {
    return purpose != Purpose::plan || !detail::Box2D::moves(shape);
  }
};

/// Made from a `b2World`, or in 3.1 from a `b2WorldId`. `detail::EngineWorld` lists its members.
///
/// Threads: any number may query and `read` between steps. `apply` from one thread, while nothing
/// else uses the world.
template <class Rules>
using BasicBox2DWorld = detail::EngineWorld<detail::Box2D, Rules>;

/// With the default rules.
using Box2DWorld = BasicBox2DWorld<Box2DRules>;

}  // namespace thigmo
