#include <kit/levels.hpp>
#include <support/actor.hpp>
#include <support/data.hpp>

namespace test::crowds {

TEST_CASE_TEMPLATE("deferred rays give the synchronous commands", Agent, ALL_AGENTS) {
  using V = VectorOf<Agent>;
  BusyActor<Agent> actor;
  auto state = actor.state;
  for (int i = 0; i < 2000; ++i) {
    actor.script();
    if (i % 700 == 600)
      actor.stimuli = {Stimulus<V>::noise(actor.body.position + ground<V>(0, 1), 2)};
    typename Agent::Rays rays = actor.agent.list_rays(state, actor.input());
    for (std::size_t ray = rays.size(); ray-- > 0;)
      rays.answer(ray, actor.world.fixed.raycast(rays.ray(ray)));
    const auto deferred = actor.agent.tick(state, actor.input(), rays);
    const int rays_before = actor.world.rays();
    REQUIRE(fingerprint(deferred) == fingerprint(actor.step()));
    REQUIRE(actor.world.rays() - rays_before == rays.size());
  }
}

TEST_CASE_TEMPLATE("hits that come a frame late still keep it off walls and let it shoot", Agent,
                   Drone2D, SEEING_AGENTS) {
  BusyActor<Agent> actor;
  typename Agent::Rays rays;
  int shots = 0;
  for (; actor.time < 60; actor.time += tick) {
    if (actor.time < 40) actor.script();
    const auto command = actor.agent.tick(actor.state, actor.input(), rays);
    shots += command.events.has(Event::fired) ? 1 : 0;
    rays = actor.agent.list_rays(actor.state, actor.input());
    rays.cast(actor.world);
    REQUIRE_FALSE(
        kit::obey(actor.body, command, actor.agent.config().radius, tick, actor.world.fixed));
  }
  CHECK(shots > 0);
}

TEST_CASE_TEMPLATE("an agent that may not cast casts nothing, and halts", Agent, ALL_AGENTS) {
  BusyActor<Agent> actor;
  actor.targets[0].position = actor.waypoints[0] = ground<VectorOf<Agent>>(0.5, -90);
  actor.waypoints.resize(1);
  actor.run(1);
  REQUIRE(glm::length(actor.body.velocity) > 1);
  actor.may_cast = false;
  actor.world.counts = {};
  actor.run(1.2);
  CHECK(actor.world.rays() == 0);
  CHECK(glm::length(actor.body.velocity) < 0.01);
}

TEST_CASE("the cap is never exceeded, none starves, and priority shortens the wait") {
  Random random(1);
  std::vector<RayClaim> claims(200);
  std::vector<int> grants(claims.size());
  for (int frame = 0; frame < 2000; ++frame) {
    for (std::size_t i = 0; i < claims.size(); ++i) {
      claims[i].rays = i == 199 ? 60 : 1 + random.below(12);
      claims[i].priority = i < 50 ? 4 : 1;
    }
    const std::size_t spent = grant_rays(claims, 60);
    std::size_t granted = 0;
    for (std::size_t i = 0; i < claims.size(); ++i) {
      granted += claims[i].granted ? claims[i].rays : 0;
      grants[i] += claims[i].granted ? 1 : 0;
      REQUIRE(claims[i].frames_waited < 80);
    }
    REQUIRE(granted == spent);
    REQUIRE(spent <= 60);
  }
  CHECK(grants[25] == about(4 * grants[125], grants[125]));
}

/// One frame of a crowd under a cap. Returns the rays cast.
template <class Agent>
int step_within(std::size_t budget, std::vector<Actor<Agent>>& crowd,
                std::vector<RayClaim>& claims) {
  claims.resize(crowd.size());
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    crowd[i].may_cast = true;
    claims[i].rays = crowd[i].agent.list_rays(crowd[i].state, crowd[i].input()).size();
  }
  grant_rays(claims, budget);
  int cast = 0;
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    crowd[i].may_cast = claims[i].granted;
    crowd[i].world.counts = {};
    crowd[i].step();
    cast += crowd[i].world.rays();
  }
  return cast;
}

TEST_CASE("with a quarter of their rays, drones keep to 0.5 contacts a minute") {
  for (const kit::Level& level : kit::read_levels(levels_folder())) {
    INFO(level.name);
    std::vector<Actor<Drone2D>> crowd;
    for (const kit::Run& run : level.runs) {
      auto& drone = crowd.emplace_back(ready_config<Drone2D>(), run.seed);
      drone.world.fixed = level.world;
      drone.body.position = run.start;
      drone.send_to(level.target);
    }
    // Left alone, each casts eight rays in every third frame.
    const std::size_t budget = crowd.size() * 8 / 3 / 4;
    std::vector<RayClaim> claims;
    for (int frame = 0; frame < 1800; ++frame)
      REQUIRE(step_within(budget, crowd, claims) <= budget);
    double contacts = 0;
    double progress = 0;
    for (const auto& drone : crowd) {
      contacts += drone.contacts.count();
      progress += drone.distance_to(level.runs[0].start) / 100;
    }
    CHECK(contacts / 50 <= 0.5);
    CHECK(progress > 5);
  }
}

TEST_CASE("with a quarter of their rays, guards raise the alarm within one look interval") {
  std::vector<Actor<Guard2D>> crowd(40);
  for (auto& guard : crowd) guard.targets = {{.id = 7, .position = {10, 0}}};
  Actor<Guard2D> free = crowd[0];
  const double unhindered = free.run_until(Event::alerted, 9);
  const auto budget = static_cast<std::size_t>(free.world.rays() / unhindered * tick * 40 / 4);
  std::vector<RayClaim> claims;
  std::uint32_t longest_wait = 0;
  std::vector<double> alarms;
  while (crowd[0].time < 4) {
    REQUIRE(step_within(budget, crowd, claims) <= budget);
    for (const RayClaim& claim : claims) longest_wait = std::max(longest_wait, claim.frames_waited);
    for (const auto& guard : crowd) {
      if (guard.command.events.has(Event::alerted)) alarms.push_back(guard.time);
    }
  }
  REQUIRE(alarms.size() == 40);
  for (const double alarm : alarms) CHECK(alarm == about(unhindered, (longest_wait + 1.01) * tick));
}

}  // namespace test::crowds
