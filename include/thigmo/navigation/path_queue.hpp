#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thigmo/navigation/navigator.hpp>
#include <vector>

namespace thigmo {

/// A navigator that spreads a planner's searches over frames, first come first served. Agents get
/// `pending` until `work` has found their path. It keeps a reference to the planner.
template <class Planner>
class PathQueue {
 public:
  using Vec = typename Planner::Vec;
  /// A longer path comes back `truncated`.
  static constexpr std::size_t most_corners = 4;

  /// With room for one search for each agent, none ever waits for a place.
  PathQueue(Planner& planner, std::size_t capacity)
      : planner_(&planner), jobs_(capacity > 0 ? capacity : 1) {
    for (std::size_t i = 0; i < jobs_.size(); ++i)
      spare_.push_back(static_cast<std::uint32_t>(jobs_.size() - 1 - i));
    line_.resize(jobs_.size());
  }

  PathResult find_path(const PathRequest<Vec>& request, std::span<Vec> corners) {
    Job* const job = job_for(request);
    if (job == nullptr) return {PathStatus::pending, 0, enqueue(request)};
    job->asked_in = frame_;
    if (job->result.status == PathStatus::pending) return {PathStatus::pending, 0, request.ticket};
    PathResult result = job->result;
    if (result.count > corners.size()) result = {PathStatus::truncated, corners.size()};
    for (std::size_t i = 0; i < result.count; ++i) corners[i] = job->corners[i];
    release(*job);
    return result;
  }

  /// Call once a frame. Spends at most `budget`, which is counted in rays, and returns what it
  /// spent.
  std::size_t work(std::size_t budget) {
    ++frame_;
    if (spare_.empty()) release_abandoned();
    std::size_t left = budget;
    for (; waiting_ > 0; --waiting_, head_ = (head_ + 1) % line_.size()) {
      Job& job = jobs_[line_[head_]];
      if (is_abandoned(job)) {
        planner_->cancel();
        release(job);
        continue;
      }
      job.result = planner_->find_path(job.request, job.corners, left);
      if (job.result.status == PathStatus::pending) break;
    }
    return budget - left;
  }

  /// A search that nobody has asked after for `patience` frames is cancelled without this.
  void cancel(std::uint32_t ticket) {
    if (ticket > 0 && ticket <= jobs_.size()) jobs_[ticket - 1].is_wanted = false;
  }

  /// The searches in line.
  [[nodiscard]] std::size_t waiting() const { return waiting_; }

  [[nodiscard]] std::uint32_t revision() const { return planner_->revision(); }
  [[nodiscard]] bool changed_since(std::uint32_t revision, const Vec& from, const Vec& to) const {
    return planner_->changed_since(revision, from, to);
  }

  template <class Other>
  friend void shift(PathQueue<Other>& queue, const typename Other::Vec& offset);

  static constexpr std::uint32_t patience = 30;

 private:
  struct Job {
    PathRequest<Vec> request;
    PathResult result;
    std::array<Vec, most_corners> corners = {Vec(0), Vec(0), Vec(0), Vec(0)};
    std::uint32_t asked_in = 0;  // a frame
    bool is_taken = false;
    bool is_wanted = false;
  };

  /// Tickets are reused, and one from a rolled-back state may be anyone's, so the request must
  /// match.
  Job* job_for(const PathRequest<Vec>& request) {
    if (request.ticket == 0 || request.ticket > jobs_.size()) return nullptr;
    Job& job = jobs_[request.ticket - 1];
    return job.is_wanted && job.request.goal == request.goal && job.request.ignore == request.ignore
               ? &job
               : nullptr;
  }

  std::uint32_t enqueue(const PathRequest<Vec>& request) {
    if (spare_.empty()) return 0;
    const std::uint32_t index = spare_.back();
    spare_.pop_back();
    jobs_[index] = {.request = request,
                    .result = {PathStatus::pending},
                    .asked_in = frame_,
                    .is_taken = true,
                    .is_wanted = true};
    line_[(head_ + waiting_++) % line_.size()] = index;
    return index + 1;
  }

  [[nodiscard]] bool is_abandoned(const Job& job) const {
    return !job.is_wanted || frame_ - job.asked_in > patience;
  }

  void release(Job& job) {
    job.is_taken = job.is_wanted = false;
    spare_.push_back(static_cast<std::uint32_t>(&job - jobs_.data()));
  }

  /// Frees the finished searches that nobody collected.
  void release_abandoned() {
    for (Job& job : jobs_) {
      if (job.is_taken && job.result.status != PathStatus::pending && is_abandoned(job))
        release(job);
    }
  }

  Planner* planner_;
  std::vector<Job> jobs_;
  std::vector<std::uint32_t> spare_;
  std::vector<std::uint32_t> line_;  // a ring of the jobs to search, oldest at `head_`
  std::size_t head_ = 0;
  std::size_t waiting_ = 0;
  std::uint32_t frame_ = 0;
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
