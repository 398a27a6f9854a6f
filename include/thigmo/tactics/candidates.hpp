#pragma once

#include <cstdint>
#include <thigmo/core/trigonometry.hpp>

namespace thigmo::detail {

/// A pattern of places round a centre, each worked out from its number when it is wanted.
template <Vector V>
class Candidates {
 public:
  using Real = Scalar<V>;
  static constexpr std::uint32_t capacity = 1024;

  /// `count` places at `radius` m, up to `capacity`. In 3D they lie across the unit vector `up`.
  [[nodiscard]] static Candidates ring(Real radius, std::uint32_t count, const V& up) {
    Candidates ring(radius, up);
    ring.size_ = smaller(count, capacity);
    return ring;
  }

  /// Places `spacing` m apart, out to `reach` m. The spacing widens if they would be too many.
  [[nodiscard]] static Candidates grid(Real reach, Real spacing, const V& up) {
    Candidates grid(reach, up);
    const auto steps = static_cast<std::uint32_t>(clamped(reach / spacing + Real(0.5), 1, 15));
    grid.side_ = 2 * steps + 1;
    grid.size_ = grid.side_ * grid.side_;
    return grid;
  }

  Candidates() = default;

  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// False for the corners of a grid, which are beyond its reach.
  [[nodiscard]] bool has(std::uint32_t index) const {
    if (index >= size_) return false;
    return side_ == 0 ||
           squared(column(index)) + squared(row(index)) <= squared(static_cast<int>(side_ / 2));
  }

  /// From the centre.
  [[nodiscard]] V offset(std::uint32_t index) const {
    if (side_ == 0) {
      const Real angle =
          2 * pi<Real> * static_cast<Real>(index) / static_cast<Real>(larger(size_, 1));
      return right_ * math::cos(angle) + ahead_ * math::sin(angle);
    }
    const std::uint32_t steps = side_ / 2;
    return (right_ * static_cast<Real>(column(index)) + ahead_ * static_cast<Real>(row(index))) *
           (1 / static_cast<Real>(steps));
  }

 private:
  Candidates(Real reach, const V& up) {
    const V right = polar(flattened(unit_along<V>(Axis::x), up), unit_along<V>(Axis::y)).direction;
    right_ = right * reach;
    ahead_ = perpendicular(right, up) * reach;
  }

  [[nodiscard]] int column(std::uint32_t index) const {
    return static_cast<int>(index % side_) - static_cast<int>(side_ / 2);
  }
  [[nodiscard]] int row(std::uint32_t index) const {
    return static_cast<int>(index / side_) - static_cast<int>(side_ / 2);
  }

  V right_ = V(0);
  V ahead_ = V(0);
  std::uint32_t size_ = 0;
  std::uint32_t side_ = 0;  ///< 0 for a ring.
};

}  // namespace thigmo::detail
