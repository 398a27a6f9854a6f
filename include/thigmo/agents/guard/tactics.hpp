#pragma once

#include <cstdint>
#include <optional>
#include <thigmo/behaviours/leash.hpp>
#include <thigmo/core/random.hpp>
#include <thigmo/perception/clue_spotter.hpp>
#include <thigmo/tactics/echo.hpp>
#include <thigmo/tactics/place_finder.hpp>

// The tactical guard's tuning and memory.
namespace thigmo {

/// The steps of the alert ladder. From `investigating` to `searching` the mood is suspicious.
enum class GuardActivity : std::uint8_t {
  patrolling,     ///< It keeps its round or its post.
  glancing,       ///< It stands and looks at something faint.
  investigating,  ///< It walks there and looks around.
  fighting,       ///< It sees a foe or has just lost it, and gets to where it can hit it.
  chasing,        ///< It runs to where a foe was, and on the way that it went.
  searching,      ///< It looks for a foe that it has lost.
  returning,      ///< It walks back to where it left its round.
};

/// The pace of one step of the ladder.
template <std::floating_point Real>
struct GuardPace {
  Real speed = 0;  ///< m/s at which it walks. [>= 0]
  Real time = 0;   ///< s; each step says of what. [>= 0]

  static void fields(auto& self, auto&& visit) {
    visit("speed", self.speed, ranges::in_metres(ranges::not_negative));
    visit("time", self.time, ranges::not_negative);
  }
};

/// What a guard that takes cover is doing about it.
/// Internal: it may change in any release.
template <Vector V>
struct CoverPlan {
  /// `open` is a fight like any other guard's.
  enum class Step : std::uint8_t {
    open,
    seeking_cover,
    running,
    hiding,
    leaning,
    seeking_flank,
    flanking
  };

  Step step = Step::open;     ///< How far it has got.
  V place = V(0);             ///< Its cover, or the flank.
  V firing_place = V(0);      ///< Where it last saw its foe from.
  Scalar<V> time = 0;         ///< s on this step. Below 0 it waits to search again. [-1e6, 1e6]
  Scalar<V> since_flank = 8;  ///< s.

  /// Starts the step's clock.
  void enter(Step next) {
    step = next;
    time = 0;
  }

  static void fields(auto& self, auto&& visit) {
    visit("step", self.step, ranges::up_to(Step::flanking));
    visit("place", self.place, ranges::place);
    visit("firing_place", self.firing_place, ranges::place);
    visit("time", self.time, ranges::offset);
    visit("since_flank", self.since_flank, ranges::elapsed);
  }
};

/// What `Guard::Config::tactical()` turns on. Patrolling goes by `motor.top_speed` and `patrol`.
template <Vector V>
struct GuardTactics {
  using Real = Scalar<V>;
  using Finder = PlaceFinder<V, 15 * 15>;  ///< Sized for the guard's own queries.

  bool enabled = false;                            ///< Without it, the rest has no effect.
  GuardPace<Real> glancing = {0, 2};               ///< The time that it looks for.
  GuardPace<Real> investigating = {Real(1.8), 4};  ///< The time that it looks around there.
  GuardPace<Real> fighting = {3, 2};               ///< The time out of sight that ends a fight.
  GuardPace<Real> chasing = {4, Real(1.5)};        ///< The time that it supposes a foe ran on for.
  GuardPace<Real> searching = {Real(2.2), 20};     ///< The time of the whole search.
  GuardPace<Real> returning = {Real(1.5), 1};      ///< The time to face as it did, once back.
  Real travel_time = 40;  ///< s on the way to one place before it gives that up. [> 0]
  /// m from the body to the target's surface: 12 for a rifle, 1 for a fist, 0 unarmed. [>= 0]
  Real weapon_range = 12;
  Real sidestep_range = 6;  ///< m that it may move for a line of fire, or cover. [> 0]
  Real search_radius = 8;   ///< m round the last known position, with no `search_place`. [> 0]
  /// m. Noises are worth a walk once their `Heard::impact` adds up to this. [> 0]
  Real noise_threshold = 5;
  Real distraction_threshold = 20;  ///< m. The least impact that draws it from a clue. [>= 0]
  Real forget_time = 15;            ///< s of calm in which that much is forgotten. [> 0]
  /// The share of the meter from which a glimpse is worth a walk. [0.001, 1]
  Real glimpse_threshold = Real(0.5);
  Real wary_time = 60;             ///< s of calm for which a fight leaves it wary. [>= 0]
  Real wary_gain = 2;              ///< How much faster its meters then fill. [1, 100]
  Real wary_patience = Real(1.5);  ///< How much longer it then looks and searches. [1, 100]
  ClueSpotter<V> clues{};          ///< Notices `Input::clues`.
  /// The budget for choosing a firing place, or a random place to search.
  Finder finder = {.rays_per_tick = 8, .most_rays = 400, .most_paths = 4};
  bool takes_cover = false;  ///< Whether it fights from cover, and one of its squad flanks.
  /// s of `aim_time` that it must spend in sight of its foe. It spends the rest in cover. [>= 0]
  Real snap_time = Real(0.3);
  Leash<V> leash{};  ///< How far from where it left its round it gives up and goes back.

