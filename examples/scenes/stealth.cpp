// The player steals past patrolling guards.
#include <kit/city.hpp>
#include <scenes/portraits.hpp>
#include <scenes/stealth_game.hpp>
#include <tuple>
#include <utility>

namespace demo {
namespace {

using thigmo::Event;
using thigmo::Guard2D;
using thigmo::GuardActivity;

constexpr float capture_time = 1.5F;   // s until the player is back at the entrance
constexpr thigmo::Id first_guard = 2;  // the camera is 1
constexpr thigmo::SearchMap2 search_map{.cell_size = 1, .radius = 14, .spacing = 7, .lifetime = 20};

/// Shorter sight than the library's, to suit so small a level, and a run that a thief can beat.
Guard2D::Config tuned(Guard2D::Config config) {
  config.vision.cone.range = 9;
  config.vision.cone.full_angle = thigmo::degrees(85.0F);
  config.detection.alarm_level = 9;
  config.detection.notice_level = 2;
  config.motor.top_speed = 1.8F;
  config.tactics.weapon_range = 3;
  config.tactics.chasing.speed = 3.2F;
  config.tactics.searching.time = 6;
  return config;
}

/// A guard that can neither walk nor shoot.
Guard2D::Config camera_config() {
  Guard2D::Config config = tuned(Guard2D::Config::tactical());
  config.radius = 0.2F;
  config.motor.top_speed = config.tactics.weapon_range = config.hearing.sensitivity = 0;
  config.vision.cone.range = 7;
  config.vision.cone.full_angle = thigmo::degrees(40.0F);
  config.detection.alarm_level = 4;
  config.tactics.searching.time = 1;
  config.turn_rate = thigmo::degrees(60.0F);
  return config;
}

class Stealth : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "stealth",
            .title = "Stealth",
            .help = "Let a guard see you, slip away, and steal the loot while they search.",
            .action = "Knock out, douse or whistle",
            .can_sneak = true,
            .usual_crowd = 3,
            .largest_crowd = 200,
            .film_from = 2.7F,
            .film_to = 36};
  }

  void restart(const Setup& setup) override {
    game_ = {.player = {.body = {.position = map_.entrance, .id = player_id}}};
    game_.cameras.push_back(cameras_.spawn(map_.camera));
    patrols_ = map_.patrols;
    thigmo::Random random(1);
    const auto anywhere = [&] {
      return kit::random_free_point(random, map_.world, {{11, 1}, map_.yard.upper}, 0.6F);
    };
    for (int i = 0; i < setup.crowd; ++i) {
      const auto index = static_cast<std::size_t>(i);
      if (index == patrols_.size()) patrols_.push_back({anywhere(), anywhere()});
      const thigmo::Body2 body{
          .position = patrols_[index][0], .facing = {0, 1}, .id = index + first_guard};
      if (setup.is_classic(i)) {
        game_.classics.push_back(classics_.spawn(body));
      } else {
        game_.guards.push_back(guards_.spawn(body));
      }
    }
  }

  Cost step(const Controls& controls) override {
    game_.move(controls, map_);
    game_.act(controls, map_);
    const std::vector<thigmo::Stimulus2> stimuli = std::exchange(game_.stimuli, {});
    const thigmo::Target2 target = player_as_target();
    std::vector<thigmo::Body2> allies;
    for (const Member<Guard2D>& guard : game_.guards) allies.push_back(guard.body);
    Guard2D::Input input{
        .targets = target, .dt = dt, .stimuli = stimuli, .allies = allies, .clues = game_.clues};

    Cost cost;
    std::size_t searcher = 0;
    const auto brief = [&](Guard2D::Input& own) {
      const auto index = static_cast<std::size_t>(own.body.id - first_guard);
      own.waypoints = patrols_[index];
      own.posts =
          index < map_.posts.size() ? std::span(map_.posts[index]) : std::span<thigmo::Post2>();
      own.search_place = search_map.place_for(game_.search, searcher++);
    };
    guards_.tick(game_.guards, input, cost, brief);
    classics_.tick(game_.classics, input, cost, brief);
    cameras_.tick(game_.cameras, {.targets = target, .dt = dt, .posts = map_.camera_post}, cost);
    cost.rays += share_search();
    for (const auto* const members : {&game_.guards, &game_.classics, &game_.cameras}) {
      for (const Member<Guard2D>& guard : *members) react_to(guard);
    }
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{scenery_, overlays};
    walls_.paint(painter);
    paint_props(painter);
    if (overlays.search) paint_search(painter);
    for (const Member<Guard2D>& guard : game_.guards)
      paint_guard(painter, guards_, guard, colours::cyan);
    for (const Member<Guard2D>& guard : game_.classics)
      paint_guard(painter, classics_, guard, colours::white);
    paint_guard(painter, cameras_, game_.cameras[0], colours::cyan);

    const Token player =
        paint_player(painter, map_.view, game_.player, 0.3F + 0.7F * game_.visibility(map_));
    if (game_.is_caught())
      painter.shout({player.id, player.at, player.radius, colours::red}, "caught");
    if (const float spread = game_.whistled_for / StealthGame::whistle_time; spread < 1) {
      const float radius = spread * StealthGame::whistle_loudness * map_.view.scale();
      painter.disc("whistle", {0, player.at, radius, {}}, colours::green.faded(1 - spread));
    }
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    Legend legend = {{colours::green, "player"},
                     {colours::cyan, "calm guard"},
                     {colours::amber, "curious"},
                     {colours::red, "hunting"},
                     {colours::violet, "where the player may be"}};
    if (!game_.classics.empty()) legend.push_back({colours::white, "classic guard"});
    return legend;
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"whistles", game_.whistles},
            {"alarms", game_.alarms},
            {"clues found", game_.clues_found},
            {"searches ended", game_.searches_ended},
            {"caught", game_.captures},
            {"thefts", game_.thefts},
            {"wall contacts", wall_contacts(game_.guards) + wall_contacts(game_.classics)}};
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.alarms == 0) return "no guard raised the alarm";
    if (any_saw_through_wall(game_.guards)) return "a guard saw through a wall";
    if (!game_.has_been_tracked) return "no guard ran to where it last saw the player";
    if (!game_.has_shared_search) return "no two guards searched by the map";
    if (game_.clues_found == 0) return "no guard found a clue";
    if (game_.searches_ended == 0) return "no guard searched and calmed down";
    return wall_contacts(game_.guards) > 0 ? "a guard walked into a wall" : "";
  }

  void order(const Click& click) override {
    Roster<glm::vec2> roster(map_.view, click);
    roster.add(game_.guards);
    roster.add(game_.classics);
    roster.order_to(map_.yard.nearest(map_.view.place_at(click.at)));
  }

  [[nodiscard]] glm::vec3 player_position() const override {
    return {game_.player.body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&guards_, &classics_}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override {
    game_ = std::any_cast<const StealthGame&>(snapshot);
  }

 private:
  [[nodiscard]] thigmo::Target2 player_as_target() const {
    return game_.player.as_target(game_.is_caught() ? 0 : game_.visibility(map_));
  }

  /// Tells the search map what the guards sensed. Returns the rays that it cast.
  std::size_t share_search() {
    std::vector<thigmo::Searcher2> searchers;
    int busy = 0;
    for (const Member<Guard2D>& guard : game_.guards) {
      busy += search_map.place_for(game_.search, searchers.size()) ? 1 : 0;
      searchers.push_back(as_searcher(guards_.agent(), guard.body, guard.command));
    }
    game_.has_shared_search |= busy > 1;
    return search_map.update(game_.search, searchers, guards_.agent().config().vision.cone, dt,
                             map_.world);
  }

  void react_to(const Member<Guard2D>& guard) {
    const std::optional<glm::vec2>& last_known = guard.command.last_known;
    game_.has_been_tracked |= last_known && glm::distance(*last_known, guard.body.position) < 1.5F;
    const thigmo::Events& events = guard.command.events;
    const bool is_classic = guard.command.activity == GuardActivity::patrolling;
    if (events.has(is_classic ? Event::alerted : Event::began_fighting, player_id)) {
      ++game_.alarms;
      if (is_classic && last_known) game_.stimuli.push_back(thigmo::Stimulus2::alert(*last_known));
      // The script stays in plain view until this moment.
      if (game_.autopilot.next == 1) game_.autopilot.move_on(map_.route.size());
    }
    if (const auto call = as_stimulus(guards_.agent(), guard.command))
      game_.stimuli.push_back(*call);
    if (events.has(Event::clue_found)) ++game_.clues_found;
    if (events.has(Event::calmed)) ++game_.searches_ended;
    if (events.has(Event::fired) && !game_.is_caught()) {
      ++game_.captures;
      game_.player.hurt_for = capture_time;
    }
  }

  void paint_props(Painter& painter) const {
    const Token goal{0, map_.view(game_.has_loot ? map_.entrance : map_.loot), 24,
                     colours::green.faded(0.15F)};
    painter.disc(game_.has_loot ? "exit" : "loot", goal, colours::green, Layer::ground);
    painter.label(0, goal.at + glm::vec2(0, 44), game_.has_loot ? "exit" : "loot", colours::green);
    for (std::size_t i = 0; i < map_.torches.size(); ++i) {
      const glm::vec2 at = map_.view(map_.torches[i]);
      const bool is_lit = !game_.is_doused[i];
      painter.disc("torch", {i, at, 7, is_lit ? colours::amber : colours::wall}, {}, Layer::walls);
      if (!is_lit) continue;
      painter.disc(
          "light",
          {i, at, StealthMap::torch_reach * map_.view.scale(), colours::amber.faded(0.06F)}, {},
          Layer::ground);
    }
    for (std::size_t i = 0; i < game_.bodies.size(); ++i)
      painter.disc("fallen", {i, map_.view(game_.bodies[i]), 17, {}}, colours::cyan, Layer::ground);
  }

  /// The likely cells and the less likely, each as bars along the rows.
  void paint_search(Painter& painter) const {
    const auto hunts = [](const Member<Guard2D>& guard) {
      return guard.command.activity == GuardActivity::chasing ||
             guard.command.activity == GuardActivity::searching;
    };
    if (std::none_of(game_.guards.begin(), game_.guards.end(), hunts)) return;
    const float cell = search_map.cell_size * map_.view.scale();
    for (const bool is_likely : {false, true}) {
      std::vector<glm::vec2> centres;
      search_map.for_each_cell(game_.search, [&](glm::vec2 centre, float chance) {
        if (chance > 0.1F && (chance > 0.5F) == is_likely) centres.push_back(map_.view(centre));
      });
      std::sort(centres.begin(), centres.end(),
                [](glm::vec2 a, glm::vec2 b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
      std::vector<glm::vec2> bars;
      for (const glm::vec2& centre : centres) {
        if (bars.empty() || bars.back().y != centre.y || centre.x - bars.back().x > 1.3F * cell)
          bars.insert(bars.end(), 2, centre - glm::vec2(cell / 8, 0));
        bars.back() = centre + glm::vec2(cell / 8, 0);
      }
      painter.add({.name = is_likely ? "likely" : "possible",
                   .layer = Layer::ground,
                   .stroke = colours::violet.faded(is_likely ? 0.3F : 0.12F),
                   .width = cell * 0.7F,
                   .glides = false},
                  bars);
    }
  }

  void paint_guard(Painter& painter, const Squad<Guard2D>& squad, const Member<Guard2D>& guard,
                   Colour colour) const {
    constexpr std::array barks = {"",           "huh?",      "who's there?", "halt!",
                                  "after him!", "come out!", "rats, I guess"};
    const Guard2D::Command& command = guard.command;
    const bool is_classic = command.activity == GuardActivity::patrolling;
    const bool is_alarmed = command.mood == thigmo::GuardMood::suspicious &&
                            command.activity != GuardActivity::investigating;
    if (command.detection > 0 || (!is_classic && command.activity < GuardActivity::returning))
      colour = colours::amber;
    const thigmo::Target2 target = player_as_target();
    const Token token = paint_agent(painter, map_.view, squad, guard, {.targets = target, .dt = dt},
                                    is_alarmed ? colours::red : colour);
    if (!is_classic) painter.shout(token, barks.at(static_cast<std::size_t>(command.activity)));
    if (is_classic && is_alarmed) painter.shout(token, "alarm!");
  }

  StealthMap map_;
  Picture scenery_ = map_.scenery();
  Squad<Guard2D> guards_{"guards", "thigmo::Guard2D", map_.world, map_.yard,
                         tuned(Guard2D::Config::tactical())};
  Squad<Guard2D> classics_{"classic", "thigmo::Guard2D", map_.world, map_.yard,
                           tuned(Guard2D::Config::classic())};
  Squad<Guard2D> cameras_{"cameras", "thigmo::Guard2D", map_.world, map_.yard, camera_config()};
  std::vector<std::vector<glm::vec2>> patrols_;  // by guard
  StealthGame game_;
  Walls walls_{{map_.view}, map_.yard, [this](std::span<const Wall> walls) {
                 build_walls(map_.world, walls, guards_, classics_, cameras_);
                 thigmo::SearchMap2::forget_walls(game_.search);
               }};
};

}  // namespace

std::unique_ptr<Scene> make_stealth() { return std::make_unique<Stealth>(); }

}  // namespace demo
