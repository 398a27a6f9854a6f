#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <thigmo/core/angle.hpp>
#include <thigmo/core/vector.hpp>
#include <type_traits>

// A config or a state lists its members once, and that list drives validation, saving, origin
// shifts and editors:
//
//   static void fields(auto& self, auto&& visit) {
//     visit("thrust", self.thrust, ranges::positive);
//     visit("probe", self.probe);  // has a list of its own
//   }
namespace thigmo {

/// The values that a field may take, both ends included.
struct Range {
  double lowest = -1e30;  ///< A field below this fails `validate`.
  double highest = 1e30;  ///< Likewise above this.
  /// For a place in the world, the axis of its first number; otherwise -1. `shift` moves places.
  int axis = -1;
  /// The power of length in its unit: 1 for m, m/s and m/s². `rescaled` goes by it.
  int length_power = 0;
};

namespace ranges {
inline constexpr Range any{};                 ///< All but NaN, infinity and what is beyond 1e30.
inline constexpr Range positive{1e-4, 1e6};   ///< `[> 0]` in a comment.
inline constexpr Range not_negative{0, 1e6};  ///< `[>= 0]` in a comment.
inline constexpr Range share{0, 1};           ///< A part of a whole, or up to one second.
inline constexpr Range offset{-1e6, 1e6};     ///< Of either sign.
inline constexpr Range full_angle{0, 2 * pi<double>};  ///< rad; up to a whole turn.
inline constexpr Range half_angle{0, pi<double>};      ///< rad; up to half a turn.
inline constexpr Range direction{-1.001, 1.001};       ///< Each number of a unit vector.
inline constexpr Range place{-1e17, 1e17, 0, 1};  ///< m; a point in the world, which `shift` moves.
inline constexpr Range elapsed{0, 1e17};          ///< s.

/// For a field whose unit has metres in it, to this power.
constexpr Range in_metres(Range range, int power = 1) {
  range.length_power = power;
  return range;
}

/// For an enum whose last value is `last`, or a count.
template <class Whole>
constexpr Range up_to(Whole last) {
  return {0, static_cast<double>(last)};
}
}  // namespace ranges

/// The way from an object to one of its numbers, spelled as in C++: `probe.points.x[3]`.
/// Valid only during the visit that it is passed to.
class FieldPath {
 public:
  /// A path that is longer is cut short.
  using Text = std::array<char, 128>;

  FieldPath() = default;
  /// To a member of `parent`. It keeps a pointer to both arguments.
  FieldPath(const FieldPath& parent, const char* name) : parent_(&parent), name_(name) {}
  /// To an item of the array `parent`, which must outlive it.
  FieldPath(const FieldPath& parent, std::size_t index) : parent_(&parent), index_(index) {}

  /// Ends in a zero.
  [[nodiscard]] Text text() const {
    Text text{};
    write(text);
    return text;
  }

 private:
  std::size_t write(Text& text) const {
    if (parent_ == nullptr) return 0;
    const std::size_t used = parent_->write(text);
    if (used >= text.size()) return used;
    char* const end = text.data() + used;
    const std::size_t room = text.size() - used;
    const int added = name_ == nullptr
                          ? std::snprintf(end, room, "[%u]", static_cast<unsigned>(index_))
                          : std::snprintf(end, room, "%s%s", used == 0 ? "" : ".", name_);
    return used + static_cast<std::size_t>(added);
  }

  const FieldPath* parent_ = nullptr;
  const char* name_ = nullptr;
  std::size_t index_ = 0;
};

namespace detail {

struct IgnoreFields {
  void operator()(const char* /*name*/, const auto& /*field*/, Range /*range*/ = {}) const {}
};

template <class Object>
concept ListsFields = requires(Object& object) {
  Object::fields(object, IgnoreFields{});
};

template <class Object>
inline constexpr bool is_array = false;
template <class Item, std::size_t Count>
inline constexpr bool is_array<std::array<Item, Count>> = true;

/// With `Complete`, a part that has data but no list is a compile error instead of being skipped.
template <bool Complete, class Object, class Visit>
void walk(const FieldPath& path, Object& object, Range range, Visit& visit) {
  using Plain = std::remove_const_t<Object>;
  if constexpr (std::is_arithmetic_v<Plain> || std::is_enum_v<Plain>) {
    visit(path, object, range);
  } else if constexpr (Vector<Plain>) {
    for (unsigned char axis = 0; axis < dimensions<Plain>; ++axis) {
      if (range.axis >= 0) range.axis = axis;
      visit(FieldPath(path, std::array{"x", "y", "z"}[axis]), object[axis], range);
    }
  } else if constexpr (is_array<Plain>) {
    for (std::size_t i = 0; i < object.size(); ++i) {
      walk<Complete>(FieldPath(path, i), object[i], range, visit);
    }
  } else if constexpr (ListsFields<Plain>) {
    Plain::fields(object, [&](const char* name, auto& member, Range member_range = {}) {
      walk<Complete>(FieldPath(path, name), member, member_range, visit);
    });
  } else {
    static_assert(!Complete || std::is_empty_v<Plain>,
                  "thigmo: to be saved or loaded, a policy and its State need "
                  "`static void fields(auto& self, auto&& visit)`");
  }
}

}  // namespace detail

/// Calls `visit(const FieldPath&, number&, Range)` for every number, bool and enum in `object`.
template <detail::ListsFields Object, class Visit>
void for_each_field(Object& object, Visit&& visit) {
  detail::walk<false>(FieldPath{}, object, Range{}, visit);
}

/// Moves every place that `state` remembers, for a game that has just moved its world by `offset`.
template <detail::ListsFields State, Vector V>
void shift(State& state, const V& offset) {
  for_each_field(state, [&]<class Number>(const FieldPath&, Number& value, Range range) {
    if constexpr (std::is_floating_point_v<Number>) {
      if (range.axis >= 0 && range.axis < static_cast<int>(dimensions<V>)) {
        value += static_cast<Number>(offset[static_cast<glm::length_t>(range.axis)]);
      }
    }
  });
}

/// A config for a game with `units_per_metre` units to the metre, such as 32 pixels. An agent with
/// it does in those units what it did in metres.
template <detail::ListsFields Config>
[[nodiscard]] Config rescaled(Config config, double units_per_metre) {
  for_each_field(config, [&]<class Number>(const FieldPath&, Number& value, Range range) {
    if constexpr (std::is_floating_point_v<Number>) {
      double factor = 1;
      for (int power = 0; power < range.length_power; ++power) factor *= units_per_metre;
      for (int power = 0; power > range.length_power; --power) factor /= units_per_metre;
      value = static_cast<Number>(static_cast<double>(value) * factor);
    }
  });
  return config;
}

}  // namespace thigmo
