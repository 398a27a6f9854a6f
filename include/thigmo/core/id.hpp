#pragma once

#include <cstdint>

namespace thigmo {

/// The game's name for a body or a shape. Zero is an ordinary id.
using Id = std::uint64_t;

/// Names nothing, and ignores nothing.
inline constexpr Id no_id = ~Id{0};

}  // namespace thigmo
