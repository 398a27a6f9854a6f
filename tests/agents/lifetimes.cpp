#include <memory>
#include <support/basics.hpp>
#include <thigmo/agents/guard.hpp>

// Lists that are written as temporaries and then kept. AddressSanitizer finds one that dangles.
namespace test::lifetimes {

/// On the heap, and made in a frame that is gone by the time it is used.
std::unique_ptr<Guard::Input> input_for(int spelling) {
  Guard::Input input{.waypoints = vec3{0, 0, 2}, .dt = tick};
  if (spelling == 1) input.waypoints = {{0, 0, 2}, {5, 0, 2}, {5, 0, 5}};
  if (spelling == 2) input.waypoints = std::array{vec3(0, 0, 2), vec3(5, 0, 2)};
  return std::make_unique<Guard::Input>(input);
}

TEST_CASE("an input keeps waypoints that were temporaries") {
  const Guard guard;
  for (const int spelling : {0, 1, 2}) {
    Guard::State state = guard.spawn(1);
    const vec3 velocity = guard.tick(state, *input_for(spelling), StaticWorld3{}).velocity;
    CHECK(normalize(velocity).z == about(1));
  }
}

TEST_CASE("a target keeps samples that were a braced list") {
  const Guard guard;
  Guard::State state = guard.spawn(1);
  const StaticWorld3 low_wall(Shape3::box({3, -1, -5}, {3.5F, 0.5F, 5}));
  const Target3 player{.position = {5, 0, 0}, .samples = {{0, 0, 0}, {0, 1.7, 0}}};
  CHECK(
      guard.tick(state, {.targets = player, .dt = tick}, low_wall).events.has(Event::sight_gained));
}

}  // namespace test::lifetimes
