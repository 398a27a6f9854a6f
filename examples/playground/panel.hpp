#pragma once

#include <imgui.h>

#include <algorithm>
#include <playground/canvas.hpp>
#include <playground/game.hpp>
#include <string>
#include <tuple>

namespace playground {

inline constexpr float panel_width = 380;  ///< Pixels.

inline void copy_config(Game& game) {
  ImGui::SetClipboardText(game.tuning().as_cpp().c_str());
  game.notice = "Copied to the clipboard.";
}

/// Whether `value` was changed.
inline bool edit_field(const char* label, const demo::Field& field, double& value) {
  using Kind = demo::Field::Kind;
  if (field.kind == Kind::flag) {
    bool is_on = value != 0;
    const bool changed = ImGui::Checkbox(label, &is_on);
    value = is_on ? 1 : 0;
    return changed;
  }
  if (field.kind == Kind::choice) {
    int choice = static_cast<int>(value);
    const bool changed =
        ImGui::Combo(label, &choice, field.choices.data(), static_cast<int>(field.choices.size()));
    value = choice;
    return changed;
  }
  const thigmo::Range ends = field.slider_range();
  const std::string format =
      (field.kind == Kind::whole ? "%.0f " : "%.4g ") + std::string(field.unit);
  return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &ends.lowest, &ends.highest,
                             format.c_str());
}

inline void show_field(Game& game, const char* label, const demo::Field& field) {
  const bool is_usual = field.value == field.usual;
  ImGui::PushStyleColor(ImGuiCol_Text,
                        packed(is_usual ? demo::colours::text : demo::colours::amber));
  double value = field.value;
  if (edit_field(label, field, value)) {
    const auto error = game.tuning().set(field.name, value);
    game.notice = error ? error->message() : "";
  }
  ImGui::PopStyleColor();
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
    ImGui::SetTooltip("%s\n%s\n%g by default. Ctrl+click a slider to type.", field.name.c_str(),
                      std::string(field.comment).c_str(), field.usual);
  }
}

/// The main fields, the agent's own, and then a folding group for each of its components.
inline void show_fields(Game& game, const ImGuiTextFilter& filter) {
  std::vector<demo::Field> fields = game.tuning().fields();
  std::erase_if(fields, [&](const demo::Field& field) {
    return !field.applies || !filter.PassFilter(field.name.c_str());
  });
  const auto part_of = [](const demo::Field& field) {
    return field.rank > 0 || field.group.empty() ? ""
                                                 : field.group.substr(0, field.group.find('.'));
  };
  const auto place_of = [&](const demo::Field& field) {
    return std::tuple(!part_of(field).empty(), field.rank == 0, field.rank);
  };
  std::stable_sort(fields.begin(), fields.end(),
                   [&](const auto& a, const auto& b) { return place_of(a) < place_of(b); });
  std::string part;
  bool is_open = true;
  for (const demo::Field& field : fields) {
    if (part_of(field) != part) {
      part = part_of(field);
      is_open = ImGui::CollapsingHeader(part.c_str(), ImGuiTreeNodeFlags_DefaultOpen);
    }
    ImGui::PushID(part.c_str());
    if (is_open) show_field(game, field.name.c_str() + (part.empty() ? 0 : part.size() + 1), field);
    ImGui::PopID();
  }
}

inline void show_tuning(Game& game) {
  const std::vector<demo::Tuning*> tunings = game.scene().tunings();
  for (std::size_t i = 0; i < tunings.size(); ++i) {
    if (!game.uses_tuning(i)) continue;
    if (i > 0 && game.uses_tuning(i - 1)) ImGui::SameLine();
    if (ImGui::RadioButton(tunings[i]->name(), i == game.tuning_index)) game.tuning_index = i;
  }
  if (ImGui::Button("Copy this config as C++ (K)")) copy_config(game);
  ImGui::SameLine();
  if (ImGui::Button("Reset")) game.tuning().reset();
  static ImGuiTextFilter filter;
  filter.Draw("filter");
  ImGui::BeginChild("fields");
  ImGui::PushItemWidth(140);
  show_fields(game, filter);
  ImGui::PopItemWidth();
  ImGui::EndChild();
}

