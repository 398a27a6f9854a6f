#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <thigmo/navigation/detail/grid.hpp>
#include <vector>

namespace thigmo::detail::planning {

inline constexpr std::uint32_t no_index = ~0U;

THIGMO_INLINE std::uint32_t hash_of(const Cell& cell, std::uint64_t salt) {
  const auto part = [&](std::size_t axis) -> std::uint64_t {
    return static_cast<std::uint32_t>(cell[axis]);
  };
  const std::uint64_t sum = part(0) * 0x9E3779B97F4A7C15U + part(1) * 0xC2B2AE3D27D4EB4FU +
                            part(2) * 0x165667B19E3779F9U + salt * 0xD6E8FEB86659FD93U;
  return static_cast<std::uint32_t>(sum >> 32U);
}

/// Finds the items of a list by their hashes. They are added in the list's order. It allocates only
/// when it is made, and touches memory as it grows.
class HashIndex {
 public:
  /// At most; there are up to two buckets for each item.
  static constexpr std::size_t bytes_per_item = 16;

  explicit HashIndex(std::size_t capacity) {
    buckets_.reserve(std::bit_ceil(larger(capacity, first_buckets)));
    links_.reserve(capacity);
    clear();
  }

  void clear() {
    buckets_.assign(first_buckets, no_index);
    links_.clear();
  }

  /// The latest item with this hash that `matches`, or `no_index`.
  template <class Matches>
  THIGMO_INLINE std::uint32_t find(std::uint32_t hash, Matches&& matches) const {
    std::uint32_t item = buckets_[hash & (buckets_.size() - 1)];
    while (item != no_index && (links_[item].hash != hash || !matches(item)))
      item = links_[item].next;
    return item;
  }

  void add(std::uint32_t hash) {
    links_.push_back({hash, no_index});
    std::size_t first = links_.size() - 1;
    if (links_.size() > buckets_.size()) {
      buckets_.assign(2 * buckets_.size(), no_index);
      first = 0;
    }
    for (std::size_t item = first; item < links_.size(); ++item) {
      std::uint32_t& bucket = buckets_[links_[item].hash & (buckets_.size() - 1)];
      links_[item].next = bucket;
      bucket = static_cast<std::uint32_t>(item);
    }
  }

 private:
  struct Link {
    std::uint32_t hash;
    std::uint32_t next;
  };
  static constexpr std::size_t first_buckets = 128;

  std::vector<std::uint32_t> buckets_;
  std::vector<Link> links_;
};

}  // namespace thigmo::detail::planning
