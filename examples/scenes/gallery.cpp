// Sixteen pens with the same walls, and one behaviour in each.
#include <cctype>
#include <chrono>
#include <scenes/autopilot.hpp>
#include <scenes/gallery.hpp>
#include <scenes/gallery_show.hpp>
#include <scenes/portraits.hpp>
#include <thigmo/pilot/pilot.hpp>

namespace demo::gallery {
namespace {

using thigmo::Shape2;

constexpr float stroll_speed = 2;  // m/s
constexpr float radius = 0.3F;     // m
constexpr std::size_t pens_across = 4;

struct Performer {
  thigmo::Body2 body;
  thigmo::Pilot2::State pilot;
  Memory memory;
  kit::Contacts contacts = {};
  Trail<glm::vec2> trail = {};
  Errand<glm::vec2> errand = {};
  float travelled = 0;  // m
};

struct GalleryGame {
  Player<glm::vec2> player;
  Autopilot<glm::vec2>::State autopilot = {};
  std::array<std::vector<Performer>, act_names.size()> pens = {};
  thigmo::Formation2::State formation = {};
};

struct CountingWorld {
  const thigmo::StaticWorld2& world;
  std::size_t& rays;

  [[nodiscard]] std::optional<thigmo::Hit2> raycast(const thigmo::Ray2& ray) const {
    ++rays;
    return world.raycast(ray);
  }
};

/// Four walls and two pillars.
thigmo::StaticWorld2 make_pen() {
  const glm::vec2 in = pen_size / 2.0F - 0.25F;
  const glm::vec2 out = pen_size / 2.0F;
  return thigmo::StaticWorld2{
      Shape2::box(-out, {out.x, -in.y}),       Shape2::box({-out.x, in.y}, out),
      Shape2::box(-out, {-in.x, out.y}),       Shape2::box({in.x, -out.y}, out),
      Shape2::box({-4, -0.8F}, {-2.4F, 0.8F}), Shape2::box({2.4F, -0.8F}, {4, 0.8F})};
}

std::vector<View> pen_views() {
  const glm::vec2 cell = glm::vec2(picture_width, stage_height) / static_cast<float>(pens_across);
  const float scale = cell.x / pen_size.x * 0.98F;
  std::vector<View> views;
  for (std::size_t pen = 0; pen < act_names.size(); ++pen) {
    const glm::vec2 place(pen % pens_across, pen / pens_across);
    views.push_back({cell * (place + 0.5F), {scale, 0}, {0, scale}});
  }
  return views;
}

/// `follow_line` is a `thigmo::FollowLine2`.
std::string type_of(const std::string& member) {
  if (member == "motor") return "thigmo::Motor<glm::vec2>";
  std::string type = "thigmo::";
  for (std::size_t i = 0; i < member.size(); ++i) {
    const bool begins_word = i == 0 || member[i - 1] == '_';
    if (member[i] != '_')
      type += begins_word ? static_cast<char>(std::toupper(member[i])) : member[i];
  }
  return type + '2';
}

class Gallery : public Scene, public Tuning {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "gallery",
            .title = "Gallery",
            .help = "You are in every pen at once: move, and see how each behaviour answers.",
            .overlays = {.whiskers = false, .cones = false, .search = false},
            .usual_crowd = 12,
            .largest_crowd = 48,
            .has_classic_rules = false,
            .film_from = 2,
            .film_to = 20};
  }

  void restart(const Setup& setup) override {
    game_ = {{.body = {.position = {0, -3}, .id = player_id}}};
    thigmo::Id id = 1;
    for (std::size_t pen = 0; pen < game_.pens.size(); ++pen) {
      const auto act = static_cast<Act>(pen);
      const int count = act == Act::flock ? setup.crowd : act == Act::formation ? 4 : 1;
      for (int i = 0; i < count; ++i, ++id) {
        const glm::vec2 place = glm::vec2(i % 16, i / 16) + glm::vec2(-7, 2);
        game_.pens[pen].push_back({{.position = place, .id = id},
                                   thigmo::Pilot2().spawn(id),
                                   config_.spawn(thigmo::Random(id))});
      }
    }
  }

