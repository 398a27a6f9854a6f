// The player steals past patrolling guards.
#include <kit/city.hpp>
#include <scenes/stealth_picture.hpp>
#include <utility>

namespace demo {
namespace {

using thigmo::Event;
using thigmo::Guard2D;
using thigmo::GuardActivity;

constexpr thigmo::Id first_guard = 2;  // the camera is 1

/// Shorter sight than the library's, to suit so small a level, and a run that a thief can beat.
Guard2D::Config tuned(Guard2D::Config config) {
  config.vision.cone.range = 9;
  config.vision.cone.full_angle = thigmo::degrees(85.0F);
  config.detection.alarm_level = 9;
  config.detection.notice_level = 2;
  config.motor.top_speed = 1.8F;
  config.tactics.chasing.speed = 3.2F;
  config.tactics.searching.time = 6;
  return config;
}

/// A slow aim leaves it time to get behind something between shots.
Guard2D::Config guard_config() {
  Guard2D::Config config = tuned(Guard2D::Config::tactical());
  config.aim_time = 1.6F;
  config.tactics.takes_cover = true;
  config.tactics.weapon_range = 8;
  config.tactics.sidestep_range = 4;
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
            .help =
                "Steal the loot at the bottom right, and carry it back to the exit. Three hits and "
                "you are caught.",
            .action = "Knock out, douse or whistle",
            .can_sneak = true,
            .usual_crowd = 3,
            .largest_crowd = 200,
            .film_from = 2.7F,
            .film_to = 31};
  }

  void restart(const Setup& setup) override {
    setup_ = setup;
    patrols_ = map_.patrols;
    thigmo::Random random(1);
    const auto anywhere = [&] {
      return kit::random_free_point(random, map_.world, {{11, 1}, map_.yard.upper}, 0.6F);
    };
    while (std::ssize(patrols_) < setup.crowd) patrols_.push_back({anywhere(), anywhere()});
    begin_try({});
  }

