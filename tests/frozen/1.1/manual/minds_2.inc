#include <thigmo/pilot/vehicle_policies.hpp>
#include <thigmo/thigmo.hpp>

using Car = thigmo::BasicAgent<glm::vec2, thigmo::NoMind, thigmo::VehiclePolicies<glm::vec2>>;

const Car car({.probe = {.whiskers = 8, .length = 3}, .motor = thigmo::VehicleMotor<glm::vec2>::car()});
