#pragma once

#include <kit/fingerprint.hpp>
#include <map>
#include <thigmo/pilot/vehicle_policies.hpp>
#include <variant>

#include "ai.hpp"
#include "coordinates.hpp"
#include "services.hpp"
#include "soldier.hpp"

namespace games {

/// Saves an object by field name, and loads it again. Returns what `load` refused, if anything.
template <class Object>
std::string save_and_load(Object& object) {
  std::map<std::string, std::variant<bool, std::uint64_t, double>> record;
  thigmo::save(object, [&](const char* name, auto value) { record[name] = value; });
  const auto error = thigmo::load(object, [&]<class Value>(const char* name, Value& value) {
    value = std::get<Value>(record.at(name));
    return thigmo::Lookup::found;
  });
  return error ? error->message() : "";
}

/// A briefing in the agents' own space and units, and what they may ask.
template <thigmo::Vector V>
struct Senses {
  thigmo::Body<V> body;
  std::vector<thigmo::Body<V>> neighbours;
  std::vector<thigmo::Body<V>> allies;
  std::vector<thigmo::Target<V>> targets;
  std::vector<thigmo::Stimulus<V>> stimuli;
  std::vector<V> waypoints;
  thigmo::Intent<V> order;
  float dt = 0;
  bool may_cast = true;
  bool defers_rays = false;
  bool shows_teams = false;
  SensedWorld<V> world = {};
  AnyNavigator<V>* navigator = nullptr;
};

/// Any agent and its state.
template <thigmo::Vector V>
class Brain {
 public:
  Brain() = default;
  Brain(const Brain&) = default;
  Brain& operator=(const Brain&) = delete;
  virtual ~Brain() = default;

  [[nodiscard]] virtual std::unique_ptr<Brain> clone() const = 0;
  [[nodiscard]] virtual std::size_t count_rays(const Senses<V>& senses) const = 0;
  virtual Report tick(const Senses<V>& senses, const Coordinates<V>& coordinates) = 0;
  /// The senses must outlive the crowd.
  virtual void add_kind(CrowdOf<V>& crowd, const Senses<V>& senses) = 0;
  virtual void join(CrowdOf<V>& crowd, const thigmo::Body<V>& body,
                    const thigmo::MemberOptions& options) = 0;
  [[nodiscard]] virtual Report report_from(const CrowdOf<V>& crowd, thigmo::Id id,
                                           const Coordinates<V>& coordinates) const = 0;
  virtual std::string reload() = 0;
  virtual void shift_origin(const V& offset) = 0;
};

template <thigmo::Vector V, class Agent>
class BrainOf final : public Brain<V> {
 public:
  BrainOf(const typename Agent::Config& config, std::uint64_t seed)
      : agent_(config), state_(agent_.spawn(seed)) {}

  [[nodiscard]] std::unique_ptr<Brain<V>> clone() const override {
    return std::make_unique<BrainOf>(*this);
  }

  [[nodiscard]] std::size_t count_rays(const Senses<V>& senses) const override {
    return agent_.list_rays(state_, input_of(senses)).size();
  }

  Report tick(const Senses<V>& senses, const Coordinates<V>& coordinates) override {
    thigmo::NoNavigator none;
    const auto command =
        senses.navigator != nullptr ? decide(senses, *senses.navigator) : decide(senses, none);
    return report_of(command, state_, senses.body, coordinates);
  }

  void add_kind([[maybe_unused]] CrowdOf<V>& crowd,
                [[maybe_unused]] const Senses<V>& senses) override {
    if constexpr (can_join) {
      kind_ = crowd.add_kind(agent_, [&senses](typename Agent::Input& input) {
        if (senses.shows_teams && !input.targets.empty()) return;
        input.targets = senses.targets;
        input.allies = senses.allies;
      });
    }
  }

  void join([[maybe_unused]] CrowdOf<V>& crowd, [[maybe_unused]] const thigmo::Body<V>& body,
            [[maybe_unused]] const thigmo::MemberOptions& options) override {
    if constexpr (can_join) {
      if (!crowd.add(kind_, body, options)) *crowd.state(kind_, body.id) = state_;
    }
  }

  [[nodiscard]] Report report_from(
      [[maybe_unused]] const CrowdOf<V>& crowd, [[maybe_unused]] thigmo::Id id,
      [[maybe_unused]] const Coordinates<V>& coordinates) const override {
    if constexpr (can_join) {
      typename Agent::Command command = *crowd.command(kind_, id);
      const thigmo::Body<V>& body = *crowd.body(id);
      command.velocity = body.velocity;
      command.facing = body.facing;
      command.events = {};
      for (const thigmo::CrowdEvent& event : crowd.events()) {
        if (event.agent == id) command.events.raise(event.event, event.target);
      }
      Report report = report_of(command, *crowd.state(kind_, id), body, coordinates);
      report.has_turn = crowd.has_turn(id);
      const auto& path = crowd.state(kind_, id)->follower;
      report.awaits_path = path.ticket != 0 && !path.is_on_link;
      // A load does not bring back the whole of a command that is being flown.
      report.fingerprint =
          kit::fingerprint(Motion{body.velocity, body.facing, command.events, command.arrived,
                                  command.stuck, false, body.crowd_hint});
      return report;
    } else {
      return {.invalid = "it cannot join a crowd"};
    }
  }