  Cost step(const Controls& controls) override {
    if (game_.verdict) {
      if (game_.verdict.has_run_out()) begin_try(score());
      return {};
    }
    game_.move(controls.autopilot ? autopilot_.steer(game_.autopilot, game_.player.body.position)
                                  : at_most(controls.move, 1),
               controls.sneaks, map_);
    game_.act(controls, map_);
    const std::vector<thigmo::Stimulus2> stimuli = std::exchange(game_.stimuli, {});
    const thigmo::Target2 target = game_.player.as_target(game_.visibility(map_));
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
    count_cover();
    // The script stays in plain view until a guard has taken cover or hit it.
    if (game_.autopilot.next == 1 && (!game_.in_cover.empty() || game_.player.hurt_for > 0))
      autopilot_.move_on(game_.autopilot);
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{scenery_, overlays};
    walls_.paint(painter);
    const StealthPicture picture{painter, map_, game_};
    picture.paint_props();
    if (overlays.search) picture.paint_search();
    for (const Member<Guard2D>& guard : game_.guards)
      picture.paint_guard(guards_, guard, colours::cyan);
    for (const Member<Guard2D>& guard : game_.classics)
      picture.paint_guard(classics_, guard, colours::white);
    picture.paint_guard(cameras_, game_.cameras[0], colours::cyan);
    picture.paint_thief();
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override { return StealthPicture::legend(game_); }

  [[nodiscard]] std::vector<Figure> figures() const override {
    const StealthScore all = score();
    return {{"lives", game_.lives},
            {"thefts", all.thefts},
            {"caught", all.captures},
            {"whistles", all.whistles},
            {"knockouts", all.knockouts},
            {"alarms", all.alarms},
            {"took cover", all.times_in_cover},
            {"clues found", all.clues_found},
            {"searches ended", all.searches_ended},
            {"wall contacts", all.wall_contacts}};
  }

  [[nodiscard]] const char* goal() const override {
    return game_.has_loot ? "You have the loot! Carry it back to the exit on the left."
                          : about().help;
  }
  [[nodiscard]] Verdict verdict() const override { return game_.verdict; }

  [[nodiscard]] std::string shortfall() const override {
    const StealthScore all = score();
    if (all.alarms == 0) return "no guard raised the alarm";
    if (any_saw_through_wall(game_.guards)) return "a guard saw through a wall";
    if (!all.has_been_tracked) return "no guard ran to where it last saw the player";
    if (!all.has_shared_search) return "no two guards searched by the map";
    if (all.clues_found == 0) return "no guard found a clue";
    if (all.searches_ended == 0) return "no guard searched and calmed down";
    return all.wall_contacts > 0 ? "a guard walked into a wall" : "";
  }

  Refusal order(const Click& click) override {
    return roster().order(
        click, open_place(map_.world, map_.yard.grown(-0.4F), map_.view.place_at(click.at)));
  }
  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    return roster().pick_within(box);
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
  Roster<glm::vec2> roster() {
    return Roster<glm::vec2>().add(map_.view, game_.guards).add(map_.view, game_.classics);
  }

  [[nodiscard]] StealthScore score() const {
    StealthScore all = game_.score;
    all.wall_contacts += wall_contacts(game_.guards) + wall_contacts(game_.classics);
    return all;
  }

  /// Everything but the score and the drawn walls goes back to how it began.
  void begin_try(const StealthScore& so_far) {
    game_ = {.player = {.body = {.position = map_.entrance, .id = player_id},
                        .radius = StealthGame::player_radius},
             .score = so_far};
    game_.cameras.push_back(cameras_.spawn(map_.camera));
    for (int i = 0; i < setup_.crowd; ++i) {
      const auto index = static_cast<std::size_t>(i);
      const thigmo::Body2 body{
          .position = patrols_[index][0], .facing = {0, 1}, .id = index + first_guard};
      if (setup_.is_classic(i)) {
        game_.classics.push_back(classics_.spawn(body));
      } else {
        game_.guards.push_back(guards_.spawn(body));
      }
    }
  }

  void count_cover() {
    const std::vector<thigmo::Id> before = std::exchange(game_.in_cover, {});
    for (const Member<Guard2D>& guard : game_.guards) {
      if (!is_in_cover(guard)) continue;
      game_.in_cover.push_back(guard.body.id);
      if (std::find(before.begin(), before.end(), guard.body.id) == before.end())
        ++game_.score.times_in_cover;
    }
  }

  /// Tells the search map what the guards sensed. Returns the rays that it cast.
  std::size_t share_search() {
    std::vector<thigmo::Searcher2> searchers;
    int busy = 0;
    for (const Member<Guard2D>& guard : game_.guards) {
      busy += search_map.place_for(game_.search, searchers.size()) ? 1 : 0;
      searchers.push_back(as_searcher(guards_.agent(), guard.body, guard.command));
    }
    game_.score.has_shared_search |= busy > 1;
    return search_map.update(game_.search, searchers, guards_.agent().config().vision.cone, dt,
                             map_.world);
  }

  void react_to(const Member<Guard2D>& guard) {
    const std::optional<glm::vec2>& last_known = guard.command.last_known;
    game_.score.has_been_tracked |=
        last_known && glm::distance(*last_known, guard.body.position) < 1.5F;
    const thigmo::Events& events = guard.command.events;
    const bool is_classic = guard.command.activity == GuardActivity::patrolling;
    if (events.has(is_classic ? Event::alerted : Event::began_fighting, player_id)) {
      game_.raise_alarm(guard.body.id == map_.camera.id, map_);
      if (is_classic && last_known) game_.stimuli.push_back(thigmo::Stimulus2::alert(*last_known));
    }
    if (const auto call = as_stimulus(guards_.agent(), guard.command))
      game_.stimuli.push_back(*call);
    if (events.has(Event::clue_found)) ++game_.score.clues_found;
    if (events.has(Event::calmed)) {
      ++game_.score.searches_ended;
      if (!is_hunt_on()) game_.capture_text = nullptr;
    }
    if (events.has(Event::fired)) game_.take_hit(guard.body.position);
  }

  [[nodiscard]] bool is_hunt_on() const {
    const auto hunts = [](const Member<Guard2D>& guard) {
      return guard.command.mood == thigmo::GuardMood::suspicious;
    };
    return std::any_of(game_.guards.begin(), game_.guards.end(), hunts) ||
           std::any_of(game_.classics.begin(), game_.classics.end(), hunts);
  }

  StealthMap map_;
  Picture scenery_ = map_.scenery();
  Squad<Guard2D> guards_{
      {"guards", "thigmo::Guard2D", "GuardMind"}, map_.world, map_.yard, guard_config()};
  Squad<Guard2D> classics_{{"classic", "thigmo::Guard2D", "GuardMind"},
                           map_.world,
                           map_.yard,
                           tuned(Guard2D::Config::classic())};
  Squad<Guard2D> cameras_{
      {"cameras", "thigmo::Guard2D", "GuardMind"}, map_.world, map_.yard, camera_config()};
  std::vector<std::vector<glm::vec2>> patrols_;  // by guard
  Autopilot<glm::vec2> autopilot_{map_.route, map_.world, map_.yard, StealthGame::player_radius};
  Setup setup_;
  StealthGame game_;
  Walls walls_{{map_.view}, map_.yard, [this](std::span<const Wall> walls) {
                 build_walls(map_.world, walls, guards_, classics_, cameras_, autopilot_);
                 thigmo::SearchMap2::forget_walls(game_.search);
               }};
};

}  // namespace

std::unique_ptr<Scene> make_stealth() { return std::make_unique<Stealth>(); }

}  // namespace demo
