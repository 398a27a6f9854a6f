#pragma once

#include <algorithm>
#include <kit/bodies.hpp>
#include <scenes/walls.hpp>
#include <span>
#include <vector>

namespace demo {

/// Drawn walls that are low enough to shoot over, and that zombies wear down.
class Barricades {
 public:
  [[nodiscard]] static thigmo::Shape2 shape_of(const Wall& wall) {
    return thigmo::Shape2::segment(wall.from, wall.to, Walls::id)
        .stopping({thigmo::Purpose::avoid, thigmo::Purpose::plan});
  }

  /// Lets the bodies of team 0 claw for `seconds` at the walls that they touch. Returns those that
  /// still stand.
  std::vector<Wall> wear_down(std::span<const Wall> walls, std::span<const thigmo::Body2> bodies,
                              float seconds) {
    std::vector<Wall> standing;
    std::vector<Wear> wear;
    for (const Wall& wall : walls) {
      const thigmo::Shape2 shape = shape_of(wall);
      const auto claws =
          std::count_if(bodies.begin(), bodies.end(), [&](const thigmo::Body2& body) {
            return body.team == 0 && glm::distance(kit::nearest_point(shape, body.position),
                                                   body.position) < body.radius + reach;
          });
      const float share = wear_of(wall) + seconds * static_cast<float>(claws) / strength;
      if (share >= 1) continue;
      standing.push_back(wall);
      wear.push_back({wall, share});
    }
    wear_ = std::move(wear);
    return standing;
  }

  /// They redden as they wear.
  void paint(Painter& painter, const View& view, std::span<const Wall> walls) const {
    for (const Wall& wall : walls) {
      painter.add({.layer = Layer::walls, .stroke = colours::red.faded(wear_of(wall)), .width = 6},
                  std::array{view(wall.from), view(wall.to)});
    }
  }

 private:
  static constexpr float reach = 0.5F;    // m from a zombie's surface
  static constexpr float strength = 150;  // s of clawing by one zombie

  struct Wear {
    Wall wall;
    float share;
  };

  [[nodiscard]] float wear_of(const Wall& wall) const {
    const auto found =
        std::find_if(wear_.begin(), wear_.end(), [&](const Wear& one) { return one.wall == wall; });
    return found != wear_.end() ? found->share : 0;
  }

  std::vector<Wear> wear_;
};

}  // namespace demo