inline void show_setup(Game& game) {
  int number = 0;
  for (const auto& scene : game.scenes()) {
    if (number++ % 3 > 0) ImGui::SameLine();
    const std::string label = scene->about().title + (" (" + std::to_string(number) + ')');
    if (ImGui::RadioButton(label.c_str(), scene.get() == &game.scene()))
      game.choose(static_cast<std::size_t>(number - 1));
  }
  const demo::About about = game.scene().about();
  demo::Setup setup = game.setup();
  int rules = static_cast<int>(setup.rules);
  ImGui::BeginDisabled(!about.has_classic_rules);
  if (ImGui::Combo("rules (C)", &rules, "default\0classic against default\0classic\0"))
    game.restart({setup.crowd, static_cast<demo::Rules>(rules)});
  ImGui::EndDisabled();
  if (ImGui::SliderInt("crowd (- +)", &setup.crowd, 1, about.largest_crowd, "%d",
                       ImGuiSliderFlags_Logarithmic))
    game.restart(setup);

  const demo::Cost& cost = game.cost();
  const auto agents = static_cast<double>(std::max<std::size_t>(cost.agents, 1));
  ImGui::Text("tick:  %8.1f us %7zu rays", cost.seconds * 1e6, cost.rays);
  ImGui::Text("agent: %8.2f us %7.1f rays", cost.seconds * 1e6 / agents,
              static_cast<double>(cost.rays) / agents);
}

/// Whether the rewind button is held.
inline bool show_clock(Game& game) {
  if (ImGui::Button(game.is_paused ? "Play (P) ###pause" : "Pause (P)###pause"))
    game.is_paused = !game.is_paused;
  ImGui::SameLine();
  if (ImGui::Button("Step (N)")) game.step_and_pause({});
  ImGui::SameLine();
  ImGui::Button("Rewind (R)");
  const bool rewinds = ImGui::IsItemActive();
  ImGui::SameLine();
  if (ImGui::Button("Restart (X)")) game.restart(game.setup());
  const demo::Overlays offered = game.scene().about().overlays;
  const auto offer = [&](const char* label, bool demo::Overlays::*layer) {
    if (!(offered.*layer)) return;
    ImGui::Checkbox(label, &(game.overlays.*layer));
    ImGui::SameLine();
  };
  offer("whiskers", &demo::Overlays::whiskers);
  offer("cones", &demo::Overlays::cones);
  offer("paths", &demo::Overlays::paths);
  offer("search", &demo::Overlays::search);
  ImGui::NewLine();
  ImGui::Checkbox("autopilot (T)", &game.is_on_autopilot);
  return rewinds;
}

/// The controls down the left of the window. Returns whether the rewind button is held.
inline bool show_panel(Game& game) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({panel_width, ImGui::GetIO().DisplaySize.y});
  ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  show_setup(game);
  ImGui::Separator();
  const bool rewinds = show_clock(game);
  ImGui::Separator();
  show_tuning(game);
  ImGui::End();
  return rewinds;
}

/// The lines of text above the scene.
inline void show_heading(const Game& game) {
  std::string score = "tick " + std::to_string(game.tick());
  for (const demo::Figure& figure : game.scene().figures())
    score.append("   ").append(figure.name).append(" ").append(std::to_string(figure.count));
  const demo::About about = game.scene().about();
  std::string keys =
      about.has_player ? "WASD: move.  Click: order." : "Drag: pick.  Click: attack-move.";
  keys += "  Right drag: wall.  Right click: remove it.";
  if (*about.action != 0) keys.append("  Space: ").append(about.action).append(".");
  if (about.can_sneak) keys += "  Shift: sneak.";
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddText({panel_width + 16, 10}, packed(demo::colours::text), game.scene().goal());
  list.AddText({panel_width + 16, 28}, packed(demo::colours::wall), keys.c_str());
  list.AddText(nullptr, 0, {panel_width + 16, 46}, packed(demo::colours::text), score.c_str(),
               nullptr, ImGui::GetIO().DisplaySize.x - panel_width - 32);
  list.AddText({panel_width + 16, 76}, packed(demo::colours::amber), game.notice.c_str());
  if (const demo::Verdict verdict = game.scene().verdict()) {
    constexpr float zoom = 1.7F;
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const ImVec2 size = ImGui::CalcTextSize(verdict.text);
    const ImVec2 at((window.x + panel_width - size.x * zoom) / 2, 112);
    list.AddRectFilled({panel_width, at.y - 20}, {window.x, at.y + size.y * zoom + 20},
                       packed(demo::colours::night.faded(0.9F)));
    list.AddText(nullptr, ImGui::GetFontSize() * zoom, at,
                 packed(verdict.is_win ? demo::colours::green : demo::colours::red), verdict.text);
  }
}

}  // namespace playground
