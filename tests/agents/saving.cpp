#include <kit/json.hpp>
#include <kit/minds.hpp>
#include <support/actor.hpp>
#include <support/saves.hpp>

namespace test::saving {

/// Through text, as a save file would go.
template <class Object>
Object reloaded(const Object& object) {
  Object loaded;
  const auto error = kit::from_json(nlohmann::json::parse(kit::to_json(object).dump()), loaded);
  REQUIRE_MESSAGE(!error, std::string(error ? error->message() : ""));
  return loaded;
}

TEST_CASE_TEMPLATE("hidden state: a copy or a save from any tick resumes bit for bit", Agent,
                   ALL_AGENTS) {
  static_assert(std::is_trivially_copyable_v<typename Agent::State>);
  auto config = ready_config<Agent>();
  SUBCASE("thinking in every tick") {}
  SUBCASE("paced") { config = paced(config); }
  BusyActor<Agent> actor(config);
  BusyActor<Agent> saved(reloaded(actor.agent.config()));
  BusyActor<Agent> early = actor;
  std::vector<std::uint64_t> commands;
  for (int i = 0; i < 900; ++i) {
    if (i == 100) early = actor;
    commands.push_back(fingerprint(actor.play()));
    saved.state = reloaded(saved.state);
    REQUIRE(fingerprint(saved.play()) == commands.back());
  }
  for (std::size_t i = 100; i < commands.size(); ++i)
    REQUIRE(fingerprint(early.play()) == commands[i]);
}

TEST_CASE_TEMPLATE("it resumes alike with a planner that is warm, cold, or ahead of a rollback",
                   Agent, ALL_AGENTS) {
  using V = VectorOf<Agent>;
  using Planner = typename Actor<Agent>::Planner;
  const typename Planner::Config grid{.bounds = {V(-16), V(16)}, .memory_limit = 1U << 22U};
  BusyActor<Agent> actor;
  // A pocket, so that even a drone that knows where its target is needs a path.
  actor.world.build({wall<V>(2, -3, 2.2, 3), wall<V>(-3, 3, 2.2, 3.2), wall<V>(-3, -3.2, 2.2, -3)});
  actor.home = ground<V>(6);
  const BusyActor<Agent> first = actor;
  Planner warm(actor.world, grid);
  std::vector<std::uint64_t> commands;
  while (actor.time < 15) commands.push_back(fingerprint(actor.play(warm)));
  REQUIRE(actor.world.rays(Purpose::plan) > 100);

  BusyActor<Agent> rolled_back = first;
  BusyActor<Agent> saved = first;
  for (const std::uint64_t command : commands) {
    REQUIRE(fingerprint(rolled_back.play(warm)) == command);
    Planner cold(saved.world, grid);
    saved.state = reloaded(saved.state);
    REQUIRE(fingerprint(saved.play(cold)) == command);
  }
}

template <class Agent>
void check_plays_on(const std::string& file) {
  INFO(file);
  const auto save = read_save(file);
  typename Agent::Config config;
  check_loads_whole(save.at("config"), config);
  BusyActor<Agent> actor(config);
  check_loads_whole(save.at("state"), actor.state);
  while (actor.time < 5) REQUIRE(is_sound(actor.play()));
  CHECK(actor.world.rays() > 0);
}

TEST_CASE_TEMPLATE("a save of each release loads whole, and plays on", Agent, ALL_AGENTS) {
  const std::string type = doctest::toString<Agent>().c_str();
  const std::string name = type.substr(type.rfind(':') + 1);
  for (const char* ending : {"-1.0.json", "-1.1.json", "-1.2.json"})
    check_plays_on<Agent>(name + ending);
}

TEST_CASE("so does the save of a game's own mind") {
  check_plays_on<Agent2D<kit::Dog>>("Dog-1.1.json");
}

TEST_CASE("a missing field takes its default, and an unknown one is skipped") {
  Guard::Config config{.radius = 9, .aim_time = 9};
  CHECK_FALSE(kit::from_json({{"aim_time", 3}, {"charisma", "high"}}, config));
  CHECK(snapshot(config) == snapshot(Guard::Config{.aim_time = 3}));
}

TEST_CASE_TEMPLATE("a wrong type or a value out of range is named, and changes nothing", Agent,
                   ALL_AGENTS) {
  BusyActor<Agent> actor;
  while (actor.time < 3) actor.play();
  const auto check_each_field = [](auto object) {
    const auto before = snapshot(object);
    const nlohmann::json good = kit::to_json(object);
    for (const auto& field : good.items()) {
      for (const nlohmann::json& bad : {nlohmann::json("text"), nlohmann::json(-1e40)}) {
        const auto error = kit::from_json({{field.key(), bad}}, object);
        REQUIRE(std::string(error ? error->field() : "") == field.key());
        REQUIRE(snapshot(object) == before);
      }
    }
  };
  check_each_field(actor.state);
  check_each_field(actor.agent.config());
}

}  // namespace test::saving
