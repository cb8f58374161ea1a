#include "simulation/mean_leader.hpp"

namespace banditscope {

void MeanLeader::rank(const Evidence& evidence) {
  leadingMean_ = 0;
  rivalCeiling_ = 0;
  for (const std::size_t arm : evidence.eligible()) {
    const double armMean = mean(evidence.belief(segment_, arm));
    if (armMean > leadingMean_) {
      rivalCeiling_ = leadingMean_;
      leadingMean_ = armMean;
      leader_ = arm;
    } else {
      rivalCeiling_ = std::max(rivalCeiling_, armMean);
    }
  }
}

}  // namespace banditscope
