#include <kit/throng.hpp>
#include <support/actor.hpp>

namespace test::pacing {

/// A paced agent on its way across open ground, just after a decision that will stand for a while.
template <class Agent>
struct Cruiser : Actor<Agent> {
  explicit Cruiser(std::uint64_t seed = 1) : Actor<Agent>(paced(ready_config<Agent>()), seed) {
    this->send_to(ground<VectorOf<Agent>>(200));
    this->run(2);
    while (!step_thinks()) {
    }
    REQUIRE_FALSE(step_thinks());
  }

  bool step_thinks() {
    this->step();
    return this->state.journey.decision.age == 0;
  }
};

TEST_CASE_TEMPLATE("it thinks at its interval, and travels as it would unpaced", Agent,
                   STEADY_AGENTS) {
  for (const float dt : {1.0F / 30, tick, 1.0F / 240}) {
    Cruiser<Agent> actor;
    actor.dt = dt;
    int thoughts = 0;
    for (const double end = actor.time + 15; actor.time < end;)
      thoughts += actor.step_thinks() ? 1 : 0;
    CHECK(thoughts == about(100, 15));

    Actor<Agent> usual;
    usual.dt = dt;
    usual.send_to(ground<VectorOf<Agent>>(200));
    usual.run(actor.time);
    CHECK(usual.distance_to(actor.body.position) < 0.3);
    CHECK(actor.world.rays() < usual.world.rays() * 0.75);
  }
}

TEST_CASE_TEMPLATE("an order, its end, a knock and a teleport each wake it at once", Agent,
                   STEADY_AGENTS) {
  using V = VectorOf<Agent>;
  Cruiser<Agent> ordered;
  const float cruise = ordered.body.velocity.x;
  ordered.order = Intent<V>::hold();
  CHECK(ordered.step().velocity.x < cruise - 0.01F);
  ordered.run(2);
  while (!ordered.step_thinks()) {
  }
  ordered.order = {};
  CHECK(ordered.step().velocity.x > 0.01F);

  Cruiser<Agent> knocked;
  knocked.body.velocity += ground<V>(0, 3);
  CHECK(knocked.step_thinks());

  Cruiser<Agent> moved;
  moved.body.position += ground<V>(0, 1);
  CHECK(moved.step_thinks());
}

TEST_CASE_TEMPLATE("a noise is heard in the tick in which it is made", Agent, Guard2D, Guard) {
  using V = VectorOf<Agent>;
  Cruiser<Agent> guard;
  guard.stimuli = {Stimulus<V>::noise(guard.body.position + ground<V>(0, 3), 20)};
  CHECK(guard.step().mood == GuardMood::suspicious);
}

TEST_CASE("the alarm comes within one interval of an unpaced guard's") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const auto time_to_alarm = [&](const Guard2D::Config& config) {
      Actor<Guard2D> guard(config, seed);
      guard.run(1 + static_cast<double>(seed % 9) * tick);
      guard.targets = {{.id = 7, .position = {2 + static_cast<float>(seed % 8), 0}}};
      return guard.run_until(Event::alerted, 20);
    };
    const double usual = time_to_alarm({});
    REQUIRE(usual > 0.3);
    CHECK(time_to_alarm(paced(Guard2D::Config{})) == about(usual, 0.151));
  }
}

TEST_CASE("a paced drone fires as often") {
  const auto shots = [](const Drone2D::Config& config) {
    Actor<Drone2D> drone(config);
    drone.send_to({5, 0});
    drone.run(120);
    return drone.count(Event::fired);
  };
  const int usual = shots(ready_config<Drone2D>());
  REQUIRE(usual > 20);
  CHECK(shots(paced(ready_config<Drone2D>())) == about(usual, usual * 0.05));
}

TEST_CASE("agents that spawn together think in different frames") {
  constexpr int count = 180;
  std::array<int, 9> thinkers{};
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    Actor<Guard2D> guard(paced(Guard2D::Config{}), seed);
    guard.send_to({200, 0});
    guard.run(1);
    for (int& in_frame : thinkers) {
      guard.step();
      in_frame += guard.state.journey.decision.age == 0 ? 1 : 0;
    }
  }
  for (const int in_frame : thinkers) CHECK(in_frame == about(count / 9.0, 14));
}

TEST_CASE("a game changes the rate by ticking the state with another agent") {
  Cruiser<Guard2D> guard;
  guard.agent = Guard2D(Guard2D::Config{.think_interval = 1});
  int thoughts = 0;
  for (int i = 0; i < 600; ++i) thoughts += guard.step_thinks() ? 1 : 0;
  CHECK(thoughts == about(10, 2));
  guard.agent = Guard2D();
  for (int i = 0; i < 5; ++i) CHECK(guard.step_thinks());
}

TEST_CASE_TEMPLATE("between decisions, a bad body is still refused", Agent, STEADY_AGENTS) {
  Cruiser<Agent> actor;
  actor.body.position.x = nan;
  CHECK(actor.think().bad_input);
  CHECK(is_sound(actor.command));
}

TEST_CASE_TEMPLATE("deferred rays give a paced agent the same commands", Agent, STEADY_AGENTS) {
  BusyActor<Agent> actor(paced(ready_config<Agent>()));
  auto deferred = actor.state;
  while (actor.time < 20) {
    actor.script();
    const auto input = actor.input();
    auto rays = actor.agent.list_rays(deferred, input);
    rays.cast(actor.world);
    const auto command = actor.agent.tick(deferred, input, rays);
    REQUIRE(fingerprint(command) == fingerprint(actor.step()));
  }
  CHECK(actor.contacts.count() == 0);
}

TEST_CASE("paced guards swap sides of a circle without a collision") {
  kit::Throng<Guard2D> throng;
  throng.is_paced = true;
  const TestWorld<vec2> world;
  for (int i = 0; i < 24; ++i) {
    const vec2 start = math::rotated(vec2(8, 0), static_cast<float>(i) * pi<float> / 12);
    throng.add(start, {-start}, 0.4F, 1.4F);
  }
  while (throng.time < 40 && !throng.members.empty()) throng.step(tick, world.fixed, world);
  CHECK(throng.arrived == 24);
  CHECK(throng.collisions.count() == 0);
}

}  // namespace test::pacing
