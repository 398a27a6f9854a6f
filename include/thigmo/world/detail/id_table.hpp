#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/id.hpp>
#include <vector>

namespace thigmo::detail {

/// Finds the places in a list that hold an id. It is a hash table whose chains run through the
/// places, so many may share one id.
class IdTable {
 public:
  static constexpr std::uint32_t none = ~0U;

  /// The place must be empty. `no_id` is not listed.
  void insert(std::uint32_t place, Id id) {
    if (id == no_id) return;
    if (place >= links_.size()) grow(2 * std::size_t{place} + 1);
    std::uint32_t& head = heads_[bucket_of(id)];
    links_[place] = {id, none, head};
    if (head != none) links_[head].previous = place;
    head = place;
  }

  void erase(std::uint32_t place) {
    if (place >= links_.size() || links_[place].id == no_id) return;
    const Link link = links_[place];
    (link.previous == none ? heads_[bucket_of(link.id)] : links_[link.previous].next) = link.next;
    if (link.next != none) links_[link.next].previous = link.previous;
    links_[place] = {};
  }

  /// The first place with `id`, or the next one `after` a place that has it; else `none`.
  [[nodiscard]] std::uint32_t find(Id id, std::uint32_t after = none) const {
    if (heads_.empty()) return none;
    std::uint32_t place = after == none ? heads_[bucket_of(id)] : links_[after].next;
    while (place != none && links_[place].id != id) place = links_[place].next;
    return place;
  }

 private:
  struct Link {
    Id id = no_id;
    std::uint32_t previous = none;
    std::uint32_t next = none;
  };

  [[nodiscard]] std::size_t bucket_of(Id id) const {
    return static_cast<std::size_t>(((id * 0x9E3779B97F4A7C15U) >> 32U) % heads_.size());
  }

  void grow(std::size_t size) {
    std::vector<Link> old(size);
    old.swap(links_);
    heads_.assign(size, none);
    for (std::uint32_t place = 0; place < old.size(); ++place) insert(place, old[place].id);
  }

  std::vector<std::uint32_t> heads_;
  std::vector<Link> links_;
};

}  // namespace thigmo::detail
