#include <behaviours/stage.hpp>
#include <kit/levels.hpp>
#include <support/data.hpp>
#include <thigmo/agents/basic_agent.hpp>
#include <thigmo/core/validate.hpp>

namespace test::combining {

TEST_CASE("a blend is the weighted mean of the parts that move") {
  const Situation2 now = Flier<vec2>().situation();
  const Intent2 east = Intent2::along({2, 0});
  const Intent2 north = Intent2::go_to({0, 50}).looking_at({7, 7});
  const Intent2 mean = blend(now, {{east, 3}, {north, 1}, {Intent2().holding_fire(), 9}});
  CHECK(glm::distance(wanted_velocity(now.mover, mean), vec2(1.5F, 0.8F)) < 1e-4F);
  CHECK(mean.holds_fire);
  CHECK(mean.look_towards == vec2(7, 7));
  CHECK(blend(now, {{north, 1}, {east, 0}, {east, nan}, {Intent2::along(vec2(nan)), 1}}).move ==
        Move::go_to);
  CHECK(blend(now, {}).empty());

  Flier<vec2> runner;
  runner.run(2, [&](const Situation2& at) { return blend(at, {{east.at_speed(10)}, {east}}); });
  CHECK(runner.body.velocity.x == about(6, 0.01));
}

TEST_CASE("the first intent with a move wins, with the looks before it but not those after") {
  const Intent2 chosen = first_of(Intent2().holding_fire(), Intent2::go_to(vec2(nan)),
                                  Intent2::go_to({1, 2}), Intent2::hold().facing({0, 1}));
  CHECK(chosen.place == vec2(1, 2));
  CHECK(chosen.holds_fire);
  CHECK(chosen.look == Look::none);
  CHECK(first_of(Intent2(), Intent2()).empty());
}

/// Every behaviour, with its memory.
template <Vector V>
struct Troupe {
  typename Flee<V>::State flee;
  typename Evade<V>::State evade;
  typename Wander<V>::State wander;
  typename Follow<V>::State follow;
  typename Hide<V>::State hide;
  typename FollowLine<V>::State line;
  typename Flock<V>::State flock;

  static constexpr std::array names = {"flee",  "evade",  "pursue",    "intercept", "wander",
                                       "orbit", "follow", "interpose", "hide",      "match",
                                       "line",  "flow",   "bounds",    "flock"};

  [[gnu::noinline]] Intent<V> steer(std::size_t which, const Situation<V>& now,
                                    const Target<V>& target, Items<V> points,
                                    const StaticWorld<V>& world) {
    const auto towards = [&](const V& at) { return target.position - at; };
    const Body<V> mate{target.position, target.velocity};
    switch (which) {
      case 0:
        return Flee<V>{}.steer(flee, now, target, world);
      case 1:
        return Evade<V>{}.steer(evade, now, target, world);
      case 2:
        return Pursue<V>{}.steer(now, target);
      case 3:
        return Intercept<V>{}.steer(now, target);
      case 4:
        return Wander<V>{.speed = 3}.steer(wander, now);
      case 5:
        return Orbit<V>{}.steer(now, target);
      case 6:
        return Follow<V>{.slot = {-2, 1}}.steer(follow, now, target);
      case 7:
        return Interpose<V>{}.steer(now, {.position = points[0]}, target);
      case 8:
        return Hide<V>{}.steer(hide, now, target, world);
      case 9:
        return MatchVelocity<V>{}.steer(now, target);
      case 10:
        return FollowLine<V>{.loops = true}.steer(line, now, points);
      case 11:
        return FollowFlow<V>{}.steer(now, towards);
      case 12:
        return StayWithin<V>{{V(3), V(13)}}.steer(now, Wander<V>{}.steer(wander, now));
      default:
        return Flock<V>{}.steer(flock, now, mate);
    }
  }

