#include <algorithm>
#include <scenes/test/play.hpp>

namespace demo::test {
namespace {

Field field_named(const Tuning& tuning, std::string_view name) {
  for (const Field& field : tuning.fields()) {
    if (field.name == name) return field;
  }
  throw std::out_of_range("no field is called " + std::string(name));
}

}  // namespace

TEST_CASE("every field has its comment from the headers, and every length and angle its unit") {
  const playground::Game game;
  for (const auto& scene : game.scenes()) {
    for (const Tuning* tuning : scene->tunings()) {
      for (const Field& field : tuning->fields()) {
        INFO(std::string(tuning->name()), ".", field.name, ": ", std::string(field.comment));
        CHECK_FALSE(field.comment.empty());
        CHECK_FALSE(field.comment.ends_with(']'));
        if (field.name.ends_with("angle")) CHECK(field.unit == "rad");
        if (field.name.ends_with("top_speed")) CHECK(field.unit == "m/s");
        if (field.name.ends_with("radius")) CHECK(field.unit == "m");
      }
    }
  }
}

TEST_CASE("members with one name get the comments of their own structs") {
  const Play play("stealth");
  const Tuning& guards = *play.scene().tunings()[0];
  CHECK(field_named(guards, "probe.interval").comment !=
        field_named(guards, "vision.interval").comment);
  CHECK(field_named(guards, "tactics.chasing.time").group_comment !=
        field_named(guards, "tactics.searching.time").group_comment);
  CHECK(field_named(guards, "vision.eye_offset.x").group == "vision");
}

TEST_CASE("only the configs, fields and minds that are in play are offered") {
  Play play("stealth");
  const auto in_use = [&] { return std::pair(play.game.uses_tuning(0), play.game.uses_tuning(1)); };
  CHECK(in_use() == std::pair(true, false));
  CHECK(play.game.tuning().mind().name == std::string("TacticalMind"));
  CHECK(field_named(play.game.tuning(), "tactics.weapon_range").applies);
  play.game.restart({3, Rules::both});
  CHECK(in_use() == std::pair(true, true));
  play.game.restart({1, Rules::both});
  CHECK(in_use() == std::pair(true, false));
  play.game.restart({3, Rules::classic});
  CHECK(in_use() == std::pair(false, true));
  CHECK(play.game.tuning().mind().name == std::string("GuardMind"));
  CHECK_FALSE(field_named(play.game.tuning(), "tactics.weapon_range").applies);
  CHECK(field_named(play.game.tuning(), "tactics.enabled").applies);
}

}  // namespace demo::test
