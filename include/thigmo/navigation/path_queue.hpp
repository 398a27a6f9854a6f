#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/navigation/detail/search_lanes.hpp>
#include <thigmo/navigation/navigator_ref.hpp>
#include <vector>

namespace thigmo {

template <class Planner>
class FlowField;

/// A navigator that spreads a planner's searches over frames. Agents get `pending` until `work` has
/// found their path. A search that proves long moves to a slower lane, and the lanes share the
/// budget, so short ones are not held up. It keeps a reference to the planner.
template <class Planner>
class PathQueue : public detail::OptionalQueries<typename Planner::Vec> {
 public:
  using Vec = typename Planner::Vec;
  /// A longer path comes back `truncated`.
  static constexpr std::size_t most_corners = 4;
  /// A search rests once nobody has asked after it for this many frames, or for three of its own
  /// agent's ticks if those take longer. The next ask wakes it.
  static constexpr std::uint32_t patience = 30;
  /// The frames of waiting that one step of `PathRequest::priority` is worth, so that none starves.
  static constexpr std::int64_t frames_per_priority = 600;

  /// With room for one search for each agent, none ever waits for a place.
  PathQueue(Planner& planner, std::size_t capacity)
      : detail::OptionalQueries<Vec>(&planner),
        planner_(&planner),
        jobs_(capacity > 0 ? capacity : 1),
        lanes_(planner, jobs_.size()) {
    for (std::size_t i = 0; i < jobs_.size(); ++i)
      spare_.push_back(static_cast<std::uint32_t>(jobs_.size() - 1 - i));
  }

  /// Puts a new request in line, and answers a finished one by its ticket. It searches only for one
  /// that is `immediate`.
  PathResult find_path(const PathRequest<Vec>& request, std::span<Vec> corners) {
    if (request.urgency == Urgency::immediate) {
      std::size_t unlimited = ~std::size_t{0};
      planner_->cancel();
      return planner_->find_path(request, corners, unlimited);
    }
    Job* const job = job_for(request);
    if (job == nullptr) return {PathStatus::pending, 0, enqueue(request)};
    job->tick = math::larger(job->tick, frame_ - job->asked_in);
    job->asked_in = frame_;
    if (job->result.status == PathStatus::pending) {
      // The asker may have moved while it waited its turn.
      if (!lanes_.is_running(request.ticket - 1)) job->request.start = request.start;
      if (!job->is_in_line) line_up(request.ticket - 1);
      return {PathStatus::pending, 0, request.ticket};
    }
    PathResult result = job->result;
    if (result.count > corners.size()) result = {PathStatus::truncated, corners.size()};
    for (std::size_t i = 0; i < result.count; ++i) corners[i] = job->corners[i];
    release(*job);
    return result;
  }

  /// It cannot say, since that would take rays outside the budget.
  [[nodiscard]] static std::optional<Scalar<Vec>> extra_cost(const PathRequest<Vec>& /*leg*/) {
    return std::nullopt;
  }

  /// Call once a frame. Spends at most `budget`, which is counted in rays, and returns what it
  /// spent.
  std::size_t work(std::size_t budget) {
    ++frame_;
    if (spare_.empty()) release_abandoned();
    return spend(budget);
  }

  /// Drops a search at once, where `patience` would keep it a while.
  void cancel(std::uint32_t ticket) {
    if (ticket == 0 || ticket > jobs_.size() || !jobs_[ticket - 1].is_wanted) return;
    Job& job = jobs_[ticket - 1];
    job.is_wanted = false;
    if (!job.is_in_line) release(job);
  }

  /// The searches in line.
  [[nodiscard]] std::size_t waiting() const { return lanes_.waiting(); }

  template <class Other>
  friend void shift(PathQueue<Other>& queue, const typename Other::Vec& offset);

 private:
  friend class FlowField<Planner>;
  using Lanes = detail::SearchLanes<Planner>;

