#pragma once

#include <cstdint>
#include <thigmo/navigation/detail/heap.hpp>

namespace thigmo::detail {

struct FrontierEntry {
  float key;
  float cost;
  std::uint32_t node;
};

/// The nodes that a search over numbered places may expand.
using Frontier = Heap<FrontierEntry>;

}  // namespace thigmo::detail
