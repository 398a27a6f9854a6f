#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <thigmo/core/id.hpp>
#include <thigmo/core/math.hpp>

namespace thigmo {

/// Why a ray is cast, so that a world can let glass stop whiskers but not sight.
enum class Purpose : std::uint8_t { avoid, sight, fire, plan };

/// A set of purposes.
class Purposes {
 public:
  constexpr Purposes() = default;
  constexpr Purposes(std::initializer_list<Purpose> purposes) {
    for (const Purpose purpose : purposes) bits_ |= bit(purpose);
  }
  static constexpr Purposes all() {
    return {Purpose::avoid, Purpose::sight, Purpose::fire, Purpose::plan};
  }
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

template <Vector V>
struct Ray {
  V origin = V(0);
  V direction = unit_along<V>(Axis::x);  ///< Unit.
  Scalar<V> length = 1;                  ///< m. Thigmo sends only finite lengths above 0.
  Purpose purpose = Purpose::avoid;
  Ignored ignore = {no_id, no_id};

  /// From one point to another. Points that coincide get a very short ray, never an empty one.
  [[nodiscard]] THIGMO_INLINE static Ray between(const V& from, const V& to, Purpose purpose,
                                                 const Ignored& ignore = {no_id, no_id}) {
    const auto line = math::polar(to - from);
    return {from, line.direction, math::larger(line.length, Scalar<V>(1e-3)), purpose, ignore};
  }

  [[nodiscard]] bool ignores(Id id) const { return detail::is_among(ignore, id); }
  [[nodiscard]] V at(Scalar<V> distance) const { return origin + direction * distance; }
  [[nodiscard]] V end() const { return at(length); }
};

template <Vector V>
struct Hit {
  Scalar<V> distance = 0;  ///< m from the ray's origin; not a fraction.
  V normal = V(0);         ///< Unit, or zero if unknown. Lets a walker tell a ramp from a wall.
  Id id = no_id;
};

/// The region that a `clearance` query asks about.
template <Vector V>
struct Ball {
  V centre = V(0);
  Scalar<V> radius = 1;  ///< m.
  Purpose purpose = Purpose::avoid;
  Ignored ignore = {no_id, no_id};

  [[nodiscard]] bool ignores(Id id) const { return detail::is_among(ignore, id); }
};

using Ray2 = Ray<glm::vec2>;
using Ray3 = Ray<glm::vec3>;
using Hit2 = Hit<glm::vec2>;
using Hit3 = Hit<glm::vec3>;
using Ball2 = Ball<glm::vec2>;
using Ball3 = Ball<glm::vec3>;

}  // namespace thigmo
