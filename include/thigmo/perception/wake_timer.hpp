#include <thigmo/core/wake_timer.hpp>
