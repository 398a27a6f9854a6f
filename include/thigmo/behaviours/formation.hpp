#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thigmo/behaviours/detail/assignment.hpp>
#include <thigmo/behaviours/detail/elbow_room.hpp>
#include <thigmo/behaviours/detail/single_file.hpp>
#include <thigmo/behaviours/formation_shape.hpp>
#include <thigmo/world/world.hpp>
#include <utility>

// Qt defines `slots` as a macro.
#pragma push_macro("slots")
#undef slots

namespace thigmo {

/// Leads up to `Capacity` members in slots round a leader, which may be an agent, a player or a
/// mere point. A member whose slot is walled off falls into file in the leader's tracks until it is
/// free again. `update` it once a tick, then give each member its `order`.
template <Vector V, std::size_t Capacity = 16>
struct Formation {
  static_assert(Capacity > 0 && Capacity < 256);
  using Real = Scalar<V>;
  /// One for the whole formation. Start it as `{}`, and read it by the functions below.
  using State = detail::FormationState<V, Capacity>;

  FormationShape shape = FormationShape::wedge;  ///< Unless the input has `slots`.
  Real spacing = Real(1.5);  ///< m between neighbours; keep it at four radii or more. [> 0]
  Real swing_speed = 2;      ///< m/s at which the outermost slot swings in a turn. [> 0]
  /// s of the leader's travel for which a slot's way must be free. [0, 100]
  Real look_ahead = Real(1.5);
  Real interval = Real(0.1);  ///< s between looks, of up to three rays for each member. [0, 10]
  Real slack = Real(1.5);     ///< m of lag at which `pace` begins to fall; 0 at twice this. [> 0]
  /// s for which `pace` waits for a member that lags. If others then lag in turn, it rises to a
  /// half. [>= 0]
  Real patience = 10;
  Axis up = Axis::y;    ///< 3D only.
  Real ray_height = 0;  ///< 3D only: m above the bodies' positions. [-1e6, 1e6]

  /// What the game tells it in one tick.
  struct Input {
    Body<V> leader = {};  ///< The slots turn with the way that it travels.
    /// Those that are left, without the leader. When the list changes, slots are dealt afresh.
    Items<Body<V>> members = {};
    Real dt = 0;  ///< s.
    /// A game's own, from the front to the back, in place of the shape. Spare members go in file.
    Items<Slot<Real>> slots = {};
  };

  /// A bad leader or `dt` changes nothing. A bad member is as good as lost.
  template <class W>
  void update(State& state, const Input& given, const W& world) const {
    if (!Screened<Body<V>>::is_good(given.leader) || !math::is_time_step(given.dt)) return;
    Input input = given;
    input.leader = room_of(state, given).steadied(given.leader, file_of(state, given).is_at_rest());
    Layout layout = layout_of(input);
    const V before = follow_leader(state, input, layout.reach, world);
    for (std::size_t i = 0; i < layout.count; ++i) {
      layout.places[i] = layout.is_file[i] ? state.wake.at(-layout.offsets[i].ahead).place
                                           : input.leader.position +
                                                 layout.offsets[i].offset(state.heading, axis());
    }
    const bool is_dealt = deal(state, input, layout);
    if (!is_dealt) file_of(state, input).keep_order(input.members);
    state.since_look += input.dt;
    if (is_dealt || state.since_look + input.dt / 2 > interval) {
      for (std::size_t i = 0; i < state.count; ++i) look(state, i, input, layout, world);
      state.since_look = 0;
    }
    for (std::size_t i = 0; i < state.count; ++i) end_jostling(state, i, input, world);
    place_members(state, input, layout, before);
  }

  /// For the member at `index` in the last update's list. Nothing for one that has no slot.
  [[nodiscard]] static Intent<V> order(const State& state, std::size_t index) {
    if (!has_slot(state, index)) return {};
    const Member& member = state.members[index];
    return Intent<V>::go_to(Target<V>{no_id, member.place, member.velocity});
  }

  /// Where that member's slot is, even while it is walled off and `order` sends the member
  /// elsewhere.
  [[nodiscard]] static std::optional<V> place_of(const State& state, std::size_t index) {
    if (!has_slot(state, index)) return std::nullopt;
    return state.members[index].slot_place;
  }

