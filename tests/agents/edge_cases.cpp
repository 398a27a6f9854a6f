#include <support/actor.hpp>

// The faults that every kind of agent must be free of.
namespace test::edge_cases {

TEST_CASE_TEMPLATE("bad time step: the state is unchanged and the body coasts", Agent, ALL_AGENTS) {
  BusyActor<Agent> actor;
  while (actor.time < 1) actor.play();
  const auto before = snapshot(actor.state);
  for (const float dt : bad_time_steps) {
    actor.dt = dt;
    CHECK(actor.think().velocity == actor.body.velocity);
    CHECK(actor.command.events.empty());
    CHECK(actor.command.bad_input == (dt != 0));
    CHECK(is_sound(actor.command));
    CHECK(snapshot(actor.state) == before);
  }
}

TEST_CASE_TEMPLATE("time spike: the step is no longer than what was probed", Agent, ALL_AGENTS) {
  using V = VectorOf<Agent>;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Actor<Agent> actor(ready_config<Agent>(), seed);
    actor.send_to(ground<V>(50));
    actor.run(1);
    actor.world.build({wall<V>(actor.body.position.x + 3, -50, 60, 50)});
    actor.dt = 5;
    CHECK(glm::length(actor.think().velocity) * 5 <= actor.agent.config().probe.length);
  }
}

TEST_CASE_TEMPLATE("overshoot: at 5 m a step it arrives once, with no circling", Agent, Guard2D,
                   Guard, Drone3D, GuideDrone) {
  using V = VectorOf<Agent>;
  typename Agent::Config config;
  config.motor = {.top_speed = 50, .thrust = 500};
  config.probe.length = 10;
  config.follower.arrival_radius = 1;
  if constexpr (requires { config.cruising_speed; }) config.cruising_speed = 50;
  Actor<Agent> actor(config);
  actor.dt = 0.1F;
  actor.body.velocity = ground<V>(50);
  actor.send_to(ground<V>(12));
  CHECK(actor.run_until_arrived(5) < 0.7);
  CHECK(actor.run_until([&] { return !actor.command.arrived || actor.body.position.x > 12.01F; },
                        5) == infinity);
}

TEST_CASE_TEMPLATE("zero vector: on its target and with no facing, the output is sound", Agent,
                   ALL_AGENTS) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  actor.targets = {{.id = 7}};
  actor.waypoints = {V(0)};
  actor.body.facing = V(0);
  for (int i = 0; i < 300; ++i) REQUIRE(is_sound(actor.think()));
  actor.body.facing = ground<V>(0, 1);
  CHECK(actor.think().facing == ground<V>(0, 1));
  CHECK(actor.world.bad_rays == 0);
}

TEST_CASE_TEMPLATE("non-finite input: the item is ignored, and the command says so", Agent,
                   ALL_AGENTS) {
  using V = VectorOf<Agent>;
  for (const float bad : {nan, infinity, -infinity}) {
    BusyActor<Agent> good;
    while (good.time < 0.5) good.play();
    const auto check = [&](auto&& spoil, bool is_only_an_extra) {
      BusyActor<Agent> actor = good;
      BusyActor<Agent> twin = good;
      spoil(actor);
      CHECK(actor.think().bad_input);
      CHECK(is_sound(actor.command));
      CHECK(actor.world.bad_rays == 0);
      if (is_only_an_extra) CHECK(actor.command.velocity == twin.think().velocity);
      twin.state = actor.state;
      CHECK_FALSE(twin.think().bad_input);
      CHECK(is_sound(twin.command));
      CHECK_FALSE(validate(twin.state));
    };
    check([&](auto& actor) { actor.body.position.x = bad; }, false);
    check([&](auto& actor) { actor.body.velocity.y = bad; }, false);
    check([&](auto& actor) { actor.body.facing.x = bad; }, false);
    check(
        [&](auto& actor) {
          actor.targets.insert(actor.targets.begin(), {.id = 8, .position = V(bad)});
        },
        true);
    check([&](auto& actor) { actor.targets.push_back({.id = 8, .velocity = V(bad)}); }, true);
    check([&](auto& actor) { actor.neighbours = {{.position = V(bad)}}; }, true);
    if constexpr (!Chases<Agent>)
      check([&](auto& actor) { actor.waypoints.push_back(V(bad)); }, true);
    if constexpr (Hears<Agent>)
      check([&](auto& actor) { actor.stimuli = {Stimulus<V>::alert(V(bad))}; }, true);

    auto state = good.agent.spawn(1);
    auto twin = state;
    const auto command = good.agent.tick(state, good.input(), ConstantWorld<V>{Hit<V>{bad}});
    CHECK(command.bad_input);
    CHECK(command.velocity == good.agent.tick(twin, good.input(), ConstantWorld<V>{}).velocity);
  }
}

TEST_CASE_TEMPLATE("degenerate ray: none is sent from far out, or from on the target", Agent,
                   ALL_AGENTS) {
  using V = VectorOf<Agent>;
  for (const double x : {0.0, 2e7}) {
    Actor<Agent> actor;
    typename Actor<Agent>::Planner planner(actor.world);
    actor.body.position = ground<V>(x);
    actor.targets = {{.position = ground<V>(x)}};
    actor.waypoints = {ground<V>(x), ground<V>(x + 2, 0.001)};
    actor.run(6, planner);
    CHECK(actor.world.rays() > 0);
    CHECK(actor.world.bad_rays == 0);
  }
}

TEST_CASE_TEMPLATE("ray starts inside: hits at 0 give no sight and no NaN", Agent, ALL_AGENTS) {
  BusyActor<Agent> actor;
  actor.targets[0].position.x = 5;
  for (int i = 0; i < 300; ++i) {
    const auto command =
        actor.agent.tick(actor.state, actor.input(), ConstantWorld<VectorOf<Agent>>{{{}}});
    REQUIRE(is_sound(command));
    REQUIRE_FALSE(command.events.has(Event::sight_gained));
  }
}

