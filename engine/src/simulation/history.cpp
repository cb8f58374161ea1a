#include "banditscope/simulation/history.hpp"

#include <algorithm>

namespace banditscope {
namespace {

/// A share of fewer sends than this is mostly noise.
constexpr Count shareWindow = 40;

/// An arm that had not joined yet had no sends.
Count sendsOf(const Moment& moment, std::size_t segment, std::size_t arm) {
  return arm < moment.evidence.armCount() ? moment.evidence.served(segment, arm) : 0;
}

double pBestOf(const Moment& moment, std::size_t segment, std::size_t arm) {
  if (moment.pBest.empty() || moment.rankedSegment != segment) {
    moment.pBest = moment.evidence.pBest(segment);
    moment.rankedSegment = segment;
  }
  return arm < moment.pBest.size() ? moment.pBest[arm] : 0;
}

}  // namespace

History history(const Simulation& run, const std::string& segmentId) {
  const std::size_t segment = run.roster().segmentIndex(segmentId);
  const Campaign& campaign = run.roster().campaign();
  // Counts that an arm arrived with are not traffic.
  const Evidence start(campaign);
  const auto served = [&](const Moment& moment, std::size_t arm) {
    return std::max(0.0, sendsOf(moment, segment, arm) - start.counts(segment, arm).sends);
  };

  History result;
  for (const Arm& arm : campaign.arms) {
    result.arms.push_back({.id = arm.id});
  }
  const std::span<const Moment> moments = run.timeline().moments();
  std::size_t windowStart = 0;
  const auto append = [&](const Moment& moment) {
    const auto sendsSince = [&](std::size_t index) {
      return moment.tallies[segment].sends - moments[index].tallies[segment].sends;
    };
    while (windowStart + 1 < moments.size() && sendsSince(windowStart + 1) >= shareWindow) {
      ++windowStart;
    }
    double regret = 0;
    for (const Tally& tally : moment.tallies) {
      regret += tally.regret;
    }
    result.ticks.push_back(static_cast<Count>(moment.tick));
    result.regret.push_back(regret);
    result.segmentRegret.push_back(moment.tallies[segment].regret);
    for (std::size_t arm = 0; arm < result.arms.size(); ++arm) {
      result.arms[arm].share.push_back(shareOf(
          served(moment, arm) - served(moments[windowStart], arm), sendsSince(windowStart)));
      result.arms[arm].pBest.push_back(pBestOf(moment, segment, arm));
    }
  };

  const Moment now = run.now();
  for (const Moment& moment : moments) {
    if (moment.tick < now.tick) {
      append(moment);
    }
  }
  append(now);
  return result;
}

}  // namespace banditscope
