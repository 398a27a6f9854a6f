#include <support/actor.hpp>
#include <support/paths.hpp>

// What every agent with ears, or with allies, must get right.
namespace test::hearing {

/// Calls `visit` with an actor for each config that the agent has.
template <class Agent>
void for_each_kind(auto&& visit) {
  visit(Actor<Agent>());
  if constexpr (requires { Agent::Config::tactical(); }) {
    INFO("tactical");
    visit(Actor<Agent>(Agent::Config::tactical()));
  }
}

TEST_CASE_TEMPLATE("a player who is seen after a noise raises an event", Agent, Guard2D, Guard) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](Actor<Agent> guard) {
    guard.stimuli = {Stimulus<V>::noise(ground<V>(6), 12)};
    guard.step();
    guard.targets = {{.id = 7, .position = ground<V>(9, 1)}};
    CHECK(guard.run_until([&] { return guard.command.events.has(Event::noticed, 7); }, 3) < 3);
    CHECK(guard.count(Event::fired) == 0);
  });
}

TEST_CASE_TEMPLATE("a faint noise does not end a chase, and a blow does", Agent, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](Actor<Agent> actor) {
    actor.targets = {{.id = 7, .position = ground<V>(10)}};
    while (actor.time < 4) actor.think();
    actor.targets.clear();
    actor.run(0.5);
    actor.stimuli = {Stimulus<V>::noise(actor.body.position - ground<V>(5), 5.5F)};
    CHECK(actor.step().last_known == ground<V>(10));
    actor.stimuli = {Stimulus<V>::damage(ground<V>(-5))};
    CHECK(actor.step().last_known == ground<V>(-5));
  });
}

TEST_CASE_TEMPLATE("damage is heeded outside a sealed room", Agent, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](const Actor<Agent>& fresh) {
    for (const double delay : {0.1, 0.9, 1.9}) {
      Actor<Agent> actor = fresh;
      actor.world.build(sealed_box(ground<V>(4), 2));
      typename Actor<Agent>::Planner planner(actor.world, {.bounds = {V(-12), V(12)}});
      actor.stimuli = {Stimulus<V>::alert(ground<V>(4))};
      REQUIRE(actor.run_until([&] { return actor.command.unreachable; }, 12, planner) < 12);
      actor.run(delay, planner);
      actor.stimuli = {Stimulus<V>::damage(ground<V>(-7))};
      CHECK(actor.run_until([&] { return actor.distance_to(ground<V>(-7)) < 2; }, 12, planner) <
            12);
    }
  });
}

TEST_CASE_TEMPLATE("a thin wall beside a noise muffles it, and its own body does not", Agent,
                   SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](const Actor<Agent>& fresh) {
    for (const bool is_wall : {false, true}) {
      Actor<Agent> actor = fresh;
      actor.world.build(
          {is_wall ? wall<V>(7.7, -20, 7.9, 20) : Shape<V>::ball(ground<V>(8), 0.3F)});
      actor.stimuli = {Stimulus<V>::noise(ground<V>(8), 10)};
      CHECK(actor.step().events.empty() == is_wall);
    }
  });
}

TEST_CASE_TEMPLATE("unhittable target: one behind glass does not hold its attention", Agent,
                   SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](Actor<Agent> actor) {
    actor.world.build(
        {wall<V>(3, 0.3, 3.1, 4).stopping({Purpose::avoid, Purpose::fire, Purpose::plan})});
    actor.targets = {{.id = 1, .position = ground<V>(4, 0.8)},
                     {.id = 2, .position = ground<V>(7, -1)}};
    int shots = 0;
    while (actor.time < 12) shots += actor.think().events.has(Event::fired, 2) ? 1 : 0;
    CHECK(shots >= 2);
  });
}

TEST_CASE_TEMPLATE("a large, slow agent faces its way", Agent, SEEING_AGENTS) {
  typename Agent::Config config{.radius = 2};
  config.probe.length = 6;
  config.motor.top_speed = 0.4F;
  Actor<Agent> actor(config);
  actor.send_to(ground<VectorOf<Agent>>(-30));
  actor.run(10);
  CHECK(angle_between(actor.body.facing, actor.body.velocity) < 0.1);
}

TEST_CASE_TEMPLATE("an ally is never shot, or shot through", Agent, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for_each_kind<Agent>([](const Actor<Agent>& actor) {
    const auto shots_with = [&](const Body<V>& ally) {
      auto state = actor.state;
      const Target<V> target{.id = 7, .position = ground<V>(6)};
      const std::array allies = {actor.body, ally};
      int shots = 0;
      for (int i = 0; i < 400; ++i) {
        const auto command = actor.agent.tick(
            state, {.body = actor.body, .targets = target, .dt = tick, .allies = allies},
            actor.world);
        shots += command.events.has(Event::fired) ? 1 : 0;
      }
      return shots;
    };
    CHECK(shots_with({.position = ground<V>(3, 1), .id = 8}) > 0);
    CHECK(shots_with({.position = ground<V>(3, 0.2), .id = 8}) == 0);
    CHECK(shots_with({.position = ground<V>(-3), .id = 7}) == 0);
  });
}

TEST_CASE("a hunter hears round a corner by the length of the way") {
  for (const float door : {3.0F, 9.0F}) {
    Actor<Drone3D> hunter;
    hunter.world.build({wall<vec3>(3, -50, 3.2, door)});
    Actor<Drone3D>::Planner planner(hunter.world);
    hunter.stimuli = {Stimulus3::noise({6, 0, 0}, 12)};
    CHECK(hunter.step(planner).events.has(Event::alerted) == (door == 3));
    hunter.run(6, planner);
    CHECK((hunter.distance_to({6, 0, 0}) < 1) == (door == 3));
  }
}

}  // namespace test::hearing
