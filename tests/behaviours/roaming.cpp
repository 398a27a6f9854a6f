// The defining figure of each behaviour that roams or follows.
#include <behaviours/stage.hpp>
#include <thigmo/steering/neighbour_grid.hpp>

namespace test::roaming {

TEST_CASE_TEMPLATE("wander turns smoothly, and alike at 15 and 240 Hz", V, vec2, vec3) {
  const Wander<V> wander;
  std::vector<V> ends;
  for (const int hz : {15, 240}) {
    Flier<V> flier;
    flier.dt = 1 / static_cast<float>(hz);
    auto state = wander.spawn(Random(5));
    const auto mind = [&](const Situation<V>& now) { return wander.steer(state, now); };
    flier.run(1, mind);
    double turned = 0;
    double rate = -1;
    for (int i = 0; i < 30 * 15; ++i) {
      const V before = flier.body.velocity;
      flier.run(1.0F / 15, mind);
      const double next = angle_between(before, flier.body.velocity) * 15;
      CHECK(next < 1.2 * wander.turn_rate);
      if (rate >= 0) CHECK(std::abs(next - rate) * 15 < 3.5 * wander.turn_rate);
      rate = next;
      turned += rate / 15;
    }
    CHECK(turned > 10);
    CHECK(glm::length(flier.body.velocity) == about(wander.speed, 0.01));
    ends.push_back(flier.body.position);
  }
  CHECK(glm::distance(ends[0], ends[1]) < 0.5F);  // after 46 m
}

TEST_CASE_TEMPLATE("an orbit keeps its radius, speed and sense round a moving centre", V, vec2,
                   vec3) {
  for (const float dt : {1.0F / 15, 1.0F / 240}) {
    for (const bool clockwise : {false, true}) {
      Flier<V> flier;
      flier.dt = dt;
      Target<V> centre{.position = V(1), .velocity = ground<V>(0.8)};
      const auto mind = [&](const Situation<V>& now) {
        const auto intent = Orbit<V>{.clockwise = clockwise}.steer(now, centre);
        centre.position += centre.velocity * dt;
        return intent;
      };
      flier.run(6, mind);
      for (int i = 0; i < 12; ++i) {
        flier.run(1, mind);
        const V out = flier.body.position - centre.position;
        CHECK(glm::length(out) == about(4, 0.02));
        const V left = math::perpendicular(glm::normalize(out), unit_along<V>(Axis::y));
        CHECK(dot(flier.body.velocity - centre.velocity, left) == about(clockwise ? -2 : 2, 0.02));
      }
    }
  }
}

TEST_CASE_TEMPLATE("a wingman holds its offset within 0.2 m at 6 m/s", V, vec2, vec3) {
  const V up = unit_along<V>(Axis::y);
  for (const float dt : {1.0F / 15, tick, 1.0F / 240}) {
    for (const float turn_rate : {0.0F, 0.2F}) {
      const Follow<V> follow{.slot = {-2, 2, 1}};
      typename Follow<V>::State state;
      Flier<V> flier(ground<V>(-5));
      flier.dt = dt;
      flier.config.motor.top_speed = 8;
      Target<V> leader{.velocity = ground<V>(6)};
      float worst = 0;
      for (float time = 0; time < 20; time += dt) {
        flier.fly(follow.steer(state, flier.situation(), leader));
        leader.position += leader.velocity * dt;
        const V slot = leader.position + follow.slot.offset(leader.velocity / 6.0F, up);
        if (time > 8) worst = std::max(worst, flier.distance_to(slot));
        leader.velocity = math::rotated(leader.velocity, turn_rate * dt);
      }
      CHECK(worst < 0.2F);
    }
  }
  CHECK(Slot<>{0, 1}.offset(vec2(1, 0), vec2(0, 1)) == vec2(0, 1));
}

TEST_CASE_TEMPLATE("a bodyguard stays on the line, and a mimic at the velocity", V, vec2, vec3) {
  Target<V> ward{.position = ground<V>(2, 2), .velocity = ground<V>(1)};
  Target<V> threat{.position = ground<V>(9, -5), .velocity = ground<V>(0, 2)};
  for (const float leash : {100.0F, 1.5F}) {
    Flier<V> guard(ward.position);
    guard.run(8, [&](const Situation<V>& now) {
      const auto intent = Interpose<V>{.leash = leash}.steer(now, ward, threat);
      ward.position += ward.velocity * now.dt;
      threat.position += threat.velocity * now.dt;
      return intent;
    });
    const V line = threat.position - ward.position;
    CHECK(guard.distance_to(ward.position + math::limited(line / 2.0F, leash)) < 0.05F);
    CHECK(angle_between(guard.body.facing, line) < 0.02);
  }
  Flier<V> mimic;
  mimic.run(0.3F, [&](const Situation<V>& now) { return MatchVelocity<V>{}.steer(now, threat); });
  CHECK(glm::distance(mimic.body.velocity, threat.velocity) < 1e-4F);
}

TEST_CASE_TEMPLATE("a line that crosses and retraces itself is followed to its end", V, vec2,
                   vec3) {
  const std::vector<V> line = {ground<V>(0), ground<V>(10),   ground<V>(10, 6), ground<V>(10, 6),
                               V(nan),       ground<V>(5, 6), ground<V>(5, -6), ground<V>(5, -2)};
  for (const float dt : {1.0F / 15, 1.0F / 240}) {
    Flier<V> flier;
    flier.dt = dt;
    typename FollowLine<V>::State state;
    std::vector<float> misses(line.size(), 9);
    float worst = 0;
    flier.run(16, [&](const Situation<V>& now) {
      float off = 9;
      V from = line[0];
      for (std::size_t i = 0; i < line.size(); ++i) {
        if (!is_finite(line[i])) continue;
        misses[i] = std::min(misses[i], flier.distance_to(line[i]));
        off = std::min(
            off, flier.distance_to(math::nearest_on_segment(from, line[i], flier.body.position)));
        from = line[i];
      }
      worst = std::max(worst, off);
      return FollowLine<V>{}.steer(state, now, line);
    });
    CHECK(worst < 0.5F);
    CHECK(std::count_if(misses.begin(), misses.end(), [](float miss) { return miss < 0.8F; }) == 7);
    CHECK(flier.distance_to(line.back()) < 0.05F);
  }
}

TEST_CASE("a loop is joined at the nearest leg and lapped, past a pillar on its corner") {
  const std::vector<vec2> loop = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
  const StaticWorld2 world{Shape2::ball({10, 0}, 1.5F), Shape2::ball({0, 5}, 1.2F)};
  Flier<vec2> flier({5, 12});
  FollowLine2::State state;
  std::vector<std::uint32_t> legs;
  const auto mind = [&](const Situation2& now) {
    const Intent2 intent = FollowLine2{.loops = true}.steer(state, now, loop);
    if (legs.empty() || legs.back() != state.leg) legs.push_back(state.leg);
    return intent;
  };
  flier.run(40, mind, world);
  REQUIRE(legs.size() > 8);
  for (std::size_t i = 0; i < legs.size(); ++i) CHECK(legs[i] == (i + 2) % 4);

  Flier<vec2> in_lane({0, 0.8F});
  state = {};
  const std::vector<vec2> road = {{0, 0}, {50, 0}};
  in_lane.run(
      5, [&](const Situation2& now) { return FollowLine2{.width = 1}.steer(state, now, road); });
  CHECK(in_lane.body.position.y == about(0.8, 0.01));
}

TEST_CASE_TEMPLATE("a flow field's streamline is kept", V, vec2, vec3) {
  const auto whirl = [](const V& at) {
    return math::perpendicular(glm::normalize(at), unit_along<V>(Axis::y));
  };
  for (const float dt : {1.0F / 15, 1.0F / 240}) {
    Flier<V> flier(ground<V>(5));
    flier.dt = dt;
    flier.run(20, [&](const Situation<V>& now) { return FollowFlow<V>{}.steer(now, whirl); });
    CHECK(glm::length(flier.body.position) == about(5, 0.05));
    CHECK(glm::length(flier.body.velocity) == about(3.2, 0.01));
  }
}

TEST_CASE_TEMPLATE("nothing takes a body out of its bounds, and it roams all of them", V, vec2,
                   vec3) {
  const StayWithin<V> pen{.bounds = {V(-4), V(4)}, .margin = 0.2F};
  for (const float dt : {1.0F / 15, 1.0F / 240}) {
    Flier<V> flier(V(6));
    flier.dt = dt;
    flier.run(4, [&](const Situation<V>& now) { return pen.steer(now); });
    auto state = Wander<V>{}.spawn(Random(2));
    Bounds<V> seen{flier.body.position, flier.body.position};
    float time = 0;
    flier.run(130, [&](const Situation<V>& now) {
      seen = seen.with({now.mover.position, now.mover.position});
      time += dt;
      if (time > 125) return pen.steer(now, Intent<V>::go_to(V(-50)));
      if (time > 120) return pen.steer(now, Intent<V>::along(V(1)).at_speed(9));
      if (time + dt > 120) CHECK(seen.upper.x - seen.lower.x > 7);
      return pen.steer(now, Wander<V>{.speed = 3}.steer(state, now));
    });
    CHECK(pen.bounds.nearest(seen.lower) == seen.lower);
    CHECK(pen.bounds.nearest(seen.upper) == seen.upper);
  }
  CHECK_FALSE(pen.steer(Flier<V>().situation()).moves());
}

TEST_CASE_TEMPLATE("a flock of 200 aligns to 0.9 with no collision", V, vec2, vec3) {
  Random random(1);
  std::vector<Flier<V>> birds;
  std::vector<Body<V>> bodies;
  const int side = dimensions<V> == 2 ? 15 : 6;
  for (int i = 0; i < 200; ++i) {
    const glm::ivec3 cell(i % side, i / side % side, i / side / side);
    birds.emplace_back(V(cell) * 1.5F, static_cast<Id>(i));
    birds.back().body.facing = random_direction<V>(random);
    birds.back().dt = 1.0F / 20;
    bodies.push_back(birds.back().body);
  }
  std::vector<typename Flock<V>::State> states(birds.size());
  NeighbourGrid<V> grid;
  std::array<Body<V>, 12> room;
  float least = 9;
  for (int i = 0; i < 15 * 20; ++i) {
    grid.rebuild(bodies, Flock<V>{}.range);
    for (std::size_t j = 0; j < birds.size(); ++j) {
      const auto mates = grid.neighbours_of(j, room);
      birds[j].fly(Flock<V>{}.steer(states[j], birds[j].situation(), mates), {}, mates);
      bodies[j] = birds[j].body;
    }
    least = std::min(least, least_distance(bodies));
  }
  V sum(0);
  for (const Body<V>& body : bodies) sum += glm::normalize(body.velocity);
  CHECK(glm::length(sum) / 200 > 0.9F);
  CHECK(least > 0.6F);
}

}  // namespace test::roaming
