#pragma once

#include <cstddef>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "policies/settings.hpp"
#include "simulation/evidence.hpp"
#include "stats/weighted_choice.hpp"

namespace banditscope {

/// Follows the planner as a sender would who asked it weekly for half a year: it plans 26 times a
/// run, or once a batch if batches are longer, and again whenever the arms change.
class Planned {
 public:
  explicit Planned(const PolicySettings& settings);

  void restart(const Evidence& evidence);

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    if (sendsLeft_ == 0) {
      sendsLeft_ = weekLength_;
      splits_.clear();
    }
    if (splits_.empty()) {
      plan(evidence);
    }
    sendsLeft_ -= 1;
    return splits_[segment](random);
  }

  void learn(const Evidence& /*evidence*/, std::size_t /*segment*/, std::size_t /*arm*/,
             Outcome /*outcome*/) {}

  /// The arm with the largest share of the latest plan.
  std::size_t favourite(const Evidence& evidence, std::size_t segment, Random& random);

 private:
  void noteCounts(const Evidence& evidence);
  void holdBurners(const Evidence& evidence);
  void plan(const Evidence& evidence);

  Count weekLength_;
  Count sendsLeft_ = 0;
  std::size_t week_ = 0;
  /// Both by segment.
  std::vector<Count> weekSends_;
  std::vector<WeightedChoice> splits_;
  /// Both by arm, then segment.
  planning::Dataset data_;
  std::vector<Count> planned_;
};

}  // namespace banditscope
