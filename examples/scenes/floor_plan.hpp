#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <scenes/player.hpp>
#include <stdexcept>
#include <thigmo/world/static_world.hpp>
#include <tuple>
#include <vector>

namespace demo {

/// Finds where to play in a level that says nothing but where its walls are.
class FloorPlan {
 public:
  FloorPlan(const thigmo::StaticWorld2& world, const thigmo::Bounds2& region)
      : world_(&world), lower_(region.lower), size_((region.upper - region.lower) / cell_size) {
    for (int cell = 0; cell < size_.x * size_.y; ++cell)
      is_free_.push_back(world.clearance({centre_of(cell), room}) >= room);
  }

  /// The largest closed room, if it is a fair part of the `level` that the walls span. Failing
  /// that, the space that covers most of the level, or else the largest.
  [[nodiscard]] std::vector<glm::vec2> main_area(const thigmo::Bounds2& level) const {
    const glm::vec2 extent = level.upper - level.lower;
    const float fair_part = std::max(extent.x * extent.y / 10, 6.0F);  // m²
    const auto merit_of = [&](const std::vector<int>& area) {
      float inside = 0;  // m²
      bool is_closed = true;
      for (const int cell : area) {
        if (level.nearest(centre_of(cell)) == centre_of(cell)) inside += cell_size * cell_size;
        is_closed = is_closed && !is_on_edge(cell);
      }
      if (inside < fair_part) return std::tuple(false, 0.0F, area.size());
      return std::tuple(is_closed, inside, area.size());
    };
    std::vector<int> parents(is_free_.size(), unreached);
    std::vector<int> best;
    for (int cell = 0; cell < size_.x * size_.y; ++cell) {
      const std::vector<int> area = flood(cell, parents);
      if (!area.empty() && merit_of(area) > merit_of(best)) best = area;
    }
    if (best.empty()) throw std::domain_error("the walls leave no gap as wide as the player");
    std::vector<glm::vec2> places(best.size());
    std::transform(best.begin(), best.end(), places.begin(),
                   [&](int cell) { return centre_of(cell); });
    return places;
  }

  /// A round trip from the left of an area to its right, its top and its bottom.
  [[nodiscard]] std::vector<Stop<glm::vec2>> tour(const std::vector<glm::vec2>& area) const {
    thigmo::Bounds2 bounds{area[0], area[0]};
    for (const glm::vec2& place : area) bounds = bounds.with({place, place});
    const auto place_at = [&](float right, float down) {
      const glm::vec2 wanted = glm::mix(bounds.lower, bounds.upper, glm::vec2(right, down));
      return *std::min_element(area.begin(), area.end(), [&](glm::vec2 a, glm::vec2 b) {
        return glm::distance(a, wanted) < glm::distance(b, wanted);
      });
    };
    std::vector<Stop<glm::vec2>> stops = {{place_at(0.25F, 0.5F)}};
    for (const glm::vec2& sight :
         {place_at(0.8F, 0.65F), place_at(0.6F, 0.3F), place_at(0.35F, 0.72F), stops[0].place}) {
      walk(stops, sight);
      stops.back().wait = 1.5F;
    }
    return stops;
  }

 private:
  static constexpr float cell_size = 0.2F;  // m; less than `room`, so no step crosses a wall
  static constexpr float room = 0.35F;      // m round the player's centre
  static constexpr int unreached = -1;

  [[nodiscard]] glm::vec2 centre_of(int cell) const {
    return lower_ + (glm::vec2(glm::ivec2(cell % size_.x, cell / size_.x)) + 0.5F) * cell_size;
  }

  [[nodiscard]] int cell_of(glm::vec2 point) const {
    const glm::ivec2 cell((point - lower_) / cell_size);
    return cell.x + cell.y * size_.x;
  }

  [[nodiscard]] bool is_on_edge(int cell) const {
    return cell % size_.x == 0 || cell % size_.x == size_.x - 1 || cell < size_.x ||
           cell >= size_.x * (size_.y - 1);
  }

  /// The free cells newly reached from `start`. Each one's parent is a step nearer the start.
  std::vector<int> flood(int start, std::vector<int>& parents) const {
    std::vector<int> reached;
    const auto reach = [&](int cell, int parent) {
      const auto index = static_cast<std::size_t>(cell);
      if (index >= is_free_.size() || !is_free_[index] || parents[index] != unreached) return;
      parents[index] = parent;
      reached.push_back(cell);
    };
    reach(start, start);
    for (std::size_t done = 0; done < reached.size();) {
      const int cell = reached[done++];
      if (cell % size_.x > 0) reach(cell - 1, cell);
      if (cell % size_.x < size_.x - 1) reach(cell + 1, cell);
      reach(cell - size_.x, cell);
      reach(cell + size_.x, cell);
    }
    return reached;
  }

  /// Adds the corners of a way from the last stop to `goal`.
  void walk(std::vector<Stop<glm::vec2>>& stops, glm::vec2 goal) const {
    std::vector<int> parents(is_free_.size(), unreached);
    flood(cell_of(goal), parents);
    for (int cell = cell_of(stops.back().place); cell != cell_of(goal);) {
      const int next = parents[static_cast<std::size_t>(cell)];
      const glm::vec2 leg = centre_of(next) - stops.back().place;
      if (world_->sweep_hits({stops.back().place, normalize(leg), length(leg)}, room * 0.9F))
        stops.push_back({centre_of(cell)});
      cell = next;
    }
    stops.push_back({goal});
  }

  const thigmo::StaticWorld2* world_;
  glm::vec2 lower_;
  glm::ivec2 size_;
  std::vector<bool> is_free_;
};

}  // namespace demo
