#pragma once

#include <thigmo/pilot/policies.hpp>
#include <thigmo/steering/vehicle_motor.hpp>

namespace thigmo {

/// The pilot's slots for a body that cannot strafe. Give its probe a `length` of about three
/// turning radii.
template <Vector V>
struct VehiclePolicies : SteeringPolicies<V> {
  using Motor = VehicleMotor<V>;
};

}  // namespace thigmo
