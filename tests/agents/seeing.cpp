#include <support/actor.hpp>

// The faults that every agent with eyes must be free of.
namespace test::seeing {

TEST_CASE_TEMPLATE("flicker: a target on the edge of the range is gained once and not lost", Agent,
                   SEEING_AGENTS) {
  typename Agent::Config config;
  config.vision.cone.range = 10;
  Actor<Agent> actor(config);
  for (int i = 0; i < 600; ++i) {
    actor.targets = {{.id = 7, .position = ground<VectorOf<Agent>>(i % 2 == 0 ? 10.01 : 9.99)}};
    actor.think();
  }
  CHECK(actor.count(Event::sight_gained) == 1);
  CHECK(actor.count(Event::sight_lost) == 0);
}

TEST_CASE_TEMPLATE("omniscience: where a hidden target goes changes no command", Agent,
                   SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  const auto chase = [](double hiding_z) {
    Actor<Agent> actor;
    actor.world.build({wall<V>(12, -90, 13, 90)});
    actor.targets = {{.id = 7, .position = ground<V>(9)}};
    actor.waypoints = {V(0), ground<V>(10, 3)};
    actor.run(2);
    REQUIRE(actor.command.target == 7);
    std::uint64_t hash = 0;
    while (actor.time < 30) {
      actor.targets[0].position = ground<V>(14, hiding_z * std::sin(actor.time));
      actor.targets[0].velocity = ground<V>(0, hiding_z);
      hash = fingerprint(actor.step(), hash);
    }
    return hash;
  };
  CHECK(chase(1) == chase(-30));
}

TEST_CASE_TEMPLATE("target thrash: one is kept until the other is better by a margin", Agent,
                   Drone2D, ClassicDrone2D, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  Actor<Agent> actor;
  Id kept = no_id;
  for (int i = 0; i < 600; ++i) {
    actor.targets = {{.id = 1, .position = ground<V>(i % 2 == 0 ? 10 : 10.01, 1)},
                     {.id = 2, .position = ground<V>(i % 2 == 0 ? 10.01 : 10, -1)}};
    if (i % 3 == 0) std::swap(actor.targets[0], actor.targets[1]);
    if (i == 0) kept = actor.think().target;
    REQUIRE(actor.think().target == kept);
  }
  for (Target<V>& target : actor.targets) {
    if (target.id != kept) target.position = ground<V>(4);
  }
  CHECK(actor.think().target == 3 - kept);
}

TEST_CASE_TEMPLATE("a crowd of targets that stand still raises no stream of events", Agent,
                   SEEING_AGENTS) {
  Actor<Agent> actor;
  for (Id id = 0; id < 30; ++id)
    actor.targets.push_back(
        {.id = id, .position = ground<VectorOf<Agent>>(10, static_cast<double>(id) / 30)});
  while (actor.time < 10) actor.think();
  CHECK(actor.count(Event::sight_gained) == 4);
  CHECK(actor.count(Event::fired) > 0);
}

TEST_CASE_TEMPLATE("target lifetime: a removed target is lost once, and its successor gained",
                   Agent, SEEING_AGENTS) {
  Actor<Agent> actor;
  actor.targets = {{.id = 7, .position = ground<VectorOf<Agent>>(9)}};
  actor.run(0.3);
  actor.targets[0].id = 8;
  CHECK(actor.step().events.has(Event::sight_lost, 7));
  CHECK(actor.command.events.has(Event::sight_gained, 8));
  CHECK(actor.command.target == 8);
  actor.run(1);
  CHECK(actor.count(Event::sight_lost) == 1);
}

TEST_CASE_TEMPLATE("own collider: it sees and shoots past both bodies, with or without a target id",
                   Agent, SEEING_AGENTS) {
  using V = VectorOf<Agent>;
  for (const Id id : {Id{0}, no_id}) {
    Actor<Agent> actor;
    actor.targets = {{.id = id, .position = ground<V>(6)}};
    actor.world.build(
        {Shape<V>::ball(V(0), 0.4F, actor.body.id), Shape<V>::ball(ground<V>(6), 0.4F, id)});
    while (actor.time < 4) actor.think();
    CHECK(actor.count(Event::fired) > 0);
    CHECK(actor.command.target == id);
  }
}

TEST_CASE_TEMPLATE("one sample point: it aims at the head above the wall", Agent, Guard, Drone3D) {
  typename Agent::Config config;
  config.vision.eye_offset = {0, 1.7F, 0};
  Actor<Agent> actor(config);
  const std::array samples = {vec3(0), vec3(0, 0.9F, 0), vec3(0, 1.7F, 0)};
  actor.targets = {{.id = 7, .position = {5, 0, 0}, .samples = samples}};
  actor.world.build({Shape3::box({4.3F, -1, -5}, {4.5F, 1.2F, 5})});
  while (actor.count(Event::fired) == 0 && actor.time < 9) actor.think();
  CHECK(actor.time < 9);
  CHECK(angle_between(actor.command.aim, vec3(1, 0, 0)) < 0.01);
}

}  // namespace test::seeing
