#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/core/body.hpp>
#include <utility>
#include <vector>

namespace thigmo {

/// Finds the bodies near each body, for games with no broad phase of their own. Rebuild it once a
/// frame; after that any number of threads may ask it. It allocates only when the crowd grows.
template <Vector V>
class NeighbourGrid {
 public:
  using Real = Scalar<V>;

  /// `range` is in metres, centre to centre. Bodies with a bad position are left out.
  void rebuild(Items<Body<V>> bodies, Real range) {
    range_ = detail::larger(range, Real(1e-4));
    cells_per_metre_ = Real(0.5) / range_;
    std::size_t buckets = 64;
    while (buckets < 2 * bodies.size()) buckets *= 2;
    mask_ = static_cast<std::uint32_t>(buckets - 1);
    // A counting sort by bucket. The entry after the last bucket repeats the first, so that two
    // cells side by side are always one run.
    starts_.assign(buckets + 3, 0);
    buckets_.resize(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      buckets_[i] =
          detail::is_usable(bodies[i].position) ? bucket_of(bodies[i].position) : left_out;
      if (buckets_[i] == left_out) continue;
      ++starts_[buckets_[i] + 1];
      if (buckets_[i] == 0) ++starts_[buckets + 1];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts_) total += std::exchange(start, total);
    entries_.resize(total);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (buckets_[i] == left_out) continue;
      const Entry entry{bodies[i].position, static_cast<std::uint32_t>(i)};
      entries_[starts_[buckets_[i] + 1]++] = entry;
      if (buckets_[i] == 0) entries_[starts_[buckets + 1]++] = entry;
    }
    bodies_.assign(bodies.begin(), bodies.end());
  }

  /// Fills `room` with the others within range of body number `index`, as they were at the rebuild,
  /// and returns the part filled. If there are too many it keeps the nearest.
  [[nodiscard]] std::span<const Body<V>> neighbours_of(std::size_t index,
                                                       std::span<Body<V>> room) const {
    if (index >= bodies_.size() || buckets_[index] == left_out || room.empty()) return {};
    const V centre = bodies_[index].position;
    std::size_t count = 0;
    // Cells are two ranges wide, so two a side cover the range.
    const std::uint32_t corner = bucket_of(centre - range_);
    for (std::uint32_t row = 0; row < 1U << (dimensions<V> - 1); ++row) {
      const std::uint32_t bucket =
          (corner + (row & 1U) * strides[1] + (row >> 1U) * strides[2]) & mask_;
      for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 2]; ++i) {
        const Entry& entry = entries_[i];
        const bool in_range = detail::length_squared(entry.position - centre) < range_ * range_;
        if (in_range & (entry.index != index)) keep(bodies_[entry.index], centre, room, count);
      }
    }
    return room.first(count);
  }

 private:
  struct Entry {
    V position = V(0);
    std::uint32_t index = 0;
  };

  static constexpr std::uint32_t left_out = ~0U;
  // Modulo 64 and up, the rows of one search never share a bucket, so no body is found twice.
  static constexpr std::array<std::uint32_t, 3> strides = {1, 0x9E3779B9U, 0x85EBCA6BU};

  [[nodiscard]] std::uint32_t bucket_of(const V& position) const {
    std::uint32_t hash = 0;
    detail::for_each_axis<V>([&](auto axis) {
      const Real exact =
          detail::clamped(position[axis] * cells_per_metre_, Real(-1e18), Real(1e18));
      const auto whole = static_cast<std::int64_t>(exact);
      hash += static_cast<std::uint32_t>(whole - (exact < static_cast<Real>(whole) ? 1 : 0)) *
              strides[axis];
    });
    return hash & mask_;
  }

  static void keep(const Body<V>& body, const V& centre, std::span<Body<V>> room,
                   std::size_t& count) {
    if (count < room.size()) {
      room[count++] = body;
      return;
    }
    const auto remoteness = [&](const Body<V>& other) {
      return detail::length_squared(other.position - centre);
    };
    Body<V>* farthest = room.data();
    for (Body<V>& kept : room) {
      if (remoteness(kept) > remoteness(*farthest)) farthest = &kept;
    }
    if (remoteness(body) < remoteness(*farthest)) *farthest = body;
  }

  std::vector<Body<V>> bodies_;
  std::vector<std::uint32_t> buckets_;  // of each body
  std::vector<std::uint32_t> starts_;   // of each bucket's entries
  std::vector<Entry> entries_;
  std::uint32_t mask_ = 0;
  Real range_ = 1;
  Real cells_per_metre_ = 1;
};

using NeighbourGrid2 = NeighbourGrid<glm::vec2>;
using NeighbourGrid3 = NeighbourGrid<glm::vec3>;

}  // namespace thigmo
