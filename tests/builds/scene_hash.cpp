// Plays every agent with a planner for 10,000 ticks, and fails unless every bit of every command is
// as pinned. A change of behaviour changes the hash; pin the new one once all builds agree on it.
#include <cinttypes>
#include <cstdio>
#include <kit/bodies.hpp>
#include <kit/city.hpp>
#include <kit/fingerprint.hpp>
#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/pilot/vehicle_policies.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

#include "behaviour_scene.hpp"
#include "tactics_scene.hpp"

namespace {

using namespace thigmo;

constexpr std::uint64_t pinned = 0x37287F1E01FE226D;
constexpr int ticks = 10000;

struct Record {
  std::uint64_t hash = 0;
  int quiet_kinds = 0;  ///< Kinds of agent that can shoot but never did.
};

template <Vector V>
struct Stage {
  StaticWorld<V> world;
  std::vector<V> places;

  Stage() {
    Random random(1);
    const V rise(glm::vec3(0, 0, dimensions<V> == 3 ? 1 : 0));
    const V level = V(1) - rise;
    std::vector<Shape<V>> shapes;
    for (int i = 0; i < 24; ++i) {
      const V place = kit::random_point(random, V(0), V(30)) * level;
      const V half = kit::random_point(random, V(0.05F), V(2)) + rise * Scalar<V>(2);
      shapes.push_back(i % 3 == 0 ? Shape<V>::ball(place, half.x)
                                  : Shape<V>::box(place - half, place + half));
    }
    world = StaticWorld<V>(shapes);
    while (places.size() < 8)
      places.push_back(kit::random_free_point(random, world, {V(0), V(30) * level}, 1));
  }
};

/// Two agents of one kind, after a target that runs from place to place. Z is up.
template <class Agent, Vector V>
void play(Record& record, const Stage<V>& stage, Navigator<V> auto&& navigator,
          typename Agent::Config config = {}) {
  using Real = Scalar<V>;
  if constexpr (requires { config.up; }) config.up = Axis::z;
  const Agent agent(config);
  std::array states = {agent.spawn(1), agent.spawn(2)};
  std::array bodies = {Body<V>{.position = stage.places[1], .id = 1},
                       Body<V>{.position = stage.places[2], .id = 2}};
  Target<V> runner{.id = 7, .position = stage.places[0]};
  bool has_fired = false;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    const Real dt = Real(1) / static_cast<Real>(50 + tick % 21);
    runner.velocity = (stage.places[tick / 700 % 8] - runner.position) / Real(2);
    runner.position += runner.velocity * dt;
    const auto noise = Stimulus<V>::noise(runner.position, 20);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      typename Agent::Input input{.body = bodies[i], .targets = runner, .dt = dt};
      input.neighbours = bodies;
      if constexpr (requires { input.waypoints; })
        input.waypoints = std::span(stage.places).subspan(tick / 2000);
      if constexpr (requires { input.stimuli; }) {
        if (tick % 1500 == 900) input.stimuli = noise;
      }
      const auto command = agent.tick(states[i], input, stage.world, navigator);
      kit::obey(bodies[i], command, config.radius, dt, stage.world);
      record.hash = kit::fingerprint(command, record.hash);
      has_fired |= command.events.has(Event::fired);
    }
  }
  if constexpr (requires { Agent::Command::aim; }) record.quiet_kinds += has_fired ? 0 : 1;
}

/// A car that is sent from place to place.
void drive(Record& record, const Stage<glm::vec2>& stage) {
  const Pilot<glm::vec2, VehiclePolicies<glm::vec2>> car({.motor = VehicleMotor<glm::vec2>::car()});
  auto state = car.spawn(1);
  Body2 body{.position = stage.places[0]};
  for (std::size_t tick = 0; tick < 2000; ++tick) {
    const auto command =
        car.tick(state, {body, Intent2::go_to(stage.places[1 + tick / 300]), 0.02F}, stage.world);
    kit::obey(body, command, car.config().radius, 0.02F, stage.world);
    kit::Hash hash{record.hash};
    hash.add(command.velocity);
    hash.add(command.facing);
    record.hash = hash.value;
  }
}

}  // namespace

int main() {
  const Stage<glm::vec2> flat;
  const Stage<glm::vec3> solid;
  const Stage<glm::dvec2> precise;
  Record record;
  play<ClassicDrone2D>(record, flat, GridPlanner2<StaticWorld2>(flat.world));
  play<Drone2D>(record, flat, GridPlanner2<StaticWorld2>(flat.world));
  play<Guard2D>(record, flat, GridPlanner2<StaticWorld2>(flat.world));
  play<Guard2D>(record, flat, GridPlanner2<StaticWorld2>(flat.world), paced(Guard2D::Config{}));
  play<Guard>(record, solid, FloorPlanner3<StaticWorld3>(solid.world, 0, {}, Axis::z));
  play<Drone3D>(record, solid, GridPlanner3<StaticWorld3>(solid.world));
  play<GuideDrone>(record, solid, GridPlanner3<StaticWorld3>(solid.world));
  play<BasicDrone<glm::dvec2>>(record, precise,
                               GridPlanner<glm::dvec2, StaticWorld<glm::dvec2>>(precise.world));
  drive(record, flat);
  record.hash = behaviour_scene::play<glm::vec2>(flat.world, flat.places, record.hash);
  record.hash = test::play_tactics<glm::vec2>(record.hash);
  std::printf("hash 0x%016" PRIX64 ", pinned 0x%016" PRIX64 "; kinds that never fired: %d\n",
              record.hash, pinned, record.quiet_kinds);
  return record.hash == pinned && record.quiet_kinds == 0 ? 0 : 1;
}