  /// A tactical guard's memory. A game reads the command instead.
  struct State {
    GuardActivity activity = GuardActivity::patrolling;  ///< Its step of the ladder.
    bool is_away = false;                                ///< From `home`.
    bool is_there = false;                               ///< At `goal`, or as near as it will get.
    bool has_errand = false;   ///< `goal` is something that it sensed itself.
    bool is_on_clue = false;   ///< That errand is a clue.
    bool runs_on = false;      ///< A chase has `next_goal` to come.
    bool is_measured = false;  ///< Whether that has been cut short at the first wall.
    bool is_closing = false;   ///< On a foe that was out of range.
    bool is_blocked = false;   ///< The line of fire, by the world.
    Real elapsed = 0;          ///< s in this activity, or since the last sign of a foe.
    Real leg_time = 0;         ///< s on the way to `goal`, then s there.
    Real since_check = 0;      ///< s since the line of fire was cast.
    Real suspicion = 0;        ///< 1 is worth a walk.
    Real wary_for = 0;         ///< s left.
    Random random = {};        ///< Picks places to search.
    Id subject = no_id;        ///< The foe or the clue that it is busy with.
    Real subject_radius = 0;   ///< m; of the foe.
    V last_known = V(0);       ///< Where it last sensed its subject.
    V velocity = V(0);         ///< m/s; of a foe when last seen.
    V goal = V(0);             ///< To go to, or to glance at.
    V next_goal = V(0);        ///< The end of a chase, or the place that a search wishes for.
    V home = V(0);             ///< Where it left its round.
    V home_facing = V(0);      ///< Unit: how it faced there.
    Echo<V> echo{};            ///< A noise that may yet come round a corner.
    typename ClueSpotter<V>::State clues{};  ///< Those that it knows of.
    typename Finder::State finder{};         ///< Its search for a place.
    CoverPlan<V> cover{};                    ///< If it `takes_cover`. It is opaque.
    typename Leash<V>::State leash{};        ///< Whether it has been called home.

    /// Whether it runs after a foe that is out of sight, as it does before a fight has ended.
    [[nodiscard]] bool is_pursuing() const {
      return activity == GuardActivity::chasing ||
             (activity == GuardActivity::fighting && has_errand);
    }

    static void fields(auto& self, auto&& visit) {
      visit("activity", self.activity, ranges::up_to(GuardActivity::returning));
      visit("is_away", self.is_away);
      visit("is_there", self.is_there);
      visit("has_errand", self.has_errand);
      visit("is_on_clue", self.is_on_clue);
      visit("runs_on", self.runs_on);
      visit("is_measured", self.is_measured);
      visit("is_closing", self.is_closing);
      visit("is_blocked", self.is_blocked);
      visit("elapsed", self.elapsed, ranges::elapsed);
      visit("leg_time", self.leg_time, ranges::elapsed);
      visit("since_check", self.since_check, ranges::elapsed);
      visit("suspicion", self.suspicion, ranges::share);
      visit("wary_for", self.wary_for, ranges::not_negative);
      visit("random", self.random);
      visit("subject", self.subject);
      visit("subject_radius", self.subject_radius, Range{0, 1e15});
      visit("last_known", self.last_known, ranges::place);
      visit("velocity", self.velocity, ranges::offset);
      visit("goal", self.goal, ranges::place);
      visit("next_goal", self.next_goal, ranges::place);
      visit("home", self.home, ranges::place);
      visit("home_facing", self.home_facing, ranges::direction);
      visit("echo", self.echo);
      visit("clues", self.clues);
      visit("finder", self.finder);
      visit("cover", self.cover);
      visit("leash", self.leash);
    }
  };

  /// Ties the listed rays to what they ask.
  struct Listing {
    std::optional<std::size_t> fire = {};    ///< The line of fire.
    std::optional<std::size_t> run_on = {};  ///< The line along which a foe may have run.
    std::optional<std::size_t> clue = {};    ///< The line to a clue.
    typename Finder::Listing places = {};    ///< The finder's lines.
  };

  static void fields(auto& self, auto&& visit) {
    visit("enabled", self.enabled);
    visit("glancing", self.glancing);
    visit("investigating", self.investigating);
    visit("fighting", self.fighting);
    visit("chasing", self.chasing);
    visit("searching", self.searching);
    visit("returning", self.returning);
    visit("travel_time", self.travel_time, ranges::positive);
    visit("weapon_range", self.weapon_range, ranges::in_metres(ranges::not_negative));
    visit("sidestep_range", self.sidestep_range, ranges::in_metres(ranges::positive));
    visit("search_radius", self.search_radius, ranges::in_metres(ranges::positive));
    visit("noise_threshold", self.noise_threshold, ranges::in_metres(ranges::positive));
    visit("distraction_threshold", self.distraction_threshold,
          ranges::in_metres(ranges::not_negative));
    visit("forget_time", self.forget_time, ranges::positive);
    visit("glimpse_threshold", self.glimpse_threshold, Range{0.001, 1});
    visit("wary_time", self.wary_time, ranges::not_negative);
    visit("wary_gain", self.wary_gain, Range{1, 100});
    visit("wary_patience", self.wary_patience, Range{1, 100});
    visit("clues", self.clues);
    visit("finder", self.finder);
    visit("takes_cover", self.takes_cover);
    visit("snap_time", self.snap_time, ranges::not_negative);
    visit("leash", self.leash);
  }
};

}  // namespace thigmo