  Cost step(const Controls& controls) override {
    Player<glm::vec2>& player = game_.player;
    const glm::vec2 stick = controls.autopilot
                                ? autopilot_.steer(game_.autopilot, player.body.position)
                                : at_most(controls.move, 1);
    player.run(stick * stroll_speed, world_);
    Cost cost;
    for (std::size_t pen = 0; pen < game_.pens.size(); ++pen)
      play(static_cast<Act>(pen), game_.pens[pen], cost);
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter;
    for (std::size_t pen = 0; pen < game_.pens.size(); ++pen) {
      const View& view = views_[pen];
      painter.box(Layer::ground, {view(-pen_size / 2.0F), view(pen_size / 2.0F)}, colours::floor);
      for (const Shape2& wall : world_.shapes()) {
        if (wall.id != Walls::id)
          painter.box(Layer::walls, {view(wall.a), view(wall.b)}, colours::wall);
      }
      painter.label(pen, view(glm::vec2(0, 1 - pen_size.y / 2)), act_names[pen], colours::text);
      paint_props(painter, view, static_cast<Act>(pen));
      painter.disc("player",
                   {pen, view(game_.player.body.position), radius * view.scale(), colours::green});
      for (const Performer& one : game_.pens[pen]) {
        const Token token = paint_body(painter, view, one.body, radius, one.trail, colours::cyan);
        painter.barrel(token, one.body.facing);
        one.errand.paint(painter, view, token);
        if (overlays.paths && !one.errand.place && one.pilot.journey.move == thigmo::Move::go_to)
          painter.disc("goal", {one.body.id, view(one.pilot.journey.goal), 3, colours::white});
      }
    }
    walls_.paint(painter);
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    return {{colours::green, "player"},
            {colours::cyan, "agent"},
            {colours::amber, "ward, line, field or bounds"},
            {colours::white, "goal"}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"wall contacts", contacts()}};
  }

  [[nodiscard]] std::string shortfall() const override {
    for (std::size_t pen = 0; pen < game_.pens.size(); ++pen) {
      if (game_.pens[pen][0].travelled < 3) return std::string(act_names[pen]) + " hardly moved";
    }
    return contacts() > 3 ? "the agents kept hitting walls" : "";
  }

  Refusal order(const Click& click) override {
    const std::size_t pen = nearest_view(views_, click.at);
    return Roster<glm::vec2>()
        .add(views_[pen], game_.pens[pen])
        .order(click, open_place(world_, ground_.grown(-0.7F), views_[pen].place_at(click.at)));
  }

  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    Roster<glm::vec2> roster;
    for (std::size_t pen = 0; pen < views_.size(); ++pen) roster.add(views_[pen], game_.pens[pen]);
    return roster.pick_within(box);
  }

  [[nodiscard]] glm::vec3 player_position() const override {
    return {game_.player.body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {this}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override {
    game_ = std::any_cast<const GalleryGame&>(snapshot);
  }

  /// There is no one agent here, so each behaviour is a member of a struct.
  [[nodiscard]] std::string as_cpp() const override {
    std::string members;
    std::string declared;
    for (const Field& field : fields()) {
      const std::string member = field.name.substr(0, field.name.find('.'));
      if (member == field.name) {
        members += "  float " + member + " = " + cpp_literal(field) + ";\n";
      } else if (member != declared) {
        members += "  " + type_of(member) + ' ' + member + ";\n";
      }
      declared = member;
    }
    return "#include <thigmo/behaviours.hpp>\n#include <thigmo/thigmo.hpp>\n\nstruct Behaviours "
           "{\n" +
           members + "};\n\nBehaviours make_behaviours() {\n  Behaviours config;\n" +
           assignments(fields(), "  config.") + "  return config;\n}\n";
  }

  [[nodiscard]] const MindSource& mind() const override { return mind_named("Show"); }

  [[nodiscard]] const char* name() const override { return "behaviours"; }
  [[nodiscard]] std::vector<Field> fields() const override { return fields_of(config_, staged()); }
  void reset() override { config_ = staged(); }
  std::optional<thigmo::FieldError> set(const std::string& name, double value) override {
    return set_field(config_, name, value);
  }

 private:
  [[nodiscard]] int contacts() const {
    int count = 0;
    for (const std::vector<Performer>& pen : game_.pens) {
      for (const Performer& one : pen) count += one.contacts.count();
    }
    return count;
  }

  void play(Act act, std::vector<Performer>& pen, Cost& cost) {
    const thigmo::Pilot2 pilot({.radius = radius, .motor = config_.motor});
    const CountingWorld world{world_, cost.rays};
    std::vector<thigmo::Body2> bodies;
    bodies.reserve(pen.size() + 1);
    for (const Performer& one : pen) bodies.push_back(one.body);

    const auto start = std::chrono::steady_clock::now();
    if (act == Act::formation) {
      config_.formation.update(game_.formation, {game_.player.body, bodies, dt}, world);
      bodies.push_back(game_.player.body);
    }
    std::vector<thigmo::Pilot2::Command> commands;
    commands.reserve(pen.size());
    for (std::size_t i = 0; i < pen.size(); ++i) {
      Performer& one = pen[i];
      thigmo::Situation2 now = situation_of(pilot.config(), one.pilot, one.body, dt);
      now.neighbours = bodies;
      thigmo::Intent2 intent =
          act == Act::formation
              ? thigmo::Formation2::order(game_.formation, i)
              : config_.think(act, one.memory, now, game_.player.as_target(), world);
      intent.override_with(one.errand.order());
      commands.push_back(pilot.tick(one.pilot, {one.body, intent, dt, bodies}, world));
    }
    cost.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    cost.agents += pen.size();

    for (std::size_t i = 0; i < pen.size(); ++i) {
      pen[i].contacts.record(kit::obey(pen[i].body, commands[i], radius, dt, world_), dt);
      pen[i].errand.update(commands[i]);
      pen[i].trail.extend(pen[i].body.position);
      pen[i].travelled += glm::length(pen[i].body.velocity) * dt;
    }
  }

  void paint_props(Painter& painter, const View& view, Act act) const {
    const Colour faint = colours::amber.faded(0.5F);
    std::vector<glm::vec2> ends;
    if (act == Act::interpose) painter.disc("ward", {0, view(ward), 6, colours::amber});
    if (act == Act::stay_within) {
      const thigmo::Bounds2& bounds = config_.stay_within.bounds;
      painter.box(Layer::cones, {view(bounds.lower), view(bounds.upper)}, {}, faint);
    }
    for (std::size_t i = 0; act == Act::follow_line && i < track.size(); ++i)
      ends.insert(ends.end(), {view(track[i]), view(track[(i + 1) % track.size()])});
    for (int i = 0; act == Act::follow_flow && i < 9 * 5; ++i) {
      const glm::vec2 place = glm::vec2(i % 9 - 4, i / 9 - 2) * 2.0F;
      ends.insert(ends.end(), {view(place), view(place + at_most(whirl(place), 0.8F))});
    }
    painter.add({.layer = Layer::cones, .stroke = faint}, ends);
  }

  Show config_ = staged();
  thigmo::StaticWorld2 world_ = make_pen();
  std::vector<View> views_ = pen_views();
  thigmo::Bounds2 ground_{-pen_size / 2.0F, pen_size / 2.0F};
  Autopilot<glm::vec2> autopilot_{{{{6.5F, -2.8F}},
                                   {{6.5F, 2.8F}},
                                   {{0, 2.8F}, 1},
                                   {{0, -2.8F}},
                                   {{-6, -2.8F}},
                                   {{-6, 2.8F}, 1},
                                   {{0, 2.8F}},
                                   {{0, -2.8F}}},
                                  world_,
                                  ground_,
                                  radius};
  Walls walls_{views_, ground_,
               [this](std::span<const Wall> walls) { build_walls(world_, walls, autopilot_); }};
  GalleryGame game_;
};

}  // namespace
}  // namespace demo::gallery

std::unique_ptr<demo::Scene> demo::make_gallery() { return std::make_unique<gallery::Gallery>(); }
