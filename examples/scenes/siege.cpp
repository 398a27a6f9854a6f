// A squad holds a town square against thousands of zombies. One `Crowd` steps them all.
#include <chrono>
#include <scenes/agent_tuning.hpp>
#include <scenes/barricades.hpp>
#include <scenes/siege_game.hpp>
#include <scenes/siege_map.hpp>
#include <thigmo/navigation/grid_planner.hpp>

namespace demo {
namespace {

thigmo::Guard2D::Config soldier_config() {
  auto config = thigmo::Guard2D::Config::tactical();
  config.radius = 0.4F;
  config.motor.top_speed = 3.5F;
  config.vision.cone.range = config.tactics.weapon_range = 9;
  config.vision.cone.full_angle = thigmo::degrees(360.0F);
  config.aim_time = 0.4F;
  config.turn_rate = thigmo::degrees(720.0F);
  // There is always another zombie, so one that is out of sight is not worth a chase.
  config.tactics.fighting.time = 0.3F;
  config.tactics.chasing.time = config.tactics.searching.time = 0;
  return config;
}

/// Places in a spiral, so that a group that is sent to one spot stands in loose order.
glm::vec2 place_in_group(glm::vec2 centre, std::size_t index) {
  constexpr float golden_angle = 2.4F;  // rad
  constexpr float spacing = 1.3F;       // m
  const auto number = static_cast<float>(index);
  return centre +
         thigmo::math::rotated(glm::vec2(spacing * std::sqrt(number), 0), golden_angle * number);
}

class Siege : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {
        .name = "horde",
        .title = "Horde",
        .help =
            "Kill every zombie before your squad falls. Barricades across the four gates buy time.",
        .has_player = false,
        .overlays = {.cones = false, .search = false},
        .usual_crowd = 2000,
        .largest_crowd = 4000,
        .has_classic_rules = false};
  }

  void restart(const Setup& setup) override {
    horde_size_ = static_cast<std::size_t>(setup.crowd);
    now_ = {};
    begin_round();
  }

