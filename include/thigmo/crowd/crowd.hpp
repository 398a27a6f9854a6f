#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <thigmo/core/validate.hpp>
#include <thigmo/crowd/detail/step.hpp>
#include <thigmo/crowd/error.hpp>
#include <utility>
#include <vector>

namespace thigmo {

namespace detail {
struct CrowdAccess;
}

/// Names a kind of agent in the `Crowd` that gave it, and in that crowd's copies.
template <class Agent>
struct AgentKind {
  std::uint32_t number = detail::Member::no_kind;  ///< Counted in the order that they were added.
};

/// A whole game's agents, stepped in one call. It finds each one's neighbours, targets and allies,
/// carries noises and calls, shares out rays and paths, and moves the bodies. `Agents` lists each
/// type of agent once. Copy it to roll back.
template <Vector V, class... Agents>
class Crowd {
  static_assert((std::is_same_v<decltype(Agents::Command::velocity), V> && ...),
                "thigmo: a Crowd2 takes 2D agents, and a Crowd3 takes 3D ones");

 public:
  using Real = Scalar<V>;
  using Config = CrowdConfig<V>;  ///< Fixed at construction.
  /// Empty if all went well.
  using Result = std::optional<CrowdError>;

  Crowd() = default;
  /// With a config that `validate` rejects, every `step` is refused.
  explicit Crowd(const Config& config) { store_.config = config; }

  /// As it was made with.
  [[nodiscard]] const Config& config() const { return store_.config; }

  /// `brief(input)` may change any member of an agent's input, after the crowd has filled it in. It
  /// may be called more than once for a decision, and from any thread of the step.
  template <class Agent>
  AgentKind<Agent> add_kind(const Agent& agent,
                            std::function<void(typename Agent::Input&)> brief = nullptr) {
    static_assert((std::is_same_v<Agent, Agents> || ...),
                  "thigmo: list this type of agent among the Crowd's template arguments");
    auto& kinds = std::get<detail::Roster<Agent>>(store_.rosters).kinds;
    store_.kinds.push_back(
        {Store::template type_of<Agent>, static_cast<std::uint32_t>(kinds.size())});
    kinds.push_back({agent, std::move(brief)});
    return {static_cast<std::uint32_t>(store_.kinds.size() - 1)};
  }

  /// Gives every agent of a kind new tuning. They keep their states, and their bodies' radii.
  template <class Agent>
  Result set_kind(AgentKind<Agent> kind, const Agent& agent) {
    if (!has_kind(kind)) return bad(no_id, "the kind is not from this crowd's `add_kind`");
    std::get<detail::Roster<Agent>>(store_.rosters).kinds[store_.kinds[kind.number].index].agent =
        agent;
    return {};
  }

  /// The body needs an id, which also seeds the agent. With no radius or centre offset, it gets the
  /// agent's.
  template <class Agent>
  Result add(AgentKind<Agent> kind, const Body<V>& body, const MemberOptions& options = {}) {
    if (!has_kind(kind)) return bad(body.id, "its kind is not from this crowd's `add_kind`");
    return add_member(kind.number, body, options);
  }

  /// A body that the game moves, such as a player. Pass it to `set_body` whenever it has moved.
  Result add_body(const Body<V>& body, const MemberOptions& options = {}) {
    return add_member(detail::Member::no_kind, body, options);
  }

  /// Tactical guards stop hunting it. It leaves `events` as they are, so it may be called while
  /// they are read.
  Result remove(Id id) {
    const std::uint32_t slot = store_.slot_of(id);
    if (slot == nobody) return unknown(id);
    store_.remove(slot);
    return {};
  }

