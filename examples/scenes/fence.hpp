#pragma once

#include <thigmo/world/static_world.hpp>
#include <vector>

namespace demo {

/// Adds a box of 1 m thickness outside each face of `inside`.
template <thigmo::Vector V>
void add_fence(std::vector<thigmo::Shape<V>>& shapes, const thigmo::Bounds<V>& inside,
               thigmo::Id id = thigmo::no_id) {
  for (int axis = 0; axis < V::length(); ++axis) {
    thigmo::Bounds<V> low = inside.grown(1);
    thigmo::Bounds<V> high = low;
    low.upper[axis] = inside.lower[axis];
    high.lower[axis] = inside.upper[axis];
    for (const thigmo::Bounds<V>& side : {low, high})
      shapes.push_back(thigmo::Shape<V>::box(side.lower, side.upper, id));
  }
}

}  // namespace demo
