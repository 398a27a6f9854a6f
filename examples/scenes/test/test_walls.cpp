// Walls, drawn and built in, in the cave, the arena and the crowds' square.
#include <array>
#include <scenes/test/play.hpp>

namespace demo::test {

TEST_CASE("cave: still drones come round a wall to shoot a still player") {
  for (const int crowd : {1, 6}) {
    CAPTURE(crowd);
    Play play("drones", {crowd});
    play.run(20);
    const glm::vec2 player = play.body(0);
    for (int id = 1; id <= crowd; ++id) {
      const glm::vec2 way = play.body(static_cast<thigmo::Id>(id)) - player;
      const glm::vec2 across = glm::vec2(way.y, -way.x) * (crowd == 1 ? 0.5F : 0.1F);
      play.draw(player + way * 0.6F - across, player + way * 0.6F + across);
    }
    play.run(1);
    const long hits = play.figure("hits");
    play.run(20);
    CHECK(play.figure("hits") - hits >= 5 * crowd);
  }
}

TEST_CASE("cave: an ordered drone waits at a wall, and goes on once that is removed") {
  const glm::vec2 place(1380, 620);
  Play play("drones", {1});
  play.run(10);
  play.draw({650, 0}, {650, 900});
  REQUIRE(std::string(play.game.order({place})).empty());
  SUBCASE("soon") { play.run(3); }
  SUBCASE("after a long wait") {
    play.run(15);
    CHECK(play.marks("label").at(0).text == "no way there");
  }
  REQUIRE(play.body(1).x < 650);
  REQUIRE(std::string(play.scene().walls().remove({{650, 450}})).empty());
  CHECK(play.run(15, {}, [&] { return glm::distance(play.body(1), place) < 25; }));
}

TEST_CASE("arena: the runner keeps following the guide for five minutes") {
  Play play("arena");
  for (int minute = 0; minute < 5; ++minute) {
    CAPTURE(minute);
    const long stations = play.figure("stations");
    play.run(60, on_autopilot);
    CHECK(play.figure("stations") > stations);
  }
}

TEST_CASE("arena: a wall stands where it was drawn, or is refused") {
  Play play("arena");
  CHECK(says(play.scene().walls().draw({620, 260}, {760, 280}), "upper floor"));
  CHECK(says(play.scene().walls().draw({20, 20}, {100, 40}), "outside"));
  CHECK(play.scene().walls().all().empty());

  // This one runs off the front of the floor.
  play.draw({700, 650}, {700, 890});
  std::vector<glm::vec2> foot;
  for (const Mark& mark : play.marks("")) {
    if (mark.form == Form::lines && mark.stroke.rgb == colours::chalk.rgb) foot = mark.points;
  }
  REQUIRE(foot.size() == 2);
  CHECK(glm::distance(foot[0], {700, 650}) < 1);
  CHECK(foot[1].x == doctest::Approx(700));
}

TEST_CASE("crowds: nobody starts in a wall or in another, whatever their number") {
  Play play("crowds");
  for (int crowd = 1; crowd <= play.scene().about().largest_crowd; ++crowd) {
    CAPTURE(crowd);
    play.game.restart({crowd});
    play.run(dt);
    CHECK(play.figure("wall contacts") == 0);
    CHECK(play.figure("collisions") == 0);
  }
}

TEST_CASE("crowds: no trip through a door that is walled off counts") {
  Play play("crowds", {12});
  play.draw({190, 450}, {280, 450});
  play.run(90);
  CHECK(play.figure("door trips") == 0);
  CHECK(play.figure("circle trips") > 0);
  play.scene().walls().set({});
  CHECK(play.run(40, {}, [&] { return play.figure("door trips") > 0; }));
}

}  // namespace demo::test
