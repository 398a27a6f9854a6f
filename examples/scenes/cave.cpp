// Drones chase the player through a cave and shoot from a distance.
#include <algorithm>
#include <scenes/autopilot.hpp>
#include <scenes/cave_map.hpp>
#include <scenes/portraits.hpp>
#include <thigmo/agents/drone.hpp>
#include <utility>

namespace demo {
namespace {

using thigmo::ClassicDrone2D;
using thigmo::Drone2D;

constexpr float player_speed = 4;       // m/s
constexpr float player_radius = 0.25F;  // m
constexpr float close_range = 4;        // m; a little outside the drones' ring
constexpr float shot_speed = 10;        // m/s
constexpr float shot_lifetime = 1.2F;   // s

/// A gunner moves to get a line of fire. Wide spacing fans a few of them out round the player.
Drone2D::Config drone_config() {
  Drone2D::Config config = Drone2D::Config::gunner();
  config.gunnery.projectile_speed = shot_speed;
  config.gunnery.range = shot_speed * shot_lifetime;
  config.separation = {.spacing = 8, .strength = 1.5F};
  return config;
}

struct Shot {
  std::size_t number = 0;
  thigmo::Ray2 step;  // of the next tick
  float age = 0;      // s
};

struct CaveGame {
  Player<glm::vec2> player;
  Autopilot<glm::vec2>::State autopilot = {};
  Members<Drone2D> drones = {};
  Members<ClassicDrone2D> classics = {};
  std::vector<Shot> shots = {};
  std::size_t fired = 0;
  std::size_t close_shots = 0;
  int hits = 0;
};

class Cave : public Scene {
 public:
  explicit Cave(CaveMap map) : map_(std::move(map)) {}

  [[nodiscard]] About about() const override {
    return {.name = "drones",
            .title = "Cave",
            .help = "The drones feel their way round any wall, to get a clear shot at you.",
            .opens_with_wall_tool = true,
            .overlays = {.cones = false, .search = false},
            .usual_crowd = 6,
            .largest_crowd = 1000,
            .film_from = 4,
            .film_to = 22};
  }

  void restart(const Setup& setup) override {
    game_ = {{.body = {.position = map_.route[0].place, .id = player_id}, .radius = player_radius}};
    thigmo::Random random(3);
    for (int i = 0; i < setup.crowd; ++i) {
      const thigmo::Body2 body{.position = place_to_spawn(random, setup.crowd),
                               .id = static_cast<thigmo::Id>(i) + 1};
      if (setup.is_classic(i)) {
        game_.classics.push_back(classics_.spawn(body));
      } else {
        game_.drones.push_back(drones_.spawn(body));
      }
    }
  }

  Cost step(const Controls& controls) override {
    Player<glm::vec2>& player = game_.player;
    player.run(controls.autopilot
                   ? autopilot_.steer(game_.autopilot, player.body.position) * scripted_speed()
                   : at_most(controls.move, 1) * player_speed,
               map_.world);
    Cost cost;
    fly(drones_, game_.drones, cost);
    fly(classics_, game_.classics, cost);
    for (Shot& shot : game_.shots) advance(shot);
    std::erase_if(game_.shots, [](const Shot& shot) { return shot.age >= shot_lifetime; });
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{map_.scenery, overlays.within(about().overlays)};
    walls_.paint(painter);
    paint_squad(painter, drones_, game_.drones, colours::cyan);
    paint_squad(painter, classics_, game_.classics, colours::violet);
    paint_player(painter, map_.view, game_.player);
    for (const Shot& shot : game_.shots) {
      const glm::vec2 tip = map_.view(shot.step.origin);
      painter.add({.name = "shot",
                   .owner = shot.number,
                   .layer = Layer::traces,
                   .anchor = tip,
                   .stroke = colours::amber,
                   .width = 6},
                  std::array{tip, tip - shot.step.direction * std::min(shot.age * 600, 34.0F)});
    }
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    Legend legend = {{colours::green, "player"},
                     {colours::cyan, "drone"},
                     {colours::cyan, "whisker", Symbol::line},
                     {colours::white, "remembered hit"},
                     {colours::cyan, "path", Symbol::dashes},
                     {colours::amber, "shot", Symbol::line}};
    if (!game_.classics.empty()) legend.push_back({colours::violet, "classic drone"});
    return legend;
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    std::vector<Figure> figures = {
        {"shots", game_.fired}, {"close shots", game_.close_shots}, {"hits", game_.hits}};
    if (!game_.drones.empty()) figures.emplace_back("wall contacts", wall_contacts(game_.drones));
    if (!game_.classics.empty())
      figures.emplace_back("classic wall contacts", wall_contacts(game_.classics));
    return figures;
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.close_shots * 4 <= game_.fired) return "the drones did not keep up with the player";
    if (game_.hits == 0) return "no shot hit the player";
    return wall_contacts(game_.drones) > std::ssize(game_.drones) ? "the drones kept hitting walls"
                                                                  : "";
  }

