#include <doctest/doctest.h>

#include <cmath>
#include <kit/engines/navmesh.hpp>
#include <thigmo/adapters/detour.hpp>

namespace {

using thigmo::DetourNavigator;
using thigmo::PathStatus;

static_assert(thigmo::Navigator<DetourNavigator, glm::vec3>);

kit::NavMesh& yard() {
  static kit::NavMesh mesh(kit::two_storeys(), 0.4F, 0.2F);
  return mesh;
}

constexpr glm::vec3 gate(2, 0.9F, 6);
constexpr glm::vec3 balcony(18, 3.9F, 10);
constexpr glm::vec3 under_balcony(18, 0.9F, 10);

struct Path {
  PathStatus status;
  std::vector<glm::vec3> corners;

  /// At the feet of a body whose centre is at `place`.
  [[nodiscard]] bool ends_below(const glm::vec3& place) const {
    return !corners.empty() && glm::distance(corners.back(), place - glm::vec3(0, 0.9F, 0)) < 0.25F;
  }
};

Path path(glm::vec3 start, glm::vec3 goal, std::size_t room = 32,
          DetourNavigator navigator = DetourNavigator(yard().query())) {
  std::vector<glm::vec3> corners(room);
  const thigmo::PathResult result = navigator.find_path({start, goal}, corners);
  REQUIRE(result.count <= room);
  corners.resize(result.count);
  return {result.status, corners};
}

bool is_no_path(const Path& found) {
  return found.status == PathStatus::no_path && found.corners.empty();
}

}  // namespace

TEST_CASE("a path in plain view is its goal alone") {
  const Path found = path(gate, {5, 0.9F, 6});
  CHECK(found.status == PathStatus::complete);
  CHECK(found.corners.size() == 1);
  CHECK(found.ends_below({5, 0.9F, 6}));
}

TEST_CASE("a start at the goal is complete") {
  CHECK(path(gate, gate).status == PathStatus::complete);
  CHECK(path(gate, gate).ends_below(gate));
}

TEST_CASE("the way to the floor above is by the ramp") {
  const Path found = path(under_balcony, balcony);
  CHECK(found.status == PathStatus::complete);
  CHECK(found.ends_below(balcony));
  CHECK(std::any_of(found.corners.begin(), found.corners.end(),
                    [](const glm::vec3& corner) { return corner.x < 6 && corner.z < 4; }));
}

TEST_CASE("a buffer that just fits is complete, and a shorter one is truncated") {
  const Path whole = path(under_balcony, balcony);
  REQUIRE(whole.corners.size() > 2);
  for (std::size_t room = 0; room <= whole.corners.size(); ++room) {
    const Path found = path(under_balcony, balcony, room);
    CHECK(found.status ==
          (room == whole.corners.size() ? PathStatus::complete : PathStatus::truncated));
    REQUIRE(found.corners.size() == room);
    CHECK(std::equal(found.corners.begin(), found.corners.end(), whole.corners.begin()));
  }
}

TEST_CASE("a goal on an island is partial, and the path ends on the floor that it can reach") {
  const Path found = path(balcony, {2, 4.9F, 10});
  CHECK(found.status == PathStatus::partial);
  REQUIRE_FALSE(found.corners.empty());
  CHECK(found.corners.back().y < 0.3F);
  CHECK(is_no_path(path(found.corners.back(), {2, 4.9F, 10})));
}

TEST_CASE("a goal off the mesh is complete if close, then partial, then out of reach") {
  CHECK(path(gate, {0.1F, 0.9F, 6}).status == PathStatus::complete);
  const Path found = path(gate, {-5, 0.9F, 6});
  CHECK(found.status == PathStatus::partial);
  CHECK(found.ends_below({0.6F, 0.9F, 6}));
  CHECK(is_no_path(path(gate, {-50, 0.9F, 6})));
  CHECK(path(gate, {-50, 0.9F, 6}, 8, {yard().query(), {.reach = glm::vec3(60)}}).status ==
        PathStatus::partial);
}

TEST_CASE("a point inside a polygon's bounds but far from the polygon is off the mesh") {
  kit::Mesh wedge;
  wedge.corners = {{0, 0, 0}, {0, 0, 20}, {20, 0, 0}};
  kit::NavMesh mesh(wedge, 0.4F, 0.2F);
  const DetourNavigator navigator(mesh.query());
  CHECK(path({2, 0, 2}, {14, 0, 14}, 8, navigator).status == PathStatus::partial);
}

