#pragma once

#include <concepts>
#include <thigmo/core/detail/math.hpp>
#include <thigmo/core/fields.hpp>
#include <type_traits>

namespace thigmo {

/// One look at a target, as a detection gain is told it.
template <std::floating_point Real = float>
struct DetectionInput {
  Real distance = 0;  ///< m from the eye.
  Real range = 15;    ///< m that the eye can see.
  Real exposure = 0;  ///< The visible share of the target times its visibility; 0 is unseen.
};

/// The name in 1.0.
template <std::floating_point Real = float>
using Glimpse = DetectionInput<Real>;

/// Gives the meter's gain per second for a target that is in sight.
template <class Gain, class Real>
concept GainPolicy = requires(const Gain& gain, const DetectionInput<Real>& glimpse) {
  { gain(glimpse) } -> std::convertible_to<Real>;
};

/// One a second for each metre that the target is inside the range, scaled by its exposure.
struct DistanceGain {
  /// Points per second; 0 or less beyond the range.
  template <class Real>
  Real operator()(const DetectionInput<Real>& glimpse) const {
    return (glimpse.range - glimpse.distance) * glimpse.exposure;
  }
};

/// How sure a watcher is of one target.
template <std::floating_point Real = float>
struct Awareness {
  Real meter = 0;            ///< 0 to 1: the share of the alarm level.
  bool is_alarmed = false;   ///< Set by a full meter, and cleared by an empty one.
  bool is_watching = false;  ///< Whether the latest look counted as seeing the target.

  static void fields(auto& self, auto&& visit) {
    visit("meter", self.meter, ranges::share);
    visit("is_alarmed", self.is_alarmed);
    visit("is_watching", self.is_watching);
  }
};

/// A meter that fills while a target is seen and drains while it is not. It raises the alarm when
/// full, and calms when empty.
template <std::floating_point Real = float, GainPolicy<Real> Gain = DistanceGain>
struct Detection {
  Real alarm_level = 16;  ///< The points in a full meter. [> 0]
  Real notice_level = 4;  ///< The points at which a target is noticed. [0, alarm_level]
  /// Extra points per second from the notice level up, scaled by exposure. [>= 0]
  Real notice_bonus = 4;
  Real calm_decay = 2;   ///< Points that the meter loses each second while calm. [>= 0]
  Real alert_decay = 1;  ///< Points that it loses each second while alert. [>= 0]
  Gain gain{};           ///< Points per second for a target in sight.

  using State = Awareness<Real>;

  /// What one update brought about.
  struct Change {
    bool noticed = false;  ///< The meter has reached the notice level.
    bool alerted = false;  ///< The alarm has been raised.
    bool calmed = false;   ///< The alarm has ended.
  };

  /// `dt` is the time since the last look. A zero, negative or NaN `dt` changes nothing.
  THIGMO_INLINE Change update(State& state, const DetectionInput<Real>& glimpse, Real dt) const {
    if (!math::is_time_step(dt)) return {};
    const State before = state;
    const Real step = dt / alarm_level;
    const Real rate = glimpse.exposure > 0 ? static_cast<Real>(gain(glimpse)) : 0;
    state.is_watching = state.is_alarmed ? glimpse.exposure > 0 : rate > 0;
    if (!state.is_watching) {
      state.meter =
          math::larger(state.meter - (state.is_alarmed ? alert_decay : calm_decay) * step, 0);
      state.is_alarmed &= state.meter > 0;
      return {.calmed = before.is_alarmed && !state.is_alarmed};
    }
    state.meter += rate * step;
    if (has_noticed(state)) state.meter += notice_bonus * glimpse.exposure * step;
    if (state.is_alarmed || !(state.meter < 1)) alarm(state);
    return {.noticed = has_noticed(state) && (!has_noticed(before) || before.meter == 0),
            .alerted = state.is_alarmed && !before.is_alarmed};
  }

  /// Fills the meter at once, as a noise or an ally's alert does.
  void alarm(State& state) const {
    state.meter = 1;
    state.is_alarmed = true;
  }

  /// Whether it is alarmed, or the meter is at the notice level or above.
  [[nodiscard]] bool has_noticed(const State& state) const {
    return state.is_alarmed || state.meter * alarm_level >= notice_level;
  }

  static void fields(auto& self, auto&& visit) {
    // The default gain is a distance, so its points are metre-seconds.
    const auto points = [](Range range) {
      return ranges::in_metres(range, std::is_same_v<Gain, DistanceGain> ? 1 : 0);
    };
    visit("alarm_level", self.alarm_level, points(ranges::positive));
    visit("notice_level", self.notice_level,
          points(Range{0, static_cast<double>(self.alarm_level)}));
    visit("notice_bonus", self.notice_bonus, points(ranges::not_negative));
    visit("calm_decay", self.calm_decay, points(ranges::not_negative));
    visit("alert_decay", self.alert_decay, points(ranges::not_negative));
    visit("gain", self.gain);
  }
};

}  // namespace thigmo
