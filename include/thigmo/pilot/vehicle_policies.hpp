#pragma once

#include <thigmo/pilot/policies.hpp>
#include <thigmo/steering/vehicle_motor.hpp>

namespace thigmo {

/// The pilot's slots for a body that cannot strafe. Give its probe a `length` of about three
/// turning radii.
template <Vector V>
struct VehiclePolicies : SteeringPolicies<V> {
  /// It turns the body as well as driving it.
  using Motor = VehicleMotor<V>;
};

using VehiclePolicies2 = VehiclePolicies<glm::vec2>;
using VehiclePolicies3 = VehiclePolicies<glm::vec3>;

}  // namespace thigmo
