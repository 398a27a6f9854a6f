#include <kit/json.hpp>
#include <support/actor.hpp>
#include <support/paths.hpp>

// One table of orders, which every agent must obey alike.
#define ORDERED_AGENTS STEADY_AGENTS, Agent2D<>, Agent3D<>

namespace test::orders {

enum class Doing : std::uint8_t { patrol, chase, search };

/// An agent in the midst of its own business, which lies along +x.
template <class Agent>
Actor<Agent> busy_with(Doing doing) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  actor.waypoints = {ground<V>(60), ground<V>(60, 60)};
  if (Chases<Agent> || doing != Doing::patrol)
    actor.targets = {{.id = 7, .position = ground<V>(Chases<Agent> ? 60 : 11)}};
  actor.run(doing == Doing::patrol ? 1 : 0.3);
  if constexpr (std::is_same_v<decltype(actor.agent.spawn(0)), typename BasicGuard<V>::State>) {
    if (doing != Doing::patrol) REQUIRE(actor.run_until(Event::alerted, 5) < 5);
  }
  if (doing == Doing::search) {
    actor.targets.clear();
    actor.run(0.4);
  }
  return actor;
}

template <class Agent>
auto& look_of(const Actor<Agent>& actor) {
  if constexpr (Chases<Agent>) {
    return actor.command.aim;
  } else {
    return actor.command.facing;
  }
}

TEST_CASE_TEMPLATE("an order takes effect in its tick, and is carried out", Agent, ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  for (const Doing doing : {Doing::patrol, Doing::chase, Doing::search}) {
    CAPTURE(doing);
    auto actor = busy_with<Agent>(doing);
    typename Actor<Agent>::Planner planner(actor.world);
    actor.run(0.1, planner);
    const V aside = ground<V>(0, -1);
    const V place = actor.body.position + aside * 6.0F;
    actor.order = Intent<V>::go_to(place);
    CHECK(dot(actor.step(planner).velocity, aside) > 0.05);
    CHECK_FALSE(actor.command.arrived);
    CHECK(actor.run_until_arrived(6, planner) < 6);
    CHECK(actor.distance_to(place) < 0.55);

    actor.order = Intent<V>::along(ground<V>(-1)).looking_at(place + ground<V>(0, 500));
    actor.run(2, planner);
    CHECK(glm::distance(actor.body.velocity, ground<V>(-1)) < 0.01);
    CHECK(angle_between(look_of(actor), ground<V>(0, 1)) < 0.02);
    CHECK_FALSE((actor.command.arrived || actor.command.stuck));

    actor.order = Intent<V>::hold();
    actor.run(1, planner);
    CHECK(glm::length(actor.body.velocity) < 1e-3);

    actor.order = Intent<V>::go_to(place + ground<V>(-90)).at_speed(11).within(30);
    actor.run(3, planner);
    CHECK(glm::length(actor.body.velocity) == about(11, 0.1));
    CHECK(actor.run_until_arrived(9, planner) < 9);
    actor.run(2, planner);
    CHECK(actor.distance_to(place + ground<V>(-90)) == about(30, 0.1));
  }
}

TEST_CASE_TEMPLATE("a speed alone leaves it to its own business", Agent, STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  for (const float speed : {0.0F, 0.7F, 9.0F}) {
    auto actor = busy_with<Agent>(Doing::patrol);
    const V heading = glm::normalize(actor.body.velocity);
    actor.order = Intent<V>{}.at_speed(speed);
    actor.run(1.5);
    CHECK(glm::distance(actor.body.velocity, heading * speed) < 0.05);
  }
}

TEST_CASE_TEMPLATE("with its fire held it keeps sensing, and fires when let", Agent, Drone2D,
                   ClassicDrone2D, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  actor.targets = {{.id = 7, .position = ground<V>(6)}};
  actor.order = Intent<V>::hold().holding_fire();
  actor.run(10);
  CHECK(actor.count(Event::fired) == 0);
  CHECK(actor.command.target == 7);
  if constexpr (requires { actor.command.detection; }) CHECK(actor.count(Event::alerted) == 1);
  actor.order = Intent<V>::hold();
  CHECK(actor.run_until(Event::fired, 5) < 2);
  CHECK(actor.distance_to(V(0)) < 0.01);
}

TEST_CASE_TEMPLATE("an order that changes on every tick is followed", Agent, ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  auto actor = busy_with<Agent>(Doing::chase);
  actor.world.build({wall<V>(-4, -2, -3, 2)});
  typename Actor<Agent>::Planner planner(actor.world);
  for (int i = 0; i < 720; ++i) {
    const V place = ground<V>(-8, i % 2 == 0 ? 3 : 4);
    actor.order = i % 7 == 0 ? Intent<V>::along(ground<V>(-1)) : Intent<V>::go_to(place);
    REQUIRE(is_sound(actor.step(planner)));
  }
  CHECK(actor.distance_to(ground<V>(-8, 3.5)) < 1);
  CHECK(actor.contacts.count() == 0);
}

