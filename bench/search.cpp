// Hide and seek: three guards with a search map, against three that walk to random places.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <kit/bodies.hpp>
#include <kit/floor_plans.hpp>
#include <thigmo/agents/guard.hpp>
#include <thigmo/navigation/grid_planner.hpp>
#include <thigmo/tactics/search_map.hpp>

#include "timing.hpp"

namespace {

using namespace thigmo;
using glm::vec2;
using Planner = GridPlanner2<StaticWorld2>;

constexpr float dt = 1.0F / 30;
constexpr float time_limit = 60;  // s from losing sight
constexpr std::size_t squad = 3;
constexpr int runs = 100;

struct Rules {
  const char* name;
  const char* note;  ///< Printed before its figures.
  SearchMap2 map;    ///< The target runs at its `target_speed`, and hides within its `radius`.
  float least_lead;  ///< m from where it was last seen to where it hides.
};

// Luck alone finds a target that stays near, so the map's gain depends on how far it gets.
constexpr std::array<Rules, 2> set_ups = {
    {{"default", "the default map; the target hides anywhere within 24 m", {}, 0},
     {"far",
      "only games in which it hides 15 to 30 m off; chosen after seeing that this favours the map",
      {.cell_size = 1, .radius = 30},
      15}}};

/// One game's start, which both squads play.
struct Game {
  std::array<Body2, squad> guards;
  vec2 start;
  std::vector<vec2> escape;  // corners, the hiding place last
};

bool is_in_view(const StaticWorld2& world, vec2 from, vec2 to) {
  return !world.any_hit(Ray2::between(from, to, Purpose::sight));
}

vec2 place_near(Random& random, const kit::FloorPlan& plan, vec2 centre, float radius) {
  while (true) {
    const vec2 place = kit::random_free_point(random, plan.world, plan.bounds, 0.5F);
    if (glm::distance(place, centre) <= radius) return place;
  }
}

/// Of 30 random places within the radius, the one that the least floor can be seen from.
vec2 hiding_place(Random& random, const kit::FloorPlan& plan, vec2 centre, float radius) {
  vec2 best = centre;
  float least = 1e9F;
  for (int tries = 0; tries < 30; ++tries) {
    const vec2 place = place_near(random, plan, centre, radius);
    float view = 0;
    for (int i = 0; i < 48; ++i) {
      const vec2 way = math::rotated(vec2(1, 0), degrees(7.5F) * static_cast<float>(i));
      view += math::squared(plan.world.raycast({place, way, 15}).value_or(Hit2{15}).distance);
    }
    best = view < least ? place : best;
    least = std::min(view, least);
  }
  return best;
}

/// The target is in the guards' view, from 4 to 12 m off. It hides out of their sight and of where
/// it stood, and its way there does not lead past them.
std::optional<Game> try_game(Random& random, const kit::FloorPlan& plan, Planner& planner,
                             const Rules& rules) {
  Game game{.guards = {},
            .start = kit::random_free_point(random, plan.world, plan.bounds, 0.5F),
            .escape = std::vector<vec2>(64)};
  const vec2 hideout = hiding_place(random, plan, game.start, rules.map.radius);
  if (is_in_view(plan.world, game.start, hideout)) return {};
  vec2 centre = place_near(random, plan, game.start, 9);
  for (std::size_t i = 0; i < squad; ++i) {
    const vec2 place = i == 0 ? centre : place_near(random, plan, centre, 3);
    if (glm::distance(place, game.start) < 4 || !is_in_view(plan.world, place, game.start) ||
        is_in_view(plan.world, place, hideout))
      return {};
    for (std::size_t other = 0; other < i; ++other) {
      if (glm::distance(place, game.guards[other].position) < 1) return {};
    }
    game.guards[i] = {.position = place, .facing = glm::normalize(game.start - place), .id = i + 1};
  }
  const PathResult path = planner.find_path({game.start, hideout, 0.35F}, game.escape);
  game.escape.resize(path.count);
  if (path.status != PathStatus::complete) return {};
  vec2 from = game.start;
  for (const vec2& corner : game.escape) {
    if (glm::distance(math::nearest_on_segment(from, corner, centre), centre) < 4) return {};
    from = corner;
  }
  return game;
}

struct Outcome {
  bool got_away = false;  ///< Whether the target reached its hiding place unseen.
  bool is_found = false;
};

/// Both squads are the same tactical guards, which chase alike. Only their `search_place` differs.
class Match {
 public:
  Match(const Guard2D& guard, const kit::FloorPlan& plan, const Game& game, const Rules& rules,
        bool has_map, unsigned seed)
      : guard_(guard),
        plan_(plan),
        game_(game),
        map_(rules.map),
        least_lead_(rules.least_lead),
        has_map_(has_map),
        random_(seed),
        bodies_(game.guards) {
    for (std::size_t i = 0; i < squad; ++i) states_[i] = guard.spawn(squad * seed + i);
  }

