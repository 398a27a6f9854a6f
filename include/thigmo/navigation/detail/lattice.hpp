#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <thigmo/core/bounds.hpp>
#include <utility>
#include <vector>

namespace thigmo::detail {

using Cell = std::array<std::int32_t, 3>;
/// A block's index times 64, plus a place in the block.
using Node = std::uint32_t;
inline constexpr Node no_node = ~0U;

/// The moves from a node of a square or cubic lattice to its neighbours.
template <std::size_t Dimensions>
struct Moves {
  static constexpr unsigned count = Dimensions == 2 ? 9 : 27;
  /// The move that stays put. Move `m` is undone by `count - 1 - m`.
  static constexpr unsigned stay = count / 2;
  static constexpr int block_bits = Dimensions == 2 ? 3 : 2;

  static constexpr Cell step(unsigned move) {
    const int m = static_cast<int>(move);
    return {m % 3 - 1, m / 3 % 3 - 1, Dimensions == 2 ? 0 : m / 9 - 1};
  }
  static constexpr Cell cell_in_block(unsigned place) {
    const int p = static_cast<int>(place);
    constexpr int mask = (1 << block_bits) - 1;
    return {p & mask, p >> block_bits & mask, p >> 2 * block_bits};
  }
  static constexpr unsigned place_in_block(const Cell& cell) {
    constexpr int mask = (1 << block_bits) - 1;
    return static_cast<unsigned>((cell[0] & mask) | (cell[1] & mask) << block_bits |
                                 (cell[2] & mask) << 2 * block_bits);
  }

  /// In cells.
  static constexpr auto lengths = [] {
    std::array<float, count> table{};
    for (unsigned move = 0; move < count; ++move) {
      const Cell d = step(move);
      const int axes = d[0] * d[0] + d[1] * d[1] + d[2] * d[2];
      table[move] =
          std::array{0.0F, 1.0F, 1.41421356F, 1.73205081F}[static_cast<std::size_t>(axes)];
    }
    return table;
  }();

  struct Landing {
    std::uint8_t block_move;
    std::uint8_t place;
  };

  /// Where each move from each place in a block lands.
  static constexpr auto landings = [] {
    std::array<std::array<Landing, count>, 64> table{};
    for (unsigned place = 0; place < 64; ++place) {
      for (unsigned move = 0; move < count; ++move) {
        const Cell from = cell_in_block(place);
        const Cell d = step(move);
        const Cell to = {from[0] + d[0], from[1] + d[1], from[2] + d[2]};
        const int block_move = static_cast<int>(stay) + (to[0] >> block_bits) +
                               3 * (to[1] >> block_bits) + 9 * (to[2] >> block_bits);
        table[place][move] = {static_cast<std::uint8_t>(block_move),
                              static_cast<std::uint8_t>(place_in_block(to))};
      }
    }
    return table;
  }();
};

/// An endless lattice, stored in blocks of 64 nodes as searches touch them. It caches where the
/// body fits and passes. When full it reuses blocks that the present search has not touched, so
/// what a search finds never depends on what was cached.
template <Vector V>
class Lattice {
 public:
  using Real = Scalar<V>;
  using Steps = Moves<dimensions<V>>;
  static constexpr float unreached = 1e30F;

  struct Block {
    // For the present search, from each of its two ends.
    std::array<std::array<float, 64>, 2> costs;
    std::array<std::array<std::uint8_t, 64>, 2> moves_back;
    std::array<Node, Steps::count> neighbours;
    std::uint64_t search;
    // Kept between searches. For each move from `stay` up: a low bit if known, a high bit if clear.
    std::array<std::uint32_t, 64> survey;
    Cell corner;
    std::uint32_t next_in_bucket;
  };

  Lattice(const V& origin, Real cell_size, std::size_t most_blocks)
      : origin_(origin), cell_size_(cell_size), most_blocks_(most_blocks), buckets_(1, no_node) {
    buckets_.reserve(std::bit_ceil(most_blocks));
    blocks_.reserve(most_blocks);
  }

  void start_search() {
    ++search_;
    touched_ = 0;
  }

  [[nodiscard]] std::size_t bytes_used() const {
    return blocks_.size() * sizeof(Block) + buckets_.size() * sizeof(Node);
  }
  void shift(const V& offset) { origin_ += offset; }

  /// In cells, with nodes at whole numbers.
  [[nodiscard]] V coordinates_of(const V& point) const {
    return (point - origin_) / cell_size_ - Real(0.5);
  }

  [[nodiscard]] V point_of(const Cell& cell) const {
    V point(0);
    for_each_axis<V>([&](auto axis) {
      point[axis] = origin_[axis] + (static_cast<Real>(cell[axis]) + Real(0.5)) * cell_size_;
    });
    return point;
  }
  [[nodiscard]] V point_of(Node node) const { return point_of(cell_of(node)); }

  [[nodiscard]] Cell cell_of(Node node) const {
    const Cell& corner = blocks_[node / 64].corner;
    const Cell inner = Steps::cell_in_block(node % 64);
    return {corner[0] + inner[0], corner[1] + inner[1], corner[2] + inner[2]};
  }

  /// `no_node` if the present search has used up every block.
  Node node_at(const Cell& cell) {
    constexpr std::int32_t outer = -(1 << Steps::block_bits);
    const Node first = touch({cell[0] & outer, cell[1] & outer, cell[2] & outer});
    return first == no_node ? no_node : first + Steps::place_in_block(cell);
  }