  /// Whether the last update found every member within a third of `spacing` of its slot. In 3D one
  /// may also be `spacing` above or below it, as on a slope.
  [[nodiscard]] bool is_formed(const State& state) const {
    for (std::size_t i = 0; i < state.count; ++i) {
      if (has_slot(state, i) && state.members[i].off_slot > spacing / 3) return false;
    }
    return state.heading != V(0);
  }

  /// From 1 down to 0 as members lag. To have the leader wait for them, add
  /// `.cruising_at(speed * pace)` to its intent.
  [[nodiscard]] static Real pace(const State& state) { return state.pace; }

  static void fields(auto& self, auto&& visit) {
    visit("shape", self.shape, ranges::up_to(FormationShape::ring));
    visit("spacing", self.spacing, ranges::in_metres(ranges::positive));
    visit("swing_speed", self.swing_speed, ranges::in_metres(ranges::positive));
    visit("look_ahead", self.look_ahead, Range{0, 100});
    visit("interval", self.interval, Range{0, 10});
    visit("slack", self.slack, ranges::in_metres(ranges::positive));
    visit("patience", self.patience, ranges::not_negative);
    if constexpr (dimensions<V> == 3) {
      visit("up", self.up, ranges::up_to(Axis::z));
      visit("ray_height", self.ray_height, ranges::in_metres(ranges::offset));
    }
  }

 private:
  using Member = typename State::Member;

  /// This tick's slots.
  struct Layout {
    std::size_t count = 0;
    std::array<Slot<Real>, Capacity> offsets{};
    std::array<V, Capacity> places{};
    std::array<bool, Capacity> is_file{};
    Real reach = 0;      ///< m to the outermost.
    Real signature = 0;  ///< Changes when they do.
  };

  [[nodiscard]] static bool has_slot(const State& state, std::size_t index) {
    return index < state.count && state.members[index].slot != Member::no_slot;
  }

  [[nodiscard]] V axis() const { return unit_along<V>(up); }

  [[nodiscard]] detail::SingleFile<V, Capacity> file_of(State& state, const Input& input) const {
    return {state, input.leader, spacing, swing_speed, input.dt};
  }

  [[nodiscard]] detail::ElbowRoom<V, Capacity> room_of(State& state, const Input& input) const {
    return {state, spacing, input.dt};
  }

  [[nodiscard]] Layout layout_of(const Input& input) const {
    Layout layout;
    const Screened<Body<V>> members(input.members);
    layout.count = math::smaller(members.size(), Capacity);
    for (std::size_t i = 0; i < layout.count; ++i) {
      Slot<Real>& slot = layout.offsets[i];
      const bool is_own = i < input.slots.size() && math::is_usable(input.slots[i].offset(
                                                        math::perpendicular(axis()), axis()));
      const FormationShape stock = input.slots.empty() ? shape : FormationShape::column;
      slot = is_own ? input.slots[i] : slot_in(stock, i, layout.count, spacing);
      layout.is_file[i] = !is_own && stock == FormationShape::column;
      if (!layout.is_file[i])
        layout.reach = math::larger(
            layout.reach, math::root(math::squared(slot.ahead) + math::squared(slot.left)));
      layout.signature += (slot.ahead + slot.left * Real(1.7)) * static_cast<Real>(i + 1);
    }
    return layout;
  }

  /// m to the first solid that is no member. In a physics engine the members are shapes too.
  template <class W>
  [[nodiscard]] std::optional<Real> wall_along(Ray<V> ray, const Input& input,
                                               const W& world) const {
    if constexpr (dimensions<V> == 3) ray.origin += axis() * ray_height;
    const auto hit = detail::raycast(world, ray);
    if (!hit || !(hit->distance <= ray.length)) return std::nullopt;
    for (const Body<V>& body : input.members) {
      if (body.id == hit->id && body.id != no_id) return std::nullopt;
    }
    return hit->distance;
  }