  struct Job {
    PathRequest<Vec> request;
    PathResult result;
    std::array<Vec, most_corners> corners = {Vec(0), Vec(0), Vec(0), Vec(0)};
    std::uint32_t asked_in = 0;  // a frame
    std::uint32_t tick = 0;      // the most frames between two asks
    std::uint32_t tier = 0;      // how often it has outrun its allowance
    bool is_wanted = false;
    bool is_in_line = false;
  };

  /// Tickets are reused, and one from a rolled-back state may be anyone's, so the request must
  /// match.
  Job* job_for(const PathRequest<Vec>& request) {
    if (request.ticket == 0 || request.ticket > jobs_.size()) return nullptr;
    Job& job = jobs_[request.ticket - 1];
    if (job.is_wanted && job.request.goal == request.goal && job.request.ignore == request.ignore &&
        job.request.closed_areas == request.closed_areas)
      return &job;
    // Its place may have been given away too soon.
    grace_ = math::smaller(2 * grace_, 32 * patience);
    return nullptr;
  }

  std::uint32_t enqueue(const PathRequest<Vec>& request) {
    if (spare_.empty()) return 0;
    const std::uint32_t index = spare_.back();
    spare_.pop_back();
    jobs_[index] = {
        .request = request, .result = {PathStatus::pending}, .asked_in = frame_, .is_wanted = true};
    line_up(index);
    return index + 1;
  }

  void line_up(std::uint32_t index) {
    Job& job = jobs_[index];
    job.is_in_line = true;
    const std::int32_t priority = math::clamped(job.request.priority, -1000, 1000);
    lanes_.add(index, job.tier, frame_ - priority * frames_per_priority, priority);
  }

  [[nodiscard]] bool is_silent(const Job& job, std::uint32_t least_frames) const {
    return frame_ - job.asked_in > math::larger(least_frames, 3 * job.tick);
  }

  /// Returns what it spent.
  std::size_t spend(std::size_t budget) {
    std::size_t left = budget;
    // Each lane has an equal share, and then what the others left. They take turns to go first,
    // since a small budget may be too little to split.
    for (const bool is_sharing : {true, false}) {
      for (std::size_t i = 0; i < Lanes::count; ++i) {
        const std::size_t share = is_sharing ? budget / math::larger(lanes_.busy(), 1) : left;
        left -= run((frame_ + i) % Lanes::count, math::smaller(share, left));
      }
    }
    return budget - left;
  }

  /// Likewise, in one lane.
  std::size_t run(std::size_t lane, std::size_t budget) {
    std::size_t left = budget;
    while (const auto index = lanes_.current(lane)) {
      Job& job = jobs_[*index];
      const bool is_resting = !job.is_wanted || is_silent(job, patience);
      if (!is_resting)
        job.result = lanes_.advance(*planner_, lane, job.request, job.corners, job.tier, left);
      const bool is_pending = !is_resting && job.result.status == PathStatus::pending;
      if (is_pending && !lanes_.has_outrun(lane, job.tier)) break;
      lanes_.drop(*planner_, lane);
      job.is_in_line = false;
      if (!job.is_wanted) release(job);
      if (!is_pending) continue;
      ++job.tier;
      line_up(*index);
    }
    return budget - left;
  }

  void release(Job& job) {
    job.is_wanted = false;
    spare_.push_back(static_cast<std::uint32_t>(&job - jobs_.data()));
  }

  /// Frees the places of resting searches, and of finished ones that nobody collected.
  void release_abandoned() {
    for (Job& job : jobs_) {
      if (job.is_wanted && !job.is_in_line && is_silent(job, grace_)) release(job);
    }
  }

  Planner* planner_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> spare_;
  Lanes lanes_;
  std::uint32_t frame_ = 0;
  std::uint32_t grace_ = patience;  // the frames that a silent search keeps a place that is needed
};

/// Moves the searches in hand. Shift the planner as well.
template <class Planner>
void shift(PathQueue<Planner>& queue, const typename Planner::Vec& offset) {
  for (auto& job : queue.jobs_) {
    job.request.start += offset;
    job.request.goal += offset;
    for (auto& corner : job.corners) corner += offset;
  }
}

}  // namespace thigmo
