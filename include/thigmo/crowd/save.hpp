#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <thigmo/core/save.hpp>
#include <thigmo/crowd/crowd.hpp>

namespace thigmo {
namespace detail {

/// How long a crowd's lists are.
struct SavedCounts {
  std::uint32_t members = 0;
  std::uint32_t squads = 0;
  std::uint32_t notices = 0;
  std::uint32_t added = 0;
  double since_fights = 0;

  static void fields(auto& self, auto&& visit) {
    visit("member_count", self.members);
    visit("squad_count", self.squads);
    visit("notice_count", self.notices);
    visit("added", self.added);
    visit("since_fights", self.since_fights, ranges::share);
  }
};

template <Vector V>
struct SavedMember {
  Body<V> body = {};
  Member member = {};
  Gait<V> gait = {};
  NearList<Scalar<V>> near_list = {};
  Errand<V> errand = {};
  std::uint32_t type = 0;  ///< Of its kind, in the crowd's template arguments.
  std::uint32_t waypoints = 0;
  std::uint32_t via = 0;
  Link<V> link = {};  ///< The one that it waits at, if its flags say so.

  static void fields(auto& self, auto&& visit) {
    const double most = largest_input<Scalar<V>>;
    visit("id", self.body.id);
    visit("position", self.body.position, Range{-most, most, 0, 1});
    visit("velocity", self.body.velocity, Range{-most, most});
    visit("facing", self.body.facing, Range{-most, most});
    visit("radius", self.body.radius, Range{0, most});
    visit("crowd_hint", self.body.crowd_hint);
    visit("centre_offset", self.body.centre_offset, Range{-most, most});
    visit("team", self.body.team);
    visit("rank", self.body.rank);
    Member::fields(self.member, visit);
    visit("type", self.type);
    visit("gait", self.gait);
    visit("near_list", self.near_list);
    Errand<V>::fields(self.errand, visit);
    visit("waypoint_count", self.waypoints);
    visit("via_count", self.via);
    visit("link_from", self.link.from, ranges::place);
    visit("link_to", self.link.to, ranges::place);
    visit("link_id", self.link.id);
    visit("link_kind", self.link.kind);
  }
};

/// One number or point of a list.
template <class Value>
struct SavedItem {
  Value value = Value(0);

  static void fields(auto& self, auto&& visit) {
    visit("value", self.value, Vector<Value> ? ranges::place : ranges::any);
  }
};

struct SavedSquad {
  std::uint32_t number = 0;

  static void fields(auto& self, auto&& visit) { visit("number", self.number); }
};

/// Fills a store that has its config and its kinds, and no members. It stops at the first error.
template <Vector V, class Store, class Read>
struct CrowdLoader {
  Store& store;
  Read& read;
  std::optional<FieldError> error = {};
  bool has_found = false;

  void load_all() {
    const FieldPath root;
    SavedCounts counts;
    take(root, counts, "member_count");
    for_each(FieldPath(root, "members"), counts.members,
             [&](const FieldPath& at) { load_member(at); });
    for_each(FieldPath(root, "squads"), counts.squads,
             [&](const FieldPath& at) { load_squad(at); });
    for_each(FieldPath(root, "notices"), counts.notices,
             [&](const FieldPath& at) { take(at, store.notices.emplace_back()); });
    store.added = counts.added;
    store.since_fights = static_cast<Scalar<V>>(counts.since_fights);
    store.has_shrunk = true;
  }

 private:
  void refuse(const FieldPath& at, const char* name, const char* expected) {
    if (!error) error.emplace(name != nullptr ? FieldPath(at, name) : at, Range{}, expected);
  }

  /// A part of which no field is there is an error, so a wrong count is found at once.
  void take(const FieldPath& at, auto& part, const char* name = nullptr) {
    if (error) return;
    has_found = false;
    error = load_at(at, part, [&](const char* field, auto& value) {
      const Lookup lookup = read(field, value);
      has_found |= lookup != Lookup::missing;
      return lookup;
    });
    if (!has_found) refuse(at, name, "in the save");
  }

  void for_each(const FieldPath& list, std::size_t count, const auto& load_one) {
    for (std::size_t i = 0; i < count && !error; ++i) load_one(FieldPath(list, i));
  }

  void load_points(const FieldPath& list, std::size_t count, std::vector<V>& points) {
    for_each(list, count, [&](const FieldPath& item) {
      SavedItem<V> point;
      take(item, point);
      points.push_back(point.value);
    });
  }

  void load_member(const FieldPath& at) {
    SavedMember<V> saved;
    take(at, saved);
    const std::uint32_t kind = saved.member.kind;
    if (saved.body.id == no_id || store.slot_of(saved.body.id) != store.nobody)
      refuse(at, "id", "an id that no other member has");
    if (kind != Member::no_kind &&
        (kind >= store.kinds.size() || store.kinds[kind].type != saved.type))
      refuse(at, "kind", "a kind that was added to this crowd, in the same order");
    if (error) return;
    const std::uint32_t slot = store.size();
    store.add(kind, saved.body, saved.member.options);
    saved.member.seat = store.members[slot].seat;
    saved.gait.is_agent = kind != Member::no_kind;
    store.members[slot] = saved.member;
    store.gaits[slot] = saved.gait;
    store.near_lists[slot] = saved.near_list;
    store.errands[slot] = saved.errand;
    load_points(FieldPath(at, "waypoints"), saved.waypoints, store.errands[slot].waypoints);
    load_points(FieldPath(at, "via"), saved.via, store.errands[slot].via);
    store.note_errand(slot);
    Store::with_agent(store, slot, [&](const auto& /*kind*/, auto& seat) {
      take(FieldPath(at, "state"), seat.state);
      restore(saved, seat.command);
    });
  }

