#include "level.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace games {
namespace {

using thigmo::Shape3;

constexpr float bottom = -3;
constexpr float ceiling = 5;
constexpr float seam = 0.002F;  // m of overlap, or a ray could fall between two floors

class LevelBuilder {
 public:
  LevelBuilder(Dice& dice, const Needs& needs) : dice_(dice), needs_(needs) {}

  Level build() {
    lay_out_rooms();
    join_rooms();
    for (std::size_t room = 0; room < level_.rooms.size(); ++room) {
      for (const int axis : {0, 2}) build_side(room, axis);
    }
    build_floors();
    furnish();
    return level_;
  }

 private:
  void lay_out_rooms() {
    // Everyone must fit into one room, for a shared goal.
    const float least = std::max(6.0F, 4.5F * needs_.widest * std::sqrt(float(needs_.bodies)) + 3);
    size_ = least + dice_.between(0, 5);
    level_.has_walls = needs_.layout == Layout::rooms || needs_.layout == Layout::corridors;
    if (needs_.layout == Layout::open) {
      size_ += dice_.between(8, 20);
    } else {
      level_.columns = dice_.pick({2, 2, 3, 3, 4});
      rows_ = dice_.pick({1, 1, 2, 2, 3});
      level_.thickness =
          needs_.layout == Layout::rooms ? dice_.between(0.2F, 0.6F) : dice_.between(3, 13);
    }
    level_.pitch = size_ + level_.thickness;
    level_.has_slopes = needs_.space == Space::walking && !needs_.is_level && level_.thickness > 1;
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < level_.columns; ++column) add_room(column, row);
    }
  }

  void add_room(int column, int row) {
    const float floor =
        level_.has_slopes ? dice_.between(0, std::min(2.0F, level_.thickness / 3)) : 0;
    const float low = needs_.space == Space::walking ? floor + waist : 0;
    const vec3 lower(float(column) * level_.pitch + level_.thickness / 2, low,
                     float(row) * level_.pitch + level_.thickness / 2);
    const float height = needs_.space == Space::flying ? ceiling : 0;
    level_.rooms.push_back({{lower, lower + vec3(size_, height, size_)}});
  }

  /// The room after this one along an axis, if there is one.
  [[nodiscard]] std::optional<std::size_t> next_room(std::size_t room, int axis) const {
    const auto columns = static_cast<std::size_t>(level_.columns);
    const std::size_t next = room + (axis == 0 ? 1 : columns);
    if (next >= level_.rooms.size() || (axis == 0 && next % columns == 0)) return std::nullopt;
    return next;
  }

  /// A random spanning tree, a few loops, and now and then a room with no way in.
  void join_rooms() {
    const int count = static_cast<int>(level_.rooms.size());
    const auto sealed = static_cast<std::size_t>(
        count > 2 && dice_.chance(0.3F) ? dice_.from(0, count - 1) : count);
    std::vector<std::pair<std::size_t, int>> sides;
    for (std::size_t room = 0; room < level_.rooms.size(); ++room) {
      for (const int axis : {0, 2}) {
        const auto next = next_room(room, axis);
        if (!next || room == sealed || *next == sealed) continue;
        sides.insert(sides.begin() + dice_.from(0, static_cast<int>(sides.size())), {room, axis});
      }
    }
    std::vector<std::size_t> tree(level_.rooms.size());
    std::iota(tree.begin(), tree.end(), 0);
    for (const auto& [room, axis] : sides) {
      const std::size_t next = next_room(room, axis).value_or(room);
      if (tree[room] == tree[next] && !dice_.chance(0.3F)) continue;
      std::replace(tree.begin(), tree.end(), std::size_t{tree[next]}, std::size_t{tree[room]});
      add_passage(room, next, axis);
    }
  }

  void add_passage(std::size_t from, std::size_t to, int axis) {
    const float least = std::max(needs_.least_gap, needs_.layout == Layout::decks ? 1.5F : 0.0F);
    const float width =
        least + (dice_.chance(0.55F) ? dice_.between(0, 0.2F) : dice_.between(0.5F, 2));
    const thigmo::Bounds3& space = level_.rooms[from].space;
    vec3 middle(0, (space.lower.y + level_.rooms[to].space.lower.y) / 2, 0);
    middle[axis] = space.upper[axis] + level_.thickness / 2;
    middle[2 - axis] = space.lower[2 - axis] + dice_.between(width / 2, size_ - width / 2);
    if (needs_.space == Space::flying) middle.y = dice_.between(width / 2, ceiling - width / 2);
    const Shape3 door = slab(axis, middle[axis], 0.1F, middle[2 - axis] - width / 2 - 0.1F,
                             middle[2 - axis] + width / 2 + 0.1F);
    level_.passages.push_back({from, to, middle, width, door});
  }

  /// A box that is `depth` thick round `at` on one axis, and runs from `first` to `last` on the
  /// other.
  static Shape3 slab(int axis, float at, float depth, float first, float last, float low = bottom,
                     float high = ceiling) {
    vec3 a(0, low, 0);
    vec3 b(0, high, 0);
    a[axis] = at - depth / 2;
    b[axis] = at + depth / 2;
    a[2 - axis] = first;
    b[2 - axis] = last;
    return Shape3::box(a, b);
  }

  /// The wall after a room along an axis, with its passage. The first rooms get one before too.
  void build_side(std::size_t room, int axis) {
    const thigmo::Bounds3& space = level_.rooms[room].space;
    const float depth = level_.thickness;
    const float first = space.lower[2 - axis] - depth;
    const float last = space.upper[2 - axis] + depth;
    const float at = space.upper[axis] + depth / 2;
    const auto wall = [&](const Shape3& shape) {
      if (level_.has_walls) level_.solids.push_back(shape);
    };
    if (space.lower[axis] < level_.pitch) wall(slab(axis, 0, depth, first, last));
    const auto passage = std::find_if(
        level_.passages.begin(), level_.passages.end(),
        [&](const Passage& way) { return way.from == room && way.to == next_room(room, axis); });
    if (passage == level_.passages.end()) return wall(slab(axis, at, depth, first, last));
    const float left = passage->middle[2 - axis] - passage->width / 2;
    const float right = left + passage->width;
    wall(slab(axis, at, depth, first, left));
    wall(slab(axis, at, depth, right, last));
    if (needs_.space == Space::flying) {
      wall(slab(axis, at, depth, left, right, bottom, passage->middle.y - passage->width / 2));
      wall(slab(axis, at, depth, left, right, passage->middle.y + passage->width / 2, ceiling + 1));
    }
    if (needs_.space == Space::walking) build_walkway(*passage, axis, left, right);
  }

  void build_walkway(const Passage& passage, int axis, float left, float right) {
    const float start = level_.rooms[passage.from].space.lower.y - waist;
    const float rise = level_.rooms[passage.to].space.lower.y - waist - start;
    const float run = level_.thickness;
    if (rise != 0 && dice_.chance(0.5F)) {
      const vec3 pivot = passage.middle - vec3(0, waist, 0);
      const vec3 hinge = axis == 0 ? vec3(0, 0, 1) : vec3(-1, 0, 0);
      level_.solids.push_back(
          slab(axis, pivot[axis], std::hypot(run, rise) + seam, left, right, pivot.y - 1, pivot.y)
              .rotated(thigmo::Rotation3::by(std::atan2(rise, run), hinge), pivot));
      return;
    }
    const int steps = 1 + static_cast<int>(std::abs(rise) / 0.17F);
    for (int step = 0; step < steps; ++step) {
      const float share = (float(step) + 0.5F) / float(steps);
      level_.solids.push_back(slab(axis, passage.middle[axis] + run * (share - 0.5F),
                                   run / float(steps) + seam, left, right, bottom,
                                   start + rise * share));
    }
  }

  void build_floors() {
    // Not every navigator knows of ledges, so no roamer may get to this one in the first act.
    constexpr float apron = 100;
    const float far_side = level_.pitch * float(std::max(level_.columns, rows_)) + apron;
    const auto sheet = [&](float top) {
      level_.solids.push_back(Shape3::box({-apron, top - 1, -apron}, {far_side, top, far_side}));
    };
    if (needs_.space == Space::flat) return;
    if (needs_.space == Space::flying && level_.has_walls) sheet(ceiling + 1);
    if (needs_.space == Space::flying || needs_.layout == Layout::open) return sheet(0);
    for (const Room& room : level_.rooms) {
      level_.solids.push_back(
          Shape3::box({room.space.lower.x, bottom, room.space.lower.z},
                      {room.space.upper.x, room.space.lower.y - waist, room.space.upper.z}));
    }
  }

  /// Pillars and machines leave a gap on every side that is wider than any passage need be.
  void furnish() {
    const int last_room = static_cast<int>(level_.rooms.size()) - 1;
    const auto site = [&](float radius) -> std::optional<Site> {
      const auto room = static_cast<std::size_t>(dice_.from(0, last_room));
      const auto centre = level_.free_place(dice_, room, radius + needs_.least_gap + 0.3F);
      return centre ? std::optional(Site{*centre, radius}) : std::nullopt;
    };
    for (int i = 0; i < needs_.machine_sites; ++i) {
      if (const auto machine = site(1)) level_.machine_sites.push_back(*machine);
    }
    const int most = 2 + static_cast<int>(float(last_room + 1) * size_ * size_ / 60);
    for (int left = dice_.chance(0.5F) ? dice_.from(1, std::min(most, 20)) : 0; left > 0; --left) {
      const float half = needs_.widest + dice_.between(0, 0.5F);
      const auto pillar = site(half * 1.42F);
      if (!pillar) continue;
      level_.pillars.push_back(*pillar);
      const vec3& at = pillar->centre;
      const Shape3 box = slab(0, at.x, 2 * half, at.z - half, at.z + half);
      const auto turn = thigmo::Rotation3::by(dice_.between(0, 1.5F), {0, 1, 0});
      const bool is_round = needs_.space == Space::flat && dice_.chance(0.5F);
      level_.solids.push_back(is_round ? Shape3::ball(at, half) : box.rotated(turn));
    }
  }

  Dice& dice_;
  const Needs& needs_;
  Level level_;
  int rows_ = 1;
  float size_ = 0;  // m; of each room's side
};

}  // namespace

