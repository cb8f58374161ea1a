#include "banditscope/simulation/list_burn.hpp"

#include <cmath>

#include "simulation/run_state.hpp"
#include "stats/binomial.hpp"

namespace banditscope {
namespace {

/// Strict, because a page looks again after every few sends and each look is a chance to be fooled.
constexpr double sustainedChance = 0.001;
/// For telling the source from the other arms, once the burn itself is beyond doubt.
constexpr double concentratedChance = 0.05;

BurnEvidence weigh(Count sends, Count unsubscribes) {
  return {.sends = sends,
          .unsubscribes = unsubscribes,
          .burn = shareOf(unsubscribes, sends).value_or(0),
          .chance = binomialTail(unsubscribes, sends, defaultBurnLimit)};
}

/// The Poisson log-likelihood ratio against the limit. It picks which suspect gets the exact test.
double suspicion(const Counts& counts) {
  const double expected = defaultBurnLimit * counts.sends;
  const double seen = counts.unsubscribes;
  return seen > expected ? (seen * std::log(seen / expected)) - (seen - expected) : 0;
}

/// Finds the worst of many counts, and allows for having looked at so many.
class Lineup {
 public:
  void add(const Counts& counts, std::size_t arm, std::optional<std::size_t> segment) {
    size_ += static_cast<int>(counts.sends > 0);
    if (const double score = suspicion(counts); score > worst_) {
      worst_ = score;
      counts_ = counts;
      arm_ = arm;
      segment_ = segment;
    }
  }

  [[nodiscard]] std::size_t arm() const { return arm_; }

  [[nodiscard]] std::optional<Burner> culprit(const Campaign& campaign) const {
    const BurnEvidence evidence = weigh(counts_.sends, counts_.unsubscribes);
    if (worst_ == 0 || evidence.chance * size_ >= sustainedChance) {
      return std::nullopt;
    }
    return Burner{
        .base = evidence,
        .arm = campaign.arms[arm_].id,
        .segment = segment_ ? std::optional(campaign.segments[*segment_].id) : std::nullopt};
  }

 private:
  Count size_ = 0;
  double worst_ = 0;
  Counts counts_;
  std::size_t arm_ = 0;
  std::optional<std::size_t> segment_;
};

/// Whether the source holds more of the unsubscribes than its share of the sends explains.
bool isConcentrated(const Burner& source, const ListBurn& burn) {
  const double share = source.base.sends / burn.eligible.sends;
  return burn.rest.chance >= sustainedChance &&
         binomialTail(source.base.unsubscribes, burn.eligible.unsubscribes, share) <
             concentratedChance;
}

}  // namespace

std::optional<ListBurn> listBurn(const Simulation& run) {
  const Campaign& campaign = run.roster().campaign();
  const Evidence& evidence = run.state().evidence();
  Counts overall;
  Counts eligible;
  Lineup lineup;
  for (std::size_t arm = 0; arm < evidence.armCount(); ++arm) {
    const bool sent = run.roster().statuses()[arm] == ArmStatus::active;
    Counts ofArm;
    for (std::size_t segment = 0; segment < evidence.segmentCount(); ++segment) {
      ofArm += evidence.counts(segment, arm);
      overall += evidence.retired(segment, arm);
      if (sent && evidence.segmentCount() > 1) {
        lineup.add(evidence.counts(segment, arm), arm, segment);
      }
    }
    overall += ofArm;
    if (sent) {
      eligible += ofArm;
      lineup.add(ofArm, arm, std::nullopt);
    }
  }

  ListBurn burn{.overall = weigh(overall.sends, overall.unsubscribes),
                .eligible = weigh(eligible.sends, eligible.unsubscribes),
                .source = lineup.culprit(campaign)};
  burn.rest = burn.eligible;
  if (burn.source) {
    burn.rest = weigh(eligible.sends - burn.source->base.sends,
                      eligible.unsubscribes - burn.source->base.unsubscribes);
  }

  if (burn.source || burn.eligible.chance < sustainedChance) {
    burn.level = BurnLevel::sustained;
    burn.advice = Advice::pause;
    if (burn.source &&
        !unprovenClaims(campaign.arms[lineup.arm()].claims, campaign.claims).empty()) {
      burn.advice = Advice::turnGateOn;
    } else if (burn.source && isConcentrated(*burn.source, burn)) {
      burn.advice = Advice::archive;
    }
    return burn;
  }
  if (burn.overall.burn <= defaultBurnLimit) {
    return std::nullopt;
  }
  // A total that is beyond chance is never called a blip: arms that have been stopped explain it.
  if (burn.eligible.burn <= defaultBurnLimit || burn.overall.chance < sustainedChance) {
    burn.level = BurnLevel::contained;
  }
  return burn;
}

}  // namespace banditscope