  /// Likewise.
  THIGMO_INLINE Node neighbour(Node node, unsigned move) {
    const auto landing = Steps::landings[node % 64][move];
    Node first = blocks_[node / 64].neighbours[landing.block_move];
    if (first == no_node && (first = link(node / 64, landing.block_move)) == no_node)
      return no_node;
    return first + landing.place;
  }

  float& cost(Node node, std::size_t end) { return blocks_[node / 64].costs[end][node % 64]; }
  std::uint8_t& move_back(Node node, std::size_t end) {
    return blocks_[node / 64].moves_back[end][node % 64];
  }

  template <class Surveyor>
  bool fits(Node node, Surveyor& surveyor) {
    return recall(node, Steps::stay, surveyor, [&] { return surveyor.fits(point_of(node)); });
  }

  /// `to` is the neighbour of `from` by `move`.
  template <class Surveyor>
  bool passes(Node from, unsigned move, Node to, Surveyor& surveyor) {
    const bool is_forward = move > Steps::stay;
    return recall(is_forward ? from : to, is_forward ? move : Steps::count - 1 - move, surveyor,
                  [&] { return surveyor.passes(point_of(from), point_of(to)); });
  }

  /// Forgets what is known of the nodes in `region`, and of the moves from them.
  void forget(const Bounds<V>& region) {
    for (Block& block : blocks_) {
      const V lower = point_of(block.corner);
      const Bounds<V> covered{lower, lower + cell_size_ * (1 << Steps::block_bits)};
      const V nearest = covered.nearest(region.lower);
      if (region.nearest(nearest) == nearest) block.survey = {};
    }
  }

  void forget_all() {
    for (Block& block : blocks_) block.survey = {};
  }

 private:
  template <class Surveyor, class Ask>
  THIGMO_INLINE bool recall(Node node, unsigned move, Surveyor& surveyor, Ask&& ask) {
    std::uint32_t& survey = blocks_[node / 64].survey[node % 64];
    const std::uint32_t known = 1U << (move - Steps::stay);
    const std::uint32_t clear = known << 16U;
    if ((survey & known) == 0) {
      const bool is_clear = ask();
      if (!surveyor.is_exhausted()) survey |= is_clear ? known | clear : known;
    }
    return (survey & clear) != 0;
  }

  Node link(std::uint32_t block, unsigned move) {
    Cell corner = blocks_[block].corner;
    for (std::size_t axis = 0; axis < 3; ++axis)
      corner[axis] += Steps::step(move)[axis] * (1 << Steps::block_bits);
    const Node first = touch(corner);
    return blocks_[block].neighbours[move] = first;
  }

  std::uint32_t& bucket_of(const Cell& corner) {
    std::uint64_t hash = 0;
    for (const std::int32_t part : corner)
      hash = (hash + static_cast<std::uint32_t>(part)) * 0x9E3779B97F4A7C15U;
    return buckets_[static_cast<std::size_t>(hash >> 32U) & (buckets_.size() - 1)];
  }

  /// The first node of the block at `corner`, made ready for the present search.
  Node touch(const Cell& corner) {
    std::uint32_t index = bucket_of(corner);
    // Comparing the arrays whole would call memcmp.
    const auto is_at_corner = [&](const Cell& at) {
      return at[0] == corner[0] && at[1] == corner[1] && at[2] == corner[2];
    };
    while (index != no_node && !is_at_corner(blocks_[index].corner))
      index = blocks_[index].next_in_bucket;
    if (index != no_node && blocks_[index].search == search_) return index * 64;
    if (touched_ == most_blocks_) return no_node;
    if (index == no_node) index = add_block(corner);
    Block& block = blocks_[index];
    ++touched_;
    block.search = search_;
    for (auto& costs : block.costs) costs.fill(unreached);
    block.neighbours.fill(no_node);
    block.neighbours[Steps::stay] = index * 64;
    return index * 64;
  }

  std::uint32_t add_block(const Cell& corner) {
    auto index = static_cast<std::uint32_t>(blocks_.size());
    if (index < most_blocks_) {
      if (index == buckets_.size()) double_buckets();
      blocks_.emplace_back();
    } else {
      index = evict();
    }
    blocks_[index].survey = {};
    blocks_[index].corner = corner;
    file(index);
    return index;
  }

  void file(std::uint32_t index) {
    blocks_[index].next_in_bucket = std::exchange(bucket_of(blocks_[index].corner), index);
  }

  void double_buckets() {
    buckets_.assign(2 * buckets_.size(), no_node);
    for (std::uint32_t index = 0; index < blocks_.size(); ++index) file(index);
  }

  std::uint32_t evict() {
    do {
      hand_ = hand_ + 1 < blocks_.size() ? hand_ + 1 : 0;
    } while (blocks_[hand_].search == search_);
    std::uint32_t* link_to = &bucket_of(blocks_[hand_].corner);
    while (*link_to != hand_) link_to = &blocks_[*link_to].next_in_bucket;
    *link_to = blocks_[hand_].next_in_bucket;
    return hand_;
  }

  V origin_;
  Real cell_size_;
  std::size_t most_blocks_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Block> blocks_;
  std::uint64_t search_ = 0;
  std::size_t touched_ = 0;
  std::uint32_t hand_ = 0;  // where eviction left off
};

}  // namespace thigmo::detail