  Refusal order(const Click& click) override {
    const glm::vec2 place = map_.view.place_at(click.at);
    return roster().order(click, map_.is_open(place) ? std::optional(place) : std::nullopt);
  }
  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    return roster().pick_within(box);
  }

  [[nodiscard]] glm::vec3 player_position() const override {
    return {game_.player.body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&drones_, &classics_}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override {
    game_ = std::any_cast<const CaveGame&>(snapshot);
  }

 private:
  Roster<glm::vec2> roster() {
    return Roster<glm::vec2>().add(map_.view, game_.drones).add(map_.view, game_.classics);
  }

  /// m/s: a little under the drones' own, and a stroll while most of them are far behind.
  [[nodiscard]] float scripted_speed() const {
    std::size_t behind = 0;
    for (const Member<Drone2D>& drone : game_.drones)
      behind += glm::distance(drone.body.position, game_.player.body.position) > 1.5F * close_range
                    ? 1U
                    : 0U;
    return 2 * behind > game_.drones.size() ? 1.2F : 2.9F;
  }

  /// A few drones start a short flight from the player if there is room, and a crowd anywhere.
  [[nodiscard]] glm::vec2 place_to_spawn(thigmo::Random& random, int crowd) const {
    glm::vec2 place{};
    for (int tries = 0; tries < 500; ++tries) {
      place = map_.places[random.below(static_cast<std::uint32_t>(map_.places.size()))];
      const float distance = glm::distance(place, game_.player.body.position);
      if (distance > 4 && (distance < 14 || crowd > 20)) break;
    }
    return place;
  }

  template <class Drone>
  void fly(Squad<Drone>& squad, Members<Drone>& drones, Cost& cost) {
    const thigmo::Target2 target = game_.player.as_target();
    squad.tick(drones, {.targets = target, .dt = dt}, cost);
    for (const Member<Drone>& drone : drones) {
      if (!drone.command.events.has(thigmo::Event::fired)) continue;
      if (glm::distance(drone.body.position, target.position) < close_range) ++game_.close_shots;
      game_.shots.push_back(
          {game_.fired++,
           {drone.body.position, drone.command.aim, shot_speed * dt, thigmo::Purpose::fire}});
    }
  }

  void advance(Shot& shot) {
    const bool hits = game_.player.is_hit_by(shot.step, map_.world);
    if (hits) {
      ++game_.hits;
      game_.player.hurt_for = flash_time;
    }
    shot.age = hits || map_.world.any_hit(shot.step) ? shot_lifetime : shot.age + dt;
    shot.step.origin = shot.step.end();
  }

  template <class Drone>
  void paint_squad(Painter& painter, const Squad<Drone>& squad, const Members<Drone>& drones,
                   Colour colour) const {
    const thigmo::Target2 target = game_.player.as_target();
    for (const Member<Drone>& drone : drones) {
      paint_agent(painter, map_.view, squad, drone, {.targets = target, .dt = dt}, colour);
    }
  }

  CaveMap map_;
  Squad<Drone2D> drones_{
      {"drones", "thigmo::Drone2D", "DroneMind"}, map_.world, map_.region.grown(3), drone_config()};
  Squad<ClassicDrone2D> classics_{
      {"classic", "thigmo::ClassicDrone2D", "DroneMind"}, map_.world, map_.region.grown(3)};
  Autopilot<glm::vec2> autopilot_{map_.route, map_.world, map_.region, player_radius};
  Walls walls_{{map_.view}, map_.region, [this](std::span<const Wall> walls) {
                 build_walls(map_.world, walls, drones_, classics_, autopilot_);
               }};
  CaveGame game_;
};

}  // namespace

std::unique_ptr<Scene> make_cave() { return std::make_unique<Cave>(CaveMap()); }

std::unique_ptr<Scene> make_cave(std::span<const thigmo::Shape2> walls) {
  return std::make_unique<Cave>(CaveMap(walls));
}

}  // namespace demo
