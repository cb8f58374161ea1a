#include "planning/decide/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "planning/decide/ordering.hpp"

namespace banditscope::planning {
namespace {

/// With fewer meetings than this in a segment, or fewer misses, it is too early to say anything.
constexpr Count fewestOutcomes = 10;
/// The chance of ever naming a winner among identical arms, however often the user looks.
constexpr double falseWinners = 0.05;
/// The variance, in log-odds, of the gaps that the test for a winner is quickest to find.
constexpr double expectedGaps = 0.5 * 0.5;
/// A tie is a ratio of rates within this, at this probability.
constexpr double tieRatio = 1.1;
constexpr double tieConfidence = 0.95;
/// However near an answer looks, fewer new sends than this part of the old will hardly move it.
constexpr double leastGrowth = 0.1;

double normalBelow(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

/// The leader's log-odds less a rival's.
struct Gap {
  double mean = 0;
  double variance = 0;
  /// The gaps between these are ties.
  double lowestTie = 0;
  double highestTie = 0;

  [[nodiscard]] double chanceBelow(double bound) const {
    return normalBelow((bound - mean) / std::sqrt(variance));
  }

  [[nodiscard]] bool isTie() const {
    return chanceBelow(highestTie) - chanceBelow(lowestTie) >= tieConfidence;
  }

  [[nodiscard]] bool leavesNoThreat() const { return 1 - chanceBelow(lowestTie) >= tieConfidence; }

  // A normal-mixture sequential test (Robbins, 1970): the Bayes factor against no gap is a
  // martingale, so it ever reaches `odds` with probability at most 1 / odds.
  [[nodiscard]] bool isClear(double odds) const {
    return mean > 0 &&
           mean * mean / variance >= (2 * std::log(odds)) + std::log1p(expectedGaps / variance);
  }
};

Gap gapBetween(const Estimate& leader, const Estimate& rival) {
  const double rate = rateOf(leader.logOdds);
  return {.mean = leader.logOdds - rival.logOdds,
          .variance = leader.ownVariance + rival.ownVariance,
          .lowestTie = leader.logOdds - logOddsOf(std::min(rate * tieRatio, 1.0)),
          .highestTie = leader.logOdds - logOddsOf(rate / tieRatio)};
}

/// The variance at which a gap of middling size, given today's doubt, would be clear or a tie.
double settlingVariance(Gap gap, double odds) {
  constexpr double medianSquare = 0.455;  // Of a standard normal.
  gap.mean = std::sqrt((gap.mean * gap.mean) + (medianSquare * gap.variance));
  while (!gap.isClear(odds) && !gap.isTie() && gap.variance > 1e-12) {
    gap.variance *= 0.9;
  }
  return gap.variance;
}

Count sendsToReach(const Estimate& estimate, double variance) {
  const double information = rateOf(estimate.logOdds) * rateOf(-estimate.logOdds);
  return std::max(0.0, (1 / variance) - (1 / estimate.ownVariance)) / information;
}

/// Each pair's doubt is halved between its arms, unless one of them is already surer than that.
Count sendsToSettle(const Estimate& leader, std::span<const Estimate> rivals, double odds) {
  std::vector<double> targets;
  double leaderTarget = leader.ownVariance;
  for (const Estimate& rival : rivals) {
    targets.push_back(settlingVariance(gapBetween(leader, rival), odds));
    leaderTarget =
        std::min(leaderTarget, std::max(targets.back() / 2, targets.back() - rival.ownVariance));
  }
  Count sends = sendsToReach(leader, leaderTarget);
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    sends += sendsToReach(rivals[i], targets[i] - leaderTarget);
  }
  return sends;
}

Count roundUpToTwoDigits(double sends) {
  Count unit = 10;
  while (sends > 100 * unit) {
    unit *= 10;
  }
  return std::max(1.0, std::ceil(sends / unit)) * unit;
}

/// By P(best), and by the estimate among arms whose P(best) is too small to tell apart.
std::vector<std::size_t> standingsOf(const Field& field) {
  std::vector<double> scores = field.contest.pBest;
  for (std::size_t k = 0; k < scores.size(); ++k) {
    scores[k] = scores[k] > 1e-6 ? scores[k] : -1 + mean(field.rivals[k]);
  }
  return descendingOrder(scores);
}

}  // namespace

Judgement judge(const Field& field, std::span<const Cell> cells,
                std::span<const Estimate> estimates, double contests) {
  if (field.active.size() == 1) {
    return {.verdict = Verdict::winner};
  }
  const std::vector<std::size_t> standings = standingsOf(field);
  Judgement judgement{.first = standings[0], .second = standings[1]};
  const Estimate& leader = estimates[field.active[judgement.first]];
  Counts counts;
  std::vector<Estimate> rivals;
  std::vector<Gap> gaps;
  for (const std::size_t k : standings) {
    const std::size_t i = field.active[k];
    counts += {.sends = cells[i].sends, .meetings = cells[i].meetings};
    if (k != judgement.first) {
      rivals.push_back(estimates[i]);
      gaps.push_back(gapBetween(leader, estimates[i]));
    }
  }
  const double odds = contests / falseWinners;
  const Count toFirstOutcomes =
      std::max((fewestOutcomes - counts.meetings) / rateOf(leader.logOdds),
               (fewestOutcomes - (counts.sends - counts.meetings)) / rateOf(-leader.logOdds));
  const auto wasSent = [&](std::size_t place) {
    return cells[field.active[standings[place]]].sends > 0;
  };
  if (toFirstOutcomes > 0) {
    judgement.verdict = Verdict::tooEarly;
  } else if (wasSent(0) && wasSent(1) && gaps.front().isTie() &&
             std::ranges::all_of(gaps, &Gap::leavesNoThreat)) {
    judgement.verdict = Verdict::tied;
    return judgement;
  } else if (wasSent(0) &&
             std::ranges::all_of(gaps, [odds](const Gap& gap) { return gap.isClear(odds); })) {
    judgement.verdict = Verdict::winner;
    return judgement;
  } else {
    judgement.verdict = Verdict::keepTesting;
  }
  judgement.sendsNeeded = roundUpToTwoDigits(
      std::max({toFirstOutcomes, sendsToSettle(leader, rivals, odds), leastGrowth * counts.sends}));
  return judgement;
}

}  // namespace banditscope::planning
