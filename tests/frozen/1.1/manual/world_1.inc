#include <thigmo/world/static_world.hpp>

using thigmo::Purpose;
using thigmo::Shape2;

const thigmo::StaticWorld2 world({
    Shape2::box({4, -1}, {5, 3}),
    Shape2::box({0, 0}, {3, 1}).rotated(thigmo::Rotation2::by(thigmo::degrees(30.0F))),
    Shape2::ball({9, 2}, 1.5F),
    Shape2::segment({0, 6}, {12, 6}).stopping({Purpose::avoid, Purpose::fire, Purpose::plan}),  // glass
});
