#pragma once

#include <thigmo/agents/guard/cover.hpp>
#include <thigmo/agents/guard/ladder.hpp>

namespace thigmo {

/// The guard's mind when `tactics.enabled`. None of it is inlined, so other guards do not pay for
/// it.
/// Internal: it may change in any release.
template <Vector V, class Policies>
struct TacticalMind {
  using Types = GuardTypes<V, Policies>;    ///< The guard's own types.
  using State = typename Types::State;      ///< The whole guard's memory.
  using Input = typename Types::Input;      ///< What the game passes in a tick.
  using Rays = typename Types::Rays;        ///< The rays of a tick.
  using Command = typename Types::Command;  ///< The answer of a tick.
  using Real = Scalar<V>;

  const typename Types::Config& config;  ///< The guard's tuning.

  /// Adds the lines for a shot, a chase, a clue and a place, as each is needed.
  THIGMO_RARE void list_rays(const State& state, const Situation<V>& now, Rays& rays) const {
    const auto& mind = state.tactics;
    auto& listing = rays.tactics.emplace(typename GuardTactics<V>::Listing{});
    if (mind.activity == Activity::fighting)
      listing.fire = Fight{{config, now}}.list_rays(state, rays);
    if (mind.is_pursuing() && mind.runs_on && !mind.is_measured) {
      const V lift = now.mover.up * config.whisker_height;
      listing.run_on = rays.add(Ray<V>::between(mind.last_known + lift, mind.next_goal + lift,
                                                Purpose::plan, {now.eye.id, mind.subject}));
    }
    listing.clue = config.tactics.clues.list_rays(mind.clues, now.eye, rays);
    if (mind.finder.status == PlaceStatus::searching)
      listing.places = config.tactics.finder.list_rays(mind.finder, places(state, now), rays);
  }

  /// Moves along the ladder by what was seen and heard, and aims.
  template <class N>
  THIGMO_RARE GuardShot<V> sense(State& state, const Situation<V>& now, const Input& input,
                                 const Rays& rays, Command& command, N& navigator) const {
    auto& mind = state.tactics;
    if (mind.finder.status == PlaceStatus::searching && rays.tactics) {
      config.tactics.finder.take_hits(mind.finder, places(state, now), rays.tactics->places, rays,
                                      navigator);
    }
    std::optional<Heard<V>> heard = now.heard;
    if (mind.activity == Activity::fighting || config.is_camera()) {
      mind.echo.is_waiting = false;
    } else if (mind.echo.is_waiting || !rays.noises.empty()) {
      heard =
          hear_round_corners(mind.echo, config.hearing, rays.noises, now.mover, navigator, heard);
    }
    return react({config, state, now, command}, heard, input, rays);
  }

  /// Where to go and look, on its present step.
  THIGMO_RARE Intent<V> think(State& state, const Situation<V>& now, const Input& input,
                              Command& command) const {
    const GuardTactics<V>& tactics = config.tactics;
    const auto& mind = state.tactics;
    if (config.is_camera()) return watch_from_mount(state, now, input, command);
    if (const auto attacker = state.vision.turns_to();
        attacker && mind.activity == Activity::fighting)
      return Intent<V>::hold().looking_at(*attacker);
    if (mind.is_pursuing()) return mind.is_there ? look_around(now) : pursue(state);
    switch (mind.activity) {
      case Activity::patrolling:
        return patrol(state, now, input, command);
      case Activity::glancing:
        return (tactics.glancing.speed > 0 ? walk(state, tactics.glancing)
                                           : Intent<V>(Intent<V>::hold()))
            .looking_at(mind.goal);
      case Activity::fighting:
        return has_cover_plan(state) ? Cover{{{config, now}}}.think(state)
                                     : Fight{{config, now}}.think(state);
      case Activity::returning:
        if (mind.is_there) return Intent<V>::hold().facing(mind.home_facing);
        return Intent<V>::go_to(mind.goal).at_speed(tactics.returning.speed);
      default:
        break;
    }
    if (mind.is_there) return look_around(now);
    if (mind.activity == Activity::investigating) return walk(state, tactics.investigating);
    return scanning(walk(state, tactics.searching), state, now);
  }