  Cost step(const Controls& controls) override {
    if (now_.verdict) {
      if (now_.verdict.has_run_out()) begin_round();
      return {};
    }
    SiegeGame& game = now_.game;
    if (now_.revision != revision()) adopt_tunings();
    if (controls.autopilot && now_.ticks % script_ticks == 0)
      send_to(map_.rally_points.at(now_.ticks / script_ticks % map_.rally_points.size()), false);

    const auto start = std::chrono::steady_clock::now();
    game.crowd.step(dt, map_.world, planner_);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const Cost cost{game.crowd.bodies().size(), 0, took.count()};

    game.push_out_of(map_.world);
    game.deal_shots();
    game.deal_bites(map_.world);
    for (Soldier& soldier : game.soldiers) {
      if (glm::distance(soldier.body.position, soldier.post) < 1) soldier.errand.place.reset();
    }
    if (++now_.ticks % wear_ticks == 0)
      walls_.set(now_.barricades.wear_down(walls_.all(), game.crowd.bodies(), wear_ticks * dt));
    judge();
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    const View& view = map_.view;
    Painter painter{scenery_, overlays.within(about().overlays)};
    walls_.paint(painter);
    now_.barricades.paint(painter, view, walls_.all());
    std::vector<glm::vec2> dots;
    for (const thigmo::Body2& body : now_.game.crowd.bodies()) {
      if (SiegeGame::is_zombie(body)) dots.push_back(view(body.position));
    }
    painter.add({.name = "zombies",
                 .form = Form::dots,
                 .stroke = colours::red,
                 .width = 2 * zombies_.agent().config().radius * view.scale()},
                dots);
    std::vector<glm::vec2> ends;
    for (const SiegeGame::Tracer& tracer : now_.game.tracers)
      ends.insert(ends.end(), {view(tracer.from), view(tracer.to)});
    painter.add({.name = "shots", .layer = Layer::traces, .stroke = colours::amber}, ends);
    for (const Soldier& soldier : now_.game.soldiers) paint_soldier(painter, soldier);
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    return {{colours::cyan, "soldier"},
            {colours::amber, "wounded"},
            {colours::white, "picked", Symbol::ring},
            {colours::red, "zombie"},
            {colours::amber, "shot", Symbol::line},
            {colours::cyan, "path", Symbol::dashes},
            {colours::chalk, "barricade", Symbol::line},
            {colours::red, "about to break", Symbol::line}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"zombies", now_.game.zombie_count()},
            {"soldiers", now_.game.soldiers.size()},
            {"killed", now_.game.killed},
            {"won", now_.wins},
            {"lost", now_.losses}};
  }

  [[nodiscard]] Verdict verdict() const override { return now_.verdict; }

  [[nodiscard]] std::string shortfall() const override {
    return now_.game.killed + now_.wins + now_.losses == 0 ? "the squad shot no zombie" : "";
  }

  /// With nobody picked, the whole squad goes.
  Refusal order(const Click& click) override {
    if (roster().pick_at(click)) return "";
    const auto place = open_place(map_.world, map_.town.grown(-1), map_.view.place_at(click.at));
    if (!place) return solid_place;
    const std::vector<Soldier>& all = now_.game.soldiers;
    send_to(*place, std::any_of(all.begin(), all.end(),
                                [](const Soldier& one) { return one.errand.is_picked; }));
    return "";
  }

  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    return roster().pick_within(box);
  }

  /// The squad's leader stands in for the player.
  [[nodiscard]] glm::vec3 player_position() const override {
    const std::vector<Soldier>& all = now_.game.soldiers;
    return {all.empty() ? map_.square : all[0].body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&zombies_, &soldiers_}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return now_; }
  void restore(const std::any& snapshot) override { now_ = std::any_cast<const Moment&>(snapshot); }

 private:
  static constexpr std::size_t script_ticks =
      10 * std::size_t{ticks_per_second};  // between its orders
  static constexpr int wear_ticks = 10;

  struct Moment {
    SiegeGame game;
    Barricades barricades;
    Verdict verdict;
    std::size_t ticks = 0;  // of this round
    int revision = 0;       // of the tunings that the crowd has
    int wins = 0;
    int losses = 0;
  };

  [[nodiscard]] int revision() const { return zombies_.revision() + soldiers_.revision(); }
  Roster<glm::vec2> roster() { return Roster<glm::vec2>().add(map_.view, now_.game.soldiers); }

  void adopt_tunings() {
    now_.game.set_kinds(zombies_.agent(), soldiers_.agent());
    now_.revision = revision();
  }

  void begin_round() {
    now_ = {.game = {}, .barricades = {}, .verdict = {}, .wins = now_.wins, .losses = now_.losses};
    adopt_tunings();
    planner_.learn(map_.town, ~std::size_t{0});
    for (std::size_t i = 0; i < SiegeGame::squad_size; ++i)
      now_.game.enlist(place_in_group(map_.square, i));
    std::vector<glm::vec2> free = graves();
    thigmo::Random random(static_cast<std::uint64_t>(now_.wins) +
                          static_cast<std::uint64_t>(now_.losses));
    for (std::size_t i = 0; i < horde_size_ && !free.empty(); ++i) {
      std::swap(free[random.below(static_cast<std::uint32_t>(free.size()))], free.back());
      const glm::vec2 jitter{random.between(-0.1F, 0.1F), random.between(-0.1F, 0.1F)};
      now_.game.crowd.add(now_.game.zombie_kind,
                          {.position = free.back() + jitter, .id = SiegeGame::squad_size + 1 + i});
      free.pop_back();
    }
  }

  /// A grid of places outside the square, close enough for the largest horde to fit.
  [[nodiscard]] std::vector<glm::vec2> graves() const {
    constexpr float spacing = 0.75F;  // m
    constexpr float room = 0.4F;      // m
    const glm::vec2 half_square(19, 16);
    const glm::ivec2 counts(map_.town.upper / spacing);
    std::vector<glm::vec2> places;
    for (int cell = 0; cell < counts.x * counts.y; ++cell) {
      const glm::vec2 place = glm::vec2(glm::ivec2(cell % counts.x, cell / counts.x)) * spacing;
      if (any(greaterThan(abs(place - map_.square), half_square)) &&
          map_.world.clearance({place, room}) >= room)
        places.push_back(place);
    }
    return places;
  }

  void send_to(glm::vec2 place, bool only_picked) {
    std::size_t sent = 0;
    for (Soldier& soldier : now_.game.soldiers) {
      if (only_picked && !soldier.errand.is_picked) continue;
      const glm::vec2 own = place_in_group(place, sent++);
      const bool is_behind_wall =
          map_.world.any_hit(thigmo::Ray2::between(place, own, thigmo::Purpose::avoid));
      now_.game.send(soldier, is_behind_wall ? place : own);
      soldier.errand.place = soldier.post;
    }
  }

  void judge() {
    if (now_.game.soldiers.empty()) {
      ++now_.losses;
      now_.verdict = {"Overrun! The zombies got your last soldier. Try barricades at the gates."};
    } else if (now_.game.zombie_count() == 0) {
      ++now_.wins;
      now_.verdict = {"You win! The town is clear.", true};
    }
  }

  void paint_soldier(Painter& painter, const Soldier& soldier) const {
    const View& view = map_.view;
    const thigmo::Guard2D& agent = soldiers_.agent();
    const Token token{soldier.body.id, view(soldier.body.position),
                      1.3F * agent.config().radius * view.scale(),
                      soldier.health < 0.6F ? colours::amber : colours::cyan};
    painter.body(token);
    painter.barrel(token, soldier.body.facing);
    soldier.errand.paint(painter, view, token);
    if (!painter.overlays.any()) return;
    std::vector<DebugLine> lines;
    thigmo::draw_agent(agent, *now_.game.crowd.state(now_.game.soldier_kind, soldier.body.id),
                       {.body = soldier.body, .dt = dt}, map_.world,
                       [&](glm::vec2 from, glm::vec2 to, thigmo::LineKind kind) {
                         lines.push_back({view(from), view(to), kind});
                       });
    painter.debug_lines(token, lines, true);
  }

  /// Marks only the walls that came or went, since each change makes the horde plan again.
  void build(std::span<const Wall> walls) {
    const auto mark_missing = [&](std::span<const Wall> these, std::span<const Wall> from) {
      for (const Wall& wall : these) {
        if (std::find(from.begin(), from.end(), wall) == from.end())
          planner_.mark_changed(Barricades::shape_of(wall).bounds());
      }
    };
    map_.world.remove(Walls::id);
    for (const Wall& wall : walls) map_.world.add(Barricades::shape_of(wall));
    mark_missing(walls, built_);
    mark_missing(built_, walls);
    built_.assign(walls.begin(), walls.end());
  }

  SiegeMap map_;
  Picture scenery_ = map_.scenery();
  thigmo::GridPlanner2<thigmo::StaticWorld2> planner_{
      map_.world, {.radius = 0.45F, .cell_size = 0.5F, .bounds = map_.town, .widest_radius = 1}};
  AgentTuning<SiegeGame::Walker> zombies_{{"zombies", "thigmo::Agent2D<Zombie>", "Zombie"},
                                          {.radius = 0.25F, .motor = {.top_speed = 2}}};
  AgentTuning<thigmo::Guard2D> soldiers_{{"soldiers", "thigmo::Guard2D", "GuardMind"},
                                         soldier_config()};
  std::vector<Wall> built_;
  Walls walls_{{map_.view}, map_.town, [this](std::span<const Wall> walls) { build(walls); }};
  std::size_t horde_size_ = 0;
  Moment now_;
};

}  // namespace

std::unique_ptr<Scene> make_siege() { return std::make_unique<Siege>(); }

}  // namespace demo
