#include "simulation/evidence.hpp"

#include "banditscope/stats/contest.hpp"

namespace banditscope {

Evidence::Evidence(const Campaign& campaign)
    : prior_(campaign.prior),
      unsubscribeWeight_(campaign.unsubscribeWeight),
      segments_(campaign.segments.size()) {
  admitNewArms(campaign);
}

void Evidence::admitNewArms(const Campaign& campaign) {
  for (const Arm& arm : std::span(campaign.arms).subspan(armCount())) {
    for (const Segment& segment : campaign.segments) {
      const auto observed = arm.observed.find(segment.id);
      cells_.push_back(observed == arm.observed.end() ? Counts{} : observed->second);
    }
  }
  if (const auto& conditions = campaign.conditions) {
    pending_.resize(conditions->lags() ? cells_.size() : 0);
    retired_.resize(conditions->turnover ? cells_.size() : 0);
  }
}

void Evidence::retire(std::size_t arm) {
  for (std::size_t cell = arm * segments_; cell < (arm + 1) * segments_; ++cell) {
    retired_[cell] += std::exchange(cells_[cell], {});
  }
}

std::vector<Belief> Evidence::eligibleBeliefs(std::size_t segment) const {
  std::vector<Belief> beliefs;
  beliefs.reserve(eligible_.size());
  for (const std::size_t arm : eligible_) {
    beliefs.push_back(belief(segment, arm));
  }
  return beliefs;
}

std::vector<double> Evidence::pBest(std::size_t segment) const {
  const std::vector<double> amongEligible = probabilityBest(eligibleBeliefs(segment));
  std::vector<double> all(armCount());
  for (std::size_t i = 0; i < eligible_.size(); ++i) {
    all[eligible_[i]] = amongEligible[i];
  }
  return all;
}

}  // namespace banditscope
