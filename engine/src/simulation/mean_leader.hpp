#pragma once

#include <algorithm>
#include <cstddef>

#include "banditscope/simulation/choice.hpp"
#include "simulation/evidence.hpp"

namespace banditscope {

/// Follows which eligible arm has a segment's highest posterior mean, looking at the other arms
/// only when the lead may have changed hands.
class MeanLeader {
 public:
  MeanLeader(const Evidence& evidence, std::size_t segment) : segment_(segment) { rank(evidence); }

  [[nodiscard]] Choice classify(const Evidence& evidence, std::size_t arm) const {
    return arm == leader_ || mean(evidence.belief(segment_, arm)) == leadingMean_ ? Choice::exploit
                                                                                  : Choice::explore;
  }

  /// Call after an eligible arm's belief has changed.
  void update(const Evidence& evidence, std::size_t arm) {
    const double updated = mean(evidence.belief(segment_, arm));
    if (arm == leader_) {
      leadingMean_ = updated;
    } else {
      rivalCeiling_ = std::max(rivalCeiling_, updated);
    }
    if (leadingMean_ < rivalCeiling_) {
      rank(evidence);
    }
  }

  [[nodiscard]] std::size_t leader() const { return leader_; }

 private:
  void rank(const Evidence& evidence);

  std::size_t segment_;
  std::size_t leader_ = 0;
  double leadingMean_ = 0;
  /// No other arm's mean is above this.
  double rivalCeiling_ = 0;
};

}  // namespace banditscope
