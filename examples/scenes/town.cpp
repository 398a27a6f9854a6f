// Two thousand zombies chase three players through a town whose doors open and shut.
#include <chrono>
#include <scenes/horde_game.hpp>
#include <scenes/scene.hpp>

namespace demo {
namespace {

constexpr std::array<Colour, 3> zombie_colours = {colours::amber, colours::red, colours::violet};

class HordeScene : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "horde",
            .title = "Horde",
            .usual_crowd = 2000,
            .largest_crowd = 4000,
            .has_classic_rules = false,
            .film_from = 10,
            .film_to = 16};
  }

  void restart(const Setup& setup) override { game_.restart(static_cast<thigmo::Id>(setup.crowd)); }

  Cost step(const Controls& /*controls*/) override {
    const auto start = std::chrono::steady_clock::now();
    game_.think();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    game_.deal_damage();
    return {game_.now.horde.crowd.bodies().size() - std::size_t{Town::players}, 0, took.count()};
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{{}, overlays};
    painter.box(Layer::ground, {view_(Town::bounds.lower), view_(Town::bounds.upper)},
                colours::floor);
    for (const thigmo::Shape2& solid : game_.town.world.shapes()) {
      if (solid.id == thigmo::no_id)
        painter.box(Layer::walls, {view_(solid.a), view_(solid.b)}, colours::wall);
    }
    walls_.paint(painter);
    paint_doors(painter);
    std::array<std::vector<glm::vec2>, 3> sizes;
    for (const thigmo::Body2& body : game_.now.horde.crowd.bodies()) {
      if (body.team == 0) sizes.at(body.id % 3).push_back(view_(body.position));
      if (body.team == 1) painter.body({body.id, view_(body.position), 9, colours::green});
    }
    for (std::size_t size = 0; size < sizes.size(); ++size) {
      painter.add({.name = "zombies",
                   .owner = size,
                   .form = Form::dots,
                   .stroke = zombie_colours.at(size),
                   .width = (0.5F + 0.2F * static_cast<float>(size)) * view_.scale(),
                   .glides = false},
                  sizes.at(size));
    }
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    return {{colours::green, "player"},
            {zombie_colours[0], "runner"},
            {zombie_colours[1], "walker"},
            {zombie_colours[2], "brute"},
            {colours::chalk, "shut door"}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"got to a player", game_.now.struck_down}};
  }

  [[nodiscard]] std::string shortfall() const override {
    return game_.now.struck_down < 50 ? "too few zombies got to a player" : "";
  }

  Refusal order(const Click& /*click*/) override { return "Zombies take no orders."; }
  bool pick(const std::optional<thigmo::Bounds2>& /*box*/) override { return false; }
  [[nodiscard]] glm::vec3 player_position() const override {
    return {Town::player(0, game_.time()).position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_.now; }
  void restore(const std::any& snapshot) override {
    game_.restore(std::any_cast<const HordeGame::Moment&>(snapshot));
  }

 private:
  using Town = kit::TileTown;

  void paint_doors(Painter& painter) const {
    std::vector<glm::vec2> ends;
    for (int door = 0; door < Town::doors; ++door) {
      if (!game_.town.is_shut(door)) continue;
      ends.push_back(view_(Town::leaf_of(door).a + 0.5F));
      ends.push_back(view_(Town::leaf_of(door).b - 0.5F));
    }
    painter.add({.name = "doors",
                 .layer = Layer::walls,
                 .stroke = colours::chalk,
                 .width = view_.scale(),
                 .glides = false},
                ends);
  }

  View view_ = View::fitting(Town::bounds);
  HordeGame game_;
  Walls walls_{{view_}, Town::bounds, [this](std::span<const Wall> walls) {
                 build_walls(game_.town.world, walls, game_.planner);
               }};
};

}  // namespace

std::unique_ptr<Scene> make_horde() { return std::make_unique<HordeScene>(); }

}  // namespace demo
