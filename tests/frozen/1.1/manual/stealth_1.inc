#include <thigmo/navigation/planned_world.hpp>
#include <thigmo/tactics/search_map.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>
#include <vector>

const thigmo::Guard2D guard(thigmo::Guard2D::Config::tactical());
const thigmo::SearchMap2 map;

struct Squad {
  std::vector<thigmo::Body2> bodies;
  std::vector<thigmo::Guard2D::State> states;  // as many
  std::vector<thigmo::Searcher2> searchers;    // as many
  thigmo::SearchMap2::State search;            // save it like any other state
  std::vector<thigmo::Target2> clues;          // bodies, open doors, doused torches
  std::vector<thigmo::Stimulus2> stimuli;      // add the player's noises before each tick

  void tick(const thigmo::Target2& player, thigmo::PlannedWorld2<thigmo::StaticWorld2>& level, float dt) {
    const thigmo::Post2 post{.facing = {0, 1}, .sweep = thigmo::degrees(90.0F)};
    std::vector<thigmo::Stimulus2> calls;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const auto command = guard.tick(
          states[i],
          {.body = bodies[i], .targets = player, .dt = dt, .stimuli = stimuli, .neighbours = bodies,
           .allies = bodies, .posts = post, .clues = clues, .search_place = map.place_for(search, i)},
          level.world(), level.planner());
      bodies[i].velocity = command.velocity;
      bodies[i].facing = command.facing;
      bodies[i].crowd_hint = command.crowd_hint;
      bodies[i].position += command.velocity * dt;
      searchers[i] = as_searcher(guard, bodies[i], command);
      if (const auto call = as_stimulus(guard, command)) calls.push_back(*call);
    }
    stimuli = calls;
    map.update(search, searchers, guard.config().vision.cone, dt, level.world());
  }
};
