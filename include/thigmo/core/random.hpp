#pragma once

#include <concepts>
#include <cstdint>

namespace thigmo {

/// A four-byte generator that gives the same numbers on every platform. Not for cryptography.
class Random {
 public:
  constexpr Random() = default;
  /// Nearby seeds give unrelated sequences.
  constexpr explicit Random(std::uint64_t seed)
      : counter_(
            mix(mix(static_cast<std::uint32_t>(seed >> 32U)) + static_cast<std::uint32_t>(seed))) {}

  /// Uniform over all 32 bits.
  constexpr std::uint32_t next() { return mix(counter_ += 0x9E3779B9U); }

  /// Uniform from `lowest` up to `highest`.
  template <std::floating_point Real>
  constexpr Real between(Real lowest, Real highest) {
    return lowest + (highest - lowest) * (static_cast<Real>(next() >> 8U) * Real(0x1p-24));
  }

  /// Uniform from 0 to `count` - 1.
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(std::uint64_t{next()} * count >> 32U);
  }

  /// A generator with a sequence of its own.
  constexpr Random fork() { return Random(next()); }

  static void fields(auto& self, auto&& visit) { visit("counter", self.counter_); }

 private:
  // The constants are those of MurmurHash3's finaliser.
  static constexpr std::uint32_t mix(std::uint32_t bits) {
    bits = (bits ^ bits >> 16U) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13U) * 0xC2B2AE35U;
    return bits ^ bits >> 16U;
  }

  std::uint32_t counter_ = 0;
};

}  // namespace thigmo