  /// Replaces the body that has this one's id. An agent keeps its `crowd_hint`, and any body its
  /// radius and centre offset if this has none. A knock or a teleport wakes it.
  Result set_body(Body<V> body) {
    const std::uint32_t slot = store_.slot_of(body.id);
    if (slot == nobody) return unknown(body.id);
    if (Result error = check(body)) return error;
    Body<V>& old = store_.bodies[slot];
    if (body.radius == 0) body.radius = old.radius;
    detail::Gait<V>& gait = store_.gaits[slot];
    if (math::is_same(body.centre_offset, V(0))) body.centre_offset = old.centre_offset;
    if (gait.is_agent) body.crowd_hint = old.crowd_hint;
    const V knock = detail::coasting_point(body.position, body.velocity) -
                    detail::coasting_point(old.position, old.velocity);
    gait.has_jumped |= math::length_of(knock) > body.radius / 2 || body.radius != old.radius;
    // Something has stopped it, so a vehicle must not finish its turn.
    if (math::length_squared(body.velocity) < math::length_squared(old.velocity) * Real(0.6))
      gait.cadence.wake();
    old = body;
    return {};
  }

  /// Replaces all of a member's options.
  Result set_options(Id id, const MemberOptions& options) {
    const std::uint32_t slot = store_.slot_of(id);
    if (slot == nobody) return unknown(id);
    if (const auto error = validate(options)) return bad(id, error->message());
    store_.set_options(slot, options);
    return {};
  }

  /// It stands until the next, and `{}` withdraws it. A `go_to` a member as a `Target` follows it.
  /// The agent first passes the points of `via`, which are copied. An order that differs from the
  /// last wakes the agent.
  Result order(Id id, const Intent<V>& order, Items<V> via = {}) {
    const std::uint32_t slot = store_.agent_slot_of(id);
    if (slot == nobody) return unknown(id);
    if (!order.is_usable()) return bad(id, "its order holds a negative or non-finite number");
    if (Screened<V>(via).has_bad_item()) return bad(id, "a point on its way is not finite");
    detail::Errand<V>& errand = store_.errands[slot];
    const Intent<V> old = std::exchange(errand.order, order);
    if (replace(errand.via, via)) {
      errand.passing = {};
    } else if (detail::digest_of(old) == detail::digest_of(order)) {
      return {};
    }
    store_.gaits[slot].cadence.wake();
    store_.note_errand(slot);
    return {};
  }

  /// Copies a guard's round, or a hunter's beacons.
  Result set_waypoints(Id id, Items<V> waypoints) {
    const std::uint32_t slot = store_.agent_slot_of(id);
    if (slot == nobody) return unknown(id);
    if (Screened<V>(waypoints).has_bad_item()) return bad(id, "a waypoint is not finite");
    if (!replace(store_.errands[slot].waypoints, waypoints)) return {};
    store_.gaits[slot].cadence.wake();
    store_.note_errand(slot);
    return {};
  }

  /// For the next step, in which it wakes whom it reaches. It is for one agent if `to` names it.
  /// Otherwise a noise is for all in earshot but its `source`, and any other kind is for all.
  Result add_stimulus(const Stimulus<V>& stimulus, Id to = no_id) {
    if (to != no_id && store_.agent_slot_of(to) == nobody) return unknown(to);
    if (!detail::is_usable(stimulus)) return bad(to, "a stimulus holds a non-finite number");
    store_.notices.push_back({stimulus, to});
    return {};
  }

  /// Lets the agents that are due decide, and moves every agent's body by `dt` seconds; 0 is a
  /// pause. `planner` is any navigator, or `NoNavigator{}`. `parallel_for(count, job)` must call
  /// `job(i)` once for each `i` below `count`, on any threads, and return when all have.
  template <World<V> W, class N = NoNavigator, class ParallelFor = detail::OneThread>
  Result step(Real dt, const W& world, N&& planner = {}, ParallelFor&& parallel_for = {}) {
    events_.clear();
    if (const auto error = validate(store_.config)) return bad(no_id, error->message());
    if (dt >= 0 && dt <= math::negligible<Real>) return {};
    if (!math::is_time_step(dt)) return bad(no_id, "the time step is negative or not finite");
    work_.serve_paths(planner, store_);
    auto reference = detail::refer_to<V>(planner);
    detail::Step<V, Store, W, decltype(reference)>{
        store_, work_, events_, world, reference, detail::Jobs(&parallel_for), dt}
        .run();
    return {};
  }

