#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "banditscope/simulation/campaign.hpp"

namespace banditscope {

/// What has been observed in each segment and arm, and which arms may be served: all that a
/// policy is allowed to know.
class Evidence {
 public:
  /// Starts from the campaign's observed counts, with no arm eligible yet.
  explicit Evidence(const Campaign& campaign);

  [[nodiscard]] std::size_t segmentCount() const { return segments_; }
  [[nodiscard]] std::size_t armCount() const { return cells_.size() / segments_; }
  /// Arm indices, ascending.
  [[nodiscard]] std::span<const std::size_t> eligible() const { return eligible_; }

  [[nodiscard]] const Counts& counts(std::size_t segment, std::size_t arm) const {
    return cells_[(arm * segments_) + segment];
  }

  [[nodiscard]] Belief beliefFrom(const Counts& counts) const {
    const Count misses = counts.sends - counts.meetings - counts.unsubscribes;
    return {.alpha = prior_.alpha + counts.meetings,
            .beta = prior_.beta + misses + (unsubscribeWeight_ * counts.unsubscribes)};
  }

  [[nodiscard]] Belief belief(std::size_t segment, std::size_t arm) const {
    return beliefFrom(counts(segment, arm));
  }

  [[nodiscard]] std::vector<Belief> eligibleBeliefs(std::size_t segment) const;

  /// Every arm's P(best) among the eligible; 0 for the rest.
  [[nodiscard]] std::vector<double> pBest(std::size_t segment) const;

  void record(std::size_t segment, std::size_t arm, Outcome outcome) {
    cells_[(arm * segments_) + segment].add(outcome);
  }

  /// Sends whose outcome has not arrived. They are no part of `counts`.
  [[nodiscard]] Count pending(std::size_t segment, std::size_t arm) const {
    return pending_.empty() ? 0 : pending_[(arm * segments_) + segment];
  }

  /// The campaign must have a batch or a delay.
  void addPending(std::size_t segment, std::size_t arm, Count sends) {
    pending_[(arm * segments_) + segment] += sends;
  }

  /// The counts of the arms that held this place before. They are no part of `counts` either.
  [[nodiscard]] Counts retired(std::size_t segment, std::size_t arm) const {
    return retired_.empty() ? Counts{} : retired_[(arm * segments_) + segment];
  }

  /// Starts an arm's counts again. The campaign must have turnover.
  void retire(std::size_t arm);

  /// Every send of this place: counted, pending or retired.
  [[nodiscard]] Count served(std::size_t segment, std::size_t arm) const {
    return counts(segment, arm).sends + pending(segment, arm) + retired(segment, arm).sends;
  }

  /// Adds the arms that have joined the campaign since it was last seen.
  void admitNewArms(const Campaign& campaign);
  void setEligible(std::vector<std::size_t> arms) { eligible_ = std::move(arms); }

 private:
  Belief prior_;
  double unsubscribeWeight_;
  std::size_t segments_;
  std::vector<Counts> cells_;
  std::vector<std::size_t> eligible_;
  /// Empty unless the campaign's conditions call for them.
  std::vector<Count> pending_;
  std::vector<Counts> retired_;
};

}  // namespace banditscope
