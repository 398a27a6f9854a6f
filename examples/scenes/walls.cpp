#include <algorithm>
#include <array>
#include <scenes/walls.hpp>
#include <utility>

namespace demo {

Walls::Walls(std::vector<View> views, const thigmo::Bounds2& ground, Build build)
    : views_(std::move(views)), ground_(ground), build_(std::move(build)) {}

bool Walls::draw(glm::vec2 from, glm::vec2 to) {
  const View& view = views_[nearest_view(views_, from)];
  const Wall wall{ground_.nearest(view.place_at(from)), ground_.nearest(view.place_at(to))};
  if (walls_.size() == most || glm::distance(wall.from, wall.to) < 0.3F) return false;
  walls_.push_back(wall);
  build_(walls_);
  return true;
}

bool Walls::remove(const Click& click) {
  const View& view = views_[nearest_view(views_, click.at)];
  const auto gap_to = [&](const Wall& wall) {
    // A wall that stands up in the picture can be hit anywhere on its face.
    const thigmo::Bounds2 below = thigmo::Bounds2::around(click.at, click.at - view.z * height);
    return below.distance_to(view(wall.from), view(wall.to));
  };
  const auto nearest =
      std::min_element(walls_.begin(), walls_.end(),
                       [&](const Wall& a, const Wall& b) { return gap_to(a) < gap_to(b); });
  if (nearest == walls_.end() || gap_to(*nearest) > click.reach) return false;
  walls_.erase(nearest);
  build_(walls_);
  return true;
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
