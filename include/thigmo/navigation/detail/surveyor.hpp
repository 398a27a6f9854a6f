#pragma once

#include <bitset>
#include <cstddef>
#include <thigmo/core/bounds.hpp>
#include <thigmo/world/ray_batch.hpp>
#include <thigmo/world/volume.hpp>

namespace thigmo::detail {

/// Asks the world where a body fits, and pays for each question from a budget of queries.
/// Once the budget runs out every answer is no, and the caller must discard its result.
template <Vector V, class W>
class Surveyor {
 public:
  using Real = Scalar<V>;

  Surveyor(const W& world, const Bounds<V>& bounds, Real radius, Real cell_size,
           const Ignored& ignore, std::size_t& budget)
      : world_(&world),
        bounds_(bounds),
        radius_(radius),
        rung_spacing_(larger(2 * radius, cell_size)),
        ignore_(ignore),
        budget_(&budget) {}

  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

  bool pay(std::size_t cost) {
    is_exhausted_ |= cost > *budget_;
    if (!is_exhausted_) *budget_ -= cost;
    return !is_exhausted_;
  }

  bool fits(const V& point) {
    return bounds_.nearest(point) == point && pay(overlap_cost<W, V>) &&
           !overlaps(*world_, Ball<V>{point, radius_, Purpose::plan, ignore_});
  }

  /// Whether the body can move between two places where it fits. The same in both directions.
  /// Each part of the question is put through `ask`, and costs little however long the way is.
  template <class Ask>
  bool passes(const V& a, const V& b, Ask&& ask) {
    const bool in_order = dot(b - a, V(glm::vec<3, Real>(1, Real(0.31), Real(0.097)))) >= 0;
    const Ray<V> axis = ray_between(in_order ? a : b, in_order ? b : a, Purpose::plan, ignore_);
    if (!ask([&] { return pay(tube_cost<W, V>) && !tube_hits(*world_, axis, radius_); }))
      return false;
    if constexpr (!OffersSweep<W, V>) {
      const Rungs<V> rungs(axis, radius_, rung_spacing_);
      for (std::size_t first = 0; first < rungs.size(); first += tube_cost<W, V>) {
        const std::size_t last = smaller(first + tube_cost<W, V>, rungs.size());
        if (!ask([&] { return pay(last - first) && !rungs.hit(*world_, first, last); }))
          return false;
      }
    }
    return true;
  }

  bool passes(const V& a, const V& b) {
    return passes(a, b, [](auto&& question) { return question(); });
  }

  /// Whether no wall stands between two points. A wall that `from` is inside does not count.
  bool opens_onto(const V& from, const V& to) {
    if (!pay(2)) return false;
    if constexpr (OffersClearance<W, V>) {
      if (world_->clearance(Ball<V>{from, radius_, Purpose::plan, ignore_}) <= 0) return true;
    }
    const auto hit = detail::raycast(*world_, ray_between(from, to, Purpose::plan, ignore_));
    return !hit || !(hit->distance > 0);
  }

 private:
  const W* world_;
  Bounds<V> bounds_;
  Real radius_;
  Real rung_spacing_;
  Ignored ignore_;
  std::size_t* budget_;
  bool is_exhausted_ = false;
};

/// The answers that a routine got before its budget ran out. It starts over in the next frame and
/// gets them again for free, so it can be written as plain loops.
class Journal {
 public:
  void clear() { size_ = read_ = 0; }
  void rewind() { read_ = 0; }

  template <class AnySurveyor, class Question>
  bool ask(const AnySurveyor& surveyor, Question&& question) {
    if (read_ < size_) return answers_[read_++];
    const bool answer = question();
    if (!surveyor.is_exhausted() && size_ < answers_.size()) {
      answers_[size_] = answer;
      read_ = ++size_;
    }
    return answer;
  }

 private:
  std::bitset<131072> answers_;
  std::size_t size_ = 0;
  std::size_t read_ = 0;
};

/// A surveyor whose answers go through a journal.
template <Vector V, class W>
struct JournalledSurveyor {
  Surveyor<V, W>& surveyor;
  Journal& journal;

  bool fits(const V& point) {
    return journal.ask(surveyor, [&] { return surveyor.fits(point); });
  }
  bool passes(const V& a, const V& b) {
    return surveyor.passes(a, b, [&](auto&& question) { return journal.ask(surveyor, question); });
  }
  bool opens_onto(const V& from, const V& to) {
    return journal.ask(surveyor, [&] { return surveyor.opens_onto(from, to); });
  }

  /// The point from `good` towards `hoped` that is farthest along and passes `test`, by bisection.
  template <class Test>
  V farthest(V good, V hoped, int halvings, Test&& test) {
    for (; halvings > 0; --halvings) {
      const V middle = (good + hoped) * Scalar<V>(0.5);
      (test(middle) ? good : hoped) = middle;
    }
    return good;
  }
};

}  // namespace thigmo::detail
