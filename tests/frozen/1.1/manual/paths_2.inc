#include <thigmo/thigmo.hpp>
#include <vector>

std::vector<glm::vec2> my_search(glm::vec2 start, glm::vec2 goal);  // the corners after the start

struct MyNavigator {
  thigmo::PathResult find_path(const thigmo::PathRequest2& request, std::span<glm::vec2> corners) {
    const auto path = my_search(request.start, request.goal);
    if (path.empty()) return {thigmo::PathStatus::no_path};
    std::size_t count = 0;
    for (; count < path.size() && count < corners.size(); ++count) corners[count] = path[count];
    return {count < path.size() ? thigmo::PathStatus::truncated : thigmo::PathStatus::complete, count};
  }
};
