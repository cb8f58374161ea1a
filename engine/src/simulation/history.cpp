#include "banditscope/simulation/history.hpp"

#include "simulation/run_state.hpp"

namespace banditscope {
namespace {

/// A share of fewer sends than this is mostly noise.
constexpr Count shareWindow = 40;

}  // namespace

History history(const Simulation& run, const std::string& segmentId) {
  const std::size_t segment = run.roster().segmentIndex(segmentId);
  const Campaign& campaign = run.roster().campaign();
  const Timeline& past = run.state().timeline();
  // Counts that an arm arrived with are not traffic, and before it joined it had none.
  const Evidence start(campaign);
  const auto served = [&](std::span<const MomentCell> arms, std::size_t arm) {
    return arm < arms.size() ? arms[arm].served - start.counts(segment, arm).sends : 0;
  };

  History result;
  for (const Arm& arm : campaign.arms) {
    result.arms.push_back({.id = arm.id});
  }
  std::size_t windowStart = 0;
  const auto append = [&](const Timeline& timeline, std::size_t moment) {
    const Tally& tally = timeline.tallies(moment)[segment];
    const auto sendsSince = [&](std::size_t earlier) {
      return tally.sends - past.tallies(earlier)[segment].sends;
    };
    while (windowStart + 1 < past.size() && sendsSince(windowStart + 1) >= shareWindow) {
      ++windowStart;
    }
    double regret = 0;
    for (const Tally& each : timeline.tallies(moment)) {
      regret += each.regret;
    }
    result.ticks.push_back(static_cast<Count>(timeline.tick(moment)));
    result.regret.push_back(regret);
    result.segmentRegret.push_back(tally.regret);
    const std::span<const double> pBest = timeline.pBest(moment, segment);
    for (std::size_t arm = 0; arm < result.arms.size(); ++arm) {
      const Count sends = served(timeline.arms(moment, segment), arm) -
                          served(past.arms(windowStart, segment), arm);
      result.arms[arm].share.push_back(shareOf(sends, sendsSince(windowStart)));
      result.arms[arm].pBest.push_back(arm < pBest.size() ? pBest[arm] : 0);
    }
  };

  for (std::size_t moment = 0; moment < past.size() && past.tick(moment) < run.state().ticks();
       ++moment) {
    append(past, moment);
  }
  Timeline now;
  now.add(run.state().ticks(), run.state().evidence(), run.state().tallies());
  append(now, 0);
  return result;
}

}  // namespace banditscope