  /// Takes each member's place, velocity and facing from an engine's adapter, before a step.
  /// `handle_of(id)` returns the engine's own body. Each id must be the one that the adapter gives
  /// that body, or an agent's rays will hit itself. A bad body is passed over, and the first is
  /// named.
  Result read_bodies(const auto& adapter, const auto& handle_of) {
    Result first_error;
    for (const Body<V>& old : store_.bodies) {
      Body<V> body = adapter.read(handle_of(old.id));
      body.id = old.id;
      body.team = old.team;
      body.rank = old.rank;
      if (const Result error = set_body(body); error && !first_error) first_error = error;
    }
    return first_error;
  }

  /// Gives each agent's velocity and facing to the adapter, after a step. `how` is its `Drive`.
  void apply_commands(const auto& adapter, const auto& handle_of, const auto&... how) const {
    for (std::uint32_t slot = 0; slot < store_.size(); ++slot) {
      const Body<V>& body = store_.bodies[slot];
      if (store_.gaits[slot].is_agent) adapter.apply(handle_of(body.id), body, how...);
    }
  }

  /// Drops the queue and the fields. Call it after making a new planner in the old one's place.
  void forget_planner() { work_.paths = nullptr; }

  /// Of the latest step, agent by agent.
  [[nodiscard]] std::span<const CrowdEvent> events() const { return events_; }

  /// Every member's. This and the pointers below hold until a member is added or removed.
  [[nodiscard]] std::span<const Body<V>> bodies() const { return store_.bodies; }

  /// Null for an unknown id.
  [[nodiscard]] const Body<V>* body(Id id) const {
    const std::uint32_t slot = store_.slot_of(id);
    return slot != nobody ? &store_.bodies[slot] : nullptr;
  }

  /// Null for an unknown id.
  [[nodiscard]] const MemberOptions* options(Id id) const {
    const std::uint32_t slot = store_.slot_of(id);
    return slot != nobody ? &store_.members[slot].options : nullptr;
  }

  /// Whether a member that `takes_turns` has one.
  [[nodiscard]] bool has_turn(Id id) const {
    const std::uint32_t slot = store_.agent_slot_of(id);
    return slot != nobody && store_.errands[slot].melee.has_turn;
  }

  /// The line of an agent's latest aim, from its eye out to `target_range`, on which to deal a shot
  /// that it has `fired`. Nothing for a member that cannot aim.
  [[nodiscard]] std::optional<Ray<V>> line_of_fire(Id id) const {
    std::optional<Ray<V>> line;
    const std::uint32_t slot = store_.slot_of(id);
    if (slot == nobody) return line;
    Store::with_agent(store_, slot, [&](const auto& kind, const auto& seat) {
      if constexpr (requires { seat.command.aim; })
        line = {kind.agent.eye_of(store_.bodies[slot]).position,
                seat.command.aim,
                store_.config.target_range,
                Purpose::fire,
                {id, no_id}};
    });
    return line;
  }

  /// Of its latest decision. Null unless the id is an agent of that kind.
  template <class Agent>
  [[nodiscard]] const typename Agent::Command* command(AgentKind<Agent> kind, Id id) const {
    const auto* const seat = seat_of(*this, kind, id);
    return seat != nullptr ? &seat->command : nullptr;
  }

  /// Null unless the id is an agent of that kind.
  template <class Agent>
  [[nodiscard]] const typename Agent::State* state(AgentKind<Agent> kind, Id id) const {
    const auto* const seat = seat_of(*this, kind, id);
    return seat != nullptr ? &seat->state : nullptr;
  }

  /// Likewise, to change it.
  template <class Agent>
  [[nodiscard]] typename Agent::State* state(AgentKind<Agent> kind, Id id) {
    auto* const seat = seat_of(*this, kind, id);
    return seat != nullptr ? &seat->state : nullptr;
  }

  /// A squad's map, to draw or to `forget_walls`. Null if the squad has no agent.
  [[nodiscard]] typename SearchMap<V>::State* search_map(std::uint32_t squad) {
    detail::Squad<V>* const found = store_.squad(squad);
    return found != nullptr ? &found->search : nullptr;
  }

