#pragma once

#include <box2d/box2d.h>

// Box2D has no version macro, so this goes by the macros that each version brought.
#if defined(BOX2D_H)
#define THIGMO_BOX2D_2_4
#elif defined(B2_DEFAULT_MASK_BITS) && !defined(B2_NULL_ID) && !defined(B2_NULL_INDEX)
#define THIGMO_BOX2D_3_1
#else
// Unlike #error, a missing file ends the build at once.
#include <thigmo supports Box2D 2.4 and 3.1, and this is another version>
#endif
