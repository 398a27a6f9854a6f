#pragma once

#include <thigmo/core/detail/lanes_portable.hpp>

#if defined(THIGMO_SSE2)

namespace thigmo::detail {

template <>
class Lanes<float> {
 public:
  struct Mask {
    __m128 set;
    THIGMO_TINY friend Mask operator&(Mask a, Mask b) { return {_mm_and_ps(a.set, b.set)}; }
    THIGMO_TINY friend unsigned bits(Mask mask) {
      return static_cast<unsigned>(_mm_movemask_ps(mask.set));
    }
  };

  THIGMO_TINY explicit Lanes(float all) : v_(_mm_set1_ps(all)) {}
  THIGMO_TINY Lanes(float a, float b, float c, float d) : v_(_mm_setr_ps(a, b, c, d)) {}
  THIGMO_TINY static Lanes load(const float* from) { return Lanes(_mm_loadu_ps(from)); }
  THIGMO_TINY void store(float* to) const { _mm_storeu_ps(to, v_); }

  THIGMO_TINY friend Lanes operator+(Lanes a, Lanes b) { return Lanes(_mm_add_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Lanes operator-(Lanes a, Lanes b) { return Lanes(_mm_sub_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Lanes operator*(Lanes a, Lanes b) { return Lanes(_mm_mul_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Lanes operator/(Lanes a, Lanes b) { return Lanes(_mm_div_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Mask operator<(Lanes a, Lanes b) { return {_mm_cmplt_ps(a.v_, b.v_)}; }
  THIGMO_TINY friend Mask operator<=(Lanes a, Lanes b) { return {_mm_cmple_ps(a.v_, b.v_)}; }
  THIGMO_TINY friend Lanes select(Mask mask, Lanes a, Lanes b) {
    return Lanes(_mm_or_ps(_mm_and_ps(mask.set, a.v_), _mm_andnot_ps(mask.set, b.v_)));
  }
  THIGMO_TINY friend Lanes smaller(Lanes a, Lanes b) { return Lanes(_mm_min_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Lanes larger(Lanes a, Lanes b) { return Lanes(_mm_max_ps(a.v_, b.v_)); }
  THIGMO_TINY friend Lanes root(Lanes a) { return Lanes(_mm_sqrt_ps(a.v_)); }
  THIGMO_TINY friend Lanes magnitude(Lanes a) {
    return Lanes(_mm_max_ps(a.v_, _mm_sub_ps(_mm_setzero_ps(), a.v_)));
  }

  /// The sum of the lanes, as (0 + 2) + (1 + 3).
  THIGMO_TINY friend float total(Lanes a) {
    const __m128 pairs = _mm_add_ps(a.v_, _mm_movehl_ps(a.v_, a.v_));
    return _mm_cvtss_f32(_mm_add_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
  }

  THIGMO_TINY friend float smallest(Lanes a) {
    const __m128 pairs = _mm_min_ps(a.v_, _mm_movehl_ps(a.v_, a.v_));
    return _mm_cvtss_f32(_mm_min_ss(pairs, _mm_shuffle_ps(pairs, pairs, 1)));
  }

  THIGMO_TINY friend Lanes whole(Lanes a) { return Lanes(_mm_cvtepi32_ps(_mm_cvttps_epi32(a.v_))); }
  THIGMO_TINY friend std::array<int, lane_count> truncated(Lanes a) {
    return std::bit_cast<std::array<int, lane_count>>(_mm_cvttps_epi32(a.v_));
  }

 private:
  THIGMO_TINY explicit Lanes(__m128 v) : v_(v) {}
  __m128 v_;
};

}  // namespace thigmo::detail
#endif