 private:
  friend detail::CrowdAccess;
  using Store = detail::Store<V, Agents...>;
  using Reason = CrowdError::Reason;

  static constexpr std::uint32_t nobody = Store::nobody;

  static CrowdError bad(Id id, const char* problem) { return {Reason::bad_value, id, problem}; }

  [[nodiscard]] CrowdError unknown(Id id) const {
    return {Reason::unknown_id, id,
            id == no_id                    ? "the call needs an id"
            : store_.slot_of(id) == nobody ? "it is not in the crowd"
                                           : "it is a plain body, and no agent"};
  }

  template <class Agent>
  [[nodiscard]] bool has_kind(AgentKind<Agent> kind) const {
    return kind.number < store_.kinds.size() &&
           store_.kinds[kind.number].type == Store::template type_of<Agent>;
  }

  /// Returns whether that changed anything.
  static bool replace(std::vector<V>& kept, Items<V> points) {
    if (std::equal(kept.begin(), kept.end(), points.begin(), points.end())) return false;
    kept.assign(points.begin(), points.end());
    return true;
  }

  static Result check(const Body<V>& body) {
    if (body.id == no_id) return bad(no_id, "a body needs an id");
    if (!detail::is_usable(body) || !math::is_usable(body.facing) ||
        !math::is_usable(body.centre_offset) || body.radius < 0)
      return bad(body.id, "its body holds a negative radius, or a huge or non-finite number");
    return {};
  }

  Result add_member(std::uint32_t kind, const Body<V>& body, const MemberOptions& options) {
    if (Result error = check(body)) return error;
    if (store_.slot_of(body.id) != nobody)
      return CrowdError(Reason::repeated_id, body.id, "it is in the crowd already");
    if (const auto error = validate(options)) return bad(body.id, error->message());
    store_.add(kind, body, options);
    return {};
  }

  template <class Agent>
  static auto* seat_of(auto& self, AgentKind<Agent> kind, Id id) {
    const std::uint32_t slot = self.store_.agent_slot_of(id);
    const bool is_one =
        slot != nobody && self.store_.members[slot].kind == kind.number && self.has_kind(kind);
    auto& seats = std::get<detail::Roster<Agent>>(self.store_.rosters).seats;
    return is_one ? &seats[self.store_.members[slot].seat] : nullptr;
  }

  Store store_;
  std::vector<CrowdEvent> events_;
  detail::Workspace<V> work_;
};

template <class... Agents>
using Crowd2 = Crowd<glm::vec2, Agents...>;
template <class... Agents>
using Crowd3 = Crowd<glm::vec3, Agents...>;

namespace detail {

/// For the calls on a whole crowd that have headers of their own.
struct CrowdAccess {
  static auto& store(auto& crowd) { return crowd.store_; }
  static auto& work(auto& crowd) { return crowd.work_; }
  static auto& events(auto& crowd) { return crowd.events_; }
};

}  // namespace detail

/// Moves all that a crowd holds, for a game that has just moved its world by `offset`. Shift the
/// planner as well.
template <Vector V, class... Agents>
void shift(Crowd<V, Agents...>& crowd, const std::type_identity_t<V>& offset) {
  auto& store = detail::CrowdAccess::store(crowd);
  for (std::uint32_t slot = 0; slot < store.size(); ++slot) {
    store.bodies[slot].position += offset;
    shift(store.errands[slot].order, offset);
    for (V& waypoint : store.errands[slot].waypoints) waypoint += offset;
    for (V& point : store.errands[slot].via) point += offset;
    store.with_agent(store, slot, [&](const auto& /*kind*/, auto& seat) {
      shift(seat.state, offset);
      if (auto& link = seat.command.link) link->from += offset, link->to += offset;
    });
  }
  for (auto& squad : store.squads) shift(squad.search, offset);
  for (auto& notice : store.notices) shift(notice, offset);
  if (const auto& paths = detail::CrowdAccess::work(crowd).paths) paths->shift_by(offset);
}

}  // namespace thigmo