  static void fields(auto& self, auto&& visit) {
    visit("flee", self.flee);
    visit("evade", self.evade);
    visit("wander", self.wander);
    visit("follow", self.follow);
    visit("hide", self.hide);
    visit("line", self.line);
    visit("flock", self.flock);
  }
};

TEST_CASE_TEMPLATE("zero vectors, poles and bad numbers give sound intents and states", V, vec2,
                   vec3) {
  static_assert(std::is_trivially_copyable_v<Troupe<V>>);
  const V up = unit_along<V>(Axis::y);
  const std::array odd = {V(0), up, -up, V(nan), V(infinity), V(1e30F), V(2e7F)};
  const StaticWorld<V> world{wall<V>(1, -9, 2, 9)};
  Random random(1);
  const auto any = [&] { return odd[random.below(random.below(2) == 0 ? 3 : odd.size())]; };
  for (std::size_t which = 0; which < Troupe<V>::names.size(); ++which) {
    INFO(std::string(Troupe<V>::names[which]));
    Troupe<V> troupe;
    for (int i = 0; i < 300; ++i) {
      Situation<V> now =
          situation_of(PilotConfig<V>{.walks = i % 2 == 0}, Body<V>{any(), any(), any()}, tick);
      now.dt = std::array{tick, tick, 5.0F, 0.0F, -1.0F, nan}[random.below(6)];
      const std::array points = {any(), any(), any()};
      REQUIRE(troupe.steer(which, now, {1, any(), any()}, points, world).is_usable());
      REQUIRE_FALSE(validate(troupe));
    }
  }
}

TEST_CASE("in ten minutes among pillars or thin walls, none touches a wall more than once") {
  for (const kit::Level& level : kit::read_levels(levels_folder())) {
    if (level.name != "pillars" && level.name != "thin_walls") continue;
    const std::vector<vec2> loop = {{2, 8}, {10, 3}, {22, 8}, {13, 13}, {5, 4}, {17, 11}};
    for (std::size_t which = 0; which < Troupe<vec2>::names.size(); ++which) {
      INFO(level.name, ": ", std::string(Troupe<vec2>::names[which]));
      Flier<vec2> flier(level.runs[0].start);
      // At the default rate of probing, a body that cuts round the tip of a wall of no thickness
      // may graze it a few times.
      if (level.name == "thin_walls") flier.config.probe.interval = 0.025F;
      Troupe<vec2> troupe;
      Random random(which);
      // The target pays no heed to walls, and so lures the body at them.
      Target2 target{.position = level.target};
      vec2 goal = target.position;
      float travelled = 0;
      const auto mind = [&](const Situation2& now) {
        if (glm::distance(goal, target.position) < 0.5F)
          goal = kit::random_point(random, vec2(1), vec2(27, 15));
        target.velocity = glm::normalize(goal - target.position) * 2.0F;
        target.position += target.velocity * now.dt;
        travelled += glm::length(now.mover.velocity) * now.dt;
        return troupe.steer(which, now, target, loop, level.world);
      };
      flier.run(600, mind, level.world);
      CHECK(flier.contacts.count() <= 1);
      CHECK(travelled > 100);
    }
  }
}

/// A mind whose behaviours cast rays.
struct Deer {
  Evade2 evade;
  Wander2 wander;

  struct State {
    Evade2::State evade;
    Wander2::State wander;
  };
  using Listing = Evade2::Listing;

  void list_rays(const State& state, const Situation2& now, auto& rays) const {
    rays.mind = evade.list_rays(state.evade, now, now.targets, rays);
  }

  Intent2 think(State& state, const Situation2& now, auto& tick) const {
    return first_of(evade.steer(state.evade, now, now.targets, tick.rays.mind, tick.rays),
                    wander.steer(state.wander, now));
  }
};

TEST_CASE("a mind lists a behaviour's rays with its own, and so leaves by the door") {
  const StaticWorld2 world{wall<vec2>(-5, -5, 5, -4), wall<vec2>(-5, 4, 5, 5),
                           wall<vec2>(-5, -5, -4, 5), wall<vec2>(4, -5, 4.2, 0),
                           wall<vec2>(4, 1.5, 4.2, 5)};
  const Agent2D<Deer> deer;
  auto state = deer.spawn(1);
  Body2 body{.position = {-2, -2}};
  const Target2 wolf;
  bool saw_door = false;
  for (int i = 0; i < 20 * 60 && body.position.x < 6; ++i) {
    const auto command = deer.tick(state, {.body = body, .targets = wolf, .dt = tick}, world);
    REQUIRE_FALSE(kit::obey(body, command, deer.config().radius, tick, world));
    saw_door |= state.mind.evade.has_route && state.mind.evade.end.x > 5;
  }
  CHECK(saw_door);
  CHECK(body.position.x >= 6);
}

}  // namespace test::combining
