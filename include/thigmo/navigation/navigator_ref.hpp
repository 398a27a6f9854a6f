#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <thigmo/navigation/link.hpp>
#include <thigmo/navigation/navigator.hpp>
#include <type_traits>

namespace thigmo::detail {

/// Forwards every optional query to a navigator of any type, with a default for each that it lacks.
/// Whatever wraps a navigator derives from this, so a new query is added here and nowhere else.
template <Vector V>
class OptionalQueries {
 public:
  /// Moves on with each change that is marked in the navigator.
  [[nodiscard]] std::uint32_t revision() const {
    return table_->revision != nullptr ? table_->revision(navigator_) : 0;
  }

  /// Whether a change after `revision` lies on the straight way between two points.
  [[nodiscard]] bool changed_since(std::uint32_t revision, const V& from, const V& to) const {
    return table_->changed_since != nullptr &&
           table_->changed_since(navigator_, revision, from, to);
  }

  /// Whether a change after `revision` could bear on a path that fell short.
  [[nodiscard]] bool reopened_since(std::uint32_t revision, const V& start, const V& goal) const {
    if (table_->reopened_since == nullptr) return revision != this->revision();
    return table_->reopened_since(navigator_, revision, start, goal);
  }

  /// The step for the game to perform between two successive corners, if there is one.
  [[nodiscard]] std::optional<Link<V>> link_between(const V& from, const V& to) const {
    if (table_->link_between == nullptr) return std::nullopt;
    return table_->link_between(navigator_, from, to);
  }

  /// What the straight way from a request's start to its goal costs beyond its length, if it can
  /// say.
  [[nodiscard]] std::optional<Scalar<V>> extra_cost(const PathRequest<V>& leg) const {
    return table_->extra_cost != nullptr ? table_->extra_cost(navigator_, leg) : std::nullopt;
  }

  /// Says that nobody waits for a pending search any longer.
  void cancel(std::uint32_t ticket) const {
    if (table_->cancel != nullptr && ticket != 0) table_->cancel(navigator_, ticket);
  }

  /// The nearest point of a ledge within a ball round a walker.
  [[nodiscard]] std::optional<V> nearest_ledge(const Ball<V>& body) const {
    return knows_ledges_ ? table_->nearest_ledge(navigator_, body) : std::nullopt;
  }

  /// Internal: whether `nearest_ledge` can find any.
  [[nodiscard]] bool knows_ledges() const { return knows_ledges_; }

  /// Internal: whether its world can change without `revision` moving on.
  [[nodiscard]] bool may_miss_changes() const { return may_miss_changes_; }

 protected:
  /// It keeps a pointer to the navigator.
  template <class N>
  explicit OptionalQueries(N* navigator)
      : navigator_(const_cast<std::remove_const_t<N>*>(navigator)),
        table_(&table_for<N>),
        may_miss_changes_(!ReportsChanges<N, V> || MissesChanges<N>),
        knows_ledges_(ReportsLedges<N, V>) {
    if constexpr (std::is_base_of_v<OptionalQueries, N>) {
      may_miss_changes_ = navigator->may_miss_changes();
      knows_ledges_ = navigator->knows_ledges();
    }
  }

 private:
  /// Null where a navigator lacks the query.
  struct Table {
    std::uint32_t (*revision)(const void*) = nullptr;
    bool (*changed_since)(const void*, std::uint32_t, const V&, const V&) = nullptr;
    bool (*reopened_since)(const void*, std::uint32_t, const V&, const V&) = nullptr;
    std::optional<Link<V>> (*link_between)(const void*, const V&, const V&) = nullptr;
    std::optional<V> (*nearest_ledge)(void*, const Ball<V>&) = nullptr;
    std::optional<Scalar<V>> (*extra_cost)(void*, const PathRequest<V>&) = nullptr;
    void (*cancel)(void*, std::uint32_t) = nullptr;
  };

  template <class N>
  static constexpr Table table_for = [] {
    Table table;
    if constexpr (ReportsChanges<N, V>) {
      table.revision = [](const void* to) { return static_cast<const N*>(to)->revision(); };
      table.changed_since = [](const void* to, std::uint32_t since, const V& a, const V& b) {
        return static_cast<const N*>(to)->changed_since(since, a, b);
      };
    }
    if constexpr (ReportsReopenings<N, V>) {
      table.reopened_since = [](const void* to, std::uint32_t since, const V& a, const V& b) {
        return static_cast<const N*>(to)->reopened_since(since, a, b);
      };
    }
    if constexpr (ReportsLinks<N, V>) {
      table.link_between = [](const void* to, const V& a, const V& b) {
        return static_cast<const N*>(to)->link_between(a, b);
      };
    }
    if constexpr (ReportsLedges<N, V>) {
      table.nearest_ledge = [](void* to, const Ball<V>& body) {
        return static_cast<N*>(to)->nearest_ledge(body);
      };
    }
    if constexpr (ReportsExtraCost<N, V>) {
      table.extra_cost = [](void* to, const PathRequest<V>& leg) {
        return static_cast<N*>(to)->extra_cost(leg);
      };
    }
    // A game's own `cancel` may mean something else, so only the library's is called.
    if constexpr (std::is_base_of_v<OptionalQueries, N> &&
                  requires(N & other) { other.cancel(std::uint32_t{}); }) {
      table.cancel = [](void* to, std::uint32_t ticket) { static_cast<N*>(to)->cancel(ticket); };
    }
    return table;
  }();

  void* navigator_;
  const Table* table_;
  bool may_miss_changes_;
  bool knows_ledges_;
};

/// A navigator of any type, so that the code which uses it is compiled only once. It must not
/// outlive the navigator.
template <Vector V>
class NavigatorRef : public OptionalQueries<V> {
 public:
  template <class N>
  explicit NavigatorRef(N* navigator)
      : OptionalQueries<V>(navigator),
        navigator_(const_cast<std::remove_const_t<N>*>(navigator)),
        find_path_([](void* target, const PathRequest<V>& request, std::span<V> corners) {
          return static_cast<N*>(target)->find_path(request, corners);
        }) {}

  // NOLINTNEXTLINE(modernize-use-nodiscard): a navigator is also asked just to start a search
  PathResult find_path(const PathRequest<V>& request, std::span<V> corners) const {
    return find_path_(navigator_, request, corners);
  }

 private:
  void* navigator_;
  PathResult (*find_path_)(void*, const PathRequest<V>&, std::span<V>);
};

/// A `NavigatorRef` to the navigator, or a `NoNavigator` for that. These are the only two types
/// that the pilot is compiled for.
template <Vector V, class N>
[[nodiscard]] THIGMO_INLINE auto refer_to(N& navigator) {
  if constexpr (is_no_navigator<N> || std::is_same_v<std::remove_const_t<N>, NavigatorRef<V>>) {
    return navigator;
  } else {
    static_assert(Navigator<N, V>,
                  "thigmo: this type is no navigator, or is const. It lacks `thigmo::PathResult "
                  "find_path(const thigmo::PathRequest2&, std::span<glm::vec2>)` (3 for 2 in 3D)");
    return NavigatorRef<V>(&navigator);
  }
}

}  // namespace thigmo::detail
