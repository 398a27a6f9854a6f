// NOLINTBEGIN
#include <thigmo/thigmo.hpp>

struct Vec { float x, y, z; };
struct Trace { bool blocked; float fraction; Vec normal; std::uint64_t entity; };
Trace trace_line(Vec from, Vec to, int channel, std::uint64_t skip, std::uint64_t skip_too);

struct MyWorld {
  static Vec to_engine(glm::vec3 metres) { return {metres.x * 100, metres.y * 100, metres.z * 100}; }

  std::optional<thigmo::Hit3> raycast(const thigmo::Ray3& ray) const {
    const int channel = ray.purpose == thigmo::Purpose::sight ? 1 : 0;
    const Trace t = trace_line(to_engine(ray.origin), to_engine(ray.end()), channel, ray.ignore[0], ray.ignore[1]);
    if (!t.blocked) return std::nullopt;
    return thigmo::Hit3{t.fraction * ray.length, {t.normal.x, t.normal.y, t.normal.z}, t.entity};
  }
};

const thigmo::Guard guard({.up = thigmo::Axis::z});
// NOLINTEND