TEST_CASE_TEMPLATE("an order to a sealed place is unreachable, and costs it nothing", Agent,
                   ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  auto actor = busy_with<Agent>(Doing::patrol);
  actor.world.build(sealed_box(ground<V>(0, -8), 1.5F));
  typename Actor<Agent>::Planner planner(actor.world);
  actor.order = Intent<V>::go_to(ground<V>(0, -8));
  CHECK(actor.run_until([&] { return actor.command.unreachable; }, 9, planner) < 9);
  CHECK(actor.distance_to(ground<V>(0, -8)) < 3.5);
  actor.run(1, planner);
  CHECK((actor.command.unreachable && !actor.command.arrived));
  actor.order = {};
  CHECK_FALSE(actor.step(planner).unreachable);
}

TEST_CASE_TEMPLATE("an order with a NaN is ignored, and the command says so", Agent, ClassicDrone2D,
                   ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  using Order = Intent<V>;
  for (const Order& order : std::vector<Order>{
           Order::go_to(V(nan)), Order::go_to({.velocity = V(infinity)}), Order::along(V(nan)),
           Order::steer({V(nan), 1, 1}), Order::steer({V(1), 1, nan}),
           Order::hold().looking_at(V(nan)), Order{}.at_speed(nan), Order{}.at_speed(-1),
           Order{}.cruising_at(nan), Order::go_to(V(1)).within(nan)}) {
    auto actor = busy_with<Agent>(Doing::patrol);
    auto twin = actor;
    actor.order = order;
    CHECK(actor.think().bad_input);
    CHECK(actor.command.velocity == twin.think().velocity);
    CHECK(snapshot(actor.state) == snapshot(twin.state));
  }
}

TEST_CASE_TEMPLATE("when an order is withdrawn it goes on where it left off", Agent, Guard2D, Guard,
                   Drone3D) {
  using V = VectorOf<Agent>;
  typename Agent::Config config;
  config.patrol.order = PatrolOrder::loop;
  Actor<Agent> actor(config);
  actor.waypoints = {ground<V>(3), ground<V>(3, 6), ground<V>(-3, 6)};
  actor.run_until_arrived(9);
  actor.run(0.5);
  // Arriving at an order's place is no arrival in the round, even if it is the next waypoint.
  for (const V& place : {actor.waypoints[1], ground<V>(-3, 5)}) {
    actor.order = Intent<V>::go_to(place);
    CHECK(actor.run_until_arrived(9) < 9);
    actor.run(0.5);
  }
  actor.order = {};
  actor.run_until_arrived(9);
  CHECK(actor.distance_to(actor.waypoints[1]) < 0.6);
}

TEST_CASE_TEMPLATE("the drone and the guide go on too", Agent, Drone2D, GuideDrone) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor(typename Agent::Config{});
  actor.send_to(ground<V>(9));
  actor.order = Intent<V>::go_to(ground<V>(-3));
  CHECK(actor.step().velocity.x < 0);
  CHECK(actor.run_until_arrived(9) < 3);
  actor.order = {};
  CHECK(actor.run_until_arrived(9) < 5);
  CHECK(actor.body.position.x > 5.9);
}

TEST_CASE_TEMPLATE("saved and restored in the midst of an order, it resumes bit for bit", Agent,
                   ClassicDrone2D, ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  BusyActor<Agent> actor;
  typename Actor<Agent>::Planner planner(actor.world);
  actor.order = Intent<V>::go_to(ground<V>(10, 1)).at_speed(2).looking_at(ground<V>(4, 4));
  while (actor.time < 1) actor.play(planner);
  BusyActor<Agent> saved = actor;
  saved.state = {};
  saved.order = {};
  REQUIRE_FALSE(kit::from_json(kit::to_json(actor.state), saved.state));
  REQUIRE_FALSE(kit::from_json(kit::to_json(actor.order), saved.order));
  while (actor.time < 8) {
    if (actor.time > 5) actor.order = saved.order = {};
    REQUIRE(fingerprint(saved.play(planner)) == fingerprint(actor.play(planner)));
  }
}

TEST_CASE_TEMPLATE("a body with no top speed turns, and no order moves it", Agent, ORDERED_AGENTS) {
  using V = VectorOf<Agent>;
  auto config = ready_config<Agent>();
  config.motor.top_speed = 0;
  REQUIRE_FALSE(validate(config));
  Actor<Agent> actor(config);
  actor.order = Intent<V>::go_to(ground<V>(5)).at_speed(3).looking_at(ground<V>(0, 5));
  actor.run(1);
  CHECK(actor.body.position == V(0));
  CHECK(actor.command.unreachable);
  CHECK(angle_between(actor.command.facing, ground<V>(0, 1)) < 1e-3);
  CHECK(actor.world.rays(Purpose::avoid) == 0);
}

template <class Begun>
concept MayBeginAgain = requires(Begun intent) {
  intent.go_to(vec2(1));
}
|| requires(Begun intent) { intent.hold(); };

TEST_CASE("parts add up, and a move that would drop them does not compile") {
  static_assert(std::is_trivially_copyable_v<Intent2>);
  static_assert(!MayBeginAgain<decltype(Intent2{}.holding_fire())>);
  Intent2 intent = Intent2::go_to({1, 2}).within(3).looking_at({4, 5}).at_speed(6);
  intent.override_with(Intent2{}.holding_fire().within(7));
  CHECK((intent.place == vec2(1, 2) && intent.stand_off == 7 && intent.speed == 6));
  intent.override_with(Intent2::along({1, 0}));
  CHECK((intent.holds_fire && intent.look_towards == vec2(4, 5) && !intent.has_speed));
}

}  // namespace test::orders
