#include <support/actor.hpp>
#include <support/mischief.hpp>

namespace test::extremes {

/// Fills an actor's inputs with plausible values, then spoils some.
template <class Agent>
void torment(Actor<Agent>& actor, Random& random) {
  using V = VectorOf<Agent>;
  const auto nearby = [&] { return kit::random_point(random, V(-6), V(6)); };
  const auto spoiled = [&](auto value) {
    spoil(value, random, 24);
    return value;
  };
  const V here = spoiled(nearby());
  actor.body = {here, spoiled(nearby()), spoiled(actor.command.facing), random.below(12)};
  actor.dt = spoiled(random.between(0.0F, 0.1F));
  actor.enabled = random.below(50) != 0;
  actor.on_screen = random.below(50) != 0;
  actor.may_cast = random.below(10) != 0;
  if (random.below(8) != 0) return;

  actor.targets.resize(random.below(20) == 0 ? 12 : random.below(3));
  for (Target<V>& target : actor.targets) {
    target = {random.below(4) == 0 ? no_id : random.below(12), spoiled(here + nearby()),
              spoiled(nearby()), spoiled(0.4F), spoiled(1.0F)};
    if (random.below(4) == 0) target.samples = actor.waypoints;
  }
  // Targets point into this list, so it keeps its size.
  for (V& waypoint : actor.waypoints) waypoint = spoiled(nearby());
  actor.neighbours.resize(random.below(3));
  for (Body<V>& body : actor.neighbours) body = {spoiled(here), spoiled(nearby())};
  actor.stimuli.resize(random.below(8) == 0 ? 6 : 0);
  for (Stimulus<V>& stimulus : actor.stimuli)
    stimulus = {spoiled(nearby()), spoiled(9.0F), static_cast<StimulusKind>(random.below(3))};
}

/// Whether every command was sound and every ray castable, and the state could still be saved.
template <class Agent>
bool withstands(Actor<Agent>& actor, Random& random, int ticks) {
  using V = VectorOf<Agent>;
  const LyingWorld<V> world{random.fork()};
  LyingNavigator<V> navigator{random.fork()};
  actor.targets.clear();
  actor.waypoints.resize(random.below(9));
  for (int i = 0; i < ticks; ++i) {
    torment(actor, random);
    actor.command = i < ticks / 2 ? actor.agent.tick(actor.state, actor.input(), world)
                                  : actor.agent.tick(actor.state, actor.input(), world, navigator);
    if (!is_sound(actor.command)) return false;
  }
  const auto error = validate(actor.state);
  CHECK_MESSAGE(!error, std::string(error ? error->message() : ""));
  CHECK(world.bad_rays == 0);
  return !error && world.bad_rays == 0;
}

/// Whether, with this state and good input from now on, it gets round a post to a goal.
template <class Agent>
bool recovers(const typename Agent::State& state) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  actor.state = state;
  actor.world.build({wall<V>(3, -0.3, 4, 0.5)});
  actor.send_to(ground<V>(9));
  const auto is_there = [&] { return actor.distance_to(ground<V>(9)) < 3.1; };
  return actor.run_until(is_there, 60) < 60 && !actor.command.bad_input;
}

TEST_CASE_TEMPLATE("a million ticks of extreme input leave it sound, and able to go on", Agent,
                   ALL_AGENTS) {
  Random random(1);
  auto config = ready_config<Agent>();
  if constexpr (requires { config.probe.clearance_range; }) config.probe.clearance_range = 4;
  Actor<Agent> actor(config);
  for (int round = 0; round < 100; ++round) {
    CAPTURE(round);
    REQUIRE(withstands(actor, random, 10000));
    REQUIRE(recovers<Agent>(actor.state));
  }
}

TEST_CASE_TEMPLATE("no state that loading accepts can break a tick", Agent, ALL_AGENTS) {
  Random random(2);
  for (int round = 0; round < 3000; ++round) {
    CAPTURE(round);
    BusyActor<Agent> actor;
    scramble(actor.state, random, 1 + random.below(4));
    REQUIRE_FALSE(validate(actor.state));
    LyingNavigator<VectorOf<Agent>> navigator{random.fork()};
    for (int i = 0; i < 8; ++i) {
      REQUIRE(is_finite((round % 2 == 0 ? actor.think() : actor.think(navigator)).velocity));
    }
    REQUIRE(actor.world.bad_rays == 0);
  }
}

TEST_CASE_TEMPLATE("no config that passes can break a tick", Agent, ALL_AGENTS) {
  Random random(3);
  for (int round = 0; round < 1500; ++round) {
    CAPTURE(round);
    auto config = ready_config<Agent>();
    scramble(config, random, 1 + random.below(8));
    REQUIRE_FALSE(validate(config));
    Actor<Agent> actor(config);
    REQUIRE(withstands(actor, random, 100));
  }
}

template <class Config>
void check_every_range() {
  const std::size_t count = snapshot(Config{}).size();
  REQUIRE_FALSE(validate(Config{}));
  for (std::size_t chosen = 0; chosen < count; ++chosen) {
    int tries = 0;
    for (const double side : {-1.0, 1.0, double{nan}}) {
      Config config;
      std::string name;
      std::size_t index = 0;
      for_each_field(config, [&]<class Number>(const FieldPath& path, Number& field, Range range) {
        if (index++ != chosen) return;
        const double end = side < 0 ? range.lowest : range.highest;
        const double beyond = end + side * std::max(std::abs(end) * 0.01, 1.0);
        tries += std::is_same_v<Number, bool> ? 1 : 0;
        if (!std::is_floating_point_v<Number> &&
            !detail::is_within(detail::representable<Number>(Range{}), beyond))
          return;
        field = static_cast<Number>(static_cast<detail::Saved<Number>>(beyond));
        name = path.text().data();
      });
      if (name.empty()) continue;
      ++tries;
      const auto error = validate(config);
      CHECK(std::string(error ? error->field() : "") == name);
    }
    CHECK(tries > 0);
  }
}

TEST_CASE_TEMPLATE("every config field is refused out of range, by name", Config,
                   ClassicDrone2D::Config, Drone2D::Config, Guard2D::Config, Guard::Config,
                   Drone3D::Config, GuideDrone::Config, GridPlannerConfig<vec3>, StunMeter<>) {
  check_every_range<Config>();
}

TEST_CASE_TEMPLATE("long play: after a week it is as good as in its first minute", Agent,
                   ALL_AGENTS) {
  using V = VectorOf<Agent>;
  BusyActor<Agent> actor;
  actor.world.build({});
  actor.dt = 0.5F;
  while (actor.time < 7 * 24 * 3600) {
    actor.play();
    actor.events.clear();
  }
  CHECK(glm::length(actor.command.facing) == about(1, 2e-5));
  if constexpr (requires { actor.command.aim; })
    CHECK(glm::length(actor.command.aim) == about(1, 2e-5));
  CHECK(recovers<Agent>(actor.state));

  if constexpr (requires { actor.command.aim; }) {
    const auto shots_in_a_minute = [](const typename Agent::State& state) {
      Actor<Agent> shooter;
      shooter.state = state;
      shooter.targets = {{.id = 7, .position = ground<V>(2)}};
      while (shooter.time < 60) shooter.think();
      return shooter.count(Event::fired);
    };
    CHECK(shots_in_a_minute(actor.state) == about(shots_in_a_minute(actor.agent.spawn(1)), 3));
  }
}

}  // namespace test::extremes