  /// Returns the heading as it was.
  template <class W>
  V follow_leader(State& state, const Input& input, Real reach, const W& world) const {
    const Body<V>& leader = input.leader;
    const Real step = spacing * Real(0.6);
    const Real farthest = 2 * (spacing + math::length_of(leader.velocity) * input.dt);
    // The first update, or a teleport.
    if (state.heading == V(0) ||
        math::length_of(leader.position - state.wake.points[0]) > farthest) {
      state.heading = detail::level_direction(leader.velocity, axis(),
                                              detail::level_facing(leader.facing, axis()));
      // The tracks that it makes up must not lead a member through a wall.
      const Real length = step * static_cast<Real>(state.wake.points.size());
      const auto wall =
          wall_along({leader.position, -state.heading, length, Purpose::plan, {leader.id, no_id}},
                     input, world);
      state.wake.reset(leader.position, state.heading * step,
                       wall ? math::larger(*wall - spacing / 3, 0) : length);
      state.dealt_heading = V(0);
    }
    state.wake.extend(leader.position, step);
    const V before = state.heading;
    state.heading = detail::heading_after(before, leader.velocity, axis(), swing_speed / 4,
                                          detail::easing(input.dt, Real(0.3)),
                                          swing_speed * input.dt / math::larger(reach, spacing));
    return before;
  }

