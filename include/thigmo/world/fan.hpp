#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <thigmo/core/bounds.hpp>
#include <thigmo/core/detail/lanes.hpp>
#include <thigmo/world/ray.hpp>

namespace thigmo {

namespace detail {
template <Vector V>
struct FanLanes;

template <Vector V>
bool is_usable(const Hit<V>& hit) {
  return hit.distance >= 0 && is_usable(hit.distance);
}
}  // namespace detail

/// The short rays that one body casts at once, and their hits. They share their purpose and ignored
/// ids and start within the body, so a world can answer them all from one broad-phase query.
template <Vector V>
class Fan {
 public:
  using Real = Scalar<V>;
  static constexpr std::size_t capacity = 12;  ///< The most rays that it holds.

  Purpose purpose = Purpose::avoid;  ///< Of every ray.
  Ignored ignore = {no_id, no_id};   ///< The ids that every ray passes through.
  /// A hit whose normal has a dot product above 1 with this is ground, not an obstacle.
  V ground = V(0);
  /// m. Above 0, asks a world with a `clearance` query how far the last ray's origin is from
  /// anything, up to this. The answer goes to `clearance`.
  Real clearance_wanted = 0;
  Real clearance = 0;  ///< m; 0 unless the world was asked.

  // Leaves the lanes unset: only those below `size()` are ever read.
  Fan() {}  // NOLINT(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init)

  /// When it is full, `has_overflowed` says so. `direction` is a unit vector and `length` is above
  /// 0.
  THIGMO_INLINE void add(const V& origin, const V& direction, Real length) {
    has_overflowed_ |= size_ == capacity;
    if (size_ == capacity) return;
    if (size_ % detail::lane_count == 0) {
      fill_lanes(detail::Wide<V>(origin), detail::Wide<V>(direction), length);
    } else {
      origins_.set(size_, origin);
      directions_.set(size_, direction);
      lengths_[size_] = distances_[size_] = length;
    }
    extend(1, Bounds<V>::around(origin, origin + direction * length));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// Whether its rays pass through what has this id; never for `no_id`.
  [[nodiscard]] bool ignores(Id id) const { return detail::is_among(ignore, id); }
  /// Holds every ray.
  [[nodiscard]] const Bounds<V>& bounds() const { return bounds_; }

  /// `index` is below `size()`.
  [[nodiscard]] THIGMO_INLINE Ray<V> ray(std::size_t index) const {
    return {origins_.get(index), directions_.get(index), lengths_[index], purpose, ignore};
  }

  /// Of several answers for one ray, the nearest is kept.
  void answer(std::size_t index, const std::optional<Hit<V>>& hit) {
    if (!hit) return;
    if (!detail::is_usable(*hit)) {
      has_bad_hit_ = true;
    } else if (hit->distance <= distances_[index]) {
      distances_[index] = hit->distance;
      hits_ &= ~(1U << index);
      if (!(dot(hit->normal, ground) > 1)) hits_ |= 1U << index;
    }
  }

  /// m to the obstacle that a ray hit, if any.
  [[nodiscard]] std::optional<Real> distance(std::size_t index) const {
    return (hits_ >> index & 1U) != 0 ? std::optional(distances_[index]) : std::nullopt;
  }

  /// Calls `visit(const Ray&, distance)` for each ray that hit an obstacle.
  template <class Visit>
  THIGMO_INLINE void for_each_hit(Visit&& visit) const {
    for (unsigned left = hits_; left != 0;) {
      const std::size_t index = detail::take_lowest(left);
      visit(ray(index), distances_[index]);
    }
  }

  /// Whether an answer was ignored for a negative or non-finite distance.
  [[nodiscard]] bool has_bad_hit() const { return has_bad_hit_; }
  /// Whether a ray was left out for want of room.
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

 private:
  friend detail::FanLanes<V>;

  THIGMO_INLINE void fill_lanes(const detail::Wide<V>& origins, const detail::Wide<V>& directions,
                                Real length) {
    origins_.store(size_, origins);
    directions_.store(size_, directions);
    detail::Lanes<Real>(length).store(&lengths_[size_]);
    detail::Lanes<Real>(length).store(&distances_[size_]);
  }

  THIGMO_INLINE void extend(std::size_t count, const Bounds<V>& covered) {
    bounds_ = empty() ? covered : bounds_.with(covered);
    size_ += count;
  }

  std::size_t size_ = 0;
  unsigned hits_ = 0;
  bool has_bad_hit_ = false;
  bool has_overflowed_ = false;
  Bounds<V> bounds_;
  detail::Columns<V, capacity> origins_;
  detail::Columns<V, capacity> directions_;
  std::array<Real, capacity> lengths_;
  std::array<Real, capacity> distances_;
};

using Fan2 = Fan<glm::vec2>;
using Fan3 = Fan<glm::vec3>;

namespace detail {

/// Fills and answers a fan four rays at a time.
template <Vector V>
struct FanLanes {
  using Real = Scalar<V>;

  /// Adds the first `count` of four rays, which lie within `covered`. The fan's size must be a
  /// multiple of four.
  THIGMO_INLINE static void add(Fan<V>& fan, const Wide<V>& origins, const Wide<V>& directions,
                                Real length, const Bounds<V>& covered,
                                std::size_t count = lane_count) {
    fan.fill_lanes(origins, directions, length);
    fan.extend(count, covered);
  }

  /// Keeps the nearer of each ray's answer and `distances_to(origins, directions)`.
  template <class DistancesTo>
  THIGMO_INLINE static void answer(Fan<V>& fan, DistancesTo&& distances_to) {
    for (std::size_t first = 0; first < fan.size_; first += lane_count) {
      const auto found = distances_to(fan.origins_.load(first), fan.directions_.load(first));
      const auto known = Lanes<Real>::load(&fan.distances_[first]);
      smaller(found, known).store(&fan.distances_[first]);
      fan.hits_ |= bits(found <= known) << first;
    }
    fan.hits_ &= (1U << fan.size_) - 1;
  }
};

}  // namespace detail
}  // namespace thigmo
