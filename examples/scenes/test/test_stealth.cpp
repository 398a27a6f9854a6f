#include <algorithm>
#include <scenes/test/play.hpp>

// The level's picture has 50 units to the metre.
namespace demo::test {

TEST_CASE("stealth: a capture is explained, and a fresh try follows") {
  Play play("stealth");
  const glm::vec2 entrance = play.body(0);
  const glm::vec2 first_post = play.body(2);
  REQUIRE(play.walk_to({545, 450}));
  REQUIRE(play.run(30, {}, [&] { return bool(play.scene().verdict()); }));
  CHECK_FALSE(play.scene().verdict().is_win);
  CHECK(says(play.scene().verdict().text, "Caught! A guard saw you in the torchlight"));

  CHECK_FALSE(play.run(2, {}, [&] { return !play.scene().verdict(); }));
  REQUIRE(play.run(2, {}, [&] { return !play.scene().verdict(); }));
  CHECK(play.body(0) == entrance);
  CHECK(glm::distance(play.body(2), first_post) < 10);
  play.run(48);
  CHECK(play.figure("caught") == 1);
  CHECK(play.figure("lives") == 3);
}

TEST_CASE("stealth: the loot is carried out to win, and nobody misses it once it is back") {
  Play play("stealth");
  CHECK(says(play.scene().goal(), "carry it back"));
  REQUIRE(play.run(40, on_autopilot, [&] { return !play.marks("carried loot").empty(); }));
  CHECK(play.marks("loot").empty());
  CHECK(says(play.scene().goal(), "You have the loot"));
  REQUIRE(play.run(40, on_autopilot, [&] { return bool(play.scene().verdict()); }));
  CHECK(play.scene().verdict().is_win);
  CHECK(play.figure("thefts") == 1);

  const long clues = play.figure("clues found");
  play.run(Verdict::shown_time + 1);
  CHECK(play.marks("loot").size() == 1);
  CHECK(play.marks("carried loot").empty());
  REQUIRE(std::string(play.game.order({play.body(4)})).empty());
  REQUIRE(std::string(play.game.order({{1475, 720}})).empty());
  CHECK(play.run(40, {}, [&] { return glm::distance(play.body(4), {1475, 720}) < 20; }));
  play.run(20);
  CHECK(play.figure("clues found") == clues);
}

TEST_CASE("stealth: a guard is knocked out under either rules, but not through a wall") {
  for (const Rules rules : {Rules::usual, Rules::classic}) {
    Play play("stealth", {1, rules});
    for (const char* field : {"motor.top_speed", "hearing.sensitivity", "vision.cone.range"})
      play.tune(play.game.tuning_index, field, 0.001);
    REQUIRE((play.walk_to({110, 90}) && play.walk_to({555, 90})));
    play.draw({578, 30}, {578, 150});
    play.run(0.1F, {.acts = true});
    CHECK(play.figure("knockouts") == 0);
    CHECK(play.figure("whistles") == 1);

    play.scene().walls().set({});
    play.run(1);
    play.run(0.1F, {.acts = true});
    CHECK(play.marks("fallen").size() == 1);
    CHECK(play.figure("whistles") == 1);
  }
}

TEST_CASE("stealth: guards fight from cover") {
  const auto times_in_cover = [](bool takes_cover) {
    Play play("stealth");
    if (!takes_cover) play.tune(0, "tactics.takes_cover", 0);
    REQUIRE(play.walk_to({545, 450}));
    REQUIRE(play.run(30, {}, [&] { return bool(play.scene().verdict()); }));
    return play.figure("took cover");
  };
  CHECK(times_in_cover(true) > 0);
  CHECK(times_in_cover(false) == 0);
}

TEST_CASE("stealth: the legend has each prop in the colour that it is painted in") {
  const Play play("stealth");
  const Legend legend = play.scene().legend();
  const auto colour_of = [&](std::string_view meaning) {
    const auto found = std::find_if(legend.begin(), legend.end(), [&](const LegendEntry& entry) {
      return says(entry.meaning, meaning);
    });
    REQUIRE(found != legend.end());
    return found->colour.rgb;
  };
  for (const char* prop : {"torch", "light", "camera", "loot", "exit"})
    CHECK(colour_of(prop) == play.marks(prop).at(0).fill.rgb);
  CHECK(colour_of("torch") != colour_of("curious"));
  CHECK(colour_of("meter") == colour_of("curious"));
}

}  // namespace demo::test
