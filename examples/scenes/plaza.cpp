// Three crowds: two groups that share a door, two streams that cross, and a circle that swaps
// sides.
#include <array>
#include <kit/collisions.hpp>
#include <scenes/commuter.hpp>
#include <scenes/portraits.hpp>
#include <thigmo/agents/basic_agent.hpp>

namespace demo {
namespace {

using thigmo::Shape2;
using Walker = thigmo::Agent2D<Commuter>;
using Trip = std::array<glm::vec2, 2>;  // there, and back

const thigmo::Bounds2 square{{0, 0}, {48, 27}};
constexpr std::size_t kinds = 3;

/// Walkers are dealt to the door, the crossing and the circle in turn.
Trip trip_of(std::size_t walker, std::size_t crowd) {
  const std::size_t place = walker / kinds;
  const float sign = place % 2 == 0 ? 1 : -1;
  const std::size_t pair = place / 2;
  const std::size_t row = pair / 5;
  const float across = static_cast<float>(pair % 5) * 1.6F - 3.2F;
  const float along = 4 + static_cast<float>(row) * 1.3F;
  if (walker % kinds == 0) {
    const glm::vec2 door(7, 13.5F);
    return {door + glm::vec2(across, along * sign),
            door + glm::vec2(across + 0.8F, -(along + 0.6F) * sign)};
  }
  if (walker % kinds == 1) {
    const glm::vec2 centre(22.5F, 13.5F);
    const glm::vec2 way = place % 2 == 0 ? glm::vec2(1, 0) : glm::vec2(0, 1);
    const glm::vec2 lane = centre + glm::vec2(way.y, way.x) * across;
    return {lane + way * (along + 0.8F), lane - way * (along + 0.8F)};
  }
  const std::size_t round_it = crowd / kinds;
  const float turn =
      2 * thigmo::pi<float> * static_cast<float>(place) / static_cast<float>(round_it);
  const glm::vec2 spoke = thigmo::math::rotated(glm::vec2(7, 0), turn);
  return {glm::vec2(39.5F, 13.5F) + spoke, glm::vec2(39.5F, 13.5F) - spoke};
}

Walker::Config strolling() { return {.motor = {.top_speed = 1.5F}}; }

struct PlazaGame {
  Player<glm::vec2> player = {.body = {.position = {22.5F, 25}, .id = player_id, .radius = 0.3F}};
  Members<Walker> walkers = {};
  kit::Collisions collisions = {};
  std::array<int, kinds> arrivals = {};
};

class Plaza : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "crowds",
            .title = "Crowds",
            .help = "Stand in the door, or walk through the circle: you never give way.",
            .usual_crowd = 60,
            .largest_crowd = 120,
            .has_classic_rules = false,
            .film_from = 0,
            .film_to = 24};
  }

  void restart(const Setup& setup) override {
    game_ = {};
    const auto crowd = static_cast<std::size_t>(setup.crowd);
    for (std::size_t i = 0; i < crowd; ++i)
      game_.walkers.push_back(squad_.spawn({.position = trip_of(i, crowd)[1], .id = i + 1}));
  }

  Cost step(const Controls& controls) override {
    game_.player.run(controls.autopilot ? glm::vec2(0) : at_most(controls.move, 1) * 2.0F, world_);
    squad_.bystanders = {game_.player.body};
    Cost cost;
    Trip trip{};
    squad_.tick(game_.walkers, {.dt = dt}, cost, [&](Walker::Input& input) {
      trip = trip_of(static_cast<std::size_t>(input.body.id - 1), game_.walkers.size());
      input.waypoints = trip;
    });
    std::vector<thigmo::Body2> bodies;
    for (const Member<Walker>& walker : game_.walkers) {
      game_.arrivals.at((walker.body.id - 1) % kinds) +=
          walker.command.arrived && !walker.errand.place ? 1 : 0;
      bodies.push_back(walker.body);
      bodies.back().radius = squad_.agent().config().radius;
    }
    game_.collisions.record(bodies);
    return cost;
  }

  [[nodiscard]] Picture paint(const Overlays& overlays) const override {
    Painter painter{{}, overlays};
    painter.box(Layer::ground, {view_(square.lower), view_(square.upper)}, colours::floor);
    for (const Shape2& wall : world_.shapes()) {
      if (wall.id != Walls::id)
        painter.box(Layer::walls, {view_(wall.a), view_(wall.b)}, colours::wall);
    }
    walls_.paint(painter);
    for (const Member<Walker>& walker : game_.walkers) {
      const bool is_odd = (walker.body.id - 1) / kinds % 2 == 1;
      paint_agent(painter, view_, squad_, walker, {.dt = dt, .enabled = walker.body.id <= kinds},
                  is_odd ? colours::amber : colours::cyan);
    }
    paint_player(painter, view_, game_.player);
    return painter.finish();
  }

  [[nodiscard]] Legend legend() const override {
    return {
        {colours::green, "player"}, {colours::cyan, "one group"}, {colours::amber, "the other"}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"trips", game_.arrivals[0] + game_.arrivals[1] + game_.arrivals[2]},
            {"collisions", game_.collisions.count()},
            {"wall contacts", wall_contacts(game_.walkers)}};
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.collisions.count() > 0) return "walkers collided";
    return *std::min_element(game_.arrivals.begin(), game_.arrivals.end()) < 5 ? "a crowd jammed"
                                                                               : "";
  }

  void order(const Click& click) override {
    Roster<glm::vec2> roster(view_, click);
    roster.add(game_.walkers);
    roster.order_to(square.nearest(view_.place_at(click.at)));
  }

  [[nodiscard]] glm::vec3 player_position() const override {
    return {game_.player.body.position, 0};
  }
  [[nodiscard]] std::vector<Tuning*> tunings() override { return {&squad_}; }
  [[nodiscard]] Walls& walls() override { return walls_; }
  [[nodiscard]] std::any snapshot() const override { return game_; }
  void restore(const std::any& snapshot) override {
    game_ = std::any_cast<const PlazaGame&>(snapshot);
  }

 private:
  View view_ = View::fitting(square);
  thigmo::StaticWorld2 world_{Shape2::box({0, 13.2F}, {6.2F, 13.8F}),
                              Shape2::box({7.8F, 13.2F}, {14, 13.8F}),
                              Shape2::box({13.6F, 0}, {14, 24}), Shape2::box({-0.4F, 0}, {0, 27})};
  Squad<Walker> squad_{"walkers", "thigmo::Agent2D<demo::Commuter>", world_, square, strolling()};
  Walls walls_{
      {view_}, square, [this](std::span<const Wall> walls) { build_walls(world_, walls, squad_); }};
  PlazaGame game_;
};

}  // namespace

std::unique_ptr<Scene> make_plaza() { return std::make_unique<Plaza>(); }

}  // namespace demo
