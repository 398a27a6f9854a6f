#pragma once

#include <glm/vec2.hpp>
#include <type_traits>

namespace thigmo::detail {

/// Whether a `T` can be copied as plain memory. With `GLM_FORCE_CTOR_INIT`, GLM 0.9.9 writes out
/// its copy constructors, so there the most that can be asked is that `T` owns nothing.
template <class T>
inline constexpr bool is_plain_data = std::is_trivially_copyable_v<T> ||
                                      (!std::is_trivially_copyable_v<glm::vec2> &&
                                       std::is_trivially_destructible_v<T> &&
                                       std::is_copy_constructible_v<T>);

}  // namespace thigmo::detail