  /// The round, with its posts.
  THIGMO_RARE Intent<V> patrol(State& state, const Situation<V>& now, const Input& input,
                               Command& command) const {
    for (const Post<V>& post : input.posts) command.bad_input |= !post.is_usable();
    return patrol_posts(config.patrol, state.patrol, state.watch, now, input.posts);
  }

  /// Fills in the command's `activity`, `target` and `last_known`.
  static void report(const State& state, Command& command) {
    const auto& mind = state.tactics;
    const Track<V>* const focus = state.vision.memory.focus();
    command.activity = mind.activity;
    if (state.mood == GuardMood::suspicious) {
      command.last_known = mind.last_known;
      command.target = mind.subject;
    } else if (focus != nullptr) {
      command.target = focus->id;
    }
  }

 private:
  using Activity = GuardActivity;
  using Fight = GuardFight<V, Policies>;
  using Cover = GuardCover<V, Policies>;
  using Ladder = GuardLadder<V, Policies>;

  static bool has_cover_plan(const State& state) {
    return state.tactics.cover.step != Cover::Step::open;
  }

  /// A camera asks to go nowhere. It stares at what it noticed, and searches by sweeping.
  [[nodiscard]] Intent<V> watch_from_mount(State& state, Situation<V> now, const Input& input,
                                           Command& command) const {
    const auto& mind = state.tactics;
    const bool stares =
        mind.activity == Activity::searching
            ? mind.elapsed < config.tactics.glancing.time
            : mind.activity != Activity::patrolling && mind.activity != Activity::returning;
    if (stares) return Intent<V>::hold().looking_at(mind.last_known);
    if (input.posts.empty() && mind.is_away) return Intent<V>::hold().facing(mind.home_facing);
    now.waypoints = {};
    return patrol(state, now, input, command);
  }

  /// Takes what was sensed in rising order of urgency, so that the most urgent has the last word.
  [[nodiscard]] GuardShot<V> react(const Ladder& ladder, const std::optional<Heard<V>>& heard,
                                   const Input& input, const Rays& rays) const {
    State& state = ladder.state;
    if (rays.tactics && rays.tactics->run_on)
      measure_run(state, rays.distance(*rays.tactics->run_on));
    for (const Stimulus<V>& word : input.stimuli) {
      if (word.clue != no_id) ladder.on_word_of(word.clue);
    }
    if (ladder.is_called_home(input.order.moves() && !state.journey.has_stopped_to_fight)) {
      ladder.pass_time();
      return {};
    }
    if (Track<V>* const foe = ladder.watch(input.order.stops_to_fight))
      return fight(ladder, *foe, rays);
    if (has_cover_plan(state) && Cover{{{config, ladder.now}}}.hides(state)) {
      // A hit that finds it in its cover is the only news that counts.
      if (heard && state.tactics.cover.step == Cover::Step::hiding) ladder.on_heard(*heard);
      return {};
    }
    ladder.pass_time();
    if (!input.clues.empty() || state.tactics.clues.has_candidate) spot_clues(ladder, input, rays);
    if (heard) ladder.on_heard(*heard);
    if (const Track<V>* const focus = state.vision.memory.focus()) ladder.on_glimpse(*focus);
    if (ladder.is(Activity::searching) && !config.is_camera()) search_on(ladder, input);
    return {};
  }

  [[nodiscard]] GuardShot<V> fight(const Ladder& ladder, Track<V>& foe, const Rays& rays) const {
    const auto* const query = rays.sight.find(foe.key);
    ladder.on_foe(foe, query != nullptr ? &query->sight.target : nullptr);
    ladder.command.target = foe.id;
    const Cover cover{{{config, ladder.now}}};
    const GuardShot<V> shot = cover.engage(ladder.state, foe, rays);
    if (config.tactics.takes_cover || has_cover_plan(ladder.state))
      cover.on_foe(ladder.state, shot.is_fired);
    return shot;
  }

  void measure_run(State& state, std::optional<Real> to_wall) const {
    auto& mind = state.tactics;
    mind.is_measured = true;
    if (!to_wall) return;
    const V way = math::polar(mind.next_goal - mind.last_known).direction;
    mind.next_goal = mind.last_known + way * math::larger(*to_wall - 2 * config.radius, 0);
  }

