#pragma once

#include <thigmo/steering/dodge.hpp>
#include <thigmo/steering/probe.hpp>

// The hunter's and the guide's defaults. A few points cover a sphere more thinly than a circle, so
// they reach farther and keep a wider margin than the 2D drone.
namespace thigmo::detail {

template <Vector V>
RotatingProbe<V> flier_probe() {
  return {.length = 2};
}

template <Vector V>
PerpendicularDodge<V> flier_dodge() {
  return {.margin = Scalar<V>(0.5), .look_ahead = Scalar<V>(0.4)};
}

}  // namespace thigmo::detail
