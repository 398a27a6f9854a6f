#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "crowd.hpp"

namespace bench {

/// Where a share of a crowd's targets stand: in range and in the cone.
struct Sighting {
  float share = 0;
  float nearest = 0;         ///< m.
  float farthest = 0;        ///< m.
  float most_sideways = 0;   ///< m for each metre ahead.
  bool is_unhidden = false;  ///< Whether no box may stand in the way.
  int frames_watched = 0;    ///< Before the timing starts.
};

inline constexpr Sighting guards_sighting{0.25F, 4, 12, 0.5F, false};
inline constexpr Sighting alarming_sighting{1, 4, 12, 0.5F, true, 300};
inline constexpr Sighting hunters_sighting{0.5F, 8, 25, 0.2F, true};

/// Guards or hunters under way, some with a target before them and the rest with one out of range.
/// Every round starts from the same moment, so that the mix holds.
template <class Agent>
class Watchers : public Crowd<Agent> {
 public:
  using V = typename Crowd<Agent>::V;

  Watchers(const kit::City<V>& home, std::size_t count, const Sighting& sighting,
           const typename Agent::Config& config = city_config<Agent>())
      : Crowd<Agent>(home, count, config) {
    for (auto& target : this->targets) target.position = V(-100);
    for (int warm_up = 0; warm_up < 60; ++warm_up) frame();
    // An agent that faces a wall cannot be given a sighting, so the next one makes up for it.
    float owed = 0;
    for (std::size_t i = 0; i < count; ++i) {
      owed += sighting.share;
      if (this->random.between(0.0F, 4.0F) >= owed) continue;
      const std::optional<V> place = place_before(this->bodies[i], sighting);
      this->targets[i].position = place.value_or(V(-100));
      owed -= place ? 1.0F : 0.0F;
    }
    // Paced agents must have had one look, or their mix would be an easier one.
    const int frames =
        sighting.frames_watched + static_cast<int>(config.think_interval / frame_time);
    for (int watched = 0; watched < frames; ++watched) frame();
    first_states_ = this->states;
    first_bodies_ = this->bodies;
  }

  void refresh() {
    this->states = first_states_;
    this->bodies = first_bodies_;
  }

  void frame() { this->tick(0, this->size(), this->city->world); }

 private:
  std::optional<V> place_before(const thigmo::Body<V>& body, const Sighting& sighting) {
    const thigmo::StaticWorld<V>& world = this->city->world;
    for (int tries = 0; tries < 20; ++tries) {
      const V stray = kit::random_point(this->random, V(-1), V(1)) * sighting.most_sideways;
      const V direction =
          glm::normalize(body.facing + stray - body.facing * dot(stray, body.facing));
      const thigmo::Ray<V> line{body.position, direction,
                                this->random.between(sighting.nearest, sighting.farthest)};
      const bool is_hidden = sighting.is_unhidden && world.sweep_hits(line, 0.3F);
      if (!is_hidden && !overlaps(world, thigmo::Ball<V>{line.end(), 0.4F})) return line.end();
    }
    return std::nullopt;
  }

  std::vector<typename Agent::State> first_states_;
  std::vector<thigmo::Body<V>> first_bodies_;
};

}  // namespace bench
