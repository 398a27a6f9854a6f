// Saves of crowds, behaviours and single parts. Those of the stock agents are in `saving.cpp`. All
// are here, and not in their own folders, so that only one program compiles the JSON library.
#include <functional>
#include <support/actor.hpp>
#include <support/saves.hpp>
#include <thigmo/behaviours.hpp>
#include <thigmo/navigation/flow_field.hpp>
#include <thigmo/navigation/walk_planner_config.hpp>
#include <thigmo/pilot/vehicle_policies.hpp>
#include <thigmo/tactics/search_map.hpp>

namespace test::old_saves {

using Json = nlohmann::json;
using Puppet = Actor<Agent2D<>>;

/// A body lists no fields, so a game saves it in a form of its own.
struct SavedBody : Body2 {
  static void fields(auto& self, auto&& visit) {
    visit("position", self.position);
    visit("velocity", self.velocity);
    visit("facing", self.facing);
    visit("id", self.id);
    visit("crowd_hint", self.crowd_hint);
  }
};

template <class Object>
Object loaded(const Json& save) {
  Object object;
  check_loads_whole(save, object);
  return object;
}

void step(Puppet& puppet, auto&... navigator) {
  REQUIRE(is_sound(puppet.step(navigator...)));
  REQUIRE_FALSE(puppet.command.bad_input);
}

bool comes_true(double seconds, const std::function<bool()>& play_one_tick) {
  for (long left = std::lround(seconds / tick); left > 0; --left) {
    if (play_one_tick()) return true;
  }
  return false;
}

// The levels that the files were saved in.
std::vector<Shape2> doorway() { return {wall<vec2>(0, 0.5, 0.3, 9), wall<vec2>(0, -9, 0.3, -0.5)}; }
std::vector<Shape2> screen() { return {wall<vec2>(4, -2, 5, 2)}; }

/// Agents under orders, each of which has the others as neighbours.
struct Crowd {
  TestWorld<vec2> world;
  Puppet::Planner planner{world};
  std::vector<Puppet> members;
  float least_gap = infinity;  ///< m between two bodies' edges.

  explicit Crowd(const std::vector<Shape2>& walls) : world(walls) {}

  void load(const Json& save) {
    const auto config = loaded<Agent2D<>::Config>(save.at("config"));
    for (const Json& saved : save.at("members")) {
      Puppet& member = members.emplace_back(config);
      member.world = world;
      check_loads_whole(saved.at("state"), member.state);
      check_loads_whole(saved.at("order"), member.order);
      member.body = loaded<SavedBody>(saved.at("body"));
    }
    REQUIRE(members.size() > 1);
  }

  [[nodiscard]] std::vector<Body2> bodies() const {
    std::vector<Body2> all;
    all.reserve(members.size());
    for (const Puppet& member : members) all.push_back(member.body);
    return all;
  }

  /// Whether all who were sent somewhere have arrived.
  bool play() {
    const std::vector<Body2> all = bodies();
    bool have_arrived = true;
    for (Puppet& member : members) {
      for (const Body2& other : all) {
        const float gap =
            glm::distance(member.body.position, other.position) - 2 * member.agent.config().radius;
        if (other.id != member.body.id) least_gap = std::min(least_gap, gap);
      }
      member.neighbours = all;
      step(member, planner);
      have_arrived &= member.command.arrived || member.order.move != Move::go_to;
    }
    return have_arrived;
  }
};

TEST_CASE("a crowd that was saved while it queued or made way gets through the door") {
  for (const std::string file :
       {"CrowdQueuing-1.1.json", "CrowdPaced-1.1.json", "CrowdMakingWay-1.1.json"}) {
    INFO(file);
    Crowd crowd(doorway());
    crowd.load(read_save(file));
    CHECK(comes_true(30, [&] { return crowd.play(); }));
    CHECK(crowd.least_gap > -0.05);
    for (const Puppet& member : crowd.members) {
      if (member.order.move == Move::go_to) CHECK(member.distance_to(member.order.place) < 1);
    }
  }
}

TEST_CASE("a crowd that was saved at a shared goal stays there") {
  Crowd crowd({});
  crowd.load(read_save("CrowdSettled-1.1.json"));
  while (crowd.members[0].time < 5) {
    crowd.play();
    for (const Puppet& member : crowd.members) REQUIRE(member.distance_to(member.order.place) < 2);
  }
  CHECK(comes_true(10, [&] { return crowd.play(); }));
  CHECK(crowd.least_gap > -0.05);
}

/// The leader is the first of the crowd.
void march(const Formation2& formation, Formation2::State& state, Crowd& crowd) {
  const std::vector<Body2> all = crowd.bodies();
  formation.update(state, {all[0], std::span(all).subspan(1), tick}, crowd.world);
  for (std::size_t i = 1; i < all.size(); ++i)
    crowd.members[i].order = Formation2::order(state, i - 1);
  crowd.play();
}

TEST_CASE("a formation that was saved in file at a door forms up beyond it") {
  const Json save = read_save("Formation-1.1.json");
  const auto formation = loaded<Formation2>(save.at("config"));
  auto state = loaded<Formation2::State>(save.at("state"));
  Crowd crowd(doorway());
  crowd.load(save.at("crowd"));
  CHECK(Formation2::order(state, 0).moves());
  CHECK(comes_true(30, [&] {
    march(formation, state, crowd);
    return crowd.members[0].command.arrived && formation.is_formed(state);
  }));
}

/// A part, its state and the body that it served, by the screen.
template <class Part>
struct Scene {
  Part part;
  typename Part::State state;
  Puppet puppet;

