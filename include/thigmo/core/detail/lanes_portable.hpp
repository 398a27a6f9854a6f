#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <thigmo/core/detail/math.hpp>

namespace thigmo::detail {

inline constexpr std::size_t lane_count = 4;

/// Four numbers worked on at once, each getting exactly the bits that scalar code would.
/// This form serves doubles, and CPUs with no specialisation.
template <class Real>
class Lanes {
 public:
  struct Mask {
    unsigned set;
    friend Mask operator&(Mask a, Mask b) { return {a.set & b.set}; }
    friend unsigned bits(Mask mask) { return mask.set; }
  };

  explicit Lanes(Real all) : lanes_{all, all, all, all} {}
  Lanes(Real a, Real b, Real c, Real d) : lanes_{a, b, c, d} {}
  static Lanes load(const Real* from) { return {from[0], from[1], from[2], from[3]}; }
  void store(Real* to) const {
    for (std::size_t i = 0; i < lane_count; ++i) to[i] = lanes_[i];
  }

  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return each([&](std::size_t i) { return a.lanes_[i] + b.lanes_[i]; });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return each([&](std::size_t i) { return a.lanes_[i] - b.lanes_[i]; });
  }
  friend Lanes operator*(const Lanes& a, const Lanes& b) {
    return each([&](std::size_t i) { return a.lanes_[i] * b.lanes_[i]; });
  }
  friend Lanes operator/(const Lanes& a, const Lanes& b) {
    return each([&](std::size_t i) { return a.lanes_[i] / b.lanes_[i]; });
  }
  friend Mask operator<(const Lanes& a, const Lanes& b) {
    return where([&](std::size_t i) { return a.lanes_[i] < b.lanes_[i]; });
  }
  friend Mask operator<=(const Lanes& a, const Lanes& b) {
    return where([&](std::size_t i) { return a.lanes_[i] <= b.lanes_[i]; });
  }
  friend Lanes select(Mask mask, const Lanes& a, const Lanes& b) {
    return each(
        [&](std::size_t i) { return (mask.set >> i & 1U) != 0 ? a.lanes_[i] : b.lanes_[i]; });
  }
  friend Lanes smaller(const Lanes& a, const Lanes& b) { return select(a < b, a, b); }
  friend Lanes larger(const Lanes& a, const Lanes& b) { return select(b < a, a, b); }
  friend Lanes root(const Lanes& a) {
    return each([&](std::size_t i) { return std::sqrt(a.lanes_[i]); });
  }
  friend Lanes magnitude(const Lanes& a) {
    return each([&](std::size_t i) { return std::fabs(a.lanes_[i]); });
  }

  friend Real total(const Lanes& a) {
    return (a.lanes_[0] + a.lanes_[2]) + (a.lanes_[1] + a.lanes_[3]);
  }

  friend Real smallest(const Lanes& a) {
    return math::smaller(math::smaller(a.lanes_[0], a.lanes_[2]),
                         math::smaller(a.lanes_[1], a.lanes_[3]));
  }

  /// Each lane must fit an int.
  friend std::array<int, lane_count> truncated(const Lanes& a) {
    const auto cut = [&](std::size_t i) { return static_cast<int>(a.lanes_[i]); };
    return {cut(0), cut(1), cut(2), cut(3)};
  }

  /// The same, as lanes.
  friend Lanes whole(const Lanes& a) {
    return each([&](std::size_t i) { return static_cast<Real>(static_cast<int>(a.lanes_[i])); });
  }

 private:
  template <class Compute>
  static Lanes each(Compute lane) {
    return {lane(0), lane(1), lane(2), lane(3)};
  }
  template <class Test>
  static Mask where(Test lane) {
    return {(lane(0) ? 1U : 0U) | (lane(1) ? 2U : 0U) | (lane(2) ? 4U : 0U) | (lane(3) ? 8U : 0U)};
  }

  std::array<Real, lane_count> lanes_;
};

}  // namespace thigmo::detail
