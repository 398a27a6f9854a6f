#include <algorithm>
#include <array>
#include <scenes/walls.hpp>
#include <utility>

namespace demo {

namespace {

/// The part of a wall that is on the ground. It has no length if none is.
Wall clipped(const Wall& wall, const thigmo::Bounds2& ground) {
  const glm::vec2 span = wall.to - wall.from;
  float first = 0;
  float last = 1;
  for (int axis = 0; axis < 2; ++axis) {
    if (span[axis] == 0) {
      if (ground.nearest(wall.from)[axis] != wall.from[axis]) return {};
      continue;
    }
    const float lower = (ground.lower[axis] - wall.from[axis]) / span[axis];
    const float upper = (ground.upper[axis] - wall.from[axis]) / span[axis];
    first = std::max(first, std::min(lower, upper));
    last = std::min(last, std::max(lower, upper));
  }
  return first < last ? Wall{wall.from + span * first, wall.from + span * last} : Wall{};
}

}  // namespace

Walls::Walls(std::vector<View> views, const thigmo::Bounds2& ground, Build build,
             ShowsGround shows_ground)
    : views_(std::move(views)),
      ground_(ground),
      build_(std::move(build)),
      shows_ground_(std::move(shows_ground)) {}

Refusal Walls::draw(glm::vec2 from, glm::vec2 to) {
  constexpr float shortest = 0.3F;  // m
  const View& view = views_[nearest_view(views_, from)];
  const Wall dragged{view.place_at(from), view.place_at(to)};
  const Wall wall = clipped(dragged, ground_);
  if (glm::distance(dragged.from, dragged.to) < shortest) return "Drag farther to draw a wall.";
  if (shows_ground_ && !(shows_ground_(from) && shows_ground_(to)))
    return "A wall must begin and end on the ground, not on a block or the upper floor.";
  if (glm::distance(wall.from, wall.to) < shortest) return "That is outside the level.";
  if (walls_.size() == most) return "There is no room for more walls. Remove one first.";
  walls_.push_back(wall);
  build_(walls_);
  return "";
}

Refusal Walls::remove(const Click& click) {
  const View& view = views_[nearest_view(views_, click.at)];
  const auto gap_to = [&](const Wall& wall) {
    // A wall that stands up in the picture can be hit anywhere on its face.
    const thigmo::Bounds2 below = thigmo::Bounds2::around(click.at, click.at - view.z * height);
    return below.distance_to(view(wall.from), view(wall.to));
  };
  const auto nearest =
      std::min_element(walls_.begin(), walls_.end(),
                       [&](const Wall& a, const Wall& b) { return gap_to(a) < gap_to(b); });
  if (nearest == walls_.end() || gap_to(*nearest) > click.reach)
    return "There is no wall of yours there.";
  walls_.erase(nearest);
  build_(walls_);
  return "";
}

void Walls::set(const std::vector<Wall>& walls) {
  if (walls == walls_) return;
  walls_ = walls;
  build_(walls_);
}

void Walls::paint(Painter& painter) const {
  for (const View& view : views_) {
    const glm::vec2 up = view.z * height;
    for (const Wall& wall : walls_) {
      const glm::vec2 from = view(wall.from);
      const glm::vec2 to = view(wall.to);
      if (up != glm::vec2(0)) {
        painter.polygon(Layer::walls, std::array{from, to, to + up, from + up},
                        colours::chalk.faded(0.25F), colours::chalk);
      }
      painter.add({.layer = Layer::walls, .stroke = colours::chalk, .width = 6},
                  std::array{from, to});
    }
  }
}

}  // namespace demo
