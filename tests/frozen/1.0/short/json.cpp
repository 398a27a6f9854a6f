// Saves a guard in the middle of a search as JSON, loads it, and carries on exactly as before.
// The two functions that join the library to nlohmann-json are in kit/json.hpp.
#include <cstdio>
#include <kit/json.hpp>
#include <string>
#include <thigmo/thigmo.hpp>
#include <thigmo/world/static_world.hpp>

namespace {

using thigmo::Guard2D;

// Where the guard has got to after some ticks.
thigmo::Body2 play(const Guard2D& guard, Guard2D::State& state, thigmo::Body2 body, int ticks,
                   thigmo::Items<thigmo::Stimulus2> noises = {}) {
  constexpr float dt = 1.0F / 60;
  const thigmo::StaticWorld2 world(thigmo::Shape2::ball({4, 0}, 1));
  for (int tick = 0; tick < ticks; ++tick, noises = {}) {
    const auto command = guard.tick(state, {.body = body, .dt = dt, .stimuli = noises}, world);
    body.velocity = command.velocity;
    body.facing = command.facing;
    body.position += body.velocity * dt;
  }
  return body;
}

bool resumes_exactly() {
  const Guard2D guard({.motor = {.top_speed = 2.5F}});
  Guard2D::State state = guard.spawn(7);
  const thigmo::Body2 body = play(guard, state, {}, 60, thigmo::Stimulus2::noise({8, 0}, 30));

  // The body is the game's to save.
  const std::string file = nlohmann::json{
      {"config", kit::to_json(guard.config())},
      {"state",
       kit::to_json(state)}}.dump();
  std::printf("saved %zu bytes: %.70s...\n", file.size(), file.c_str());

  const nlohmann::json saved = nlohmann::json::parse(file);
  Guard2D::Config loaded_config;
  Guard2D::State loaded_state;
  auto error = kit::from_json(saved["config"], loaded_config);
  if (!error) error = kit::from_json(saved["state"], loaded_state);
  if (error) {
    std::printf("failed: %s\n", error->message());
    return false;
  }

  const glm::vec2 original = play(guard, state, body, 120).position;
  const glm::vec2 loaded = play(Guard2D(loaded_config), loaded_state, body, 120).position;
  std::printf("2 s later the original is at (%.9g, %.9g)\n", original.x, original.y);
  std::printf("and the loaded guard is at   (%.9g, %.9g)\n", loaded.x, loaded.y);
  return loaded == original && original != body.position;
}

// A file may name only the fields that it changes. A mistake in one is reported by name.
bool rejects(const char* text) {
  Guard2D::Config config;
  const auto error = kit::from_json(nlohmann::json::parse(text), config);
  std::printf("%s: %s\n", text, error ? error->message() : "loaded");
  return error.has_value();
}

}  // namespace

int main() {
  try {
    const bool all_is_well = resumes_exactly() && !rejects(R"({"aim_time": 1})") &&
                             rejects(R"({"aim_time": "soon"})") &&
                             rejects(R"({"motor.top_speed": -1})");
    return all_is_well ? 0 : 1;
  } catch (const std::exception& error) {  // the JSON library's: Thigmo throws nothing
    std::printf("failed: %s\n", error.what());
    return 1;
  }
}
