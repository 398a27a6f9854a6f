#pragma once

#include <cstddef>
#include <cstdint>
#include <thigmo/crowd/detail/members.hpp>
#include <thigmo/crowd/detail/squad.hpp>
#include <thigmo/perception/stimulus.hpp>
#include <thigmo/pilot/frame.hpp>
#include <thigmo/world/detail/id_table.hpp>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace thigmo::detail {

/// A stimulus that waits for the next step.
template <Vector V>
struct Notice {
  Stimulus<V> stimulus = {};
  Id to = no_id;            ///< The one agent that it is for, if any.
  std::uint32_t squad = 0;  ///< Or the squad. With neither, it is for all in earshot.

  /// m that it carries to an ear with this sensitivity.
  [[nodiscard]] Scalar<V> reach(Scalar<V> sensitivity) const {
    return stimulus.kind == StimulusKind::noise ? larger(stimulus.loudness * sensitivity, 0)
                                                : 4 * largest_input<Scalar<V>>;
  }

  [[nodiscard]] bool reaches(const Body<V>& body, std::uint32_t its_squad,
                             Scalar<V> sensitivity) const {
    if (to != no_id) return to == body.id;
    if (squad != 0) return squad == its_squad;
    return stimulus.source != body.id &&
           length_of(stimulus.position - body.position) <= reach(sensitivity);
  }

  static void fields(auto& self, auto&& visit) {
    visit("position", self.stimulus.position, ranges::place);
    visit("loudness", self.stimulus.loudness);
    visit("kind", self.stimulus.kind, ranges::up_to(StimulusKind::damage));
    visit("source", self.stimulus.source);
    visit("weight", self.stimulus.weight);
    visit("clue", self.stimulus.clue);
    visit("to", self.to);
    visit("squad", self.squad);
  }
};

/// The members of a crowd, whatever their types. Each has one slot: its index in every list.
template <Vector V>
struct Population {
  static constexpr std::uint32_t nobody = IdTable::none;

  CrowdConfig<V> config = {};
  std::vector<Body<V>> bodies = {};
  std::vector<Gait<V>> gaits = {};
  std::vector<Member> members = {};
  std::vector<NearList<Scalar<V>>> near_lists = {};
  std::vector<Errand<V>> errands = {};
  IdTable ids = {};
  std::vector<Id> players = {};
  std::vector<Squad<V>> squads = {};
  std::vector<Notice<V>> notices = {};
  std::uint32_t added = 0;     ///< Agents so far; it wraps round.
  Scalar<V> since_fights = 0;  ///< s since `Fights` last did its work.
  bool has_shrunk = false;     ///< Whether a `NearList` may hold a slot that is no more.

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies.size()); }
  [[nodiscard]] std::uint32_t slot_of(Id id) const { return id == no_id ? nobody : ids.find(id); }

  [[nodiscard]] std::uint32_t agent_slot_of(Id id) const {
    const std::uint32_t slot = slot_of(id);
    return slot != nobody && gaits[slot].is_agent ? slot : nobody;
  }

  [[nodiscard]] const Squad<V>* squad(std::uint32_t number) const {
    for (const Squad<V>& squad : squads) {
      if (squad.number == number) return &squad;
    }
    return nullptr;
  }

  [[nodiscard]] Squad<V>* squad(std::uint32_t number) {
    return const_cast<Squad<V>*>(std::as_const(*this).squad(number));
  }

  /// Whom it would take turns against: the member that it is ordered to, or else its own target.
  [[nodiscard]] Id quarry_of(std::uint32_t slot) const {
    const Errand<V>& errand = errands[slot];
    if (errand.order.moves() && !errand.order.stops_to_fight)
      return errand.passing.next < errand.via.size() ? no_id : errand.order.id;
    return members[slot].is_fighting ? members[slot].target : no_id;
  }

  void set_options(std::uint32_t slot, const MemberOptions& options) {
    const MemberOptions old = std::exchange(members[slot].options, options);
    const Id id = bodies[slot].id;
    note_errand(slot);
    if (!options.takes_turns) errands[slot].melee = {};
    if (old.is_player && !options.is_player) std::erase(players, id);
    if (options.is_player && !old.is_player) players.push_back(id);
    if (old.interval != options.interval) gaits[slot].cadence.wake();
    if (old.squad == options.squad || !gaits[slot].is_agent) return;
    if (Squad<V>* const left = squad(old.squad)) left->leave(id);
    std::erase_if(squads, [](const Squad<V>& squad) { return squad.ids.empty(); });
    if (options.squad == 0) return;
    if (squad(options.squad) == nullptr) squads.push_back({options.squad});
    squad(options.squad)->ids.push_back(id);
  }

  void note_errand(std::uint32_t slot) {
    const Errand<V>& errand = errands[slot];
    members[slot].has_errand = !errand.order.empty() || !errand.waypoints.empty() ||
                               !errand.via.empty() || members[slot].options.takes_turns;
  }
};

