#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <thigmo/core/detail/lanes_neon.hpp>
#include <thigmo/core/detail/lanes_portable.hpp>
#include <thigmo/core/detail/lanes_sse2.hpp>

namespace thigmo::detail {

/// Four vectors worked on at once. In 2D, `z` is unused and optimised away.
template <Vector V>
struct Wide {
  using Real = Scalar<V>;
  using Number = Lanes<Real>;
  static constexpr bool has_z = dimensions<V> == 3;

  Number x, y, z;

  Wide(Number x_lanes, Number y_lanes, Number z_lanes = Number(0))
      : x(x_lanes), y(y_lanes), z(z_lanes) {}
  explicit Wide(const V& all) : x(all.x), y(all.y), z(all[has_z ? 2 : 1]) {}

  const Number& operator[](std::size_t axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  THIGMO_INLINE friend Wide operator+(const Wide& a, const Wide& b) {
    return {a.x + b.x, a.y + b.y, has_z ? a.z + b.z : a.z};
  }
  THIGMO_INLINE friend Wide operator-(const Wide& a, const Wide& b) {
    return {a.x - b.x, a.y - b.y, has_z ? a.z - b.z : a.z};
  }
  THIGMO_INLINE friend Wide operator*(const Wide& a, Number scale) {
    return {a.x * scale, a.y * scale, has_z ? a.z * scale : a.z};
  }
  THIGMO_INLINE friend V total(const Wide& a) {
    V sum(0);
    for_each_axis<V>([&](auto axis) { sum[axis] = total(a[axis]); });
    return sum;
  }
  THIGMO_INLINE friend Number dot(const Wide& a, const Wide& b) {
    const Number planar = a.x * b.x + a.y * b.y;
    return has_z ? planar + a.z * b.z : planar;
  }
};

/// `Count` vectors stored axis by axis, so that four of them load as a `Wide`.
template <Vector V, std::size_t Count>
struct Columns {
  std::array<std::array<Scalar<V>, Count>, dimensions<V>> axes;

  [[nodiscard]] THIGMO_INLINE V get(std::size_t index) const {
    V v(0);
    for_each_axis<V>([&](auto axis) { v[axis] = axes[axis][index]; });
    return v;
  }
  THIGMO_INLINE void set(std::size_t index, const V& v) {
    for_each_axis<V>([&](auto axis) { axes[axis][index] = v[axis]; });
  }
  [[nodiscard]] THIGMO_INLINE Wide<V> load(std::size_t first) const {
    using Number = Lanes<Scalar<V>>;
    return {Number::load(&axes[0][first]), Number::load(&axes[1][first]),
            Number::load(&axes.back()[first])};
  }
  THIGMO_INLINE void store(std::size_t first, const Wide<V>& wide) {
    for_each_axis<V>([&](auto axis) { wide[axis].store(&axes[axis][first]); });
  }
};

/// The axes of one vector, then zeros.
template <Vector V>
THIGMO_INLINE Lanes<Scalar<V>> lanes_of(const V& v) {
  return {v.x, v.y, dimensions<V> == 3 ? v[dimensions<V> - 1] : 0, 0};
}

/// The inverse.
template <Vector V>
THIGMO_INLINE V axes_of(Lanes<Scalar<V>> lanes) {
  std::array<Scalar<V>, lane_count> numbers{};
  lanes.store(numbers.data());
  return V(glm::vec<3, Scalar<V>>(numbers[0], numbers[1], numbers[2]));
}

/// Removes the lowest set bit and returns its index. `set` must not be zero.
inline std::size_t take_lowest(unsigned& set) {
  const auto index = static_cast<std::size_t>(std::countr_zero(set));
  set &= set - 1;
  return index;
}

}  // namespace thigmo::detail
