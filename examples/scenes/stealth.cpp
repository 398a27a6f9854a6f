// The player steals past patrolling guards.
#include <kit/city.hpp>
#include <scenes/portraits.hpp>
#include <scenes/stealth_map.hpp>
#include <thigmo/agents/guard.hpp>

namespace demo {
namespace {

using thigmo::Event;
using thigmo::Guard2D;

constexpr float player_speed = 4;      // m/s
constexpr float whistle_loudness = 9;  // m
constexpr float whistle_time = 0.5F;   // s that its ripple spreads for
constexpr float capture_time = 1.5F;   // s until the player is back at the entrance

/// Shorter sight than the library's, to suit so small a level.
Guard2D::Config tuned(Guard2D::Config config) {
  config.vision.cone.range = 9;
  config.vision.cone.full_angle = thigmo::degrees(85.0F);
  config.detection.alarm_level = 9;
  config.detection.notice_level = 2;
  config.motor.top_speed = 1.8F;
  return config;
}

struct Game {
  Player<glm::vec2> player;
  Autopilot autopilot = {};
  Members<Guard2D> guards = {};
  Members<Guard2D> classics = {};
  bool is_sneaking = false;
  bool has_loot = false;
  bool has_been_tracked = false;
  float whistled_for = whistle_time;  // s
  int whistles = 0;
  int alarms = 0;
  int searches_ended = 0;
  int captures = 0;
  int thefts = 0;
};

class Stealth : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "stealth",
            .help = "Bring the loot to the entrance. Shift sneaks, Space whistles.",
            .usual_crowd = 3,
            .largest_crowd = 200,
            .film_from = 2.7F,
            .film_to = 22.6F};
  }

  void restart(const Setup& setup) override {
    game_ = {fresh_player()};
    patrols_ = map_.patrols;
    thigmo::Random random(1);
    const auto anywhere = [&] {
      return kit::random_free_point(random, map_.world, {{11, 1}, map_.yard.upper}, 0.6F);
    };
    for (int i = 0; i < setup.crowd; ++i) {
      const auto index = static_cast<std::size_t>(i);
      if (index == patrols_.size()) patrols_.push_back({anywhere(), anywhere()});
      const thigmo::Body2 body{.position = patrols_[index][0], .facing = {0, 1}, .id = index + 1};
      if (setup.is_classic(i)) {
        game_.classics.push_back(classics_.spawn(body));
      } else {
        game_.guards.push_back(guards_.spawn(body));
      }
    }
  }

  Cost step(const Controls& controls) override {
    move_player(controls);
    const bool whistles = controls.acts && game_.whistled_for >= whistle_time && !is_caught();
    game_.whistles += whistles ? 1 : 0;
    game_.whistled_for = whistles ? 0 : game_.whistled_for + dt;
    const auto whistle = thigmo::Stimulus2::noise(game_.player.body.position, whistle_loudness);
    const thigmo::Target2 target = player_as_target();
    const Guard2D::Input input{
        .targets = target, .dt = dt, .stimuli = std::span(&whistle, whistles ? 1 : 0)};

    Cost cost;
    const auto give_route = [&](Guard2D::Input& own) { own.waypoints = patrols_[own.body.id - 1]; };
    guards_.tick(game_.guards, input, cost, give_route);
    classics_.tick(game_.classics, input, cost, give_route);
    for (const Member<Guard2D>& guard : game_.guards) react_to(guard);
    for (const Member<Guard2D>& guard : game_.classics) react_to(guard);
    return cost;
  }

  [[nodiscard]] Picture paint(bool with_debug_lines) const override {
    Painter painter{scenery_};
    const Token goal{0, map_.view(game_.has_loot ? map_.entrance : map_.loot), 24,
                     colours::green.faded(0.15F)};
    painter.disc(game_.has_loot ? "exit" : "loot", goal, colours::green, Layer::ground);
    painter.label(0, goal.at + glm::vec2(0, 44), game_.has_loot ? "exit" : "loot", colours::green);
    for (const Member<Guard2D>& guard : game_.guards)
      paint_guard(painter, guards_, guard, colours::cyan, with_debug_lines);
    for (const Member<Guard2D>& guard : game_.classics)
      paint_guard(painter, classics_, guard, colours::white, with_debug_lines);

    const Token player =
        paint_player(painter, map_.view, game_.player, game_.is_sneaking ? 0.5F : 1);
    if (is_caught()) painter.shout({player.id, player.at, player.radius, colours::red}, "caught");
    if (const float spread = game_.whistled_for / whistle_time; spread < 1) {
      painter.disc("whistle", {0, player.at, spread * whistle_loudness * map_.view.scale(), {}},
                   colours::green.faded(1 - spread));
    }
    std::vector<LegendEntry> legend = {{colours::green, "player"},
                                       {colours::cyan, "calm guard"},
                                       {colours::amber, "meter filling"},
                                       {colours::red, "alarmed"},
                                       {colours::violet, "last known position"}};
    if (!game_.classics.empty()) legend.push_back({colours::white, "classic guard"});
    painter.legend(legend);
    return painter.finish();
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"whistles", game_.whistles},
            {"alarms", game_.alarms},
            {"searches ended", game_.searches_ended},
            {"caught", game_.captures},
            {"thefts", game_.thefts},
            {"wall contacts", wall_contacts(game_.guards) + wall_contacts(game_.classics)}};
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.alarms == 0) return "no guard raised the alarm";
    if (any_saw_through_wall(game_.guards)) return "a guard saw through a wall";
    if (!game_.has_been_tracked) return "no guard walked to where it last saw the player";
    if (game_.searches_ended == 0) return "no guard searched and calmed down";
    return wall_contacts(game_.guards) > 0 ? "a guard walked into a wall" : "";
  }

  [[nodiscard]] glm::vec3 player_position() const override {
    return {game_.player.body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&guards_, &classics_}; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override { game_ = std::any_cast<const Game&>(snapshot); }

 private:
  [[nodiscard]] Player<glm::vec2> fresh_player() const {
    return {.body = {.position = map_.entrance, .id = player_id}};
  }
  [[nodiscard]] bool is_caught() const { return game_.player.hurt_for > 0; }
  [[nodiscard]] thigmo::Target2 player_as_target() const {
    return game_.player.as_target(game_.is_sneaking ? 0.4F : 1);
  }

  void move_player(const Controls& controls) {
    Player<glm::vec2>& player = game_.player;
    if (is_caught()) {
      player.run({0, 0}, map_.world);
      if (is_caught()) return;
      player = fresh_player();
      game_.autopilot = {};
      game_.has_loot = false;
    }
    game_.is_sneaking = controls.sneaks;
    const glm::vec2 stick = controls.autopilot
                                ? game_.autopilot.steer(map_.route, player.body.position)
                                : at_most(controls.move, 1);
    player.run(stick * (controls.sneaks ? player_speed / 2 : player_speed), map_.world);
    if (glm::distance(player.body.position, game_.has_loot ? map_.entrance : map_.loot) > 0.7F)
      return;
    game_.thefts += game_.has_loot ? 1 : 0;
    game_.has_loot = !game_.has_loot;
  }

  void react_to(const Member<Guard2D>& guard) {
    const std::optional<glm::vec2>& last_known = guard.command.last_known;
    game_.has_been_tracked |= last_known && glm::distance(*last_known, guard.body.position) < 0.5F;
    const thigmo::Events& events = guard.command.events;
    if (events.has(Event::alerted)) {
      ++game_.alarms;
      // The script stays in plain view until this moment.
      if (game_.autopilot.next == 1) game_.autopilot.move_on(map_.route.size());
    }
    if (events.has(Event::calmed)) ++game_.searches_ended;
    if (events.has(Event::fired) && !is_caught()) {
      ++game_.captures;
      game_.player.hurt_for = capture_time;
    }
  }

  void paint_guard(Painter& painter, const Squad<Guard2D>& squad, const Member<Guard2D>& guard,
                   Colour colour, bool with_debug_lines) const {
    const bool is_alarmed = guard.command.mood == thigmo::GuardMood::suspicious;
    if (guard.command.detection > 0) colour = is_alarmed ? colours::red : colours::amber;
    const thigmo::Target2 target = player_as_target();
    const Token token =
        paint_agent(painter, map_.view, squad, guard,
                    {.targets = target, .dt = dt, .enabled = with_debug_lines}, colour);
    if (guard.command.detection > 0) painter.shout(token, is_alarmed ? "alarm!" : "huh?");
  }

  StealthMap map_;
  Picture scenery_ = map_.scenery();
  Squad<Guard2D> guards_{"thigmo::Guard2D", map_.world, map_.yard, tuned({})};
  Squad<Guard2D> classics_{"thigmo::Guard2D", map_.world, map_.yard,
                           tuned(Guard2D::Config::classic())};
  std::vector<std::vector<glm::vec2>> patrols_;  // by guard
  Game game_;
};

}  // namespace

std::unique_ptr<Scene> make_stealth() { return std::make_unique<Stealth>(); }

}  // namespace demo
