#pragma once

#include "brain.hpp"

namespace games {

template <thigmo::Vector V>
class AiIn final : public Ai {
 public:
  using Cast = std::unique_ptr<Brain<V>> (*)(const Script&, const Part&);

  AiIn(const Script& script, Cast cast)
      : script_(script),
        coordinates_{script.unit},
        formation_(thigmo::rescaled(
            Formation{.shape = static_cast<thigmo::FormationShape>(script.formation_shape),
                      .spacing = std::max(1.5F, 4 * script.widest())},
            script.unit)) {
    build_world();
    navigator_ = new_navigator(path_queries_);
    for (const Part& part : script.cast) now_.brains.push_back(cast(script, part));
    if (!script.is_on_crowd) return;
    now_.crowd = CrowdOf<V>(crowd_config<V>(script));
    briefed_.resize(script.cast.size());
    for (std::size_t i = 0; i < briefed_.size(); ++i)
      now_.brains[i]->add_kind(now_.crowd, briefed_[i]);
  }

  void place(thigmo::Id id, const std::optional<thigmo::Shape3>& solid) override {
    std::optional<thigmo::Shape3>& placed = moving_[id];
    const auto pose = [](const std::optional<thigmo::Shape3>& shape) {
      return shape ? std::optional(std::pair(shape->a, shape->rotation)) : std::nullopt;
    };
    if (pose(placed) == pose(solid)) return;
    const auto change = !solid   ? world_.remove(id)
                        : placed ? world_.replace(coordinates_.of(*solid))
                                 : world_.add(coordinates_.of(*solid));
    const bool is_step = is_a_step(placed) || is_a_step(solid);
    placed = solid;
    if (!navigator_ || !change) return;
    is_step ? navigator_->set_step(id, solid ? change : std::nullopt)
            : navigator_->mark_changed(*change);
  }

  std::size_t work(const vec3& shared_goal) override {
    path_queries_ = 0;
    if (navigator_) navigator_->work(coordinates_.point(shared_goal));
    return path_queries_;
  }

  float march(const thigmo::Body3& leader, std::span<const thigmo::Body3> members,
              float dt) override {
    coordinates_.convert(members, senses_.allies);
    formation_.update(now_.slots,
                      {.leader = coordinates_.of(leader), .members = senses_.allies, .dt = dt},
                      world_);
    return Formation::pace(now_.slots);
  }

  std::size_t count_rays(std::size_t actor, const Briefing& briefing) override {
    return now_.brains[actor]->count_rays(senses_of(briefing));
  }

  Report tick(std::size_t actor, const Briefing& briefing) override {
    rays_ = 0;
    Report report = now_.brains[actor]->tick(senses_of(briefing), coordinates_);
    report.rays = rays_;

    if (navigator_) {
      report.path_queries = std::exchange(navigator_->searched, 0);
      report.awaits_path = std::exchange(navigator_->was_pending, false);
    }
    if (briefing.order.kind == Order::Kind::slot && briefing.order.slot == 0) {
      if (const auto error = thigmo::validate(now_.slots)) report.invalid = error->message();
    }
    return report;
  }

  std::vector<Report> step_crowd(std::span<const Briefing* const> briefings,
                                 const std::optional<thigmo::Body3>& player, float dt) override {
    CrowdOf<V>& crowd = now_.crowd;
    if (player && crowd.set_body(coordinates_.of(*player)))
      crowd.add_body(coordinates_.of(*player), {.is_player = true});
    bool has_told = false;
    for (std::size_t i = 0; i < briefings.size(); ++i) {
      if (briefings[i] == nullptr) {
        crowd.remove(script_.cast[i].id);
        continue;
      }
      tell_crowd(i, *briefings[i]);
      for (const auto& stimulus : briefed_[i].stimuli) {
        const bool is_blow = stimulus.kind == thigmo::StimulusKind::damage;
        if (is_blow || !has_told)
          crowd.add_stimulus(stimulus, is_blow ? script_.cast[i].id : thigmo::no_id);
      }
      has_told = true;
    }
    rays_ = path_queries_ = 0;
    const SensedWorld<V> world{{&world_, &rays_}, !script_.has_only_raycast};
    navigator_ ? navigator_->step(crowd, dt, world) : void(crowd.step(dt, world));

    // The crowd has both budgets as one. A field's readings and a walker's ledges come on top.
    const bool is_capped = script_.navigation == Navigation::queue && !navigator_->knows_ledges();
    const std::size_t queries = is_capped ? path_queries_ + rays_ : 0;
    std::size_t excess = queries - std::min(queries, script_.ray_budget);
    std::vector<Report> reports(briefings.size());
    for (std::size_t i = 0; i < briefings.size(); ++i) {
      if (briefings[i] == nullptr) continue;
      reports[i] = now_.brains[i]->report_from(crowd, script_.cast[i].id, coordinates_);
      reports[i].rays = std::exchange(rays_, 0);
      reports[i].path_queries = std::exchange(excess, 0);
    }
    return reports;
  }

  void remember() override { kept_ = now_.copy(); }
  void roll_back() override { now_ = kept_.copy(); }