  /// Deals the slots afresh if the members or the slots have changed, or have turned far.
  bool deal(State& state, const Input& input, const Layout& layout) const {
    const std::size_t count = math::smaller(input.members.size(), Capacity);
    bool is_same = count == state.count && layout.signature == state.signature &&
                   dot(state.heading, state.dealt_heading) > Real(0.7);
    for (std::size_t i = 0; i < count && is_same; ++i) {
      is_same =
          state.members[i].id == input.members[i].id &&
          (state.members[i].slot < layout.count) == Screened<Body<V>>::is_good(input.members[i]);
    }
    if (is_same) return false;
    std::array<V, Capacity> bodies{};
    std::array<std::uint8_t, Capacity> slot_of{};
    std::uint8_t good = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (!Screened<Body<V>>::is_good(input.members[i])) continue;
      bodies[good] = input.members[i].position;
      slot_of[good] = good;
      ++good;
    }
    detail::untangle<V>({bodies.data(), good}, layout.places, slot_of, axis());
    good = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (state.members[i].id != input.members[i].id) state.members[i] = {input.members[i].id};
      state.members[i].makes_do = false;
      state.members[i].slot =
          Screened<Body<V>>::is_good(input.members[i]) ? slot_of[good++] : Member::no_slot;
    }
    state.count = static_cast<std::uint8_t>(count);
    state.signature = layout.signature;
    state.dealt_heading = state.heading;
    return true;
  }

  /// A slot is free if the leader and the member can both get straight to it, and it can move on.
  template <class W>
  void look(State& state, std::size_t index, const Input& input, const Layout& layout,
            const W& world) const {
    Member& member = state.members[index];
    if (member.slot >= layout.count) return;
    const auto is_shut = [&](const V& from, const V& to, Real beyond) {
      auto ray = Ray<V>::between(from, to, Purpose::plan, {input.leader.id, member.id});
      ray.length += beyond;
      return wall_along(ray, input, world).has_value();
    };
    const V& place = layout.places[member.slot];
    const Real lane = math::length_of(input.leader.velocity) * look_ahead;
    const V& position = input.members[index].position;
    const bool is_at_rest = file_of(state, input).is_at_rest();
    const bool is_there = distance_off(place - position) <= spacing / 3;
    member.has_left_file &=
        is_at_rest && !is_there && math::length_of(place - member.slot_place) < spacing / 3;
    // In a slot at rest or on its way back there, neither a swerve round a pillar nor a door that
    // swings must send it into file again.
    const bool keeps_slot =
        member.has_left_file || (is_at_rest && is_there && member.in_file_for == 0);
    const bool is_walled_off =
        !keeps_slot && (is_shut(position, place, 0) ||
                        (!layout.is_file[member.slot] &&
                         (is_shut(input.leader.position, place, spacing / 3) ||
                          is_shut(place, place + state.heading * (spacing / 3), lane))));
    member.has_left_file |=
        !is_walled_off && member.in_file_for > 0 && member.in_file_for <= state.since_look;
    // The wait keeps a gap between two pillars from calling it out and straight back.
    member.in_file_for =
        is_walled_off ? Real(0.3) : math::larger(member.in_file_for - state.since_look, 0);
  }

  /// Where slots or tracks leave no room for all, those who are with the leader stay as they stand.
  template <class W>
  void end_jostling(State& state, std::size_t index, const Input& input, const W& world) const {
    Member& member = state.members[index];
    const Body<V>& body = input.members[index];
    if (!has_slot(state, index) || !room_of(state, input).has_had_enough(member, body)) return;
    const V& leader = input.leader.position;
    const auto ray =
        Ray<V>::between(leader, body.position, Purpose::plan, {input.leader.id, member.id});
    if (ray.length > math::length_of(member.slot_place - leader) + 2 * spacing ||
        wall_along(ray, input, world))
      return;
    member.makes_do = true;
    member.place = body.position;
  }

  void place_members(State& state, const Input& input, const Layout& layout,
                     const V& before) const {
    std::array<std::size_t, Capacity> holder{};
    holder.fill(Capacity);
    for (std::size_t i = 0; i < state.count; ++i) {
      if (state.members[i].slot < layout.count) holder[state.members[i].slot] = i;
    }
    Real file_length = 0;
    Real worst = 0;
    for (std::size_t number = 0; number < layout.count; ++number) {
      if (holder[number] == Capacity) continue;
      Member& member = state.members[holder[number]];
      const V& position = input.members[holder[number]].position;
      const Slot<Real>& slot = layout.offsets[number];
      member.slot_place = layout.places[number];
      member.off_slot = distance_off(member.slot_place - position);
      const V last_place = member.place;
      Real lag = 0;
      if (layout.is_file[number] || member.in_file_for > 0) {
        file_length = math::larger(file_length + spacing, -slot.ahead);
        lag = file_of(state, input).place(member, position, file_length);
      } else {
        member.behind = member.joins_at = 0;
        member.place = layout.places[number];
        member.velocity =
            input.leader.velocity +
            (slot.offset(state.heading, axis()) - slot.offset(before, axis())) / input.dt;
        // On a path round a wall, a place that moved with the body could lead it to and fro.
        if (!member.has_left_file)
          member.place += way_round(slot, position - input.leader.position, state.heading);
        lag = math::larger(dot(member.place - position, state.heading), 0);
      }
      if (member.makes_do || room_of(state, input).is_in_the_way(position, input.leader)) {
        member.place = member.makes_do ? last_place : position;
        member.velocity = V(0);
        lag = 0;
      }
      // It earns the leader's patience back slowly, or a long file would crawl through every door.
      member.lagged_for = math::clamped(
          member.lagged_for + (lag > slack ? input.dt : -input.dt / 2), 0, patience + 1);
      if (member.lagged_for <= patience) worst = math::larger(worst, lag);
    }
    set_pace(state, worst, input.dt);
  }

  /// `lag` is in m, of the hindmost that it still waits for.
  void set_pace(State& state, Real lag, Real dt) const {
    const Real wanted = math::clamped(2 - lag / slack, 0, 1);
    // Many members who lag in turn could keep the leader waiting for ever.
    state.waited_for =
        math::clamped(state.waited_for + (wanted < Real(0.5) ? dt : -dt / 2), 0, 2 * patience);
    const Real least = state.waited_for > patience ? (state.waited_for / patience - 1) / 2 : 0;
    state.pace += (math::larger(wanted, least) - state.pace) * detail::easing(dt, Real(0.3));
  }

  [[nodiscard]] Real distance_off(const V& offset) const {
    const V level = math::flattened(offset, axis());
    return math::larger(math::length_of(level), math::length_of(offset - level) - spacing);
  }

  /// To the side, for a member that must overtake the leader, and would otherwise queue behind it.
  [[nodiscard]] V way_round(const Slot<Real>& slot, const V& from_leader, const V& heading) const {
    if (slot.ahead <= 0 || dot(from_leader, heading) >= 0) return V(0);
    const Real wider = math::larger(spacing - math::magnitude(slot.left), 0);
    return math::perpendicular(heading, axis()) * (slot.left < 0 ? -wider : wider) -
           heading * (slot.ahead * wider / spacing);
  }
};

using Formation2 = Formation<glm::vec2>;
using Formation3 = Formation<glm::vec3>;

}  // namespace thigmo

#pragma pop_macro("slots")