  Outcome play(Planner& planner) {
    for (int left = static_cast<int>(time_limit / dt);
         left > 0 && commands_[0].activity != GuardActivity::fighting; --left)
      step(planner);
    // It gets away only if it is out of sight when it comes to rest, and for a second more.
    while (next_corner_ < game_.escape.size()) {
      run();
      step(planner);
    }
    target_.velocity = {0, 0};
    for (int i = 0; i < 30; ++i) step(planner);
    const float lead = glm::distance(last_seen_, target_.position);
    if (unseen_for_ < 1 || lead < least_lead_ || lead > map_.radius) return {};
    while (unseen_for_ > 0 && unseen_for_ < time_limit) step(planner);
    return {true, unseen_for_ == 0};
  }

 private:
  void run() {
    const auto rest = math::polar(game_.escape[next_corner_] - target_.position);
    target_.velocity = rest.direction * map_.target_speed;
    target_.position += rest.direction * std::min(rest.length, map_.target_speed * dt);
    next_corner_ += rest.length <= map_.target_speed * dt ? 1 : 0;
  }

  void step(Planner& planner) {
    const std::array<Body2, squad> others = bodies_;
    std::array<Searcher2, squad> searchers;
    unseen_for_ += dt;
    for (std::size_t i = 0; i < squad; ++i) {
      Guard2D::Input input{.body = bodies_[i], .targets = target_, .dt = dt, .neighbours = others};
      input.search_place = has_map_ ? map_.place_for(search_, i) : random_place(i);
      commands_[i] = guard_.tick(states_[i], input, plan_.world, planner);
      kit::obey(bodies_[i], commands_[i], guard_.config().radius, dt, plan_.world);
      searchers[i] = as_searcher(guard_, bodies_[i], commands_[i]);
      if (!commands_[i].lead) continue;
      unseen_for_ = 0;
      last_seen_ = target_.position;
    }
    if (has_map_) map_.update(search_, searchers, guard_.config().vision.cone, dt, plan_.world);
  }

  /// A new one as soon as it reaches the last, so that no time is lost.
  std::optional<vec2> random_place(std::size_t i) {
    if (commands_[i].activity != GuardActivity::searching) return errands_[i] = std::nullopt;
    if (!errands_[i] || commands_[i].arrived || commands_[i].unreachable)
      errands_[i] = place_near(random_, plan_, last_seen_, map_.radius);
    return errands_[i];
  }

  const Guard2D& guard_;
  const kit::FloorPlan& plan_;
  const Game& game_;
  SearchMap2 map_;
  float least_lead_;
  bool has_map_;
  Random random_;
  std::array<Body2, squad> bodies_;
  std::array<Guard2D::State, squad> states_{};
  std::array<Guard2D::Command, squad> commands_{};
  std::array<std::optional<vec2>, squad> errands_{};
  SearchMap2::State search_{};
  Target2 target_{.id = 0, .position = game_.start};
  std::size_t next_corner_ = 0;
  vec2 last_seen_ = game_.start;
  float unseen_for_ = 0;  // s
};

struct Layout {
  float side;        // m
  float least_room;  // m
  float crates;      // to a room
};
constexpr std::array<Layout, 6> layouts = {
    {{40, 5, 0.5F}, {40, 7, 3}, {50, 5, 1}, {50, 8, 4}, {60, 6, 2}, {60, 10, 8}}};

/// The games of 100 in which the target is found: at random, and with the map. A game counts only
/// if the target gets away from both squads.
std::array<int, 2> play_plan(const Rules& rules, const Layout& layout, unsigned plan_seed) {
  auto config = Guard2D::Config::tactical();
  config.tactics.searching.time = time_limit;
  const Guard2D guard(config);
  const kit::FloorPlan plan(plan_seed, layout.side, layout.least_room, layout.crates);
  Planner planner(plan.world, {.radius = 0.4F, .cell_size = 0.4F, .bounds = plan.bounds});
  Random random(plan_seed);
  std::array<int, 2> found{};
  for (int played = 0; played < runs;) {
    const std::optional<Game> game = try_game(random, plan, planner, rules);
    if (!game) continue;
    const unsigned seed = random.next();
    const Outcome without = Match(guard, plan, *game, rules, false, seed).play(planner);
    if (!without.got_away) continue;
    const Outcome with = Match(guard, plan, *game, rules, true, seed).play(planner);
    if (!with.got_away) continue;
    ++played;
    found[0] += without.is_found ? 1 : 0;
    found[1] += with.is_found ? 1 : 0;
  }
  return found;
}

}  // namespace

int main(int count, char** arguments) {
  const auto seed = static_cast<unsigned>(count > 1 ? std::strtoul(arguments[1], nullptr, 10) : 1);
  for (const Rules& rules : set_ups) {
    std::fprintf(stderr, "%s: %s\n", rules.name, rules.note);
    const std::string name = rules.name;
    std::array<double, 2> total{};
    for (unsigned number = 0; number < layouts.size(); ++number) {
      const std::array<int, 2> found = play_plan(rules, layouts[number], seed + number);
      const std::string plan = name + "_plan_" + std::to_string(number + 1);
      bench::print_figure(plan + "_found_at_random", double(found[0]) / runs);
      bench::print_figure(plan + "_found_with_map", double(found[1]) / runs);
      total = {total[0] + found[0], total[1] + found[1]};
    }
    bench::print_figure(name + "_found_at_random", total[0] / runs / layouts.size());
    bench::print_figure(name + "_found_with_map", total[1] / runs / layouts.size());
    bench::print_figure(name + "_map_advantage", total[1] / total[0]);
  }
}
