#pragma once

#include <algorithm>
#include <any>
#include <array>
#include <deque>
#include <memory>
#include <scenes/gallery.hpp>
#include <scenes/scene.hpp>
#include <string>
#include <vector>

namespace playground {

/// The scene being played, with a clock that can stop, step and run backwards.
class Game {
 public:
  bool is_paused = false;
  bool is_on_autopilot = false;
  demo::Overlays overlays;
  std::size_t tuning_index = 0;  ///< Of the config that is open for editing.
  std::string notice;            ///< The result of the latest edit or copy.

  Game() { choose(0); }

  [[nodiscard]] const auto& scenes() const { return scenes_; }
  [[nodiscard]] demo::Scene& scene() const { return *scene_; }
  [[nodiscard]] demo::Tuning& tuning() const { return *scene_->tunings().at(tuning_index); }
  [[nodiscard]] demo::Setup setup() const { return setup_; }
  [[nodiscard]] long tick() const { return tick_; }
  [[nodiscard]] const demo::Cost& cost() const { return cost_; }

  /// Whether any agent plays by the scene's config with this index.
  [[nodiscard]] bool uses_tuning(std::size_t index) const {
    if (!scene_->about().has_classic_rules) return true;
    // The rules alternate from agent to agent, so the first two tell.
    const bool is_classic = index == 1;
    return setup_.is_classic(0) == is_classic ||
           (setup_.crowd > 1 && setup_.is_classic(1) == is_classic);
  }

  void choose(std::size_t index) {
    scene_ = scenes_.at(index).get();
    tuning_index = 0;
    restart({.crowd = scene_->about().usual_crowd});
  }

  void restart(demo::Setup setup) {
    const demo::About about = scene_->about();
    setup.crowd = std::clamp(setup.crowd, 1, about.largest_crowd);
    if (!about.has_classic_rules) setup.rules = demo::Rules::usual;
    setup_ = setup;
    if (!uses_tuning(tuning_index)) tuning_index = 1 - tuning_index;
    scene_->walls().set({});
    scene_->restart(setup);
    history_.clear();
    notice.clear();
    tick_ = 0;
    cost_ = recent_ = {};
    timed_ticks_ = 0;
  }

  /// Where there is no player, the script gives orders, so an order takes over from it.
  demo::Refusal order(const demo::Click& click) {
    const demo::Refusal refusal = scene_->order(click);
    if (*refusal == 0 && !scene_->about().has_player) is_on_autopilot = false;
    return refusal;
  }

  void step(demo::Controls controls) {
    remember();
    const demo::About about = scene_->about();
    const bool acts = controls.acts && *about.action != 0;
    if (about.has_player && (controls.move != glm::vec2(0) || acts)) is_on_autopilot = false;
    controls.autopilot = is_on_autopilot;
    recent_ += scene_->step(controls);
    ++tick_;
    if (++timed_ticks_ % cost_ticks == 0) publish_cost();
  }

  void step_and_pause(const demo::Controls& controls) {
    is_paused = true;
    step(controls);
  }

  void step_back() {
    if (history_.empty()) return;
    scene_->walls().set(history_.back().walls);
    scene_->restore(history_.back().scene);
    tick_ = history_.back().tick;
    history_.pop_back();
  }

 private:
  struct Moment {
    std::any scene;
    std::vector<demo::Wall> walls;
    long tick;
  };

  /// A copy of thousands of agents is slow and large, so it is not made in every tick.
  void remember() {
    if (tick_ % (1 + setup_.crowd / most_agents_a_tick) != 0) return;
    history_.push_back({scene_->snapshot(), scene_->walls().all(), tick_});
    if (std::ssize(history_) > std::min(longest_history, most_agents_kept / setup_.crowd))
      history_.pop_front();
  }

  /// A browser's clock is coarser than a tick, so the time is averaged over a few seconds.
  void publish_cost() {
    const int batches = std::min(timed_ticks_ / cost_ticks, 8);
    cost_ = {recent_.agents / cost_ticks, recent_.rays / cost_ticks,
             cost_.seconds + (recent_.seconds / cost_ticks - cost_.seconds) / batches};
    recent_ = {};
  }

  static constexpr int longest_history = 60 * demo::ticks_per_second;
  static constexpr int most_agents_kept = 150000;  // over all snapshots, at about 1 KB each
  static constexpr int most_agents_a_tick = 400;   // copied, on average
  static constexpr int cost_ticks = 20;            // averaged, so that the figures can be read

  std::array<std::unique_ptr<demo::Scene>, 6> scenes_{demo::make_cave(),    demo::make_stealth(),
                                                      demo::make_arena(),   demo::make_plaza(),
                                                      demo::make_gallery(), demo::make_siege()};
  demo::Scene* scene_ = nullptr;
  demo::Setup setup_;
  std::deque<Moment> history_;
  long tick_ = 0;
  demo::Cost cost_;
  demo::Cost recent_;
  int timed_ticks_ = 0;
};

}  // namespace playground