  std::string reload() override { return save_and_load(state_); }
  void shift_origin(const V& offset) override { thigmo::shift(state_, offset); }

 private:
  static constexpr bool can_join = !std::is_same_v<Agent, thigmo::ClassicDrone2D>;

  struct Motion {
    V velocity;
    V facing;
    thigmo::Events events;
    bool arrived;
    bool stuck;
    bool bad_input;
    thigmo::CrowdHint crowd_hint;
  };

  static Report report_of(const typename Agent::Command& command,
                          const typename Agent::State& state, const thigmo::Body<V>& body,
                          const Coordinates<V>& coordinates) {
    Report report{.velocity = coordinates.vector_back(command.velocity),
                  .facing = coordinates.direction_back(command.facing),
                  .crowd_hint = command.crowd_hint,
                  .events = command.events,
                  .arrived = command.arrived,
                  .stuck = command.stuck,
                  .unreachable = command.unreachable,
                  .bad_input = command.bad_input,
                  .bound_for = coordinates.point_back(state.journey.goal),
                  .link = command.link ? command.link->id : thigmo::no_id,
                  .fingerprint = kit::fingerprint(command)};
    if constexpr (requires { command.aim; }) {
      report.aim = coordinates.direction_back(command.aim);
      report.target = command.target;
    }
    if constexpr (requires { command.last_known; }) {
      if (command.last_known) report.suspected = coordinates.point_back(*command.last_known);
    }
    if constexpr (requires { command.activity; }) {
      const vec3 out = coordinates.vector_back(body.position - state.tactics.home);
      if (command.mood == thigmo::GuardMood::suspicious) report.strayed = std::hypot(out.x, out.z);
      if (command.activity == thigmo::GuardActivity::glancing)
        report.suspected = coordinates.point_back(state.tactics.last_known);
    }
    if (const auto error = thigmo::validate(state)) report.invalid = error->message();
    return report;
  }
  static typename Agent::Input input_of(const Senses<V>& senses) {
    typename Agent::Input input{.body = senses.body,
                                .targets = senses.targets,
                                .dt = senses.dt,
                                .neighbours = senses.neighbours,
                                .may_cast = senses.may_cast,
                                .order = senses.order,
                                .allies = senses.allies};
    if constexpr (requires { input.waypoints; }) input.waypoints = senses.waypoints;
    if constexpr (requires { input.stimuli; }) input.stimuli = senses.stimuli;
    return input;
  }

  typename Agent::Command decide(const Senses<V>& senses, auto& navigator) {
    const typename Agent::Input input = input_of(senses);
    if (!senses.defers_rays) return agent_.tick(state_, input, senses.world, navigator);
    typename Agent::Rays rays = agent_.list_rays(state_, input);
    rays.cast(senses.world);
    return agent_.tick(state_, input, rays, navigator);
  }

  Agent agent_;
  typename Agent::State state_;
  thigmo::AgentKind<Agent> kind_;
};

/// Sizes a config as docs/units.md says to.
template <class Agent, class V = decltype(Agent::Command::velocity)>
std::unique_ptr<Brain<V>> brain_with(typename Agent::Config config, const Script& script,
                                     const Part& part) {
  config.radius = part.radius;
  config.probe.length = std::max(config.probe.length, 4 * part.radius);
  config.motor.thrust *= std::max(part.speed / config.motor.top_speed, 1.0F);
  config.motor.top_speed = part.speed;
  if (part.is_paced) config = thigmo::paced(config);
  return std::make_unique<BrainOf<V, Agent>>(thigmo::rescaled(config, script.unit),
                                             script.seed * 1000 + part.id);
}

/// The roles that 2D and 3D share.
template <thigmo::Vector V>
std::unique_ptr<Brain<V>> guard_or_soldier(const Script& script, const Part& part) {
  using Guard = thigmo::BasicGuard<V>;
  if (part.role == Role::soldier) {
    return brain_with<thigmo::BasicAgent<V, Soldier<V>>>(
        {.walks = script.space == Space::walking, .mind = {part.roaming}}, script, part);
  }
  auto config = part.role == Role::guard ? typename Guard::Config{} : Guard::Config::tactical();
  config.tactics.weapon_range = part.weapon_range;
  config.tactics.takes_cover = part.takes_cover;
  config.tactics.leash.length = part.leash;
  config.hearing.sensitivity = part.hearing;
  return brain_with<Guard>(config, script, part);
}

}  // namespace games
