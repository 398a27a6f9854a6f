#pragma once

#include <array>
#include <cstdint>
#include <thigmo/navigation/detail/grid.hpp>

namespace thigmo::detail {

/// The regions of the latest changes to a world. One too old to be here counts as everywhere.
template <Vector V>
class ChangeLog {
 public:
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  void add(const Bounds<V>& region) { regions_[revision_++ % capacity] = region; }

  [[nodiscard]] bool touches(std::uint32_t since, const V& from, const V& to,
                             Scalar<V> radius) const {
    if (revision_ - since > capacity) return true;
    for (; since != revision_; ++since) {
      if (regions_[since % capacity].distance_to(from, to) <= radius) return true;
    }
    return false;
  }

  [[nodiscard]] bool touches(std::uint32_t since, const Bounds<V>& bounds) const {
    if (revision_ - since > capacity) return true;
    for (; since != revision_; ++since) {
      if (planning::overlap(regions_[since % capacity], bounds)) return true;
    }
    return false;
  }

  void shift(const V& offset) {
    for (Bounds<V>& region : regions_) region = {region.lower + offset, region.upper + offset};
  }

 private:
  static constexpr std::uint32_t capacity = 64;
  std::array<Bounds<V>, capacity> regions_{};
  std::uint32_t revision_ = 0;
};

}  // namespace thigmo::detail