  void spot_clues(const Ladder& ladder, const Input& input, const Rays& rays) const {
    ladder.command.bad_input |= Screened<Target<V>>(input.clues).has_bad_item();
    const Target<V>* const found = config.tactics.clues.take_hits(
        ladder.mind.clues, rays.tactics ? rays.tactics->clue : std::nullopt, rays,
        config.vision.cone, ladder.now.eye, input.clues, ladder.now.dt,
        [&](const Target<V>& clue) { return ladder.cares_for(clue); });
    if (found != nullptr) ladder.on_clue(*found);
  }

  /// Picks where to look next: its own errand, the game's place, or somewhere near at random.
  void search_on(const Ladder& ladder, const Input& input) const {
    auto& mind = ladder.mind;
    const bool has_looked = mind.is_there && mind.leg_time >= look_time / 2;
    mind.has_errand &= !has_looked;
    if (mind.has_errand) return;
    const bool is_advised = input.search_place && math::is_usable(*input.search_place);
    ladder.command.bad_input |= input.search_place && !is_advised;
    if (is_advised || mind.finder.status == PlaceStatus::found) {
      ladder.set_goal(is_advised ? *input.search_place : mind.finder.place);
      mind.finder.status = PlaceStatus::idle;
    } else if (has_looked && mind.finder.status != PlaceStatus::searching) {
      const V up = ladder.now.mover.up;
      const V wish = math::rotated(math::perpendicular(ladder.now.mover.facing, up),
                                   mind.random.between(-pi<Real>, pi<Real>), up);
      mind.next_goal = mind.last_known + wish * (config.tactics.search_radius *
                                                 mind.random.between(Real(0.4), Real(1)));
      mind.leg_time = 0;
      config.tactics.finder.start(mind.finder, places(ladder.state, ladder.now));
    }
  }

  [[nodiscard]] PlaceQuery<V> places(const State& state, const Situation<V>& now) const {
    const auto& mind = state.tactics;
    if (has_cover_plan(state)) return Cover{{{config, now}}}.places(state);
    if (mind.activity == Activity::fighting) return Fight{{config, now}}.firing_places(state);
    const V& here = now.mover.position;
    const Real radius = config.tactics.search_radius;
    return PlaceQuery<V>(now.mover)
        .on_grid(here + math::flattened(mind.last_known - here, now.mover.up), radius, radius / 4)
        .in_range_of(here, radius / 4)
        .reachable(2 * radius + math::length_of(mind.last_known - here))
        .close_to(mind.next_goal);
  }

  /// It stops a little short, since what it goes to see may be solid.
  [[nodiscard]] Intent<V> walk(const State& state, const GuardPace<Real>& pace) const {
    return Intent<V>::go_to(Target<V>{state.tactics.subject, state.tactics.goal})
        .within(3 * config.radius)
        .at_speed(pace.speed);
  }

  /// With a second leg to come, it must not brake short of the first. The way to an unseen attacker
  /// may lead elsewhere at first, so it looks that way as it runs.
  [[nodiscard]] Intent<V> pursue(const State& state) const {
    Intent<V> run = walk(state, config.tactics.chasing);
    if (state.vision.wounds.damage > 0) run = run.looking_at(state.vision.wounds.from);
    return state.tactics.runs_on ? Intent<V>(run.within(0)) : run;
  }

  /// s for a whole turn on the spot.
  static constexpr Real look_time = 4;

  [[nodiscard]] Intent<V> look_around(const Situation<V>& now) const {
    return Intent<V>::hold().facing(GuardBasics<V, Policies>{config, now}.turning_round(look_time));
  }

  /// Looks from side to side of its way, or at what drew it.
  [[nodiscard]] static Intent<V> scanning(const Intent<V>& walk, const State& state,
                                          const Situation<V>& now) {
    const auto& mind = state.tactics;
    if (mind.has_errand) return walk.looking_at(mind.goal);
    if (math::length_of(now.mover.velocity) < walk.speed / 2) return walk;
    const Real swing = degrees(Real(35)) * math::sin(2 * pi<Real> * mind.elapsed / look_time);
    return walk.facing(math::rotated(now.mover.velocity, swing, now.mover.up));
  }
};

}  // namespace thigmo