  std::string reload() override {
    roll_back();
    navigator_ = new_navigator(path_queries_);
    for (const auto& [id, solid] : moving_) {
      if (solid && is_a_step(solid)) navigator_->set_step(id, coordinates_.of(*solid).bounds());
    }
    std::string refusals = save_and_load(now_.slots) + save_and_load(now_.crowd);
    for (const auto& brain : now_.brains) refusals += brain->reload();
    return refusals;
  }

  void shift_origin(const vec3& offset) override {
    const V step = coordinates_.vector(offset);
    coordinates_.origin += step;
    build_world();
    if (navigator_) navigator_->shift_origin(step);
    thigmo::shift(now_.slots, step);
    thigmo::shift(now_.crowd, step);
    for (const auto& brain : now_.brains) brain->shift_origin(step);
  }

  std::size_t cost_of_paths(std::span<const thigmo::PathRequest<vec3>> journeys) override {
    std::size_t cost = 0;
    std::size_t queries = 0;
    const auto navigator = new_navigator(queries);
    for (const auto& journey : journeys) {
      cost += navigator->cost_of({coordinates_.point(journey.start),
                                  coordinates_.point(journey.goal), journey.radius * script_.unit});
    }
    return cost;
  }

 private:
  using Formation = thigmo::Formation<V>;
  using Intent = thigmo::Intent<V>;

  /// What a rollback copies.
  struct Memory {
    std::vector<std::unique_ptr<Brain<V>>> brains;
    typename Formation::State slots = {};
    CrowdOf<V> crowd = {};

    [[nodiscard]] Memory copy() const {
      Memory other{{}, slots, crowd};
      for (const auto& brain : brains) other.brains.push_back(brain->clone());
      return other;
    }
  };

  static bool is_a_step(const std::optional<thigmo::Shape3>& solid) {
    return solid && !solid->stops.has(thigmo::Purpose::plan);
  }

  void build_world() {
    std::vector<thigmo::Shape<V>> shapes;
    coordinates_.convert(script_.level.solids, shapes);
    world_ = thigmo::StaticWorld<V>(shapes);
    for (const auto& [id, solid] : moving_) {
      if (solid) world_.add(coordinates_.of(*solid));
    }
  }

  std::unique_ptr<AnyNavigator<V>> new_navigator(std::size_t& queries) const {
    return make_navigator<V>(script_, {&world_, &queries}, coordinates_.origin);
  }

  [[nodiscard]] Intent intent_of(const Order& order) const {
    if (order.kind == Order::Kind::none) return {};
    if (order.stands_firm) return Intent::hold().standing_firm();
    if (order.kind == Order::Kind::hold) return Intent::hold();
    if (order.kind == Order::Kind::slot) return Formation::order(now_.slots, order.slot);
    Intent going = Intent::go_to(thigmo::Target<V>{.position = coordinates_.point(order.place),
                                                   .velocity = coordinates_.vector(order.velocity)})
                       .within(order.within * script_.unit);
    going.stops_to_fight = order.stops_to_fight;
    return order.cruise > 0 ? Intent(going.cruising_at(order.cruise * script_.unit)) : going;
  }

  void tell_crowd(std::size_t actor, const Briefing& briefing) {
    const Senses<V>& senses = briefed_[actor] = senses_of(briefing);
    const thigmo::Id id = senses.body.id;
    const Part& part = script_.cast[actor];
    if (now_.crowd.set_body(senses.body))
      now_.brains[actor]->join(now_.crowd, senses.body,
                               {.takes_turns = part.takes_turns, .threat = part.threat});
    std::vector<V> via;
    if (briefing.order.via) via.push_back(coordinates_.point(*briefing.order.via));
    now_.crowd.order(id, senses.order, via);
    now_.crowd.set_waypoints(id, senses.waypoints);
  }

  const Senses<V>& senses_of(const Briefing& briefing) {
    senses_.body = coordinates_.of(briefing.body);
    coordinates_.convert(briefing.neighbours, senses_.neighbours);
    coordinates_.convert(briefing.allies, senses_.allies);
    coordinates_.convert(briefing.targets, senses_.targets);
    coordinates_.convert(briefing.stimuli, senses_.stimuli);
    senses_.waypoints.clear();
    if (briefing.waypoint) senses_.waypoints.push_back(coordinates_.point(*briefing.waypoint));
    senses_.order = intent_of(briefing.order);
    senses_.dt = briefing.dt;
    senses_.may_cast = briefing.may_cast;
    senses_.shows_teams = briefing.shows_teams;
    senses_.defers_rays = script_.defers_rays;
    senses_.world = {{&world_, &rays_}, !script_.has_only_raycast};
    senses_.navigator = navigator_.get();
    return senses_;
  }

  const Script& script_;
  Coordinates<V> coordinates_;
  Formation formation_;
  thigmo::StaticWorld<V> world_;
  std::map<thigmo::Id, std::optional<thigmo::Shape3>> moving_;
  std::size_t rays_ = 0;
  std::size_t path_queries_ = 0;
  std::unique_ptr<AnyNavigator<V>> navigator_;
  Memory now_;
  Memory kept_;
  Senses<V> senses_;
  std::vector<Senses<V>> briefed_;  // for each actor of a crowd
};

}  // namespace games
