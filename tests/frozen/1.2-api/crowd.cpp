#include <map>
#include <string>
#include <thigmo/crowd.hpp>
#include <thigmo/crowd/config.hpp>
#include <thigmo/crowd/crowd.hpp>
#include <thigmo/crowd/error.hpp>
#include <thigmo/crowd/event.hpp>
#include <thigmo/crowd/save.hpp>
#include <thigmo/debug/draw_crowd.hpp>
#include <variant>

#include "game.hpp"

namespace game {
namespace {

using Army = Crowd2<Fighter>;
static_assert(same_as<Army, Crowd<vec2, Fighter>> && same_as<Army::Real, float> &&
              same_as<Crowd3<Guard>, Crowd<vec3, Guard>> &&
              same_as<Army::Config, CrowdConfig<vec2>> &&
              same_as<Army::Result, std::optional<CrowdError>>);
static_assert(Event::stuck > Event::arrived && Event::unreachable > Event::stuck &&
              Event::reached_link > Event::unreachable && Event::bad_input > Event::reached_link);

struct LonelyWorld {
  static constexpr bool is_thread_safe = false;
  static std::optional<Hit2> raycast(const Ray2& /*ray*/) { return std::nullopt; }
};

/// As an engine's adapter is to a crowd.
struct Engine {
  mutable int applied = 0;
  static Body2 read(Id handle) { return {.position = {static_cast<float>(handle), 40}}; }
  void apply(Id /*handle*/, const auto& /*command*/, int how) const { applied += how; }
};

bool fails(const Army::Result& result, CrowdError::Reason reason) {
  return result && result->reason() == reason && *result->message() != '\0';
}

bool raised(const Army& army, Id id, Event wanted) {
  bool is_found = false;
  for (const CrowdEvent& entry : army.events())
    is_found |= entry.agent == id && entry.event == wanted && entry.target == no_id;
  return is_found;
}

void save_and_load(Army& army) {
  std::map<std::string, std::variant<bool, std::uint64_t, double>> record;
  save(army, [&](const char* name, auto value) { record[name] = value; });
  EXPECT(!army.remove(1) && army.body(1) == nullptr);
  EXPECT(!load(army, [&]<class Value>(const char* name, Value& value) {
    value = std::get<Value>(record.at(name));
    return Lookup::found;
  }));
}

}  // namespace

void use_crowd() {
  const Army::Config config{.neighbour_range = 4,
                            .target_range = 5,
                            .interval = 0.05F,
                            .far_interval = 0.1F,
                            .near_distance = 20,
                            .far_distance = 60,
                            .budget = 5000,
                            .most_fields = 2,
                            .search_map = {},
                            .melee = {},
                            .via = {}};
  Army army(config);
  EXPECT(!validate(config) && army.config().budget == 5000);
  int briefings = 0;
  const AgentKind<Fighter> kind =
      army.add_kind(Fighter{}, [&](Fighter::Input& /*input*/) { ++briefings; });
  const MemberOptions options{.squad = 1,
                              .is_player = false,
                              .visibility = 1,
                              .interval = 0,
                              .paths = {},
                              .takes_turns = false,
                              .threat = 0};
  EXPECT(kind.number == 0 && !army.set_kind(kind, Fighter{}));
  EXPECT(!army.add(kind, {.id = 1, .team = 1, .rank = 2}, options));
  EXPECT(!army.add_body({.position = {0, 30}, .id = 2}, {.is_player = true}));
  EXPECT(fails(army.add(kind, {.id = 1}), CrowdError::Reason::repeated_id));
  EXPECT(fails(army.remove(9), CrowdError::Reason::unknown_id));
  EXPECT(fails(army.add_body({}), CrowdError::Reason::bad_value));
  EXPECT(!army.set_body({.position = {0, 31}, .id = 2}) && !army.set_options(1, options));
  EXPECT(!army.set_waypoints(1, vec2(1, 1)) && army.options(1)->squad == 1);
  EXPECT(!army.add_stimulus(Stimulus2::noise({0, 0}, 9)));
  EXPECT(!army.add_stimulus(Stimulus2::damage({0, 31}, 2, 5), 1));
  EXPECT(!army.order(1, Intent2::attack_move({9, 0}), vec2(4, 4)));

  const LonelyWorld world;
  GridPlanner2<LonelyWorld> planner(world, {.memory_limit = 1U << 20U});
  const auto parallel_for = [](std::size_t count, const auto& job) {
    while (count > 0) job(--count);
  };
  EXPECT(comes_true([&] {
    EXPECT(!army.step(dt, world, planner, parallel_for));
    return raised(army, 1, Event::arrived);
  }));
  EXPECT(briefings > 0 && army.command(kind, 1)->arrived && !army.has_turn(1));
  EXPECT(!army.state(kind, 1)->mind.is_blocked && std::as_const(army).state(kind, 2) == nullptr);
  EXPECT(army.search_map(1) != nullptr && army.bodies().size() == 2 && !army.line_of_fire(2));

  const Army copy = army;
  save_and_load(army);
  shift(army, {100, 0});
  EXPECT(army.body(1)->position.x > copy.body(1)->position.x + 99);
  int lines = 0;
  draw_crowd(army, world, [&](const vec2&, const vec2&, LineKind) { ++lines; });
  EXPECT(lines > 0);

  const Engine engine;
  const auto handle_of = [](Id id) { return id; };
  army.forget_planner();
  EXPECT(!army.read_bodies(engine, handle_of) && army.body(1)->position.y == 40);
  army.apply_commands(engine, handle_of, 7);
  EXPECT(engine.applied == 7);
  static_assert(same_as<decltype(army.step(dt, world)), Army::Result>);
}

}  // namespace game
