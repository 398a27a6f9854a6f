// Hunters chase a runner with a jet pack, whom a guide drone leads round the arena.
#include <kit/city.hpp>
#include <scenes/arena_map.hpp>
#include <scenes/autopilot.hpp>
#include <scenes/portraits.hpp>
#include <thigmo/agents/guide_drone.hpp>
#include <thigmo/agents/hunter_drone.hpp>
#include <thigmo/weapons/stun_meter.hpp>

namespace demo {
namespace {

using thigmo::Drone3D;
using thigmo::Event;
using thigmo::GuideDrone;

constexpr float running_speed = 6;      // m/s
constexpr float jet_speed = 5;          // m/s
constexpr float falling_speed = 7;      // m/s
constexpr float jet_ceiling = 8.2F;     // m; any higher, and the runner could leave the picture
constexpr float runner_radius = 0.45F;  // m
/// s unseen after a stun. Without it, hunters would stun a runner again before the first step.
constexpr float cloak_time = 1.5F;
constexpr thigmo::Id guide_id = 1;

/// Shorter sight than the library's, to suit so small an arena.
Drone3D::Config hunter_config() {
  Drone3D::Config config;
  config.vision.cone.range = 19;
  config.laser.range = 22;
  return config;
}

GuideDrone::Config guide_config() {
  GuideDrone::Config config{.wait_distance = 8};
  config.motor.top_speed = 6.5F;
  return config;
}

struct ArenaGame {
  Player<glm::vec3> runner;
  Autopilot<glm::vec3>::State autopilot = {};
  thigmo::StunMeter<>::State stun = {};
  float cloaked_for = 0;  // s left
  Members<Drone3D> hunters = {};
  Members<GuideDrone> guides = {};
  std::size_t stations = 0;  // reached by the guide and the runner together
  int sightings = 0;
  int hits = 0;
  int stuns = 0;
};

class Arena : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "arena",
            .title = "Arena",
            .help = "Follow the guide up the shaft, and shake off the hunters behind a tower.",
            .action = "Jet pack",
            .usual_crowd = 3,
            .largest_crowd = 200,
            .has_classic_rules = false,
            .film_from = 2.5F,
            .film_to = 20.5F};
  }

  void restart(const Setup& setup) override {
    const glm::vec3 start = map_.route[0].place;
    game_ = {{.body = {.position = start, .id = player_id}, .radius = runner_radius}};
    game_.guides = {guides_.spawn({.position = start + glm::vec3(-3, 1.5F, -1), .id = guide_id})};
    thigmo::Random random(2);
    for (std::size_t i = 0; i < static_cast<std::size_t>(setup.crowd); ++i) {
      const glm::vec3 place = i < map_.beacons.size()
                                  ? map_.beacons[i]
                                  : kit::random_free_point(random, map_.world, map_.region, 0.8F);
      game_.hunters.push_back(hunters_.spawn({.position = place, .id = guide_id + 1 + i}));
    }
  }

  Cost step(const Controls& controls) override {
    move_runner(controls);
    const thigmo::Target3 target = runner_as_target();
    Cost cost;
    hunters_.tick(game_.hunters, {.targets = target, .waypoints = map_.beacons, .dt = dt}, cost);
    guides_.tick(game_.guides, {.targets = target, .waypoints = station(), .dt = dt}, cost);
    for (const Member<Drone3D>& hunter : game_.hunters) react_to(hunter);
    if (game_.guides[0].command.arrived && glm::distance(target.position, station()) < 3)
      ++game_.stations;
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{scenery_, overlays};
    walls_.paint(painter);
    const thigmo::Target3 target = runner_as_target();
    for (const Member<Drone3D>& hunter : game_.hunters) {
      constexpr std::array by_mood = {colours::cyan, colours::red, colours::violet};
      const Colour colour = by_mood.at(static_cast<std::size_t>(hunter.command.mood));
      map_.show_height(
          painter, hunter.body.position,
          paint_agent(painter, map_.view, hunters_, hunter, {.targets = target, .dt = dt},
                      colour.faded(map_.opacity_at(hunter.body.position))));
    }
    const Member<GuideDrone>& guide = game_.guides[0];
    map_.show_height(painter, guide.body.position,
                     paint_agent(painter, map_.view, guides_, guide, {.dt = dt},
                                 colours::amber.faded(map_.opacity_at(guide.body.position))));

    const Token runner =
        paint_player(painter, map_.view, game_.runner, map_.opacity_at(target.position));
    map_.show_height(painter, target.position, runner);
    if (game_.cloaked_for > 0)
      painter.shout(runner, stun_meter_.is_stunned(game_.stun) ? "stunned" : "cloaked");
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    return {{colours::green, "runner"},
            {colours::amber, "guide"},
            {colours::cyan, "hunter: cruising"},
            {colours::red, "hunting"},
            {colours::violet, "searching"},
            {colours::cyan, "field of view", Symbol::patch},
            {colours::cyan, "path", Symbol::dashes},
            {colours::red, "laser", Symbol::line},
            {colours::text, "shadow", Symbol::ring}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"sightings", game_.sightings},
            {"hits", game_.hits},
            {"stuns", game_.stuns},
            {"stations", game_.stations},
            {"wall contacts", contacts()}};
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.hits == 0) return "no hunter hit the runner";
    if (any_saw_through_wall(game_.hunters)) return "a hunter saw through a wall";
    if (game_.stations < 2) return "the guide did not lead the runner to the upper floor";
    return contacts() > 0 ? "a drone flew into a wall" : "";
  }

  Refusal order(const Click& click) override {
    return roster().order(click, map_.place_over(click.at));
  }
  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    return roster().pick_within(box);
  }

  [[nodiscard]] glm::vec3 player_position() const override { return game_.runner.body.position; }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&hunters_, &guides_}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override {
    game_ = std::any_cast<const ArenaGame&>(snapshot);
  }

 private:
  Roster<glm::vec3> roster() {
    return Roster<glm::vec3>().add(map_.view, game_.hunters).add(map_.view, game_.guides);
  }
  [[nodiscard]] int contacts() const {
    return wall_contacts(game_.hunters) + wall_contacts(game_.guides);
  }
  [[nodiscard]] const glm::vec3& station() const {
    return map_.stations[game_.stations % map_.stations.size()];
  }
  [[nodiscard]] thigmo::Target3 runner_as_target() const {
    return game_.runner.as_target(game_.cloaked_for > 0 ? 0 : 1);
  }

  void move_runner(const Controls& controls) {
    stun_meter_.update(game_.stun, dt);
    game_.cloaked_for = std::max(game_.cloaked_for - dt, 0.0F);
    const glm::vec2 move = at_most(controls.move, 1);
    const glm::vec3 stick = controls.autopilot
                                ? autopilot_.steer(game_.autopilot, game_.runner.body.position)
                                : glm::vec3(move.x, controls.acts ? 1 : -1, move.y);
    glm::vec3 wanted = stick * running_speed * stun_meter_.speed_factor(game_.stun);
    wanted.y = stun_meter_.is_stunned(game_.stun)
                   ? -falling_speed
                   : stick.y * (stick.y > 0 ? jet_speed : falling_speed);
    wanted.y = std::min(wanted.y, (jet_ceiling - game_.runner.body.position.y) * jet_speed);
    // Pushing into the floor would use up the thrust that running needs.
    const thigmo::Ray3 legs{game_.runner.body.position, {0, -1, 0}, game_.runner.radius + 0.05F};
    if (wanted.y < 0 && map_.world.any_hit(legs)) wanted.y = 0;
    game_.runner.run(wanted, map_.world);
  }

  void react_to(const Member<Drone3D>& hunter) {
    if (hunter.command.events.has(Event::sight_gained)) ++game_.sightings;
    const thigmo::Ray3 shot{hunter.body.position, hunter.command.aim, 100, thigmo::Purpose::fire};
    if (!hunter.command.events.has(Event::fired) || !game_.runner.is_hit_by(shot, map_.world))
      return;
    ++game_.hits;
    game_.runner.hurt_for = flash_time;
    if (!stun_meter_.hit(game_.stun)) return;
    ++game_.stuns;
    game_.cloaked_for = stun_meter_.stun_time + cloak_time;
  }

  ArenaMap map_;
  Picture scenery_ = map_.scenery();
  Squad<Drone3D> hunters_{
      {"hunters", "thigmo::Drone3D", "HunterMind"}, map_.world, map_.region, hunter_config()};
  Squad<GuideDrone> guides_{
      {"guide", "thigmo::GuideDrone", "GuideMind"}, map_.world, map_.region, guide_config()};
  thigmo::StunMeter<> stun_meter_{.per_hit = 0.18F, .stun_time = 1.2F};
  Autopilot<glm::vec3> autopilot_{map_.route, map_.world, map_.region, runner_radius};
  Walls walls_{{map_.ground_view},
               {{0, 0}, {map_.region.upper.x, map_.region.upper.z}},
               [this](std::span<const Wall> walls) {
                 build_walls(map_.world, walls, hunters_, guides_, autopilot_);
               },
               [this](glm::vec2 point) { return map_.shows_ground(point); }};
  ArenaGame game_;
};

}  // namespace

std::unique_ptr<Scene> make_arena() { return std::make_unique<Arena>(); }

}  // namespace demo
