#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <kit/table.hpp>
#include <sstream>
#include <string>
#include <vector>

// The map and scenario formats of the Moving AI benchmarks, in 2D and 3D.
namespace bench {

/// A 2D map is one cell deep. Everything outside a map is blocked.
struct VoxelMap {
  bool is_3d = false;
  glm::ivec3 size{0};
  std::vector<bool> blocked;

  [[nodiscard]] bool holds(const glm::ivec3& cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < size.x && cell.y < size.y &&
           cell.z < size.z;
  }
  [[nodiscard]] std::size_t index_of(const glm::ivec3& cell) const {
    const int index = (cell.z * size.y + cell.y) * size.x + cell.x;
    return static_cast<std::size_t>(index);
  }
  [[nodiscard]] bool is_blocked(const glm::ivec3& cell) const {
    return !holds(cell) || blocked[index_of(cell)];
  }
};

struct Scenario {
  glm::ivec3 start{0};
  glm::ivec3 goal{0};
  double optimum = 0;
};

namespace detail {

/// Reads `values` from the start of a line, or says that the line should be `expected`.
template <class... Values>
void scan(const std::filesystem::path& file, const kit::TextLine& line, const char* expected,
          Values&... values) {
  std::istringstream stream(line.text);
  if (!(stream >> ... >> values))
    throw kit::FileError(file, line.number, std::string("expected ") + expected);
}

inline void allocate(const std::filesystem::path& file, VoxelMap& map) {
  const glm::dvec3 padded = glm::dvec3(map.size) + 2.0;
  if (map.size.x < 1 || map.size.y < 1 || map.size.z < 1 || padded.x * padded.y * padded.z > 2e9) {
    throw kit::FileError(file, "the map must have from 1 to about 2e9 cells");
  }
  map.blocked.resize(map.index_of(map.size - 1) + 1);
}

inline VoxelMap read_voxels(const std::filesystem::path& file,
                            const std::vector<kit::TextLine>& lines) {
  VoxelMap map{true, {}, {}};
  std::string word;
  scan(file, lines[0], "voxel X Y Z", word, map.size.x, map.size.y, map.size.z);
  allocate(file, map);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    glm::ivec3 cell(0);
    scan(file, lines[i], "X Y Z", cell.x, cell.y, cell.z);
    if (!map.holds(cell))
      throw kit::FileError(file, lines[i].number, "this voxel is outside the map");
    map.blocked[map.index_of(cell)] = true;
  }
  return map;
}

inline VoxelMap read_tiles(const std::filesystem::path& file,
                           const std::vector<kit::TextLine>& lines) {
  VoxelMap map{false, {0, 0, 1}, {}};
  std::size_t next = 0;
  for (std::string word; next < lines.size() && lines[next].text != "map"; ++next) {
    if (lines[next].text.starts_with("width")) scan(file, lines[next], "width N", word, map.size.x);
    if (lines[next].text.starts_with("height"))
      scan(file, lines[next], "height N", word, map.size.y);
  }
  allocate(file, map);
  for (int y = 0; y < map.size.y; ++y) {
    if (++next >= lines.size())
      throw kit::FileError(file, lines.back().number, "the map ends too soon");
    const std::string& row = lines[next].text;
    if (std::ssize(row) != map.size.x)
      throw kit::FileError(file, lines[next].number, "this row is not as wide as the map");
    for (int x = 0; x < map.size.x; ++x) {
      const char tile = row[static_cast<std::size_t>(x)];
      map.blocked[map.index_of({x, y, 0})] = tile != '.' && tile != 'G' && tile != 'S';
    }
  }
  return map;
}

}  // namespace detail

inline VoxelMap read_map(const std::filesystem::path& file) {
  const std::vector<kit::TextLine> lines = kit::read_lines(file);
  if (!lines.empty() && lines[0].text.starts_with("voxel")) return detail::read_voxels(file, lines);
  if (!lines.empty() && lines[0].text.starts_with("type")) return detail::read_tiles(file, lines);
  throw kit::FileError(file, 1, "expected a map, which starts with 'type' or 'voxel'");
}

inline std::vector<Scenario> read_scenarios(const std::filesystem::path& file,
                                            const VoxelMap& map) {
  std::vector<Scenario> scenarios;
  for (const kit::TextLine& line : kit::read_lines(file)) {
    const bool names_map = line.text.ends_with(".3dmap");
    if (line.text.starts_with("version") || names_map) continue;
    Scenario& next = scenarios.emplace_back();
    if (map.is_3d) {
      detail::scan(file, line, "start X Y Z, goal X Y Z and a length", next.start.x, next.start.y,
                   next.start.z, next.goal.x, next.goal.y, next.goal.z, next.optimum);
    } else {
      std::string unused;
      detail::scan(file, line, "bucket, map, width, height, start X Y, goal X Y and a length",
                   unused, unused, unused, unused, next.start.x, next.start.y, next.goal.x,
                   next.goal.y, next.optimum);
    }
    if (!map.holds(next.start) || !map.holds(next.goal))
      throw kit::FileError(file, line.number, "the start or the goal is outside the map");
  }
  if (scenarios.empty()) throw kit::FileError(file, "lists no scenario");
  return scenarios;
}

}  // namespace bench