/// All of a crowd that a copy or a save holds.
template <Vector V, class... Agents>
struct Store : Population<V> {
  struct KindPlace {
    std::uint32_t type;   ///< In `Agents`.
    std::uint32_t index;  ///< In that roster's kinds.
  };

  std::tuple<Roster<Agents>...> rosters = {};
  std::vector<KindPlace> kinds = {};

  template <class Agent>
  static constexpr std::uint32_t type_of = [] {
    std::uint32_t type = 0;
    static_cast<void>(((std::is_same_v<Agent, Agents> || (++type, false)) || ...));
    return type;
  }();

  /// Calls `visit(roster, kind)` for one of the kinds.
  template <class Self>
  THIGMO_INLINE static void with_kind(Self& self, std::uint32_t kind, auto&& visit) {
    const KindPlace place = self.kinds[kind];
    const auto try_roster = [&](auto& roster, std::uint32_t type) THIGMO_INLINE_LAMBDA {
      const bool is_its_type = sizeof...(Agents) == 1 || place.type == type;
      if (is_its_type) visit(roster, roster.kinds[place.index]);
    };
    (try_roster(std::get<Roster<Agents>>(self.rosters), type_of<Agents>), ...);
  }

  /// Calls `visit(kind, seat)` if the slot holds an agent.
  template <class Self>
  THIGMO_INLINE static void with_agent(Self& self, std::uint32_t slot, auto&& visit) {
    const Member& member = self.members[slot];
    if (member.kind == Member::no_kind) return;
    with_kind(self, member.kind, [&](auto& roster, const auto& kind) THIGMO_INLINE_LAMBDA {
      visit(kind, roster.seats[member.seat]);
    });
  }

  /// The body is usable, and its id is new.
  void add(std::uint32_t kind, Body<V> body, const MemberOptions& options) {
    const std::uint32_t slot = this->size();
    Member member{.kind = kind};
    Gait<V> gait;
    if (kind != Member::no_kind) {
      with_kind(*this, kind, [&](auto& roster, const auto& its_kind) {
        member.seat = static_cast<std::uint32_t>(roster.seated.size());
        roster.seats.push_back({its_kind.agent.spawn(body.id)});
        roster.seated.push_back(slot);
        const auto& tuning = its_kind.agent.config();
        if (body.radius == 0) body.radius = tuning.radius;
        if (is_same(body.centre_offset, V(0)))
          body.centre_offset = mover_of(tuning, Body<V>{}, 0).position;
      });
      gait = {.cadence = Cadence<Scalar<V>>::first(this->added++), .is_agent = true};
    }
    this->bodies.push_back(body);
    this->gaits.push_back(gait);
    this->members.push_back(member);
    this->near_lists.emplace_back();
    this->errands.emplace_back();
    this->ids.insert(slot, body.id);
    this->set_options(slot, options);
  }

  /// The last member takes its slot.
  void remove(std::uint32_t slot) {
    const auto fill = [](auto& list, std::uint32_t hole) {
      if (hole + 1 < list.size()) list[hole] = std::move(list.back());
      list.pop_back();
    };
    this->set_options(slot, {});
    if (const Member member = this->members[slot]; member.kind != Member::no_kind) {
      with_kind(*this, member.kind, [&](auto& roster, const auto& /*kind*/) {
        this->members[roster.seated.back()].seat = member.seat;
        fill(roster.seats, member.seat);
        fill(roster.seated, member.seat);
      });
    }
    const std::uint32_t last = this->size() - 1;
    this->ids.erase(slot);
    this->ids.erase(last);
    fill(this->bodies, slot);
    fill(this->gaits, slot);
    fill(this->members, slot);
    fill(this->near_lists, slot);
    fill(this->errands, slot);
    this->has_shrunk = true;
    if (slot == last) return;
    this->ids.insert(slot, this->bodies[slot].id);
    this->gaits[slot].has_jumped = true;
    if (const Member& moved = this->members[slot]; moved.kind != Member::no_kind) {
      with_kind(*this, moved.kind,
                [&](auto& roster, const auto& /*kind*/) { roster.seated[moved.seat] = slot; });
    }
  }
};

}  // namespace thigmo::detail
