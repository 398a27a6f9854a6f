#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <thigmo/core/id.hpp>
#include <thigmo/core/vector.hpp>

namespace thigmo {

/// A step of a path that the game must perform, such as a jump, a ladder or a door.
template <Vector V>
struct Link {
  V from = V(0);           ///< Where the body waits for it.
  V to = V(0);             ///< Where the game is to bring the body.
  Id id = no_id;           ///< The game's own name for it.
  std::uint32_t kind = 0;  ///< The game's own flags.
};

using Link2 = Link<glm::vec2>;
using Link3 = Link<glm::vec3>;

/// Optional, for a navigator: the link, if any, that joins two successive corners of its path.
template <class N, class V>
concept ReportsLinks = requires(const N& navigator, const V& corner) {
  { navigator.link_between(corner, corner) } -> std::same_as<std::optional<Link<V>>>;
};

}  // namespace thigmo
