#pragma once

#include <cstdint>

namespace thigmo::detail {

/// What a `FlowField` tells one who must ask again. It is packed into a request's `ticket`.
struct FieldTicket {
  static constexpr std::uint32_t most_jobs = 0xFFFF;

  std::uint32_t job = 0;  ///< The ticket of a search of its own in the field's queue, or 0.
  /// The serial number of the spread that it `awaits_tree`, modulo 128. Until then, how often it
  /// has read in vain.
  std::uint32_t tree = 0;
  std::uint32_t due = 0;  ///< The frame in which to read the field, modulo 64.
  bool awaits_tree = false;
  bool is_unreadable = false;  ///< The field is of no use to it.
  bool is_shared = false;      ///< Its goal was the field's when it first asked.

  static FieldTicket of(std::uint32_t bits) {
    return {bits & most_jobs,        bits >> 16U & 127U,      bits >> 23U & 63U,
            (bits >> 29U & 1U) != 0, (bits >> 30U & 1U) != 0, bits >> 31U != 0};
  }

  [[nodiscard]] std::uint32_t bits() const {
    return job | (tree & 127U) << 16U | (due & 63U) << 23U | (awaits_tree ? 1U << 29U : 0) |
           (is_unreadable ? 1U << 30U : 0) | (is_shared ? 1U << 31U : 0);
  }

  /// Whether it is too early in `frame`. Nobody is put off by more than 31.
  [[nodiscard]] bool is_early(std::uint32_t frame) const {
    return is_shared && job == 0 && ((frame - due) & 63U) > 32;
  }
  /// Counts a reading in vain. A spread pays for itself only if many wait, so it gives up after as
  /// many readings as there are `askers`, and at least 16. A few give up at once if a whole spread
  /// is still to come.
  [[nodiscard]] bool runs_out_of_patience(std::uint32_t askers) {
    if (awaits_tree) return askers <= 4;
    if (tree >= 16 && tree >= askers) return true;
    if (tree < 127) ++tree;
    return false;
  }
  /// Whether a spread is the one that it awaits, or a later one.
  [[nodiscard]] bool accepts(std::uint32_t serial) const {
    return !awaits_tree || ((serial - tree) & 127U) < 126;
  }
};

/// One attempt to read a field.
struct FieldReading {
  enum class Outcome : std::uint8_t {
    other_goal,  ///< Or another radius, or other closed areas.
    put_off,     ///< It is for the field, but `may_read` was false.
    answered,
    pending,       ///< A spread that is under way, or the next, may reach it.
    needs_search,  ///< The field cannot lead it.
  };

  FieldTicket ticket;
  bool may_read = true;
  Outcome outcome = Outcome::other_goal;
};

}  // namespace thigmo::detail