  Scene() { puppet.world.build(screen()); }
  explicit Scene(const Json& save) : Scene() {
    check_loads_whole(save.at("config"), part);
    check_loads_whole(save.at("state"), state);
    puppet.body = loaded<SavedBody>(save.at("body"));
  }

  [[nodiscard]] Situation2 now() const {
    Situation2 seen = situation_of(puppet.agent.config(), puppet.state, puppet.body, tick);
    // An agent's own progress is `waiting` for as long as an order moves it.
    seen.progress = puppet.command.arrived ? Progress::arrived : Progress::under_way;
    return seen;
  }

  /// Returns where the body then is.
  vec2 obey(const Intent2& order) {
    puppet.order = order;
    step(puppet);
    return puppet.body.position;
  }

  [[nodiscard]] bool is_hidden_from(const vec2& watcher, const vec2& place) const {
    return puppet.world.fixed.any_hit(Ray2::between(watcher, place, Purpose::sight));
  }
};

const Target2 foe{.id = 7, .position = {0, 0}};

TEST_CASE("a saved Flee gets away") {
  Scene<Flee2> scene(read_save("Flee-1.1.json"));
  CHECK(scene.state.is_running);
  CHECK(comes_true(20, [&] {
    const Intent2 order = scene.part.steer(scene.state, scene.now(), foe, scene.puppet.world);
    return glm::length(scene.obey(order)) > scene.part.panic_distance;
  }));
}

TEST_CASE("a saved Hide gets out of sight, from cover or from a search for it") {
  for (const std::string file : {"Hide-1.1.json", "HideSearching-1.1.json"}) {
    INFO(file);
    Scene<Hide2> scene(read_save(file));
    CHECK(comes_true(20, [&] {
      const Intent2 order = scene.part.steer(scene.state, scene.now(), foe, scene.puppet.world);
      return scene.is_hidden_from(foe.position, scene.obey(order));
    }));
  }
}

Intent2 take_vantage(Scene<Vantage2>& scene) {
  RayBatch<vec2> rays;
  const auto listing = scene.part.list_rays(scene.state, scene.now(), foe, Gunnery2{}, rays);
  rays.cast(scene.puppet.world);
  return scene.part.steer(scene.state, scene.now(), foe, listing, rays);
}

TEST_CASE("a saved Vantage goes on to its line of fire") {
  Scene<Vantage2> scene(read_save("Vantage-1.1.json"));
  CHECK(scene.state.has_place());
  CHECK(comes_true(
      20, [&] { return !scene.is_hidden_from(foe.position, scene.obey(take_vantage(scene))); }));
}

TEST_CASE("a saved Wander and a saved Flock keep their way and their speed") {
  const auto check_keeps_on = [](auto scene) {
    const vec2 before = scene.puppet.body.velocity;
    CHECK(angle_between(scene.part.steer(scene.state, scene.now()).velocity, before) < 0.3);
    while (scene.puppet.time < 3) scene.obey(scene.part.steer(scene.state, scene.now()));
    CHECK(glm::length(scene.puppet.body.velocity) == about(scene.part.speed, 0.3));
  };
  check_keeps_on(Scene<Wander2>(read_save("Wander-1.1.json")));
  check_keeps_on(Scene<Flock2>(read_save("Flock-1.1.json")));
}

TEST_CASE("a saved Follow remembers which way a leader that has stopped was going") {
  Scene<Follow2> scene(read_save("Follow-1.1.json"));
  const vec2 slot = scene.part.slot.offset(vec2(0, 1), vec2(0));
  while (scene.puppet.time < 5) scene.obey(scene.part.steer(scene.state, scene.now(), foe));
  CHECK(scene.puppet.distance_to(slot) < 0.5);
}

/// It retraces itself, so only the state tells which way to go.
const std::array there_and_back = {vec2(0, 0), vec2(0, 8), vec2(0, -4)};

TEST_CASE("a saved FollowLine goes on from its leg") {
  Scene<FollowLine2> scene(read_save("FollowLine-1.1.json"));
  const float start = scene.puppet.body.position.y;
  while (scene.puppet.time < 8)
    REQUIRE(scene.obey(scene.part.steer(scene.state, scene.now(), there_and_back)).y <= start);
  CHECK(scene.puppet.distance_to(there_and_back.back()) < 0.5);
}

vec2 keep_posts(Scene<Patrol<vec2>>& scene, Watch<vec2>& watch) {
  const std::array posts = {Post2{}, Post2{.facing = {1, 0}, .sweep = 1, .wait = 10}};
  Situation2 now = scene.now();
  now.waypoints = there_and_back;
  return scene.obey(patrol_posts<vec2>(scene.part, scene.state, watch, now, posts));
}

TEST_CASE("a patrol that was saved after 7 s of 10 at a post waits out the rest") {
  const Json save = read_save("Watch-1.1.json");
  Scene<Patrol<vec2>> scene(save);
  auto watch = loaded<Watch<vec2>>(save.at("watch"));
  CHECK(comes_true(10, [&] { return keep_posts(scene, watch).y < 7; }));
  CHECK(scene.puppet.time == about(4, 1));
}

PlaceStatus seek_cover(Scene<PlaceFinder<vec2>>& scene) {
  const vec2 here = scene.puppet.body.position;
  const auto query =
      PlaceQuery2(scene.now().mover).on_grid(here, 8).hidden_from(foe).close_to(here);
  if (scene.state.status == PlaceStatus::idle) scene.part.start(scene.state, query);
  RayBatch<vec2> rays;
  const auto listing = scene.part.list_rays(scene.state, query, rays);
  rays.cast(scene.puppet.world);
  return scene.part.take_hits(scene.state, query, listing, rays);
}

TEST_CASE("a saved PlaceFinder finishes its search") {
  Scene<PlaceFinder<vec2>> scene(read_save("PlaceFinder-1.1.json"));
  CHECK(scene.state.status == PlaceStatus::searching);
  CHECK(comes_true(10, [&] { return seek_cover(scene) == PlaceStatus::found; }));
  CHECK(scene.is_hidden_from(foe.position, scene.state.place));
}

// To keep the file small, the grid's zeros were left out of it. They load as the default.
TEST_CASE("a saved search map keeps its searcher's place, and spreads on") {
  Scene<SearchMap2> scene(read_save("SearchMap-1.1.json"));
  const auto cells = [&] {
    int count = 0;
    scene.part.for_each_cell(scene.state, [&](const vec2&, float) { ++count; });
    return count;
  };
  const int before = cells();
  CHECK(before > 20);
  CHECK(scene.part.place_for(scene.state, 0));
  const Searcher2 searcher{.eye = {.position = {-30, 0}}, .wants_place = true};
  for (int i = 0; i < 120; ++i)
    scene.part.update(scene.state, searcher, ViewCone<vec2>{}, tick, scene.puppet.world);
  CHECK(cells() > before);
  CHECK(scene.part.place_for(scene.state, 0));
  CHECK(scene.puppet.world.bad_rays == 0);
}

TEST_CASE("a saved stun wears off, and a saved meter fills") {
  const Json save = read_save("StunMeter-1.1.json");
  const auto meter = loaded<StunMeter<>>(save.at("config"));
  auto stunned = loaded<StunMeter<>::State>(save.at("stunned"));
  CHECK(meter.is_stunned(stunned));
  meter.update(stunned, meter.stun_time);
  CHECK(meter.speed_factor(stunned) == 1);
  auto slowed = loaded<StunMeter<>::State>(save.at("slowed"));
  CHECK(meter.speed_factor(slowed) == meter.slow_factor);
  CHECK(meter.hit(slowed));
}

TEST_CASE("a saved claim that has waited comes before a fresh one") {
  std::array claims = {RayClaim{}, loaded<RayClaim>(read_save("RayClaim-1.1.json").at("state"))};
  claims[0].rays = claims[1].rays = 8;
  grant_rays(claims, 8);
  CHECK(claims[1].granted);
}

using Driver = Pilot<vec2, VehiclePolicies2>;

bool drive(const Driver& driver, Driver::State& state, Body2& body, const Intent2& order) {
  const StaticWorld2 world(screen());
  const auto command = driver.tick(state, {body, order, tick}, world);
  REQUIRE(is_sound(command));
  kit::obey(body, command, driver.config().radius, tick, world);
  return command.arrived;
}

TEST_CASE("a car that was saved as it backed round gets to its goal") {
  const Json save = read_save("Vehicle-1.1.json");
  const Driver driver(loaded<Driver::Config>(save.at("config")));
  auto state = loaded<Driver::State>(save.at("state"));
  Body2 body = loaded<SavedBody>(save.at("body"));
  const auto order = loaded<Intent2>(save.at("order"));
  CHECK(comes_true(20, [&] { return drive(driver, state, body, order); }));
  CHECK(glm::distance(body.position, order.place) < 1);
}

/// One of each move, with every call that adds to one.
std::vector<std::pair<std::string, Intent2>> orders() {
  const Course2 course{{0, 1}, 2, 5, true};
  return {{"none", Intent2{}.holding_fire()},
          {"coast", Intent2::coast()},
          {"hold", Intent2::hold().facing({0, 1})},
          {"go_to", Intent2::go_to(Target2{7, {3, 4}, {0, 1}}).within(1).looking_at({5, 6})},
          {"along", Intent2::along({1, 2}).at_speed(4)},
          {"steer", Intent2::steer(course).cruising_at(1)},
          {"approach", Intent2::approach({0, 6}, 7, course, Planning::always)}};
}

TEST_CASE("a saved order is obeyed as the calls that made it are") {
  const Json save = read_save("Intent-1.1.json");
  for (const auto& named : orders()) {
    INFO(named.first);
    Puppet told;
    Puppet resumed;
    told.order = named.second;
    check_loads_whole(save.at(named.first), resumed.order);
    while (told.time < 1) REQUIRE(fingerprint(resumed.step()) == fingerprint(told.step()));
  }
}

TEST_CASE("configs that have no state, or more fields in 3D, load whole") {
  const Json save = read_save("Configs-1.1.json");
  loaded<Pursue2>(save.at("Pursue"));
  loaded<Intercept2>(save.at("Intercept"));
  loaded<Interpose2>(save.at("Interpose"));
  loaded<MatchVelocity2>(save.at("MatchVelocity"));
  loaded<FollowFlow2>(save.at("FollowFlow"));
  loaded<Orbit2>(save.at("Orbit"));
  loaded<StayWithin2>(save.at("StayWithin"));
  loaded<LineOfSight<vec2>>(save.at("LineOfSight"));
  loaded<GridPlannerConfig<vec2>>(save.at("GridPlanner"));
  loaded<WalkPlannerConfig<vec3>>(save.at("WalkPlanner"));
  loaded<FlowFieldConfig<float>>(save.at("FlowField"));
  loaded<Wander3>(save.at("Wander3"));
  loaded<Formation3>(save.at("Formation3"));
  loaded<SearchMap3>(save.at("SearchMap3"));
  loaded<Agent3D<>::Config>(save.at("Agent3D"));
}

TEST_CASE("the parts that 1.2 added, or added fields to, load whole") {
  const Json save = read_save("Parts-1.2.json");
  CHECK(loaded<Melee3>(save.at("Melee3")).strikers == 1);
  CHECK(loaded<Melee3::State>(save.at("Melee3::State")).has_turn);
  CHECK(loaded<GoVia2>(save.at("GoVia")).radius == 2);
  CHECK(loaded<GoVia2::State>(save.at("GoVia::State")).next == 2);
  CHECK(loaded<Leash2>(save.at("Leash")).length == 9);
  CHECK(loaded<Leash2::State>(save.at("Leash::State")).is_taut);
  CHECK(loaded<FlowFieldConfig<float>>(save.at("FlowField")).caps_all_requests);
  CHECK(loaded<Formation<vec2, 2>::State>(save.at("Formation::State")).count == 2);
  CHECK(loaded<Flee2::State>(save.at("Flee::State")).is_running);
  loaded<PlaceFinder<vec3>::State>(save.at("PlaceFinder3::State"));
  CHECK(loaded<Intent2>(save.at("attack_move")).stops_to_fight);
  CHECK(loaded<Intent2>(save.at("standing_firm")).stands_firm);
}

}  // namespace test::old_saves
