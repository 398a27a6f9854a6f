#include <thigmo/world/ray_budget.hpp>
