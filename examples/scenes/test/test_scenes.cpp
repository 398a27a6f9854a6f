// What must hold in every scene.
#include <array>
#include <scenes/test/play.hpp>
#include <set>

namespace demo::test {

TEST_CASE("the player cannot leave the picture") {
  const thigmo::Bounds2 stage{{0, 0}, {picture_width, stage_height}};
  for (const std::string name : {"drones", "stealth", "arena", "crowds"}) {
    Play play(name, {.crowd = 1});
    for (const glm::vec2 way :
         {glm::vec2(0, 1), glm::vec2(1, 0), glm::vec2(0, -1), glm::vec2(-1, 0)}) {
      INFO(name, " going ", way.x, ", ", way.y);
      CHECK_FALSE(play.run(30, {.move = way, .acts = true},
                           [&] { return stage.nearest(play.body(0)) != play.body(0); }));
    }
  }
}

TEST_CASE("the autopilot goes round a wall that is drawn across its way") {
  for (const std::string name : {"drones", "stealth", "arena", "gallery"}) {
    CAPTURE(name);
    Play play(name, {.crowd = 1});
    const auto in_picture = [&] {
      return name == "gallery" ? play.marks("player")[0].anchor : play.body(0);
    };
    play.run(name == "arena" ? 2.6F : 1.3F, on_autopilot);  // until no block hides the runner
    const glm::vec2 before = in_picture();
    play.run(0.3F, on_autopilot);
    const glm::vec2 after = in_picture();
    play.run(2.5F, on_autopilot);
    const glm::vec3 beyond = play.scene().player_position();

    play.game.restart({.crowd = 1});
    const glm::vec2 across = glm::vec2(after.y - before.y, before.x - after.x) * 1.2F;
    play.draw((before + after) / 2.0F - across, (before + after) / 2.0F + across);
    CHECK(play.run(60, on_autopilot,
                   [&] { return glm::distance(play.scene().player_position(), beyond) < 1; }));
  }
}

TEST_CASE("the autopilot leaves out a stop that is walled off or walled over") {
  Play play("stealth", {.crowd = 1});
  play.draw({20, 700}, {200, 700});  // with the next one, round its last stop
  SUBCASE("off") { play.draw({200, 700}, {200, 880}); }
  SUBCASE("over") { play.draw({155, 780}, {155, 860}); }
  CHECK(play.run(90, on_autopilot, [&] { return play.figure("thefts") > 0; }));
}

TEST_CASE("an order into a solid is refused with a reason") {
  using Case = std::pair<std::string, glm::vec2>;
  for (const Case& one :
       {Case{"drones", {807, 528}}, Case{"drones", {15, 15}}, Case{"stealth", {350, 260}},
        Case{"crowds", {100, 450}}, Case{"gallery", {137, 112}}, Case{"horde", {530, 300}}}) {
    CAPTURE(one.first);
    Play play(one.first, {.crowd = 1});
    CHECK(says(play.game.order({one.second, 1}), "Nobody can stand there"));
    CHECK(play.marks("order").empty());
  }
}

TEST_CASE("picking nobody lets go of the picked agents") {
  for (const std::string name : scene_names) {
    CAPTURE(name);
    Play play(name, {.crowd = 1});
    CHECK(play.scene().pick(thigmo::Bounds2{{0, 0}, {picture_width, stage_height}}));
    CHECK_FALSE(play.marks("pick").empty());
    CHECK(play.scene().pick(std::nullopt));
    CHECK(play.marks("pick").empty());
    CHECK_FALSE(play.scene().pick(std::nullopt));
  }
}

TEST_CASE("no two things look alike in a legend") {
  for (const std::string name : scene_names) {
    const Play play(name, {.crowd = 2, .rules = Rules::both});
    std::set<std::pair<std::uint32_t, Symbol>> looks;
    for (const LegendEntry& entry : play.scene().legend()) {
      INFO(name, ": ", std::string(entry.meaning));
      CHECK(looks.emplace(entry.colour.rgb, entry.symbol).second);
    }
  }
}

TEST_CASE("a scene offers the layers that show something, and no others") {
  constexpr std::array layers = {&Overlays::whiskers, &Overlays::cones, &Overlays::paths,
                                 &Overlays::search};
  for (const std::string name : scene_names) {
    Play play(name, {.crowd = 3});
    std::array<bool, layers.size()> has_shown = {};
    const auto look = [&] {
      for (std::size_t i = 0; i < layers.size(); ++i) {
        Overlays only = Overlays::none();
        only.*layers[i] = true;
        has_shown[i] = has_shown[i] || play.scene().paint(only).size() >
                                           play.scene().paint(Overlays::none()).size();
      }
      return false;
    };
    play.run(15, on_autopilot, look);
    play.game.order({{1380, 620}});
    play.run(1, {}, look);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      INFO(name, ", layer ", i);
      CHECK(has_shown[i] == play.scene().about().overlays.*layers[i]);
    }
  }
}

}  // namespace demo::test
