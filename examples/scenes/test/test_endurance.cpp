#include <cstdio>
#include <map>
#include <scenes/test/play.hpp>

namespace demo::test {
namespace {

/// Figures that grow while a scene gets on. Each must grow in every two minutes.
std::vector<long> progress_of(const Play& play) {
  const std::string name = play.scene().about().name;
  if (name == "drones") return {play.figure("hits")};
  if (name == "stealth") return {play.figure("thefts") + play.figure("caught")};
  if (name == "arena") return {play.figure("stations")};
  if (name == "horde") return {play.figure("won") + play.figure("lost")};
  if (name != "crowds") return {};
  if (play.game.setup().crowd < 3) return {play.figure("door trips")};
  return {play.figure("door trips"), play.figure("crossing trips"), play.figure("circle trips")};
}

/// The crowds' script has the player stand, and the most drones fill the cave from wall to wall.
bool may_stand(const Play& play, thigmo::Id id) {
  const About about = play.scene().about();
  if (id == 0) return about.name == std::string("crowds");
  return about.name == std::string("drones") && play.game.setup().crowd == about.largest_crowd;
}

/// The longest that any body, the player's included, has kept to one spot of the picture.
class Stillness {
 public:
  float longest = 0;  ///< s.

  void look(const Play& play, float now) {
    if (play.scene().verdict()) spots_.clear();
    for (const char* name : {"body", "player"}) {
      for (const Mark& mark : play.marks(name)) {
        if (may_stand(play, mark.owner)) continue;
        const auto [entry, is_new] = spots_.try_emplace({name, mark.owner});
        Spot& spot = entry->second;
        if (is_new || glm::distance(spot.at, mark.anchor) > 15) spot = {mark.anchor, now};
        longest = std::max(longest, now - spot.since);
      }
    }
  }

 private:
  struct Spot {
    glm::vec2 at;
    float since;
  };

  std::map<std::pair<std::string, std::uint64_t>, Spot> spots_;
};

void play_ten_minutes(Play& play) {
  Stillness stillness;
  std::vector<long> before = progress_of(play);
  for (int second = 1; second <= 600; ++second) {
    play.run(1, on_autopilot);
    stillness.look(play, static_cast<float>(second));
    if (second % 120 != 0) continue;
    CAPTURE(second);
    const std::vector<long> now = progress_of(play);
    for (std::size_t i = 0; i < now.size(); ++i) CHECK(now[i] > before[i]);
    before = now;
  }
  CHECK(stillness.longest < 60);
  std::printf("%s with %d: longest standstill %g s", play.scene().about().name,
              play.game.setup().crowd, static_cast<double>(stillness.longest));
  for (const Figure& figure : play.scene().figures())
    std::printf(", %s %ld", figure.name, figure.count);
  std::puts("");
}

}  // namespace

TEST_CASE("ten minutes on autopilot bring no jam" * doctest::test_suite("long")) {
  for (const char* name : scene_names) {
    SUBCASE(name) {
      Play play(name, {1});
      play_ten_minutes(play);
      play.game.restart({play.scene().about().largest_crowd});
      play_ten_minutes(play);
    }
  }
  SUBCASE("many drones that have room to move") {
    Play play("drones", {200});
    play_ten_minutes(play);
  }
}

}  // namespace demo::test
