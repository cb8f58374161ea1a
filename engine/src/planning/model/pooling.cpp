#include "banditscope/planning/model/pooling.hpp"

#include <algorithm>
#include <cmath>

#include "banditscope/limits.hpp"
#include "planning/model/elimination.hpp"
#include "planning/model/layout.hpp"
#include "planning/model/spreads.hpp"

namespace banditscope::planning {
namespace {

/// Passes that learn the spreads, then passes that may still widen outliers, then Newton alone.
constexpr int learningPasses = 2;
constexpr int wideningPasses = 4;
constexpr int mostPasses = 40;
/// In log-odds. Newton's method overshoots where the likelihood is nearly flat.
constexpr double longestStep = 1.5;

template <class Visit>
void forEachCell(std::vector<Group>& groups, Visit visit) {
  for (Group& group : groups) {
    for (SegmentModel& segment : group.segments) {
      std::ranges::for_each(segment.cells, visit);
    }
  }
}

/// Moves each stand-in to its fitted value. Returns whether all were as good as there already.
bool linearise(CellModel& cell) {
  bool settled = true;
  cell.weight = cell.score = 0;
  for (Observation& observation : cell.observations) {
    const double step = observation.fittedLogOdds - observation.anchor;
    // The next step would be about half this one's square: a small part of a standard error.
    settled = settled && step * step * step * step * (1 + observation.weight) < 0.01;
    observation.anchor += std::clamp(step, -longestStep, longestStep);
    const double odds = std::exp(observation.anchor);
    const double rate = rateFromOdds(odds);
    observation.weight = observation.sends * rate / (1 + odds);
    observation.score = (observation.weight * observation.anchor) + observation.meetings -
                        (observation.sends * rate);
    cell.weight += observation.weight;
    cell.score += observation.score;
  }
  return settled;
}

/// Leaves the groups solved under the average of the hypotheses that it returns.
std::vector<Hypothesis> fit(std::vector<Group>& groups) {
  std::vector<Hypothesis> hypotheses;
  Spreads spreads = usualSpreads();
  bool widened = false;
  for (int pass = 0; pass < mostPasses; ++pass) {
    bool settled = !widened;
    forEachCell(groups, [&settled](CellModel& cell) { settled &= linearise(cell); });
    if (pass < learningPasses) {
      hypotheses = weighHypotheses(groups, learnWeekSpread(groups, spreads));
      spreads = averageOf(hypotheses);
    } else if (settled) {
      break;
    }
    widened = false;
    for (Group& group : groups) {
      solve(group, spreads);
      widened |= pass < wideningPasses && widenOutliers(group, spreads);
    }
  }
  return hypotheses;
}

/// Unrelated groups fit their weeks apart, so each counts as far as it is sure.
std::vector<double> weekEffectsOf(std::span<const Group> groups) {
  std::vector<double> effects;
  std::vector<double> precisions;
  for (const Group& group : groups) {
    for (std::size_t i = 0; i < group.weeks.size(); ++i) {
      const std::size_t week = group.weeks[i];
      effects.resize(std::max(effects.size(), week + 1));
      precisions.resize(effects.size());
      const auto [mean, variance] = group.terms[group.arms + i].fitted;
      precisions[week] += 1 / variance;
      effects[week] += (mean - effects[week]) / variance / precisions[week];
    }
  }
  return effects;
}

bool anyArmSentTwice(std::span<const Cell> cells) {
  const auto wasSent = [cells](std::size_t cell) { return cells[cell].sends > 0; };
  return std::ranges::any_of(membersBy(cells, &Cell::arm), [&wasSent](const Members& members) {
    return std::ranges::count_if(members, wasSent) > 1;
  });
}

/// Moves `mixture` towards `part`, which makes up `share` of the result, matching two moments.
void blend(Estimate& mixture, const Estimate& part, double share) {
  const double gap = part.logOdds - mixture.logOdds;
  const double between = share * (1 - share) * gap * gap;
  mixture.logOdds += share * gap;
  mixture.variance += (share * (part.variance - mixture.variance)) + between;
  mixture.ownVariance += (share * (part.ownVariance - mixture.ownVariance)) + between;
  mixture.luckOfWeeks += share * (part.luckOfWeeks - mixture.luckOfWeeks);
}

}  // namespace

Pooled pool(std::span<const Cell> cells) {
  std::vector<Group> groups = layOut(cells);
  const std::vector<Hypothesis> hypotheses = fit(groups);
  Pooled pooled{.estimates = std::vector<Estimate>(cells.size()),
                .weekEffects = weekEffectsOf(groups),
                .shared = anyArmSentTwice(cells)};
  double blended = 0;
  for (const auto& [spreads, weight] : hypotheses) {
    for (Group& group : groups) {
      solve(group, spreads);
    }
    blended += weight;
    forEachCell(groups, [&pooled, share = weight / blended](const CellModel& cell) {
      blend(pooled.estimates[cell.cell], cell.estimate, share);
    });
    pooled.likeness += weight * spreads.arm / (spreads.arm + spreads.cell);
  }
  return pooled;
}

std::vector<double> drawRates(std::span<const Cell> cells, Random& random) {
  std::vector<Group> groups = layOut(cells);
  Spreads drawn;
  double left = random.uniform();
  for (const auto& [spreads, weight] : fit(groups)) {
    drawn = left >= 0 ? spreads : drawn;
    left -= weight;
  }
  for (Group& group : groups) {
    solve(group, drawn, &random);
  }
  std::vector<double> rates(cells.size());
  forEachCell(groups, [&rates](const CellModel& cell) {
    rates[cell.cell] = rateOf(cell.estimate.logOdds);
  });
  return rates;
}

Belief beliefOf(double logOdds, double variance) {
  const double rate = rateOf(logOdds);
  const double rest = rateOf(-logOdds);
  const double total = std::min(1 / (variance * rate * rest), limits.largestShape);
  return {.alpha = std::max(total * rate, limits.smallestShape),
          .beta = std::max(total * rest, limits.smallestShape)};
}

}  // namespace banditscope::planning