Level make_level(Dice& dice, const Needs& needs) { return LevelBuilder(dice, needs).build(); }

std::size_t Level::room_at(const vec3& place) const {
  const int rows = static_cast<int>(rooms.size()) / columns;
  const int column = std::clamp(static_cast<int>(place.x / pitch), 0, columns - 1);
  const int row = std::clamp(static_cast<int>(place.z / pitch), 0, rows - 1);
  const int index = row * columns + column;
  return static_cast<std::size_t>(index);
}

bool Level::is_free(const vec3& place, float margin) const {
  const thigmo::Bounds3& space = rooms[room_at(place)].space;
  const auto is_clear = [&](const Site& site) {
    return std::hypot(place.x - site.centre.x, place.z - site.centre.z) > site.radius + margin;
  };
  return std::min({place.x - space.lower.x, space.upper.x - place.x, place.z - space.lower.z,
                   space.upper.z - place.z}) >= margin &&
         std::all_of(pillars.begin(), pillars.end(), is_clear) &&
         std::all_of(machine_sites.begin(), machine_sites.end(), is_clear);
}

std::optional<vec3> Level::free_place(Dice& dice, std::size_t room, float margin) const {
  const thigmo::Bounds3& space = rooms[room].space;
  const float headroom = std::min(margin, (space.upper.y - space.lower.y) / 2);
  for (int tries = 0; tries < 50; ++tries) {
    vec3 place(0);
    place.x = dice.between(space.lower.x + margin, space.upper.x - margin);
    place.y = dice.between(space.lower.y + headroom, space.upper.y - headroom);
    place.z = dice.between(space.lower.z + margin, space.upper.z - margin);
    if (is_free(place, margin)) return place;
  }
  return std::nullopt;
}

std::optional<Route> find_route(const Level& level, const std::vector<bool>& is_shut,
                                const vec3& start, const vec3& goal) {
  std::optional<Route> best;
  std::vector<bool> is_visited(level.rooms.size());
  // Levels have at most twelve rooms, so every way can be tried.
  const auto go_on = [&](const auto& self, std::size_t room, const vec3& at, Route route) -> void {
    if (room == level.room_at(goal)) {
      route.length += distance(at, goal);
      if (!best || route.length < best->length) best = route;
      return;
    }
    is_visited[room] = true;
    for (std::size_t i = 0; i < level.passages.size(); ++i) {
      const Passage& way = level.passages[i];
      const std::size_t next = way.from == room ? way.to : way.from;
      if (is_shut[i] || (way.from != room && way.to != room) || is_visited[next]) continue;
      const vec3 entry = level.rooms[room].space.nearest(way.middle);
      const vec3 exit = level.rooms[next].space.nearest(way.middle);
      self(self, next, exit,
           {route.length + distance(at, entry) + distance(entry, exit), route.passages + 1});
    }
    is_visited[room] = false;
  };
  go_on(go_on, level.room_at(start), start, {});
  return best;
}

}  // namespace games
