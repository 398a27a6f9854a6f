// Ticks a crowd that is stored in plain arrays with oneTBB, under a cap on rays per frame.
// A tick writes only its own drone's state, so there is nothing to lock.
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <kit/bodies.hpp>
#include <kit/city.hpp>
#include <thigmo/steering/neighbour_grid.hpp>
#include <thigmo/thigmo.hpp>
#include <vector>

namespace {

constexpr std::size_t crowd_size = 2000;
constexpr std::size_t ray_budget = 2 * crowd_size;  // a frame; they would like 2.5 each
constexpr int frames = 5 * 60;
constexpr float dt = 1.0F / 60;

struct Crowd {
  thigmo::Drone2D drone;
  std::vector<thigmo::Body2> bodies;
  std::vector<thigmo::Target2> goals;
  std::vector<thigmo::Drone2D::State> states;
  std::vector<thigmo::RayClaim> claims{crowd_size};
  std::vector<kit::Contacts> contacts{crowd_size};
  thigmo::NeighbourGrid2 grid;

  explicit Crowd(const kit::City<glm::vec2>& city) {
    thigmo::Random random(1);
    for (thigmo::Id id = 0; id < crowd_size; ++id) {
      bodies.push_back({.position = city.free_point(random), .id = id});
      goals.push_back({.position = city.far_point(random, bodies.back().position)});
      states.push_back(drone.spawn(id));
    }
  }

  // Returns the rays that were cast.
  std::size_t tick(const thigmo::StaticWorld2& world) {
    const auto input_of = [&](std::size_t i) {
      return thigmo::Drone2D::Input{.body = bodies[i], .targets = goals[i], .dt = dt};
    };

    // Every drone says how many rays it wants, and the budget goes to those who waited longest.
    tbb::parallel_for(std::size_t{0}, crowd_size, [&](std::size_t i) {
      claims[i].rays = drone.list_rays(states[i], input_of(i)).size();
    });
    const std::size_t granted = thigmo::grant_rays(claims, ray_budget);

    // The grid keeps a copy of the bodies, so they may move while it is being asked.
    const float radius = drone.config().radius;
    grid.rebuild(bodies, 3);
    tbb::parallel_for(std::size_t{0}, crowd_size, [&](std::size_t i) {
      std::array<thigmo::Body2, 10> room;
      thigmo::Drone2D::Input input = input_of(i);
      input.neighbours = grid.neighbours_of(i, room);
      input.may_cast = claims[i].granted;
      const auto command = drone.tick(states[i], input, world);
      contacts[i].record(kit::obey(bodies[i], command, radius, dt, world), dt);
    });
    return granted;
  }

  [[nodiscard]] float mean_distance_to_go() const {
    float sum = 0;
    for (std::size_t i = 0; i < crowd_size; ++i)
      sum += glm::distance(bodies[i].position, goals[i].position);
    return sum / crowd_size;
  }
};

}  // namespace

int main() {
  const kit::City<glm::vec2> city(16);
  Crowd crowd(city);
  const float distance_at_first = crowd.mean_distance_to_go();
  std::size_t most_rays = 0;
  for (int frame = 0; frame < frames; ++frame)
    most_rays = std::max(most_rays, crowd.tick(city.world));

  const float progress = distance_at_first - crowd.mean_distance_to_go();
  int contacts = 0;
  for (const kit::Contacts& own : crowd.contacts) contacts += own.count();
  const float contact_rate = static_cast<float>(contacts) / (crowd_size * frames * dt / 60);
  std::printf("%zu drones came %.1f m nearer their goals in %g s\n", crowd_size, progress,
              frames * dt);
  std::printf("most rays in a frame: %zu, of a budget of %zu\n", most_rays, ray_budget);
  std::printf("wall contacts per drone-minute: %.2f\n", contact_rate);
  return progress > 5 && most_rays <= ray_budget && contact_rate <= 0.5F ? 0 : 1;
}
