#include <thigmo/adapters/units.hpp>
#include <thigmo/thigmo.hpp>

struct FVector { double X, Y, Z; };
struct Trace { bool blocked; float fraction; FVector normal; std::uint64_t actor; };
Trace trace_line(FVector from, FVector to, thigmo::Ignored skip);

constexpr thigmo::Units<FVector> cm{.per_metre = 100};

struct MyWorld {
  std::optional<thigmo::Hit3> raycast(const thigmo::Ray3& ray) const {
    const Trace t = trace_line(cm.from_metres(ray.origin), cm.from_metres(ray.end()), ray.ignore);
    if (!t.blocked) return std::nullopt;
    return thigmo::Hit3{t.fraction * ray.length, cm.direction(t.normal), t.actor};
  }
};

const thigmo::Guard guard({.up = thigmo::Axis::z});