/// Two agents with one seed, each a ball in the other's world or else a neighbour. Returns the
/// least distance between them after the first `grace` seconds.
template <class Agent>
double cross_paths(std::array<Actor<Agent>, 2>& pair, bool are_neighbours, double grace) {
  using V = VectorOf<Agent>;
  pair[1].body.id = 101;
  double least = HUGE_VAL;
  while (pair[0].time < 20) {
    const std::array bodies = {pair[0].body, pair[1].body};
    for (std::size_t i = 0; i < 2; ++i) {
      if (are_neighbours) pair[i].neighbours = {bodies[1 - i]};
      if (!are_neighbours)
        pair[i].world.build(
            {Shape<V>::ball(bodies[1 - i].position, pair[i].agent.config().radius)});
      pair[i].body.velocity = pair[i].think().velocity;
      pair[i].body.position += pair[i].body.velocity * tick;
    }
    if (pair[0].time > grace) least = std::min(least, pair[0].distance_to(pair[1].body.position));
  }
  return least;
}

TEST_CASE_TEMPLATE("mirror deadlock: two head-on pass, and two on one spot part", Agent,
                   STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  for (const bool are_neighbours : {false, true}) {
    CAPTURE(are_neighbours);
    std::array<Actor<Agent>, 2> pair;
    const double radius = pair[0].agent.config().radius;
    pair[0].send_to(ground<V>(14));
    pair[1].send_to(ground<V>(-6));
    pair[1].body = {.position = ground<V>(8), .facing = ground<V>(-1)};
    CHECK(cross_paths(pair, are_neighbours, 0) > 1.5 * radius);
    CHECK((pair[0].command.arrived && pair[1].command.arrived));

    std::array<Actor<Agent>, 2> twins;
    for (auto& twin : twins) twin.send_to(ground<V>(90));
    CHECK(cross_paths(twins, are_neighbours, 2) > 1.9 * radius);
  }
}

TEST_CASE_TEMPLATE("corner: it touches nothing, and leaves or reports stuck within 3 s", Agent,
                   STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Actor<Agent> actor(ready_config<Agent>(), seed);
    actor.world.build({wall<V>(-1, -1, 0, 30), wall<V>(-1, -1, 30, 0)});
    actor.body.position = ground<V>(1, 1);
    actor.body.velocity = ground<V>(-2, -2);
    actor.send_to(ground<V>(-8, -8));
    CHECK(actor.run_until([&] { return actor.command.stuck || actor.distance_to(V(0)) > 3; }, 9) <=
          3);
    actor.run(10);
    CHECK(actor.contacts.count() == 0);
  }
}

TEST_CASE_TEMPLATE("body wider than a ray: a gap of 0.8 is no passage for radius 0.5", Agent,
                   STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  auto config = ready_config<Agent>();
  config.radius = 0.5F;
  int contacts = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    Actor<Agent> actor(config, seed);
    actor.world.build({wall<V>(5, -90, 5.2, -0.4), wall<V>(5, 0.4, 5.2, 90)});
    actor.send_to(ground<V>(15));
    actor.run(10);
    contacts += actor.contacts.count();
    REQUIRE(actor.body.position.x < 5);
  }
  // Forty minutes of searching along the wall, at the usual limit of 0.1 a minute.
  CHECK(contacts <= 4);
}

TEST_CASE_TEMPLATE("empty input: it idles or holds its post", Agent, ALL_AGENTS) {
  using V = VectorOf<Agent>;
  for (const std::size_t count : {0U, 1U, 3U}) {
    Actor<Agent> actor;
    actor.waypoints.assign(count, ground<V>(2));
    while (actor.time < 10) REQUIRE(is_sound(actor.step()));
    CHECK(actor.distance_to(count == 0 || Chases<Agent> ? V(0) : ground<V>(2)) < 0.05);
    CHECK_FALSE(actor.command.stuck);
  }
}

TEST_CASE_TEMPLATE("disabled, it coasts and casts nothing", Agent, ALL_AGENTS) {
  BusyActor<Agent> actor;
  actor.enabled = false;
  actor.body.velocity.x = -1;
  while (actor.time < 2) REQUIRE(actor.play().velocity.x == -1);
  CHECK(actor.world.rays() == 0);
  CHECK(actor.events.empty());
}

TEST_CASE_TEMPLATE("tick rate: a high top speed is reached at any", Agent, STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  auto config = ready_config<Agent>();
  config.motor = {.top_speed = 60, .thrust = 200};
  for (const float hz : {15.0F, 240.0F}) {
    Actor<Agent> actor(config);
    actor.dt = 1 / hz;
    actor.order = Intent<V>::go_to(ground<V>(5000));
    actor.run(2);
    CHECK(glm::length(actor.body.velocity) == about(60, 0.1));
  }
}

TEST_CASE_TEMPLATE("at rest it backs away from what closes on it, and not from a wall", Agent,
                   STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Actor<Agent> actor(ready_config<Agent>(), seed);
    const float radius = actor.agent.config().radius;
    actor.order = Intent<V>::hold();
    actor.world.build({wall<V>(1.5 * radius, -9, 9, 9)});
    actor.run(10);
    CHECK(actor.distance_to(V(0)) < radius / 2);
    for (V ball = ground<V>(-3); ball.x < 2; ball.x += 0.5F * tick) {
      actor.world.build({Shape<V>::ball(ball, 0.5F)});
      actor.step();
    }
    CHECK(actor.contacts.count() == 0);
  }
}

}  // namespace test::edge_cases
