#include <thigmo/thigmo.hpp>

const thigmo::Guard2D close_by;
const thigmo::Guard2D far_off(thigmo::paced(close_by.config()));

// One state may be ticked by either, so the rate can follow the distance from the player.
const thigmo::Guard2D& guard_at(float distance) { return distance < 30 ? close_by : far_off; }
