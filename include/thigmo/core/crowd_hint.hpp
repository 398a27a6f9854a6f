#pragma once

#include <cstdint>

namespace thigmo {

/// Tells an agent's neighbours who is waiting, resting or has the right of way. It is opaque: copy
/// it from the command to the body.
struct CrowdHint {
  std::uint32_t bits = 0;  ///< Their meaning may change. 0 is a body that will not give way.

  friend bool operator==(CrowdHint, CrowdHint) = default;

  static void fields(auto& self, auto&& visit) { visit("bits", self.bits); }
};

}  // namespace thigmo
