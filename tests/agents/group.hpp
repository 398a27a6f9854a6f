#pragma once

#include <kit/throng.hpp>
#include <support/actor.hpp>

namespace test::groups {

/// Guards under orders, with a planner.
struct Scene : kit::Throng<Guard2D> {
  TestWorld<vec2> world;
  Actor<Guard2D>::Planner planner{world};

  explicit Scene(const std::vector<Shape2>& walls = {}) : world(walls) { leaves = false; }

  Member& send(const vec2& from, const vec2& to, float speed = 1.5F, float radius = 0.35F) {
    Member& member = add(from, {}, radius, speed);
    member.order = Intent2::go_to(to);
    return member;
  }

  void run(double seconds, float dt = 1.0F / 30) {
    for (const double end = time + seconds; time < end;) step(dt, world.fixed, world, planner);
    CHECK(collisions.count() == 0);
  }

  [[nodiscard]] std::size_t count(bool Guard2D::Command::*flag) const {
    const auto says = [&](const Member& member) {
      return member.command.*flag && glm::length(member.body.velocity) < 0.05F;
    };
    return static_cast<std::size_t>(std::count_if(members.begin(), members.end(), says));
  }
};

/// A wall along x = 0 that is `thickness` thick, with one gap.
inline std::vector<Shape2> door(double width, double thickness = 0.2) {
  return {wall<vec2>(0, width / 2, thickness, 40), wall<vec2>(0, -40, thickness, -width / 2)};
}

inline vec2 in_rows(int index, int columns, float spacing) {
  return vec2(index % columns, (index - index % columns) / columns) * spacing;
}

}  // namespace test::groups
