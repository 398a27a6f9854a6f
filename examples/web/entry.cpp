// The playground's game as C functions, for page/game.js to call. Text and pictures that they
// return last until the next call.
#include <playground/game.hpp>
#include <scenes/cpp_text.hpp>
#include <web/json.hpp>

// Has the linker keep a function and Emscripten export it.
#define WEB_EXPORT extern "C" __attribute__((used, visibility("default")))

namespace {

namespace json = web::json;

playground::Game& game() {
  static playground::Game only;
  return only;
}

const char* kept(std::string text) {
  static std::string latest;
  latest = std::move(text);
  return latest.c_str();
}

demo::Tuning& tuning_at(std::size_t index) { return *game().scene().tunings().at(index); }

std::string scene_json(const std::unique_ptr<demo::Scene>& scene) {
  const demo::About about = scene->about();
  const auto name_of = [](const demo::Tuning* tuning) { return json::text(tuning->name()); };
  return json::object({{"name", json::text(about.name)},
                       {"title", json::text(about.title)},
                       {"action", json::text(about.action)},
                       {"canSneak", json::flag(about.can_sneak)},
                       {"hasPlayer", json::flag(about.has_player)},
                       {"opensWithWallTool", json::flag(about.opens_with_wall_tool)},
                       {"overlays", json::object({{"whiskers", json::flag(about.overlays.whiskers)},
                                                  {"cones", json::flag(about.overlays.cones)},
                                                  {"paths", json::flag(about.overlays.paths)},
                                                  {"search", json::flag(about.overlays.search)}})},
                       {"usualCrowd", json::number(about.usual_crowd)},
                       {"largestCrowd", json::number(about.largest_crowd)},
                       {"hasClassicRules", json::flag(about.has_classic_rules)},
                       {"tunings", json::array(scene->tunings(), name_of)}});
}

std::string field_json(const demo::Field& field) {
  constexpr std::array kinds = {"real", "whole", "flag", "choice"};
  return json::object({{"name", json::text(field.name)},
                       {"kind", json::text(kinds.at(static_cast<std::size_t>(field.kind)))},
                       {"value", demo::decimal_text(field.value)},
                       {"usual", demo::decimal_text(field.usual)},
                       {"initial", demo::decimal_text(field.initial)},
                       {"lowest", json::number(field.slider_range().lowest)},
                       {"highest", json::number(field.slider_range().highest)},
                       {"comment", json::text(field.comment)},
                       {"unit", json::text(field.unit)},
                       {"group", json::text(field.group)},
                       {"groupComment", json::text(field.group_comment)},
                       {"rank", json::number(field.rank)},
                       {"applies", json::flag(field.applies)},
                       {"choices", json::array(field.choices, json::text)}});
}

void append(std::vector<float>& numbers, const demo::Mark& mark) {
  const auto add = [&](auto... values) { (numbers.push_back(static_cast<float>(values)), ...); };
  add(mark.form, mark.fill.rgb, mark.fill.opacity, mark.stroke.rgb, mark.stroke.opacity, mark.width,
      mark.dash, mark.anchor.x, mark.anchor.y, mark.points.size(), mark.text.size());
  for (const glm::vec2& point : mark.points) add(point.x, point.y);
  for (const char letter : mark.text) add(letter);
}

}  // namespace

WEB_EXPORT const char* web_scenes() { return kept(json::array(game().scenes(), scene_json)); }

WEB_EXPORT const char* web_status() {
  const auto figure_json = [](const demo::Figure& figure) {
    return json::object({{"name", json::text(figure.name)}, {"count", json::number(figure.count)}});
  };
  const auto entry_json = [](const demo::LegendEntry& entry) {
    constexpr std::array symbols = {"dot",     "ring",     "patch", "square",
                                    "diamond", "triangle", "line",  "dashes"};
    return json::object({{"meaning", json::text(entry.meaning)},
                         {"symbol", json::text(symbols.at(static_cast<std::size_t>(entry.symbol)))},
                         {"rgb", json::number(entry.colour.rgb)}});
  };
  return kept(json::object({{"tick", json::number(game().tick())},
                            {"crowd", json::number(game().setup().crowd)},
                            {"rules", json::number(game().setup().rules)},
                            {"autopilot", json::flag(game().is_on_autopilot)},
                            {"agents", json::number(game().cost().agents)},
                            {"rays", json::number(game().cost().rays)},
                            {"seconds", json::number(game().cost().seconds)},
                            {"goal", json::text(game().scene().goal())},
                            {"verdict", json::text(game().scene().verdict().text)},
                            {"isWin", json::flag(game().scene().verdict().is_win)},
                            {"figures", json::array(game().scene().figures(), figure_json)},
                            {"legend", json::array(game().scene().legend(), entry_json)}}));
}

/// The count of numbers, then each mark as `append` lays it out.
WEB_EXPORT const float* web_picture(bool whiskers, bool cones, bool paths, bool search) {
  static std::vector<float> numbers;
  numbers.assign(1, 0);
  for (const demo::Mark& mark : game().scene().paint({whiskers, cones, paths, search}))
    append(numbers, mark);
  numbers[0] = static_cast<float>(numbers.size() - 1);
  return numbers.data();
}

WEB_EXPORT void web_choose(std::size_t scene) { game().choose(scene); }
WEB_EXPORT void web_restart(int crowd, int rules) {
  game().restart({crowd, static_cast<demo::Rules>(rules)});
}
WEB_EXPORT void web_autopilot(bool is_on) { game().is_on_autopilot = is_on; }
WEB_EXPORT void web_step(float right, float down, bool acts, bool sneaks) {
  game().step({{right, down}, acts, sneaks});
}
WEB_EXPORT void web_step_back() { game().step_back(); }

/// These three return why nothing was done; empty if it was.
WEB_EXPORT const char* web_order(float x, float y, float reach) {
  return game().order({{x, y}, reach});
}
WEB_EXPORT const char* web_draw_wall(float from_x, float from_y, float to_x, float to_y) {
  return game().scene().walls().draw({from_x, from_y}, {to_x, to_y});
}
WEB_EXPORT const char* web_remove_wall(float x, float y, float reach) {
  return game().scene().walls().remove({{x, y}, reach});
}

WEB_EXPORT void web_pick(float from_x, float from_y, float to_x, float to_y) {
  game().scene().pick(thigmo::Bounds2::around({from_x, from_y}, {to_x, to_y}));
}
WEB_EXPORT void web_unpick() { game().scene().pick(std::nullopt); }

WEB_EXPORT bool web_uses_tuning(std::size_t tuning) { return game().uses_tuning(tuning); }
WEB_EXPORT const char* web_mind(std::size_t tuning) {
  const demo::MindSource& mind = tuning_at(tuning).mind();
  return kept(json::object({{"file", json::text(mind.file)}, {"code", json::text(mind.code)}}));
}

WEB_EXPORT const char* web_fields(std::size_t tuning) {
  return kept(json::array(tuning_at(tuning).fields(), field_json));
}
/// Why the value was refused; empty if it was not.
WEB_EXPORT const char* web_set(std::size_t tuning, std::size_t field, double value) {
  const auto error = tuning_at(tuning).set(tuning_at(tuning).fields().at(field).name, value);
  return kept(error ? error->message() : "");
}
WEB_EXPORT void web_reset(std::size_t tuning) { tuning_at(tuning).reset(); }
WEB_EXPORT const char* web_cpp(std::size_t tuning) { return kept(tuning_at(tuning).as_cpp()); }
