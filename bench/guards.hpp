#pragma once

#include <array>
#include <optional>
#include <thigmo/tactics/search_map.hpp>

#include "floor.hpp"
#include "watchers.hpp"

namespace bench {

/// Tactical guards in the city, in squads of three: a third of the squads on their rounds, a third
/// fighting, and a third searching with a map each. Every round starts from the same moment.
class TacticalGuards {
 public:
  using Guard = thigmo::Guard2D;
  static constexpr std::size_t squad_size = 3;

  TacticalGuards(const kit::City<glm::vec2>& city, std::size_t count)
      : world_(&city.world), squads_(count / squad_size), maps_(squads_.size() / 3) {
    thigmo::Random random(2);
    for (std::size_t i = 0; i < squads_.size(); ++i) muster(squads_[i], i, city, random);
    // Time enough to be sure of a target, to lose it, and to run to where it was.
    for (int warm_up = 0; warm_up < 480; ++warm_up) {
      for (std::size_t i = 0; i < squads_.size(); ++i) {
        if (warm_up == 180 && i % 3 == 2) squads_[i].target.position = glm::vec2(-100);
      }
      frame();
    }
    first_squads_ = squads_;
    first_maps_ = maps_;
  }

  [[nodiscard]] std::size_t size() const { return squads_.size() * squad_size; }

  void refresh() {
    squads_ = first_squads_;
    maps_ = first_maps_;
  }

  void frame() {
    for (std::size_t i = 0; i < squads_.size(); ++i)
      tick(squads_[i], i % 3 == 2 ? &maps_[i / 3] : nullptr);
  }

  [[nodiscard]] double share_of(thigmo::GuardActivity activity) const {
    double count = 0;
    for (const Squad& squad : squads_) {
      for (const Guard::State& state : squad.states)
        count += state.tactics.activity == activity ? 1 : 0;
    }
    return count / static_cast<double>(size());
  }

 private:
  struct Squad {
    std::array<Guard::State, squad_size> states;
    std::array<thigmo::Body2, squad_size> bodies;
    thigmo::Target2 target;
    std::optional<glm::vec2> goal;  ///< Only of the calm: the rest would walk past their target.
  };

  static Guard::Config config() {
    Guard::Config config = city_config<Guard>();
    config.tactics = Guard::Config::tactical().tactics;
    config.aim_time = Guard::Config::tactical().aim_time;
    return config;
  }

  /// Each guard stands 4 to 8 m from its squad's target, and sees it unless the squad is to be
  /// calm.
  void muster(Squad& squad, std::size_t number, const kit::City<glm::vec2>& city,
              thigmo::Random& random) const {
    const glm::vec2 centre = kit::random_free_point(random, city.world, city.bounds, 1.5F);
    squad.target = {.id = 0, .position = number % 3 == 0 ? glm::vec2(-100) : centre};
    if (number % 3 == 0) squad.goal = city.far_point(random, centre);
    for (std::size_t i = 0; i < squad_size;) {
      const glm::vec2 way = thigmo::math::rotated(glm::vec2(1, 0), random.between(0.0F, 6.28F));
      const thigmo::Ray2 line{centre, way, random.between(4.0F, 8.0F)};
      if (city.world.sweep_hits(line, 0.6F)) continue;
      const thigmo::Id id = 1 + number * squad_size + i;
      squad.bodies[i] = {.position = line.end(), .facing = -way, .id = id};
      squad.states[i++] = guard_.spawn(id);
    }
  }

  void tick(Squad& squad, thigmo::SearchMap2::State* search) const {
    std::array<thigmo::Searcher2, squad_size> searchers;
    for (std::size_t i = 0; i < squad_size; ++i) {
      thigmo::Body2& body = squad.bodies[i];
      Guard::Input input{
          .body = body, .targets = squad.target, .dt = frame_time, .allies = squad.bodies};
      if (squad.goal) input.waypoints = *squad.goal;
      if (search != nullptr) input.search_place = map_.place_for(*search, i);
      const Guard::Command command = guard_.tick(squad.states[i], input, *world_);
      body.velocity = command.velocity;
      body.facing = command.facing;
      body.position += command.velocity * frame_time;
      if (search != nullptr) searchers[i] = as_searcher(guard_, body, command);
    }
    if (search != nullptr)
      map_.update(*search, searchers, guard_.config().vision.cone, frame_time, *world_);
  }

  const thigmo::StaticWorld2* world_;
  Guard guard_{config()};
  thigmo::SearchMap2 map_;
  std::vector<Squad> squads_;
  std::vector<thigmo::SearchMap2::State> maps_;
  std::vector<Squad> first_squads_;
  std::vector<thigmo::SearchMap2::State> first_maps_;
};

/// Prints `guard3d_floors` and `tactical_guard_floors`, and the second's mix.
inline void print_guards(const kit::City<glm::vec2>& city, const kit::City<glm::vec3>& city_3d,
                         Floor& floor) {
  using thigmo::GuardActivity;
  Watchers<thigmo::Guard> guards_3d(city_3d, usual_crowd, guards_sighting);
  print_figure("guard3d_floors", cost_ratio(guards_3d, floor));

  TacticalGuards tactical(city, usual_crowd);
  print_figure("tactical_guard_floors", cost_ratio(tactical, floor, 15));
  print_figure("tactical_guard_share_calm", tactical.share_of(GuardActivity::patrolling));
  print_figure("tactical_guard_share_fighting", tactical.share_of(GuardActivity::fighting));
  print_figure("tactical_guard_share_searching", tactical.share_of(GuardActivity::searching));
}

}  // namespace bench
