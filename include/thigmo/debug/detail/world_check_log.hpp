#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <thigmo/debug/world_check_rules.hpp>
#include <thigmo/world/ray.hpp>
#include <vector>

namespace thigmo::detail {

inline const char* advice_on(WorldRule rule) {
  switch (rule) {
    case WorldRule::shapes:
      return "shapes: a ray must hit what is in its way and nothing else; check axes and sizes";
    case WorldRule::distance:
      return "distance: a hit must be in metres from the origin, not a fraction or another unit";
    case WorldRule::nearest:
      return "nearest: raycast must return the nearest hit, not the first one found";
    case WorldRule::length:
      return "length: nothing beyond the ray's length may be hit";
    case WorldRule::ignore:
      return "ignore: a ray must pass through both ignored ids, and only those, and then go on";
    case WorldRule::purpose:
      return "purpose: a shape must stop the purposes that it lists, and let the others go on";
    case WorldRule::sensor:
      return "sensor: a ray must pass through a sensor, and then go on";
    case WorldRule::start_inside:
      return "start_inside: a ray that starts in a shape must miss it or hit it at 0";
    case WorldRule::id:
      return "id: a hit's id must be its shape's, or no_id";
    case WorldRule::normal:
      return "normal: a hit's normal must point out of the surface with unit length, or be zero";
    case WorldRule::any_hit:
      return "any_hit: it must agree with raycast";
    case WorldRule::fan:
      return "fan: raycast_fan must answer each ray as raycast does";
    case WorldRule::clearance:
      return "clearance: it must be the distance to the nearest shape, from 0 to the ball's radius";
    case WorldRule::sweep:
      return "sweep: sweep_hits must tell whether the ball touches a shape, ends included";
  }
  return "";
}

/// To the millimetre.
template <std::floating_point Real>
std::string text_of(Real number) {
  const std::string digits = std::to_string(number);
  return digits.size() > 7 ? digits.substr(0, digits.size() - 3) : digits;
}

inline std::string text_of(Id id) { return id == no_id ? "no_id" : std::to_string(id); }

template <Vector V>
std::string text_of(const V& v) {
  std::string text = "(" + text_of(v.x) + ", " + text_of(v.y);
  if constexpr (dimensions<V> == 3) text += ", " + text_of(v.z);
  return text + ")";
}

inline std::string text_of(Purpose purpose, const Ignored& ignore) {
  constexpr std::array names = {"avoid", "sight", "fire", "plan"};
  return std::string("purpose ") + names[static_cast<std::size_t>(purpose)] + ", ignoring " +
         text_of(ignore[0]) + " and " + text_of(ignore[1]);
}

template <Vector V>
std::string text_of(const Ray<V>& ray) {
  return "The ray from " + text_of(ray.origin) + " along " + text_of(ray.direction) + " for " +
         text_of(ray.length) + " m, " + text_of(ray.purpose, ray.ignore) + ",";
}

template <Vector V>
std::string text_of(const Ball<V>& ball) {
  return "The ball at " + text_of(ball.centre) + " of radius " + text_of(ball.radius) + " m, " +
         text_of(ball.purpose, ball.ignore) + ",";
}

template <std::floating_point Real>
std::string text_of(const std::optional<Real>& distance) {
  return distance ? "a hit at " + text_of(*distance) + " m" : "no hit";
}

/// Keeps the first breach of each rule, in the order of the rules.
class FaultLog {
 public:
  void add(WorldRule rule, const auto& query, const std::string& found,
           const std::string& expected) {
    const auto place = std::find_if(faults_.begin(), faults_.end(),
                                    [&](const WorldFault& fault) { return fault.rule >= rule; });
    if (place != faults_.end() && place->rule == rule) return;
    faults_.insert(place, {rule, std::string(advice_on(rule)) + ". " + text_of(query) + " gave " +
                                     found + "; expected " + expected + "."});
  }

  [[nodiscard]] const std::vector<WorldFault>& faults() const { return faults_; }

 private:
  std::vector<WorldFault> faults_;
};

}  // namespace thigmo::detail
