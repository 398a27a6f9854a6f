#pragma once

#include <cstdint>
#include <thigmo/core/id.hpp>
#include <thigmo/core/vector.hpp>

namespace thigmo {

/// In rising order of urgency.
enum class StimulusKind : std::uint8_t {
  noise,   ///< It fades with distance, and walls muffle it.
  alert,   ///< An ally's word, which always arrives.
  damage,  ///< A hit by a weapon, which always arrives.
};

/// A reason to go and look at a place. Pass it in the one tick in which it happens.
template <Vector V>
struct Stimulus {
  V position = V(0);        ///< The place to look at.
  Scalar<V> loudness = 10;  ///< m that a noise carries in the open. Other kinds always arrive.
  StimulusKind kind = StimulusKind::noise;  ///< Of several in one tick, the most urgent kind wins.
  /// The body that made a noise, so that it does not muffle it; or the attacker.
  Id source = no_id;
  /// How much a noise matters, apart from how far it carries; at 0 it is ignored. Or the amount of
  /// damage.
  Scalar<V> weight = 1;
  /// A clue that an ally has found. A tactical guard leaves it alone, even out of earshot.
  Id clue = no_id;

  /// A noise that carries `loudness` m in the open, made by the body `source`.
  [[nodiscard]] static Stimulus noise(const V& position, Scalar<V> loudness, Id source = no_id) {
    return {position, loudness, StimulusKind::noise, source};
  }
  /// An ally's word that something is at `position`.
  [[nodiscard]] static Stimulus alert(const V& position) {
    return {position, 0, StimulusKind::alert};
  }
  /// A hit that came from `position`.
  [[nodiscard]] static Stimulus damage(const V& position) {
    return {position, 0, StimulusKind::damage};
  }
  /// The same from a known attacker, by which a guard or a hunter chooses its target.
  [[nodiscard]] static Stimulus damage(const V& position, Id attacker, Scalar<V> amount = 1) {
    return {position, 0, StimulusKind::damage, attacker, amount};
  }

  /// The same with another weight: `Stimulus2::noise(place, 6).weighted(3)`.
  [[nodiscard]] Stimulus weighted(Scalar<V> factor) const {
    return {position, loudness, kind, source, factor, clue};
  }
};

using Stimulus2 = Stimulus<glm::vec2>;  ///< For 2D agents.
using Stimulus3 = Stimulus<glm::vec3>;  ///< For 3D agents.

/// A stimulus that reached a listener.
template <Vector V>
struct Heard {
  V position = V(0);                        ///< Where it happened.
  StimulusKind kind = StimulusKind::noise;  ///< Whether it was a noise, an alert or damage.
  /// From 0, for a noise at the very edge of earshot, to 1 at its source and for other kinds.
  Scalar<V> strength = 1;
  /// Of a noise: the metres that it would carry past the listener, times its weight.
  Scalar<V> impact = 0;
  /// Where it seems to come from: its position, or the corner that it came round.
  V apparent_position = V(0);
};

/// Where a target was sensed, for a search to start from.
template <Vector V>
struct Lead {
  V position = V(0);  ///< Where it was seen or heard.
  V velocity = V(0);  ///< m/s; zero if unknown.
  Id id = no_id;      ///< The target's; `no_id` if unknown.
};

}  // namespace thigmo
