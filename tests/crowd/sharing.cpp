// Threads, the budget, and memory.
#include <kit/thread_pool.hpp>
#include <support/allocations.hpp>

#include "town.hpp"

namespace test::crowd {

TEST_CASE("any number of threads gives the same bits") {
  for (const std::uint32_t budget : {0U, 1500U, 20000U}) {
    CAPTURE(budget);
    Town alone({.budget = budget});
    alone.stage_battle();
    const std::uint64_t expected = alone.play(150);
    for (const int count : {1, 3}) {
      Town town({.budget = budget});
      town.stage_battle();
      kit::ThreadPool threads(count);
      std::uint64_t hash = 0;
      for (int i = 0; i < 150; ++i) {
        town.crowd.step(tick, town.world, town.planner, threads);
        hash = town.fingerprint(hash);
      }
      CHECK(hash == expected);
    }
  }
}

/// Notes a query from inside a job.
template <bool IsSafe>
struct WatchedWorld {
  static constexpr bool is_thread_safe = IsSafe;
  const bool* is_in_job;
  mutable bool was_asked_in_job = false;

  [[nodiscard]] std::optional<Hit2> raycast(const Ray2& /*ray*/) const {
    was_asked_in_job |= *is_in_job;
    return std::nullopt;
  }
  PathResult find_path(const PathRequest2& request, std::span<vec2> corners) {
    was_asked_in_job |= *is_in_job;
    corners[0] = request.goal;
    return {PathStatus::complete, 1};
  }
};

TEST_CASE_TEMPLATE("no job asks the planner, or a world that is not safe on threads", World,
                   WatchedWorld<true>, WatchedWorld<false>) {
  Crowd2<Agent2D<>> crowd;
  const auto kind = crowd.add_kind(Agent2D<>{});
  for (Id id = 0; id < 300; ++id) {
    crowd.add(kind, {.position = {0, id}, .id = id});
    crowd.order(id, Intent2::go_to({9, id}));
  }
  bool is_in_job = false;
  const World world{&is_in_job};
  World planner{&is_in_job};
  for (int i = 0; i < 30; ++i) {
    crowd.step(tick, world, planner, [&](std::size_t count, const auto& job) {
      is_in_job = true;
      for (std::size_t index = 0; index < count; ++index) job(index);
      is_in_job = false;
    });
  }
  CHECK(world.was_asked_in_job == World::is_thread_safe);
  CHECK_FALSE(planner.was_asked_in_job);
  CHECK(crowd.body(299)->position.x > 0.5F);
}

TEST_CASE("one budget caps the rays of senses, maps and paths, and all still get through") {
  Town town({.budget = 2500, .most_fields = 0});
  town.stage_battle();
  kit::ThreadPool threads(2);
  int most = 0;
  for (int i = 0; i < 60 * 20; ++i) {
    town.world.rays = 0;
    town.crowd.step(tick, town.world, town.planner, threads);
    most = std::max<int>(most, town.world.rays);
  }
  CHECK(most <= 2500);
  CHECK(most > 1250);
  for (Id id = 100; id < 400; ++id) REQUIRE(town.crowd.state(town.clerk, id)->follower.count > 0);
}

TEST_CASE("on threads too, senses take at most half of the budget, though all ask for a path") {
  Town town({.budget = 1000});
  town.build_yard();
  town.add_block(100, 300, {0, 0});
  for (Id id = 100; id < 400; ++id) town.crowd.order(id, Intent2::go_to({35, 10}));
  const CountedWorld sensed{town.world.solids};
  kit::ThreadPool threads(2);
  town.crowd.step(tick, sensed, town.planner, threads);
  CHECK(sensed.rays <= 500);
  CHECK(sensed.rays > 400);
}

TEST_CASE("many with one goal share a field, and so all set out much sooner") {
  const auto steps_until_all_have_paths = [](std::uint32_t most_fields) {
    Town town({.budget = 3000, .most_fields = most_fields});
    town.stage_battle();
    town.planner.learn({{-6, -11}, {46, 31}}, ~std::size_t{0});
    int steps = 0;
    for (Id id = 100; id < 400; ++id) {
      for (; steps < 2000 && town.crowd.state(town.clerk, id)->follower.count == 0; ++steps)
        town.step();
    }
    return steps;
  };
  CHECK(2 * steps_until_all_have_paths(12) < steps_until_all_have_paths(0));
}

TEST_CASE("more goals than fields are all reached") {
  Town town({.budget = 20000, .most_fields = 2});
  town.build_yard();
  town.add_block(0, 100, {10, 0});
  const auto goal_of = [](Id id) { return vec2(38, 6 * (id / 20)); };
  for (Id id = 0; id < 100; ++id) town.crowd.order(id, Intent2::go_to(goal_of(id)));
  town.step(60 * 60);
  for (Id id = 0; id < 100; ++id) CHECK(distance(town.place_of(id), goal_of(id)) < 4);
}

TEST_CASE("groups that set off together get their fields one step after another") {
  const auto first_allocations = [](Id groups) {
    Town town({.budget = 20000});
    town.build_yard();
    town.planner.learn({{-6, -11}, {46, 31}}, ~std::size_t{0});
    town.add_block(0, 100, {10, 0});
    for (Id id = 0; id < 100; ++id) town.crowd.order(id, Intent2::go_to({38, 6 * (id % groups)}));
    const int before = allocations();
    town.crowd.step(tick, town.world, town.planner);
    const int made = allocations() - before;
    town.step(20);
    for (Id id = 0; id < 100; ++id) CHECK(town.crowd.state(town.clerk, id)->follower.count > 0);
    return made;
  };
  CHECK(first_allocations(4) == first_allocations(1));
}

TEST_CASE("a step allocates nothing once the crowd has its size and its fields") {
  for (const std::uint32_t budget : {0U, 5000U}) {
    Town town({.interval = 2 * tick, .budget = budget});
    town.stage_battle();
    town.step(10);
    for (int i = 0; i < 400; ++i) {
      town.crowd.add_stimulus(Stimulus2::noise({30, 10}, 30));
      if (i % 50 == 0) town.crowd.remove(100 + Id(i));
      const int before = allocations();
      town.crowd.step(tick, town.world, town.planner);
      const int after = allocations();
      REQUIRE(after == before);
    }
  }
}

}  // namespace test::crowd
