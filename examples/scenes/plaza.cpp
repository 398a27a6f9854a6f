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
    const glm::vec2 centre(23.3F, 13.5F);
    const glm::vec2 way = place % 2 == 0 ? glm::vec2(1, 0) : glm::vec2(0, 1);
    const glm::vec2 lane = centre + glm::vec2(way.y, way.x) * across;
    return {lane + way * (along + 0.8F), lane - way * (along + 0.8F)};
  }
  const std::size_t round_it = crowd / kinds;
  const float turn =
      2 * thigmo::pi<float> * static_cast<float>(place) / static_cast<float>(round_it);
  const glm::vec2 spoke = thigmo::math::rotated(glm::vec2(7, 0), turn);
  const glm::vec2 centre(40, 13.5F);
  return {centre + spoke, centre - spoke};
}

/// The wall with the door, the wall beside it, and a fence round the square.
thigmo::StaticWorld2 plaza_walls() {
  return thigmo::StaticWorld2{
      Shape2::box({0, 13.2F}, {6.2F, 13.8F}), Shape2::box({7.8F, 13.2F}, {14, 13.8F}),
      Shape2::box({13.6F, 0}, {14, 24}),      Shape2::box({-1, -1}, {49, 0.1F}),
      Shape2::box({-1, 26.9F}, {49, 28}),     Shape2::box({-1, 0}, {0.1F, 27}),
      Shape2::box({47.9F, 0}, {49, 27})};
}

Walker::Config strolling() { return {.motor = {.top_speed = 1.5F}}; }

struct PlazaGame {
  Player<glm::vec2> player = {.body = {.position = {22.5F, 25}, .id = player_id, .radius = 0.3F}};
  Members<Walker> walkers = {};
  kit::Collisions collisions = {};
  std::vector<std::size_t> due_at = {};  // for each walker, the end that completes its trip
  std::array<int, kinds> trips = {};
};

class Plaza : public Scene {
 public:
  [[nodiscard]] About about() const override {
    return {.name = "crowds",
            .title = "Crowds",
            .help = "Stand in the door, or walk through the circle: you never give way.",
            .overlays = {.cones = false, .search = false},
            .usual_crowd = 60,
            .largest_crowd = 120,
            .has_classic_rules = false,
            .film_from = 0,
            .film_to = 24};
  }

  void restart(const Setup& setup) override {
    game_ = {};
    const auto crowd = static_cast<std::size_t>(setup.crowd);
    game_.due_at.assign(crowd, 0);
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
      count_trip(walker);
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
    return {{colours::green, "player"},         {colours::cyan, "one group"},
            {colours::amber, "the other"},      {colours::cyan, "whisker", Symbol::line},
            {colours::white, "remembered hit"}, {colours::cyan, "path", Symbol::dashes}};
  }

  [[nodiscard]] std::vector<Figure> figures() const override {
    return {{"door trips", game_.trips[0]},
            {"crossing trips", game_.trips[1]},
            {"circle trips", game_.trips[2]},
            {"collisions", game_.collisions.count()},
            {"wall contacts", wall_contacts(game_.walkers)}};
  }

  [[nodiscard]] std::string shortfall() const override {
    if (game_.collisions.count() > 0) return "walkers collided";
    return *std::min_element(game_.trips.begin(), game_.trips.end()) < 5 ? "a crowd jammed" : "";
  }

  Refusal order(const Click& click) override {
    return roster().order(click, open_place(world_, square.grown(-0.5F), view_.place_at(click.at)));
  }
  bool pick(const std::optional<thigmo::Bounds2>& box) override {
    return roster().pick_within(box);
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
  Roster<glm::vec2> roster() { return Roster<glm::vec2>().add(view_, game_.walkers); }

  /// A walker that gives up and goes back to where it set out has made no trip.
  void count_trip(const Member<Walker>& walker) {
    constexpr float near_enough = 2;  // m; others may stand on the very spot
    const auto index = static_cast<std::size_t>(walker.body.id - 1);
    std::size_t& end = game_.due_at[index];
    if (!walker.command.arrived || walker.errand.place ||
        glm::distance(walker.body.position, trip_of(index, game_.walkers.size())[end]) >
            near_enough)
      return;
    ++game_.trips.at(index % kinds);
    end = 1 - end;
  }

  View view_ = View::fitting(square);
  thigmo::StaticWorld2 world_ = plaza_walls();
  Squad<Walker> squad_{
      {"walkers", "thigmo::Agent2D<Commuter>", "Commuter"}, world_, square, strolling()};
  Walls walls_{
      {view_}, square, [this](std::span<const Wall> walls) { build_walls(world_, walls, squad_); }};
  PlazaGame game_;
};

}  // namespace

std::unique_ptr<Scene> make_plaza() { return std::make_unique<Plaza>(); }

}  // namespace demo
