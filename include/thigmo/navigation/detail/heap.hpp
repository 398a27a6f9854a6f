#pragma once

#include <cstddef>
#include <thigmo/core/detail/compiler.hpp>
#include <vector>

namespace thigmo::detail {

/// A heap with the lowest `Entry::key` on top, which allocates only when it is made. It is our own
/// because standard libraries break ties differently, and paths must be the same everywhere.
template <class Item>
class Heap {
 public:
  using Entry = Item;

  explicit Heap(std::size_t capacity) : capacity_(capacity) { entries_.reserve(capacity); }

  void clear() { entries_.clear(); }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] std::size_t room() const { return capacity_ - size(); }
  [[nodiscard]] const Entry& top() const { return entries_.front(); }

  /// There must be room.
  THIGMO_INLINE void push(const Entry& entry) {
    entries_.emplace_back();
    lift(entries_.size() - 1, entry);
  }

  void pop() {
    const Entry last = entries_.back();
    const std::size_t end = entries_.size() - 1;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < end; child = 2 * hole + 1) {
      child += static_cast<std::size_t>(entries_[child + 1].key < entries_[child].key);
      entries_[hole] = entries_[child];
      hole = child;
    }
    lift(hole, last);
    entries_.pop_back();
  }

 private:
  THIGMO_INLINE void lift(std::size_t hole, const Entry& entry) {
    for (; hole > 0 && entry.key < entries_[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
      entries_[hole] = entries_[(hole - 1) / 2];
    }
    entries_[hole] = entry;
  }

  std::size_t capacity_;
  std::vector<Entry> entries_;
};

}  // namespace thigmo::detail
