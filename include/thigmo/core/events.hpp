#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/core/detail/fixed_list.hpp>
#include <thigmo/core/id.hpp>

namespace thigmo {

/// What an agent tells the game of. Only a tactical guard raises `clue_found` and the `began_`
/// ones. A later release may add values.
enum class Event : std::uint8_t {
  sight_gained,  ///< A target has come into sight.
  sight_lost,    ///< A target has gone out of sight.
  noticed,       ///< A target has filled a guard's meter to the notice level.
  alerted,       ///< A guard has turned suspicious, or a cruising hunter has heard something.
  calmed,        ///< A guard is calm again.
  fired,         ///< A shot along the command's `aim`. The game decides what it hits.
  // A tactical guard's steps, in the order of `GuardActivity`.
  began_patrolling,     ///< It is back on its round.
  began_glancing,       ///< It has stopped to look at something faint.
  began_investigating,  ///< It sets out to look into something.
  began_fighting,       ///< It takes on a foe.
  began_chasing,        ///< It runs to where a foe was.
  began_searching,      ///< It looks for a foe that it has lost.
  began_returning,      ///< It heads back to where it left its round.
  clue_found,           ///< About the clue's id.
  // Only a `Crowd` raises these, each when that part of an agent's command comes on.
  arrived,       ///< At its goal.
  stuck,         ///< It is getting no nearer.
  unreachable,   ///< It is as near to its goal as it can get.
  reached_link,  ///< It waits for the game to perform a step. About the link's id.
  bad_input,     ///< Something non-finite was ignored.
};

/// An event of a game's own, for its minds to raise. `number` is from 0 to 31.
[[nodiscard]] constexpr Event game_event(unsigned number) {
  return static_cast<Event>(32 + number % 32);
}

/// What happened in one tick, in order.
class Events {
 public:
  /// One thing that happened.
  struct Entry {
    Event event = Event::sight_gained;  ///< One of Thigmo's, or a `game_event`.
    Id target = no_id;                  ///< Whom it is about; `no_id` for a noise or an alert.
  };

  // A defaulted constructor would let `Events{}` clear every entry in every tick.
  Events() {}  // NOLINT(modernize-use-equals-default)

  /// Whether it happened, about anyone.
  [[nodiscard]] bool has(Event event) const { return (kinds_ & bit(event)) != 0; }

  /// Whether the list holds it about that target.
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

  /// Adds to the end of the list, even if it is there already.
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
