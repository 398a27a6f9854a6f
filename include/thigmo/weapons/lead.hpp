#pragma once

#include <optional>
#include <thigmo/core/math.hpp>

namespace thigmo {

/// s until something that leaves now at `speed` can first meet a target that is `offset` away and
/// keeps its `velocity`. Empty if the target gets away, or a number is bad.
template <Vector V>
[[nodiscard]] std::optional<Scalar<V>> intercept_time(const V& offset, const V& velocity,
                                                      Scalar<V> speed) {
  using Real = Scalar<V>;
  if (!math::is_usable(offset) || !math::is_usable(velocity) || !math::is_usable(speed))
    return std::nullopt;
  const auto line = math::polar(offset);
  if (line.length == 0) return Real(0);
  // It matches the target across the line between them, and closes with the speed that is left.
  const Real spare = speed * speed - math::length_squared(math::across(velocity, line.direction));
  if (spare < 0) return std::nullopt;
  const Real closing = math::root(spare) - dot(velocity, line.direction);
  if (closing * math::largest_input<Real> <= line.length) return std::nullopt;
  return line.length / closing;
}

}  // namespace thigmo
