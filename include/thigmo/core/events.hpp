#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/fixed_list.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo {

enum class Event : std::uint8_t {
  sight_gained,
  sight_lost,
  noticed,
  alerted,
  calmed,
  fired,
  // A tactical guard's steps, in the order of `GuardActivity`.
  began_patrolling,
  began_glancing,
  began_investigating,
  began_fighting,
  began_chasing,
  began_searching,
  began_returning,
  clue_found,  ///< About the clue's id.
};

/// An event of a game's own, for its minds to raise. `number` is from 0 to 31.
[[nodiscard]] constexpr Event game_event(unsigned number) {
  return static_cast<Event>(32 + number % 32);
}

/// What happened in one tick, in order.
class Events {
 public:
  struct Entry {
    Event event = Event::sight_gained;
    Id target = no_id;  ///< Whom it is about; `no_id` for a noise or an alert.
  };

  // A defaulted constructor would let `Events{}` clear every entry in every tick.
  Events() {}  // NOLINT(modernize-use-equals-default)

  [[nodiscard]] bool has(Event event) const { return (kinds_ & bit(event)) != 0; }

  [[nodiscard]] bool has(Event event, Id target) const {
    bool found = false;
    for (const Entry& entry : entries_) found |= entry.event == event && entry.target == target;
    return found;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const Entry* begin() const { return entries_.begin(); }
  [[nodiscard]] const Entry* end() const { return entries_.end(); }

  /// Whether one was left out of the list for want of room. `has(event)` still knows of it.
  [[nodiscard]] bool has_overflowed() const { return entries_.has_overflowed(); }

  void raise(Event event, Id target) {
    kinds_ |= bit(event);
    entries_.add(event, target);
  }

 private:
  static std::uint64_t bit(Event event) {
    return std::uint64_t{1} << static_cast<unsigned>(event) % 64;
  }

  std::uint64_t kinds_ = 0;
  // Eight targets looked at, each displacing another; four lost, four noticed, a mood, a shot,
  // and some of a game's own.
  detail::FixedList<Entry, 40> entries_;
};

}  // namespace thigmo
