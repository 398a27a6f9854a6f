#include <thigmo/core/version.hpp>

#include "game.hpp"

static_assert(THIGMO_VERSION >= 10200 && THIGMO_VERSION_MAJOR == 1 && THIGMO_VERSION_MINOR >= 2 &&
              THIGMO_VERSION_PATCH >= 0);

int main() {
  game::use_crowd();
  game::use_fights();
  game::use_navigation();
  return game::failures == 0 ? 0 : 1;
}
