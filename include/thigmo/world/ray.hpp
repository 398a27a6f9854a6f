#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <thigmo/core/id.hpp>
#include <thigmo/core/math.hpp>

namespace thigmo {

/// Why a ray is cast, so that a world can let glass stop whiskers but not sight.
enum class Purpose : std::uint8_t {
  avoid,  ///< Whiskers: what a body cannot pass through.
  sight,  ///< Looking and listening.
  fire,   ///< A line of fire, or a laser.
  plan,   ///< Finding paths and places.
};

/// A set of purposes.
class Purposes {
 public:
  constexpr Purposes() = default;
  /// From a braced list, such as `{Purpose::avoid, Purpose::plan}`. The default is the empty set.
  constexpr Purposes(std::initializer_list<Purpose> purposes) {
    for (const Purpose purpose : purposes) bits_ |= bit(purpose);
  }
  /// The set for something that stops every ray.
  static constexpr Purposes all() {
    return {Purpose::avoid, Purpose::sight, Purpose::fire, Purpose::plan};
  }
  /// Whether it is in the set.
  [[nodiscard]] constexpr bool has(Purpose purpose) const { return (bits_ & bit(purpose)) != 0; }

 private:
  static constexpr std::uint8_t bit(Purpose purpose) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(purpose));
  }
  std::uint8_t bits_ = 0;
};

/// The ids that a query passes through: usually the agent's own and its target's.
using Ignored = std::array<Id, 2>;

namespace detail {
constexpr bool is_among(const Ignored& ignored, Id id) {
  return id != no_id && (id == ignored[0] || id == ignored[1]);
}
}  // namespace detail

/// A question to the world: what is the nearest thing along this segment?
template <Vector V>
struct Ray {
  V origin = V(0);                       ///< m.
  V direction = unit_along<V>(Axis::x);  ///< Unit.
  Scalar<V> length = 1;                  ///< m. Thigmo sends only finite lengths above 0.
  Purpose purpose = Purpose::avoid;      ///< Lets the world choose what stops it.
  Ignored ignore = {no_id, no_id};       ///< The ids that it passes through.

  /// From one point to another. Points that coincide get a very short ray, never an empty one.
  [[nodiscard]] THIGMO_INLINE static Ray between(const V& from, const V& to, Purpose purpose,
                                                 const Ignored& ignore = {no_id, no_id}) {
    const auto line = math::polar(to - from);
    return {from, line.direction, math::larger(line.length, Scalar<V>(1e-3)), purpose, ignore};
  }

  /// Whether it passes through what has this id; never for `no_id`.
  [[nodiscard]] bool ignores(Id id) const { return detail::is_among(ignore, id); }
  /// The point `distance` metres from the origin.
  [[nodiscard]] V at(Scalar<V> distance) const { return origin + direction * distance; }
  /// The point at its full length.
  [[nodiscard]] V end() const { return at(length); }
};

/// The world's answer to a ray that something stops.
template <Vector V>
struct Hit {
  Scalar<V> distance = 0;  ///< m from the ray's origin; not a fraction.
  V normal = V(0);         ///< Unit, or zero if unknown. Lets a walker tell a ramp from a wall.
  Id id = no_id;           ///< Of what was hit, or `no_id` if unknown.
};

/// The region that a `clearance` query asks about.
template <Vector V>
struct Ball {
  V centre = V(0);                   ///< m.
  Scalar<V> radius = 1;              ///< m.
  Purpose purpose = Purpose::avoid;  ///< Lets the world choose what counts.
  Ignored ignore = {no_id, no_id};   ///< The ids that do not count.

  /// Whether what has this id does not count; never for `no_id`.
  [[nodiscard]] bool ignores(Id id) const { return detail::is_among(ignore, id); }
};

using Ray2 = Ray<glm::vec2>;
using Ray3 = Ray<glm::vec3>;
using Hit2 = Hit<glm::vec2>;
using Hit3 = Hit<glm::vec3>;
using Ball2 = Ball<glm::vec2>;
using Ball3 = Ball<glm::vec3>;

}  // namespace thigmo
