#include "planning/model/spreads.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "planning/decide/ordering.hpp"

namespace banditscope::planning {
namespace {

struct Candidate {
  double value;
  double prior;
};

/// How far a segment's arms differ, as a standard deviation in log-odds.
constexpr auto deviations =
    std::to_array<Candidate>({{0.17, 0.15}, {0.28, 0.3}, {0.46, 0.3}, {0.77, 0.18}, {1.2, 0.05}});
/// The share of that variance which all segments have in common.
constexpr auto likenesses =
    std::to_array<Candidate>({{0.999, 0.57}, {0.75, 0.2}, {0.4, 0.01}, {0.01, 0.22}});
/// How far weeks differ, as a standard deviation in log-odds.
constexpr auto weekDeviations =
    std::to_array<Candidate>({{0.02, 0.6}, {0.2, 0.2}, {0.5, 0.1}, {1, 0.1}});

/// Before the data, a term is an outlier with this chance, and then has this much more variance.
struct Outliers {
  double chance;
  double variance;
};

constexpr Outliers cellOutliers{.chance = 0.001, .variance = 0.5};
constexpr Outliers armOutliers{.chance = 0.02, .variance = 0.5};
constexpr Outliers weekOutliers{.chance = 0.03, .variance = 1};

/// Data less precise than this cannot show an outlier, and may be no more than rounding error.
constexpr double leastPrecision = 0.05;

/// A hypothesis with less weight than this changes no estimate by enough to be worth a fit.
constexpr double negligibleWeight = 0.015;

Spreads split(double variance, double likeness, double week) {
  return {.arm = variance * likeness, .cell = variance * (1 - likeness), .week = week};
}

double logPosterior(double prior, std::span<const Group> groups, const Spreads& spreads,
                    Weeks weeks) {
  double sum = std::log(prior);
  for (const Group& group : groups) {
    sum += logEvidence(group, spreads, weeks);
  }
  return sum;
}

void turnIntoProbabilities(std::span<double> logs) {
  const double highest = std::ranges::max(logs);
  for (double& value : logs) {
    value = std::exp(value - highest);
  }
  const double total = sumOf(logs);
  for (double& value : logs) {
    value /= total;
  }
}

double meanSquare(std::span<const Candidate> candidates, std::span<const double> weights) {
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum += weights[i] * candidates[i].value * candidates[i].value;
  }
  return sum / sumOf(weights);
}

// The extra variance never shrinks. Two outliers can each explain the other away, and would
// otherwise take turns at it.
bool widen(Term& term, double prior, const Outliers& outliers) {
  double extra = outliers.chance * outliers.variance;
  // What the data alone say about the term: its posterior with its prior divided out.
  if (const double precision = (1 / term.fitted.variance) - (1 / prior);
      precision > leastPrecision) {
    const double measured = term.fitted.mean / term.fitted.variance / precision;
    const double square = measured * measured;
    const double usual = prior - term.extraVariance + (1 / precision);
    const double unusual = usual + outliers.variance;
    const double odds = outliers.chance * std::sqrt(usual / unusual) *
                        std::exp(square * ((1 / usual) - (1 / unusual)) / 2);
    extra = rateFromOdds(odds) * std::max(outliers.variance, square - (1 / precision));
  }
  const bool muchWider = extra - term.extraVariance > std::max(prior / 4, 0.01);
  term.extraVariance = std::max(term.extraVariance, extra);
  return muchWider;
}

}  // namespace

Spreads usualSpreads() { return split(0.25, 0.7, 0.1); }

std::vector<Hypothesis> weighHypotheses(std::span<const Group> groups, double week) {
  // With no arm in two segments only the total variance matters, so one likeness stands for all.
  const bool shared =
      std::ranges::any_of(groups, [](const Group& group) { return group.arms > 0; });
  static constexpr std::array<Candidate, 1> assumed{{{0.7, 1}}};
  const auto candidates = shared ? std::span<const Candidate>(likenesses) : assumed;
  std::vector<double> weights;
  for (const Candidate& likeness : candidates) {
    for (const auto [deviation, prior] : deviations) {
      const Spreads spreads = split(deviation * deviation, likeness.value, week);
      weights.push_back(logPosterior(prior * likeness.prior, groups, spreads, Weeks::fixed));
    }
  }
  turnIntoProbabilities(weights);
  std::vector<Hypothesis> hypotheses;
  double kept = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const auto row = std::span(weights).subspan(i * deviations.size(), deviations.size());
    if (const double weight = sumOf(row); weight > negligibleWeight) {
      hypotheses.push_back(
          {.spreads = split(meanSquare(deviations, row), candidates[i].value, week),
           .weight = weight});
      kept += weight;
    }
  }
  for (Hypothesis& hypothesis : hypotheses) {
    hypothesis.weight /= kept;
  }
  return hypotheses;
}

Spreads averageOf(std::span<const Hypothesis> hypotheses) {
  Spreads average;
  for (const auto& [spreads, weight] : hypotheses) {
    average.arm += weight * spreads.arm;
    average.cell += weight * spreads.cell;
    average.week += weight * spreads.week;
  }
  return average;
}

double learnWeekSpread(std::span<const Group> groups, Spreads spreads) {
  if (std::ranges::all_of(groups, [](const Group& group) { return group.weeks.empty(); })) {
    return spreads.week;
  }
  std::vector<double> weights;
  for (const auto [deviation, prior] : weekDeviations) {
    spreads.week = deviation * deviation;
    weights.push_back(logPosterior(prior, groups, spreads, Weeks::free));
  }
  turnIntoProbabilities(weights);
  // Shrinking a week's effect leaves the rest of it on the arms that were sent that week. So once
  // it is nearly sure that weeks differ at all, they are shrunk far less than their spread
  // suggests.
  const double sureness = std::pow(1 - weights.front(), 8);
  return meanSquare(weekDeviations, weights) * (1 + (5 * sureness));
}

bool widenOutliers(Group& group, const Spreads& spreads) {
  bool changed = false;
  for (std::size_t i = 0; i < group.terms.size(); ++i) {
    changed |= widen(group.terms[i], termPrior(group, i, spreads),
                     i < group.arms ? armOutliers : weekOutliers);
  }
  for (SegmentModel& segment : group.segments) {
    for (CellModel& cell : segment.cells) {
      changed |=
          widen(cell.own, ownPrior(cell, spreads), cell.armSlot ? cellOutliers : armOutliers);
    }
  }
  return changed;
}

}  // namespace banditscope::planning
