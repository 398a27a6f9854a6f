#pragma once

#include <support/basics.hpp>

// Seeded sources of the worst that a game can hand over.
namespace test {

inline float odd_number(Random& random) {
  constexpr std::array odd = {nan,   infinity, 0.0F, 1e-44F, 1e-30F, 1e-9F, 1e-4F, 0.5F,
                              30.0F, 2e7F,     5e8F, 9.9e8F, 1e17F,  1e30F, 3e38F};
  return odd[random.below(odd.size())] * (random.below(2) == 0 ? 1.0F : -1.0F);
}

/// One time in `rarity`, makes the number odd.
inline void spoil(float& number, Random& random, std::uint32_t rarity) {
  if (random.below(rarity) == 0) number = odd_number(random);
}

template <Vector V>
void spoil(V& vector, Random& random, std::uint32_t rarity) {
  if (random.below(rarity) != 0) return;
  for (glm::length_t axis = 0; axis < V::length(); ++axis) spoil(vector[axis], random, 2);
}

/// Gives each field, one time in `rarity`, an end of its range or a value between them.
template <class Object>
void scramble(Object& object, Random& random, std::uint32_t rarity) {
  for_each_field(object, [&]<class Number>(const FieldPath&, Number& field, Range range) {
    range = detail::representable<Number>(range);
    // The largest 64-bit number has no double.
    if (!std::is_floating_point_v<Number>) range.highest = std::min(range.highest, 0x1p63);
    const double modest = std::clamp(random.between(-2.0, 5.0), range.lowest, range.highest);
    const std::array choices = {range.lowest, range.highest, modest,
                                random.between(range.lowest, range.highest)};
    // A field is also replaced when another has just narrowed its range.
    if (random.below(rarity) == 0 || !detail::is_within(range, field)) {
      field = static_cast<Number>(static_cast<detail::Saved<Number>>(choices[random.below(4)]));
    }
  });
}

/// Answers every query at random, and counts the rays that it should never have been sent.
template <Vector V>
struct LyingWorld {
  mutable Random random{5};
  mutable int bad_rays = 0;

  [[nodiscard]] std::optional<Hit<V>> raycast(const Ray<V>& ray) const {
    bad_rays += is_castable(ray) ? 0 : 1;
    if (random.below(3) != 0) return std::nullopt;
    Hit<V> hit{ray.length * random.between(-0.1F, 1.2F), ray.direction, random.below(12)};
    spoil(hit.distance, random, 4);
    spoil(hit.normal, random, 4);
    return hit;
  }

  [[nodiscard]] float clearance(const Ball<V>& ball) const {
    bad_rays += is_finite(ball.centre) && std::isfinite(ball.radius) ? 0 : 1;
    return random.below(2) == 0 ? ball.radius : odd_number(random);
  }
};

/// Gives any status, any count and any corners.
template <Vector V>
struct LyingNavigator {
  Random random{6};

  PathResult find_path(const PathRequest<V>& request, std::span<V> corners) {
    for (V& corner : corners) {
      corner = request.start + kit::random_point(random, V(-3), V(3));
      spoil(corner, random, 5);
    }
    return {static_cast<PathStatus>(random.below(5)), random.below(7), random.below(3)};
  }
};

}  // namespace test
