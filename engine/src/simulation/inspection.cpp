#include "banditscope/simulation/inspection.hpp"

#include "simulation/run_state.hpp"

namespace banditscope {
namespace {

InspectedArm describe(const Simulation& run, std::size_t segment, std::size_t arm,
                      const ComparedArm& compared) {
  const Counts& counts = run.state().evidence().counts(segment, arm);
  const Belief belief = run.state().evidence().beliefFrom(counts);
  const bool eligible = run.roster().statuses()[arm] == ArmStatus::active;
  return {.base = armState(run, arm),
          .sends = counts.sends,
          .meetings = counts.meetings,
          .unsubscribes = counts.unsubscribes,
          .pending = run.state().evidence().pending(segment, arm),
          .alpha = belief.alpha,
          .beta = belief.beta,
          .truth = run.state().world().truth(segment, arm),
          .mean = compared.mean,
          .mode = compared.mode,
          .variance = compared.variance,
          .kl = compared.kl,
          .interval = compared.interval,
          .pBest = compared.pBest,
          .standardError = compared.standardError,
          .expectedLoss = eligible ? std::optional(compared.expectedLoss) : std::nullopt};
}

}  // namespace

Inspection inspect(const Simulation& run, const std::string& segmentId, const Method& method) {
  const std::size_t segment = run.roster().segmentIndex(segmentId);
  const Evidence& evidence = run.state().evidence();
  const std::span<const std::size_t> eligible = evidence.eligible();
  const Comparison comparison =
      eligible.empty() ? Comparison{} : compare(evidence.eligibleBeliefs(segment), method);

  Inspection result{
      .id = segmentId,
      .beats = HeadToHead(evidence.armCount(), HeadToHead::value_type(evidence.armCount())),
      .entropy = comparison.entropy,
      .maxEntropy = comparison.maxEntropy,
      .averageKl = comparison.averageKl,
      .splitGain = run.state().world().splitGain(segment)};
  std::size_t rank = 0;
  for (std::size_t arm = 0; arm < evidence.armCount(); ++arm) {
    if (run.roster().statuses()[arm] != ArmStatus::active) {
      const Belief belief = evidence.belief(segment, arm);
      result.arms.push_back(
          describe(run, segment, arm, summarise(belief, credibleInterval(belief))));
      continue;
    }
    result.arms.push_back(describe(run, segment, arm, comparison.arms[rank]));
    for (std::size_t rival = 0; rival < eligible.size(); ++rival) {
      result.beats[arm][eligible[rival]] = comparison.beats[rank][rival];
    }
    ++rank;
  }
  if (comparison.leader) {
    result.leader = result.arms[eligible[*comparison.leader]].base.id;
  }
  if (const JournalEntry* latest = run.state().journal().find(
          [segment](const JournalEntry& entry) { return entry.segment == segment; })) {
    result.latest = detailOf(run, *latest);
  }
  return result;
}

}  // namespace banditscope
