#pragma once

#include <scenes/portraits.hpp>
#include <scenes/stealth_game.hpp>
#include <tuple>

namespace demo {

/// Paints what changes in the stealth level.
struct StealthPicture {
  using Guard2D = thigmo::Guard2D;
  using GuardActivity = thigmo::GuardActivity;

  Painter& painter;
  const StealthMap& map;
  const StealthGame& game;

  [[nodiscard]] static Legend legend(const StealthGame& game) {
    Legend legend = {{colours::green, "you"},
                     {colours::green, "loot", Symbol::diamond},
                     {colours::green, "exit", Symbol::ring}};
    if (!game.guards.empty()) legend.push_back({colours::cyan, "calm guard"});
    if (!game.classics.empty()) legend.push_back({colours::white, "classic guard"});
    legend.insert(legend.end(), {{colours::amber, "curious"},
                                 {colours::red, "hunting"},
                                 {colours::wall, "knocked out", Symbol::ring},
                                 {colours::cyan, "camera", Symbol::square},
                                 {colours::cyan, "field of view", Symbol::patch},
                                 {colours::amber, "alarm meter", Symbol::ring},
                                 {colours::orange, "torch", Symbol::triangle},
                                 {colours::orange, "light: you are seen sooner", Symbol::patch},
                                 {colours::wall, "patrol", Symbol::line},
                                 {colours::cyan, "path", Symbol::dashes},
                                 {colours::violet, "last seen", Symbol::diamond}});
    if (!game.guards.empty())
      legend.push_back({colours::violet, "where you may be", Symbol::patch});
    return legend;
  }

  void paint_props() const {
    const glm::vec2 below(0, 48);
    const Token exit{0, map.view(map.entrance), game.has_loot ? 40.0F : 30.0F,
                     colours::green.faded(game.has_loot ? 0.25F : 0)};
    painter.disc("exit", exit, colours::green.faded(0.8F), Layer::ground);
    painter.label(0, exit.at + below + glm::vec2(0, 8), "exit", colours::green);
    if (!game.has_loot) {
      painter.symbol("loot", Symbol::diamond,
                     {0, map.view(map.loot), 17, colours::green.faded(0.9F)});
      painter.label(0, map.view(map.loot) + below, "loot", colours::green);
    }
    for (std::size_t i = 0; i < map.torches.size(); ++i) {
      const glm::vec2 at = map.view(map.torches[i]);
      const bool is_lit = !game.is_doused[i];
      painter.symbol("torch", Symbol::triangle,
                     {i, at, 11, is_lit ? colours::orange : colours::wall}, Layer::walls);
      if (!is_lit) continue;
      painter.disc(
          "light",
          {i, at, StealthMap::torch_reach * map.view.scale(), colours::orange.faded(0.09F)}, {},
          Layer::ground);
    }
    for (std::size_t i = 0; i < game.bodies.size(); ++i)
      painter.symbol("fallen", Symbol::ring, {i, map.view(game.bodies[i]), 17, colours::wall},
                     Layer::ground);
  }

  void paint_thief() const {
    const Token thief =
        paint_player(painter, map.view, game.player, 0.3F + 0.7F * game.visibility(map));
    if (game.has_loot) {
      painter.symbol("carried loot", Symbol::diamond,
                     {0, thief.at - glm::vec2(0, 34), 13, colours::green.faded(0.9F)},
                     Layer::labels);
    }
    if (game.player.hurt_for > 0) {
      painter.add({.name = "shot",
                   .layer = Layer::traces,
                   .stroke = colours::white,
                   .width = 5,
                   .glides = false},
                  std::array{map.view(game.shot_from), thief.at});
    }
    if (const float spread = game.whistled_for / StealthGame::whistle_time; spread < 1) {
      const float radius = spread * StealthGame::whistle_loudness * map.view.scale();
      painter.disc("whistle", {0, thief.at, radius, {}}, colours::green.faded(1 - spread));
    }
  }

  /// The likely cells and the less likely, each as bars along the rows.
  void paint_search() const {
    const auto hunts = [](const Member<Guard2D>& guard) {
      return guard.command.activity == GuardActivity::chasing ||
             guard.command.activity == GuardActivity::searching;
    };
    if (std::none_of(game.guards.begin(), game.guards.end(), hunts)) return;
    const float cell = search_map.cell_size * map.view.scale();
    for (const bool is_likely : {false, true}) {
      std::vector<glm::vec2> centres;
      search_map.for_each_cell(game.search, [&](glm::vec2 centre, float chance) {
        if (chance > 0.1F && (chance > 0.5F) == is_likely) centres.push_back(map.view(centre));
      });
      std::sort(centres.begin(), centres.end(),
                [](glm::vec2 a, glm::vec2 b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
      std::vector<glm::vec2> bars;
      for (const glm::vec2& centre : centres) {
        if (bars.empty() || bars.back().y != centre.y || centre.x - bars.back().x > 1.3F * cell)
          bars.insert(bars.end(), 2, centre - glm::vec2(cell / 8, 0));
        bars.back() = centre + glm::vec2(cell / 8, 0);
      }
      painter.add({.name = is_likely ? "likely" : "possible",
                   .layer = Layer::ground,
                   .stroke = colours::violet.faded(is_likely ? 0.3F : 0.12F),
                   .width = cell * 0.7F,
                   .glides = false},
                  bars);
    }
  }

  /// `colour` is for while it is calm.
  void paint_guard(const Squad<Guard2D>& squad, const Member<Guard2D>& guard, Colour colour) const {
    constexpr std::array barks = {"",           "huh?",      "who's there?", "halt!",
                                  "after him!", "come out!", "rats, I guess"};
    const Guard2D::Command& command = guard.command;
    const bool is_patrolling = command.activity == GuardActivity::patrolling;
    const bool is_alarmed = command.mood == thigmo::GuardMood::suspicious &&
                            command.activity != GuardActivity::investigating;
    if (command.detection > 0 || (!is_patrolling && command.activity < GuardActivity::returning))
      colour = colours::amber;
    const thigmo::Target2 target = game.player.as_target(game.visibility(map));
    const Token token = paint_agent(painter, map.view, squad, guard, {.targets = target, .dt = dt},
                                    is_alarmed ? colours::red : colour);
    if (guard.body.id == map.camera.id) {
      painter.symbol("camera", Symbol::square, {token.id, token.at, 13, token.colour});
    } else if (is_in_cover(guard)) {
      painter.shout(token, "in cover");
    } else if (!is_patrolling || is_alarmed) {
      // A classic guard has no other activity than patrolling.
      painter.shout(
          token, is_patrolling ? "alarm!" : barks.at(static_cast<std::size_t>(command.activity)));
    }
  }
};

}  // namespace demo