  /// As much of a command as the save holds.
  template <class Command>
  static void restore(const SavedMember<V>& saved, Command& command) {
    command.velocity = saved.body.velocity;
    command.facing = saved.body.facing;
    command.crowd_hint = saved.body.crowd_hint;
    command.arrived = (saved.member.flags & arrived_flag) != 0;
    command.stuck = (saved.member.flags & stuck_flag) != 0;
    command.unreachable = (saved.member.flags & unreachable_flag) != 0;
    if ((saved.member.flags & link_flag) != 0) command.link = saved.link;
    if constexpr (Aims<Command>) command.target = saved.member.target;
  }

  /// Its members have made it already. What is left is their order, and its map.
  void load_squad(const FieldPath& at) {
    SavedSquad saved;
    take(at, saved);
    Squad<V>* squad = store.squad(saved.number);
    if (squad == nullptr) return refuse(at, "number", "the squad of some member");
    std::rotate(squad, squad + 1, store.squads.data() + store.squads.size());
    squad = &store.squads.back();
    take(FieldPath(at, "search"), squad->search);
    std::size_t placed = 0;
    for_each(FieldPath(at, "ids"), squad->ids.size(), [&](const FieldPath& item) {
      SavedItem<Id> id;
      take(item, id);
      const std::size_t index = squad->index_of(id.value);
      if (index < placed || index >= squad->ids.size())
        return refuse(item, "value", "another member of the squad");
      std::swap(squad->ids[placed++], squad->ids[index]);
    });
  }
};

}  // namespace detail

/// Saves every member with its state and order, each squad's map, and the stimuli that wait for the
/// next step. `write` is as for any `save`. The config and the kinds are not saved.
template <Vector V, class... Agents, class Write>
void save(const Crowd<V, Agents...>& crowd, Write&& write) {
  const auto& store = detail::CrowdAccess::store(crowd);
  const auto count = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  const auto save_items = [&]<class Value>(const FieldPath& list, const std::vector<Value>& items) {
    for (std::size_t i = 0; i < items.size(); ++i)
      detail::save_at(FieldPath(list, i), detail::SavedItem<Value>{items[i]}, write);
  };
  const FieldPath root;
  save(detail::SavedCounts{store.size(), count(store.squads), count(store.notices), store.added,
                           store.since_fights},
       write);
  const FieldPath members(root, "members");
  for (std::uint32_t slot = 0; slot < store.size(); ++slot) {
    const FieldPath at(members, slot);
    const detail::Member& member = store.members[slot];
    const detail::Errand<V>& errand = store.errands[slot];
    detail::SavedMember<V> saved{store.bodies[slot],      member,           store.gaits[slot],
                                 store.near_lists[slot],  errand,           0,
                                 count(errand.waypoints), count(errand.via)};
    store.with_agent(store, slot, [&](const auto& /*kind*/, const auto& seat) {
      saved.type = store.kinds[member.kind].type;
      saved.link = seat.command.link.value_or(Link<V>{});
    });
    detail::save_at(at, saved, write);
    save_items(FieldPath(at, "waypoints"), errand.waypoints);
    save_items(FieldPath(at, "via"), errand.via);
    store.with_agent(store, slot, [&](const auto& /*kind*/, const auto& seat) {
      detail::save_at(FieldPath(at, "state"), seat.state, write);
    });
  }
  const FieldPath squads(root, "squads");
  for (std::size_t i = 0; i < store.squads.size(); ++i) {
    const FieldPath at(squads, i);
    detail::save_at(at, detail::SavedSquad{store.squads[i].number}, write);
    detail::save_at(FieldPath(at, "search"), store.squads[i].search, write);
    save_items(FieldPath(at, "ids"), store.squads[i].ids);
  }
  const FieldPath notices(root, "notices");
  for (std::size_t i = 0; i < store.notices.size(); ++i)
    detail::save_at(FieldPath(notices, i), store.notices[i], write);
}

/// Replaces the members of a crowd to which the same kinds were added in the same order. Until an
/// agent next decides, its `command` holds only its motion, progress, link and target. On an
/// error, the crowd is untouched.
template <Vector V, class... Agents, class Read>
[[nodiscard]] std::optional<FieldError> load(Crowd<V, Agents...>& crowd, Read&& read) {
  auto& store = detail::CrowdAccess::store(crowd);
  detail::Store<V, Agents...> loaded;
  loaded.config = store.config;
  loaded.kinds = store.kinds;
  ((std::get<detail::Roster<Agents>>(loaded.rosters).kinds =
        std::get<detail::Roster<Agents>>(store.rosters).kinds),
   ...);
  detail::CrowdLoader<V, decltype(loaded), std::remove_reference_t<Read>> loader{loaded, read};
  loader.load_all();
  if (loader.error) return loader.error;
  store = std::move(loaded);
  detail::CrowdAccess::events(crowd).clear();
  crowd.forget_planner();
  return std::nullopt;
}

}  // namespace thigmo
