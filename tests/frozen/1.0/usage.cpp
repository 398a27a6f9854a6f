// A game written against 1.0: a policy in every slot, both kinds of initialiser, and its saves.
#include <doctest/doctest.h>

#include <array>
#include <fstream>
#include <kit/json.hpp>
#include <string>
#include <thigmo/agents/policies.hpp>
#include <thigmo/agents/ray_budget.hpp>
#include <thigmo/navigation/floor_planner.hpp>
#include <thigmo/navigation/path_queue.hpp>
#include <thigmo/perception/wake_timer.hpp>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

namespace {

using namespace thigmo;
using glm::vec2;
using glm::vec3;

constexpr float dt = 1.0F / 30;

enum Slot {
  probe,
  separation,
  dodge,
  motor,
  seek,
  trigger,
  targeting,
  turret,
  cone,
  patrol,
  gain,
  spread
};
std::array<int, 12> calls;

struct MyProbe {
  float length = 2;
  struct State {
    Obstacles2 obstacles;
  };
  void list_rays(const State& /*state*/, const Mover2& mover, Fan2& fan) const {
    fan.add(mover.position, mover.facing, length);
  }
  void take_hits(State& /*state*/, const Mover2& /*mover*/, const Fan2& fan) const {
    calls[probe] += static_cast<int>(fan.size());
  }
  [[nodiscard]] float confidence(const State& /*state*/) const { return 1; }
};

struct MySeparation {
  [[nodiscard]] Course2 steer(const Mover2& /*mover*/, Items<Body2> neighbours,
                              const Course2& course) const {
    calls[separation] += static_cast<int>(neighbours.size());
    return course;
  }
};

struct MyDodge {
  struct State {
    Random random;
  };
  [[nodiscard]] State spawn(Random random) const { return {random}; }
  Course2 steer(State& /*state*/, const Mover2& /*mover*/, const Obstacles2& /*obstacles*/,
                Course2 course) const {
    ++calls[dodge];
    return course;
  }
};

struct MyMotor {
  float top_speed = 2;
  float thrust = 10;
  [[nodiscard]] vec2 drive(const Mover2& /*mover*/, const Obstacles2& /*obstacles*/,
                           const Course2& course) const {
    ++calls[motor];
    return course.heading * course.speed;
  }
};

struct MySeek {
  [[nodiscard]] Course2 seek(const Mover2& mover, const vec2& point) const {
    ++calls[Slot::seek];
    return KeepDistance<vec2>{2, true}.seek(mover, point);
  }
};

struct MyTrigger {
  struct State {};
  bool update(State& /*state*/, bool may_fire, float /*dt*/) const {
    ++calls[trigger];
    return may_fire;
  }
};

struct MyTargeting {
  struct State {};
  Choice<vec2> choose(State& /*state*/, const vec2& /*position*/, Items<Target2> targets) const {
    ++calls[targeting];
    return {targets.empty() ? nullptr : &targets[0], false};
  }
};

struct MyTurret {
  struct State {
    vec2 aim = {1, 0};
  };
  void track(State& state, const vec2& offset, float /*dt*/) const {
    ++calls[turret];
    state.aim = glm::normalize(offset);
  }
};

struct MyCone {
  float range = 9;
  [[nodiscard]] bool contains(const Eye2& eye, const vec2& point, bool /*already_seen*/) const {
    ++calls[cone];
    return glm::distance(eye.position, point) < range;
  }
};

struct MyPatrol {
  struct State {
    std::size_t index = 0;
  };
  const vec2* destination(State& state, Items<vec2> waypoints, float /*dt*/) const {
    return &waypoints[state.index % waypoints.size()];
  }
  void move_on(State& state, Items<vec2> /*waypoints*/) const {
    ++calls[patrol];
    ++state.index;
  }
};

struct MyGain {
  float operator()(const Glimpse<float>& glimpse) const {
    ++calls[gain];
    return 50 * glimpse.exposure;
  }
};

struct MySpread {
  vec2 scatter(Random& /*random*/, const vec2& aim, const vec2& /*target_velocity*/) const {
    ++calls[spread];
    return aim;
  }
};

/// Derived from no set of the library's.
struct MyPolicies {
  using Probe = MyProbe;
  using Separation = MySeparation;
  using Dodge = MyDodge;
  using Motor = MyMotor;
  using Seek = MySeek;
  using Trigger = MyTrigger;
  using Targeting = MyTargeting;
  using Turret = MyTurret;
  using Cone = MyCone;
  using Patrol = MyPatrol;
  using Gain = MyGain;
  using Spread = MySpread;
};

/// Plays for twenty seconds, with a target in the last ten, and checks that each slot was called.
template <class Agent>
void check_calls(std::initializer_list<Slot> slots) {
  calls = {};
  const Agent agent;
  const StaticWorld2 world;
  auto state = agent.spawn(1);
  Body2 body;
  const std::array<vec2, 2> route = {{{2, 0}, {0, 2}}};
  const Target2 target{7, {6, 0}};
  const Body2 other{{50, 50}};
  for (int tick = 0; tick < 600; ++tick) {
    typename Agent::Input input{.body = body, .dt = dt, .neighbours = other};
    if (tick >= 300) input.targets = target;
    if constexpr (requires { input.waypoints; }) input.waypoints = route;
    const auto command = agent.tick(state, input, world);
    body = {body.position + command.velocity * dt, command.velocity, command.facing, 1};
  }
  for (const Slot slot : {probe, separation, dodge, motor}) CHECK(calls.at(slot) > 0);
  for (const Slot slot : slots) CHECK(calls.at(slot) > 0);
}

TEST_CASE("a policy in every slot is called") {
  check_calls<BasicDrone<vec2, MyPolicies>>({seek, trigger, targeting, turret});
  check_calls<BasicGuard<vec2, MyPolicies>>({cone, patrol, gain});
  check_calls<BasicHunter<vec2, MyPolicies>>({cone, patrol, seek, trigger, spread});
  check_calls<BasicGuide<vec2, MyPolicies>>({});
}

struct CountedSeparation : Separation<vec2> {
  [[nodiscard]] Course2 steer(const Mover2& mover, Items<Body2> neighbours,
                              const Course2& course) const {
    ++calls[separation];
    return Separation::steer(mover, neighbours, course);
  }
};
struct CountedPolicies : SteeringPolicies<vec2> {
  using Separation = CountedSeparation;
};

TEST_CASE("so is one that extends the library's own") {
  calls = {};
  const BasicGuide<vec2, CountedPolicies> guide;
  auto state = guide.spawn(1);
  guide.tick(state, {.dt = dt}, StaticWorld2{});
  CHECK(calls[separation] == 1);
}

TEST_CASE("configs keep their order") {
  const Drone2D::Config drone{0.25F,
                              {5, 1.5F, 3, 0.05F, 0.5F, 0.35F, 0, 5, 0.8F},
                              {5, 1, 0.3F},
                              {0.2F, 2, 0.3F, 0.4F, 0.3F, 3},
                              {4, 9, 2, 0.3F},
                              {0.3F, 0.5F, 7, {1, 0.2F}},
                              {0.1F},
                              {4, false},
                              {0.2F},
                              {1, 0.1F, true},
                              {2}};
  CHECK((drone.separation.look_ahead == 0.3F && drone.dodge.patience == 3));
  CHECK((drone.follower.stall.progress == 0.2F && drone.wake.wake_time == 2));
  CHECK_FALSE(validate(drone));

  const Guard::Config guard{0.4F,
                            {},
                            {},
                            {},
                            {},
                            {},
                            {{12, 2, 1, 0.5F, 0.1F, 0.1F}, {0, 1, 0}, 0, 0.2F},
                            {2, 0.5F},
                            {20, 5, 4, 2, 1, {}},
                            {PatrolOrder::loop, 1, 0.5F},
                            3,
                            1,
                            0.1F,
                            2,
                            true,
                            Axis::z,
                            0.5F};
  CHECK(
      (guard.vision.switch_margin == 0.2F && guard.turn_rate == 3 && guard.whisker_height == 0.5F));

  const Drone3D::Config hunter{0.5F, {},         {}, {},           {}, {}, {}, {},
                               {},   {0.1F, 30}, {}, {0.1F, 0.2F}, 2,  3,  4,  Axis::z};
  CHECK((hunter.laser.range == 30 && hunter.give_up_time == 4 && hunter.up == Axis::z));

  const GuideDrone::Config guide{0.5F, {}, {}, {}, {}, {}, 3, 6, 0.5F};
  CHECK((guide.wait_distance == 6 && guide.resume_share == 0.5F));

  ClassicDrone2D::Config classic{
      .radius = 0.3F, .separation = {.spacing = 5}, .seek = {4}, .wake = {0}};
  classic.separation = drone.separation;
  CHECK(classic.separation.strength == 1);

  const GridPlannerConfig<vec2> grid{0.4F, 1, {0, 0}, {{-9, -9}, {9, 9}}, 1.5F, 2, 1000, 1U << 20U};
  CHECK((grid.greed == 1.5F && grid.most_expansions == 1000));
  CHECK_FALSE(validate(grid));
}

TEST_CASE("inputs, states and commands keep their order") {
  const Body2 body{{1, 2}, {3, 4}, {0, 1}, 5};
  const std::array<vec2, 1> samples = {{{0, 1}}};
  const Target2 target{7, {1, 2}, {3, 4}, 0.5F, 0.9F, samples};
  const Stimulus2 noise{{1, 2}, 9, StimulusKind::noise, 3};
  const Drone2D::Input drone{body, target, dt, true, false, body, false};
  CHECK((!drone.on_screen && drone.neighbours[0].id == 5 && !drone.may_cast));
  const Guard2D::Input guard{body, target, samples, dt, true, noise, body, false};
  CHECK((guard.waypoints.size() == 1 && guard.stimuli[0].source == 3 && !guard.may_cast));
  CHECK(guard.targets[0].samples[0].y == 1);
  const Drone3D::Input hunter{{}, {}, {}, dt, false, {}, false};
  const GuideDrone::Input guide{{}, {}, {}, dt, false, {}, false};
  CHECK((hunter.dt == dt && !hunter.may_cast && guide.dt == dt && !guide.may_cast));

  CHECK(Guard2D::State{{}, {}, {}, GuardMood::suspicious, 1, 2, 3, {}, {}}.looked_for == 3);
  CHECK(GuideDrone::State{{}, {}, {}, true}.is_waiting);
  CHECK(Drone2D::State{{}, {}, {}, {}, {}, {0.5F}, {}}.wake.on_screen_for == 0.5F);
  CHECK(Drone3D::State{.mood = HunterMood::searching, .searched_for = 2}.searched_for == 2);
  CHECK(Drone2D::Command{{}, {}, {}, {}, 7, false, false, true}.bad_input);
  CHECK(Guard2D::Command{{}, {}, {}, {}, 7, 1, GuardMood::calm, {}, false, false, false, true}
            .unreachable);
  CHECK(GuideDrone::Command{{}, {}, {}, false, false, false, false, true}.waiting);
}

TEST_CASE("small results unpack, enums keep their values, and old names stay") {
  const auto [distance, normal, id] = Hit2{1, {0, 1}, 2};
  const auto [target, has_bad_target] = Choice<vec2>{nullptr, true};
  const auto [status, count, ticket] = PathResult{PathStatus::pending, 0, 3};
  const auto [course, progress] = Guidance<vec2>{{{1, 0}, 2, 3, true}, Progress::timed_out};
  const std::array<int, 6> read = {static_cast<int>(distance + normal.y) + static_cast<int>(id),
                                   target == nullptr && has_bad_target ? 1 : 0,
                                   static_cast<int>(status),
                                   static_cast<int>(count + ticket),
                                   static_cast<int>(course.distance),
                                   static_cast<int>(progress)};
  CHECK(read == std::array{4, 1, 4, 3, 3, 5});
  CHECK(static_cast<int>(Event::fired) == 5);
  CHECK(static_cast<int>(GuardMood::suspicious) == 1);
  CHECK(static_cast<int>(HunterMood::searching) == 2);

  const Sighting<vec2> seen = LineOfSight<vec2>{}.look({}, {.position = {5, 0}}, StaticWorld2{});
  const Glimpse<> glimpse = seen.glimpse;
  CHECK(glimpse.distance == 5);
  CHECK(Vision<vec2>::Glance{}.key == no_id);
  CHECK(Hearing<vec2>::Faint{{}, 2}.spare == 2);
  WakeTimer<>::State wake;
  CHECK(WakeTimer<>{0}.update(wake, true, dt));
}

TEST_CASE("the follower, the planners and the queue work alone") {
  const StaticWorld2 world{Shape2::box({3, -2}, {4, 2})};
  GridPlanner2<StaticWorld2> planner(world);
  PathQueue queue(planner, 4);
  const PathFollower<vec2> follower;
  PathFollower<vec2>::State state;
  Mover2 mover{{0, 0}, {0, 0}, {1, 0}, 1, 0.3F, 3, 8, dt, {0, 0}};
  Guidance<vec2> guidance;
  for (int tick = 0; tick < 300 && !guidance.has_ended(); ++tick) {
    guidance = follower.follow(state, mover, {{8, 0}, 3, no_id, false}, queue);
    mover.position += guidance.course.heading * (guidance.course.speed * dt);
    queue.work(2000);
  }
  CHECK(guidance.progress == Progress::arrived);
  shift(state, vec2(1));
  shift(planner, vec2(1));
  shift(queue, vec2(1));

  const StaticWorld3 hall{Shape3::box({3, 0, -2}, {4, 3, 2})};
  FloorPlanner3<StaticWorld3> floor(hall, 0.5F, {.radius = 0.4F}, Axis::y);
  std::array<vec3, 8> corners{};
  CHECK(floor.find_path({{0, 1, 0}, {8, 1, 0}, 0.3F}, corners).status == PathStatus::complete);
  CHECK(floor.last_search().end == SearchEnd::found);
}

template <class Object>
void check_loads_whole(const nlohmann::json& saved) {
  Object object;
  REQUIRE_FALSE(kit::from_json(saved, object));
  const nlohmann::json again = kit::to_json(object);
  for (const auto& field : saved.items()) CHECK(again.at(field.key()) == field.value());
}

template <class Agent>
void check_save(const std::string& name) {
  const auto file = nlohmann::json::parse(
      std::ifstream(std::string(THIGMO_TESTS_DIR) + "/agents/saves/" + name + "-1.0.json"));
  check_loads_whole<typename Agent::Config>(file.at("config"));
  check_loads_whole<typename Agent::State>(file.at("state"));
}

TEST_CASE("every save loads whole") {
  check_save<ClassicDrone2D>("ClassicDrone2D");
  check_save<Drone2D>("Drone2D");
  check_save<Drone3D>("Drone3D");
  check_save<Guard>("Guard");
  check_save<Guard2D>("Guard2D");
  check_save<GuideDrone>("GuideDrone");
}

}  // namespace
