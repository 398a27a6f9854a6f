#pragma once

/// Rises only if a program or a save of an earlier release could break.
#define THIGMO_VERSION_MAJOR 1
/// Rises with new features.
#define THIGMO_VERSION_MINOR 2
/// Rises with corrections.
#define THIGMO_VERSION_PATCH 0
/// All three in one number, such as 10200. The peers of a lockstep game must agree on it.
#define THIGMO_VERSION \
  (THIGMO_VERSION_MAJOR * 10000 + THIGMO_VERSION_MINOR * 100 + THIGMO_VERSION_PATCH)