TEST_CASE("a start off the mesh, or any point that is not finite, has no path") {
  CHECK(is_no_path(path({-5, 0.9F, 6}, gate)));
  CHECK(is_no_path(path({NAN, 0, 0}, gate)));
  CHECK(is_no_path(path(gate, {INFINITY, 0, 0})));
  CHECK(is_no_path(path(gate, {1e30F, 0, 0})));
}

TEST_CASE("the game's filter decides where to walk") {
  dtQueryFilter nowhere;
  nowhere.setExcludeFlags(1);
  CHECK(is_no_path(path(gate, balcony, 8, {yard().query(), {.filter = &nowhere}})));
}

TEST_CASE("with no filter, a polygon is walked if it has any flag") {
  kit::Mesh wedge;
  wedge.corners = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}};
  kit::NavMesh mesh(wedge, 0.4F, 0.2F);
  const dtMeshTile* const tile = mesh.mesh().getTileAt(0, 0, 0);
  for (const int flags : {0x8000, 0}) {
    for (int i = 0; i < tile->header->polyCount; ++i)
      tile->polys[i].flags = static_cast<unsigned short>(flags);
    CHECK(is_no_path(path({2, 0, 2}, {3, 0, 3}, 8, DetourNavigator(mesh.query()))) == (flags == 0));
  }
}

TEST_CASE("both ends of a link are corners, and the navigator names it") {
  const glm::vec3 foot(2, 0.1F, 10);
  const glm::vec3 platform(2, 4.9F, 10);
  bool is_two_way = false;
  SUBCASE("one way") {}
  SUBCASE("both ways") { is_two_way = true; }
  kit::NavMesh mesh(kit::two_storeys(), 0.4F, 0.2F, {{foot, {2, 4.1F, 10}, 77, 4, is_two_way}});
  const DetourNavigator navigator(mesh.query());
  for (const glm::vec3& start : {gate, foot, balcony}) {
    const Path up = path(start, platform + glm::vec3(1, 0, 0), 32, navigator);
    CHECK(up.status == PathStatus::complete);
    REQUIRE(up.corners.size() >= 3);
    const auto corner = up.corners.end() - 3;
    const auto link = navigator.link_between(corner[0], corner[1]);
    REQUIRE(link);
    CHECK(link->id == 77);
    CHECK(link->kind == 4);
    CHECK(link->to.y - link->from.y > 3.5F);
    CHECK_FALSE(navigator.link_between(corner[1], corner[2]));
    CHECK(navigator.link_between(corner[1], corner[0]).has_value() == is_two_way);
  }
  CHECK(path(gate, platform, 32, navigator).corners.size() == 2);
  CHECK(path(gate, platform, 1, navigator).status == PathStatus::truncated);
  CHECK((path(platform, gate, 32, navigator).status == PathStatus::complete) == is_two_way);
  CHECK_FALSE(navigator.link_between(glm::vec3(NAN), foot));

  dtQueryFilter no_ladders;
  no_ladders.setExcludeFlags(4);
  CHECK(path(gate, platform, 32, {mesh.query(), {.filter = &no_ladders}}).status ==
        PathStatus::partial);
}

TEST_CASE("long searches") {
  // A passage between staggered posts, which takes hundreds of polygons.
  kit::Mesh level;
  level.add_floor({0, 0, 0}, {600, 0, 5});
  for (int post = 1; post < 200; ++post) {
    const glm::vec3 corner(3 * post, 0, 2 * (post % 2));
    level.add_box(corner, corner + glm::vec3(0.5F, 1, 3));
  }
  kit::NavMesh passage(level, 0.25F, 0.25F);
  const glm::vec3 start(1.5F, 0.9F, 2.5F);
  const glm::vec3 goal(599, 0.9F, 2.5F);

  SUBCASE("a corridor that overflows is truncated, and asking again gets there") {
    const DetourNavigator navigator(passage.query());
    Path found = path(start, goal, 1000, navigator);
    CHECK(found.status == PathStatus::truncated);
    for (int leg = 0; leg < 10 && found.status == PathStatus::truncated; ++leg)
      found = path(found.corners.back(), goal, 1000, navigator);
    CHECK(found.status == PathStatus::complete);
    CHECK(found.ends_below(goal));
  }

  SUBCASE("running out of nodes is partial") {
    dtNavMeshQuery cramped;
    REQUIRE(dtStatusSucceed(cramped.init(&passage.mesh(), 16)));
    const Path found = path(start, goal, 1000, DetourNavigator(cramped));
    CHECK(found.status == PathStatus::partial);
    REQUIRE_FALSE(found.corners.empty());
    CHECK(found.corners.back().x > 5);
  }
}
