#include <DetourCrowd.h>

#include <array>
#include <cstdio>
#include <exception>
#include <kit/engines/navmesh.hpp>
#include <stdexcept>

#include "../flock.hpp"

namespace {

using City = kit::City<glm::vec2>;

kit::Mesh mesh_of(const City& city) {
  kit::Mesh mesh;
  mesh.add_floor({-2, 0, -2}, {city.bounds.upper.x + 2, 0, city.bounds.upper.y + 2});
  // Too low to stand in, so that Recast finds no floor inside them.
  for (const thigmo::Shape2& box : city.world.shapes())
    mesh.add_box({box.a.x, 0, box.a.y}, {box.b.x, 1.5F, box.b.y});
  return mesh;
}

/// DetourCrowd's agents with the drones' body and separation range, and with obstacle avoidance and
/// path optimisation off. Their paths are found outside the timing, so none waits in Detour's
/// queue.
class DetourCrowd {
 public:
  DetourCrowd(const City& city, std::size_t count, const thigmo::Drone2D::Config& drone)
      : city_(&city),
        navmesh_(mesh_of(city), drone.radius, 0.25F),
        count_(static_cast<int>(count)) {
    if (!crowd_.init(count_, drone.radius, &navmesh_.mesh()))
      throw std::runtime_error("DetourCrowd could not be set up");
    dtCrowdAgentParams body{};
    body.radius = drone.radius;
    body.height = 1.8F;
    body.maxAcceleration = drone.motor.thrust;
    body.maxSpeed = drone.motor.top_speed;
    body.collisionQueryRange = drone.separation.spacing * drone.radius;
    body.separationWeight = drone.separation.strength;
    body.updateFlags = DT_CROWD_SEPARATION;
    for (int i = 0; i < count_; ++i) {
      const glm::vec2 start = city.free_point(random_);
      send_far(*crowd_.getEditableAgent(
          crowd_.addAgent(std::array{start.x, 0.0F, start.y}.data(), &body)));
    }
    for (int warm_up = 0; warm_up < 60; ++warm_up) frame();
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(count_); }
  void frame() { crowd_.update(bench::frame_time, nullptr); }

  void refresh() {
    for (int i = 0; i < count_; ++i) {
      dtCrowdAgent& agent = *crowd_.getEditableAgent(i);
      if (glm::distance(on_ground(agent.npos), on_ground(agent.targetPos)) < 10) send_far(agent);
    }
  }

  /// m/s.
  double mean_speed() {
    double sum = 0;
    for (int i = 0; i < count_; ++i) sum += glm::length(on_ground(crowd_.getAgent(i)->vel));
    return sum / count_;
  }

 private:
  static glm::vec2 on_ground(const float* v) { return {v[0], v[2]}; }

  void send_far(dtCrowdAgent& agent) {
    const glm::vec2 goal = city_->far_point(random_, on_ground(agent.npos));
    const dtNavMeshQuery& query = navmesh_.query();
    query.findNearestPoly(std::array{goal.x, 0.0F, goal.y}.data(),
                          std::array{2.0F, 0.5F, 2.0F}.data(), crowd_.getFilter(0),
                          &agent.targetRef, agent.targetPos);
    std::array<dtPolyRef, 255> corridor;
    int length = 0;
    if (dtStatusFailed(query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos,
                                      agent.targetPos, crowd_.getFilter(0), corridor.data(),
                                      &length, corridor.size())))
      throw std::runtime_error("Detour found no path across the city");
    agent.corridor.setCorridor(agent.targetPos, corridor.data(), length);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
  }

  const City* city_;
  kit::NavMesh navmesh_;
  dtCrowd crowd_;
  thigmo::Random random_{2};
  int count_;
};

}  // namespace

int main() try {
  const City city;
  bench::Flock flock(city, bench::usual_crowd);
  DetourCrowd detour(city, bench::usual_crowd, flock.agent.config());
  const double ratio = bench::cost_ratio(detour, flock, 9);
  if (detour.mean_speed() < flock.agent.config().motor.top_speed / 2)
    throw std::runtime_error("Detour's agents are not under way");
  bench::print_figure("detour_crowd_speedup", ratio);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
