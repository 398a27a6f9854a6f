#include <scenes/test/play.hpp>

namespace demo::test {

TEST_CASE("horde: the soldiers in a box fight their way to a place, and the rest stay") {
  const glm::vec2 place(330, 450);
  Play play("horde", {100});
  play.scene().pick(thigmo::Bounds2{{700, 350}, {795, 550}});
  const Picture picked = play.marks("pick");
  REQUIRE(picked.size() > 2);
  REQUIRE(picked.size() < 10);
  REQUIRE(std::string(play.game.order({place})).empty());
  const auto count_near = [&](glm::vec2 point) {
    std::size_t count = 0;
    for (const Mark& mark : play.marks("body"))
      count += glm::distance(mark.anchor, point) < 130 ? 1U : 0U;
    return count;
  };
  CHECK(play.run(40, {}, [&] { return count_near(place) == picked.size(); }));
  CHECK(count_near({800, 450}) == 12 - picked.size());
  CHECK(play.figure("killed") > 10);
}

TEST_CASE("horde: barricades keep zombies out until they are worn down") {
  Play play("horde", {150});
  play.tune(1, "tactics.weapon_range", 0);
  play.tune(1, "motor.top_speed", 0);
  const thigmo::Bounds2 pen{{690, 350}, {910, 550}};
  play.draw(pen.lower, {pen.upper.x, pen.lower.y});
  play.draw({pen.upper.x, pen.lower.y}, pen.upper);
  play.draw(pen.upper, {pen.lower.x, pen.upper.y});
  play.draw({pen.lower.x, pen.upper.y}, pen.lower);
  bool has_one_got_in = false;
  REQUIRE(play.run(200, {}, [&] {
    if (play.scene().walls().all().size() < 4) return true;
    const Picture zombies = play.marks("zombies");
    for (const glm::vec2& zombie : zombies.at(0).points)
      has_one_got_in |= pen.nearest(zombie) == zombie;
    return false;
  }));
  CHECK_FALSE(has_one_got_in);
  REQUIRE(play.run(90, {}, [&] { return bool(play.scene().verdict()); }));
  CHECK(says(play.scene().verdict().text, "Overrun"));
}

TEST_CASE("horde: the last kill wins, and a new round follows") {
  Play play("horde", {20});
  REQUIRE(play.run(90, {}, [&] { return bool(play.scene().verdict()); }));
  CHECK(play.scene().verdict().is_win);
  play.run(Verdict::shown_time + 0.1F);
  CHECK(play.figure("zombies") == 20);
  CHECK(play.figure("won") == 1);
}

TEST_CASE("horde: an edit acts at once, and outlasts a rewind") {
  Play play("horde", {500});
  const auto zombies = [&] { return play.marks("zombies").at(0).points; };
  const std::vector<glm::vec2> graves = zombies();
  for (int tick = 0; tick < 30; ++tick) play.game.step({});
  CHECK(zombies() != graves);
  play.tune(0, "motor.top_speed", 0);
  while (play.game.tick() > 0) play.game.step_back();
  CHECK(zombies() == graves);
  play.run(0.5F);
  CHECK(zombies() == graves);
}

TEST_CASE("horde: the usual horde beats an idle squad, but not one behind barricades" *
          doctest::test_suite("long")) {
  Play play("horde");
  const auto is_over = [&] { return bool(play.scene().verdict()); };
  REQUIRE(play.run(120, {}, is_over));
  CHECK_FALSE(play.scene().verdict().is_win);

  play.game.restart(play.game.setup());
  play.draw({560, 390}, {560, 510});
  play.draw({1040, 390}, {1040, 510});
  play.draw({740, 265}, {860, 265});
  play.draw({740, 635}, {860, 635});
  REQUIRE(play.run(600, on_autopilot, is_over));
  CHECK(play.scene().verdict().is_win);
}

}  // namespace demo::test
