#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "moving_ai.hpp"

namespace bench {

/// The baseline: textbook A* on dense arrays, to 8 or 26 neighbours with no corner cutting.
/// The arrays are its warm cache, and stamps save clearing them between searches. Like the planner,
/// it weights its estimate and expands nothing twice.
class PlainAStar {
 public:
  PlainAStar(const VoxelMap& map, float weight)
      : weight_(weight), padding_(1, 1, map.is_3d ? 1 : 0), size_(map.size + 2 * padding_) {
    const int count = size_.x * size_.y * size_.z;
    nodes_.resize(static_cast<std::size_t>(count));
    is_open_.resize(nodes_.size());
    for (int i = 0; i < count; ++i)
      is_open_[static_cast<std::size_t>(i)] = map.is_blocked(cell_at(i)) ? 0 : 1;
    for (int i = 0; i < 27; ++i) {
      const glm::ivec3 step(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
      if (step == glm::ivec3(0) || std::abs(step.z) > padding_.z) continue;
      moves_.push_back({step, offset_of(step), glm::length(glm::vec3(step)), 0});
    }
    for (Move& move : moves_) {
      for (std::size_t i = 0; i < moves_.size(); ++i) {
        const glm::ivec3 part = moves_[i].step;
        if (part * (part - move.step) == glm::ivec3(0)) move.needs |= 1U << i;
      }
    }
  }

  /// The length of its path, if there is one.
  std::optional<float> search(const glm::ivec3& start, const glm::ivec3& goal) {
    ++stamp_;
    heap_.clear();
    const int last = offset_of(goal + padding_);
    reach(offset_of(start + padding_), 0, goal - start);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end());
      const Entry entry = heap_.back();
      heap_.pop_back();
      if (entry.cost > node(entry.index).cost) continue;
      if (entry.index == last) return entry.cost;
      node(entry.index).cost = -1;
      expand(entry, goal);
    }
    return std::nullopt;
  }

 private:
  struct Node {
    float cost = 0;
    std::uint32_t stamp = 0;
  };
  struct Move {
    glm::ivec3 step;
    int offset;
    float length;
    std::uint32_t needs;  // a bit for each move whose cell must be open
  };
  struct Entry {
    float estimate;
    float cost;
    int index;
    // Ties go to the node that is farther along.
    bool operator<(const Entry& other) const {
      return estimate != other.estimate ? estimate > other.estimate : cost < other.cost;
    }
  };

  [[nodiscard]] int offset_of(const glm::ivec3& step) const {
    return (step.z * size_.y + step.y) * size_.x + step.x;
  }
  [[nodiscard]] glm::ivec3 cell_at(int index) const {
    return glm::ivec3(index % size_.x, index / size_.x % size_.y, index / size_.x / size_.y) -
           padding_;
  }
  Node& node(int index) { return nodes_[static_cast<std::size_t>(index)]; }

  void reach(int index, float cost, const glm::ivec3& to_goal) {
    const int x = std::abs(to_goal.x);
    const int y = std::abs(to_goal.y);
    const int z = std::abs(to_goal.z);
    const int most = std::max({x, y, z});
    const int least = std::min({x, y, z});
    const float rest = static_cast<float>(most) +
                       0.41421356F * static_cast<float>(x + y + z - most - least) +
                       0.31783724F * static_cast<float>(least);
    node(index) = {cost, stamp_};
    heap_.push_back({cost + weight_ * rest, cost, index});
    std::push_heap(heap_.begin(), heap_.end());
  }

  void expand(const Entry& entry, const glm::ivec3& goal) {
    const std::uint8_t* const here = &is_open_[static_cast<std::size_t>(entry.index)];
    std::uint32_t open = 0;
    for (std::size_t i = 0; i < moves_.size(); ++i)
      open |= std::uint32_t{here[moves_[i].offset]} << i;
    const glm::ivec3 to_goal = goal - cell_at(entry.index);
    for (const Move& move : moves_) {
      if ((open & move.needs) != move.needs) continue;
      const Node& next = node(entry.index + move.offset);
      const float cost = entry.cost + move.length;
      // A gain this small is rounding.
      if (next.stamp != stamp_ || cost + 2e-3F < next.cost)
        reach(entry.index + move.offset, cost, to_goal - move.step);
    }
  }

  float weight_;
  glm::ivec3 padding_;
  glm::ivec3 size_;
  std::vector<std::uint8_t> is_open_;
  std::vector<Node> nodes_;
  std::vector<Move> moves_;
  std::vector<Entry> heap_;
  std::uint32_t stamp_ = 0;
};

}  // namespace bench
