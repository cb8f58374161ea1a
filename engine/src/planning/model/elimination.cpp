#include "planning/model/elimination.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "planning/decide/readout.hpp"
#include "planning/model/matrix.hpp"

namespace banditscope::planning {
namespace {

/// A normal density as exp(scoreᵀx - xᵀ precision x / 2). Only the lower triangle is kept.
struct Quadratic {
  explicit Quadratic(std::size_t size) : precision(size), score(size) {}

  SquareMatrix precision;
  std::vector<double> score;
};

double scoreOf(const CellModel& cell, Weeks weeks) {
  return weeks == Weeks::free ? cell.score : cell.score - cell.weekScore;
}

/// Adds what a cell says about its weeks, once its own term is integrated out.
void addWeeks(const CellModel& cell, const Spreads& spreads, std::span<const std::size_t> terms,
              Base& base, Quadratic& system) {
  const double borrowed = borrowedShare(cell, spreads);
  const double ownVariance = borrowed * ownPrior(cell, spreads);
  std::vector<double> weights(system.score.size());
  std::size_t first = weights.size();
  for (const Observation& observation : cell.observations) {
    if (observation.weekSlot) {
      weights[terms[*observation.weekSlot]] = observation.weight;
      first = std::min(first, terms[*observation.weekSlot]);
    }
  }
  for (const Observation& observation : cell.observations) {
    if (!observation.weekSlot) {
      continue;
    }
    const std::size_t week = terms[*observation.weekSlot];
    const std::span<double> row = system.precision[week];
    base.coupling[*observation.weekSlot] += observation.weight * borrowed;
    system.score[week] += observation.score - (observation.weight * ownVariance * cell.score);
    row[week] += observation.weight;
    addScaled(row.subspan(first), -observation.weight * ownVariance,
              std::span(weights).subspan(first, week + 1 - first));
    if (cell.armSlot) {
      row[terms[*cell.armSlot]] += observation.weight * borrowed;
    }
  }
}

/// Adds what a segment says about the group's terms, once its cells and base are integrated out.
void addSegment(const SegmentModel& segment, const Spreads& spreads, Weeks weeks, Base& base,
                Quadratic& system) {
  base.precision = 1 / segment.basePrior.variance;
  base.score = segment.basePrior.mean * base.precision;
  base.coupling.assign(weeks == Weeks::free ? segment.terms.size() : segment.armSlots, 0);
  for (const CellModel& cell : segment.cells) {
    const double borrowed = borrowedShare(cell, spreads);
    const double weight = borrowed * cell.weight;
    const double score = borrowed * scoreOf(cell, weeks);
    base.precision += weight;
    base.score += score;
    if (cell.armSlot) {
      const std::size_t arm = segment.terms[*cell.armSlot];
      base.coupling[*cell.armSlot] = weight;
      system.precision[arm][arm] += weight;
      system.score[arm] += score;
    }
    if (base.coupling.size() > segment.armSlots) {
      addWeeks(cell, spreads, segment.terms, base, system);
    }
  }
  for (std::size_t i = 0; i < base.coupling.size(); ++i) {
    const double pull = base.coupling[i] / base.precision;
    const std::span<double> row = system.precision[segment.terms[i]];
    system.score[segment.terms[i]] -= pull * base.score;
    for (std::size_t j = 0; j <= i; ++j) {
      row[segment.terms[j]] -= pull * base.coupling[j];
    }
  }
}

Quadratic priorOf(const Group& group, std::size_t terms, const Spreads& spreads) {
  Quadratic system(terms);
  for (std::size_t i = 0; i < terms; ++i) {
    system.precision[i][i] = 1 / termPrior(group, i, spreads);
  }
  return system;
}

}  // namespace

double logEvidence(const Group& group, const Spreads& spreads, Weeks weeks) {
  Quadratic system =
      priorOf(group, weeks == Weeks::free ? group.terms.size() : group.arms, spreads);
  double twice = 0;
  for (std::size_t i = 0; i < system.score.size(); ++i) {
    twice += std::log(system.precision[i][i]);
  }
  Base base;
  for (const SegmentModel& segment : group.segments) {
    addSegment(segment, spreads, weeks, base, system);
    twice += (base.score * base.score / base.precision) - std::log(base.precision);
    for (const CellModel& cell : segment.cells) {
      const double borrowed = borrowedShare(cell, spreads);
      const double score = scoreOf(cell, weeks);
      twice += std::log(borrowed) + (borrowed * ownPrior(cell, spreads) * score * score);
    }
  }
  const Cholesky factor(std::move(system.precision));
  factor.solveLower(system.score);
  return (twice + dot(system.score, system.score) - factor.logDeterminant()) / 2;
}

void solve(Group& group, const Spreads& spreads, Random* random) {
  Quadratic system = priorOf(group, group.terms.size(), spreads);
  std::vector<Base> bases(group.segments.size());
  for (std::size_t i = 0; i < bases.size(); ++i) {
    addSegment(group.segments[i], spreads, Weeks::free, bases[i], system);
  }
  const Cholesky factor(std::move(system.precision));
  std::vector<double>& means = system.score;
  factor.solveLower(means);
  for (double& value : means) {
    value += noise(random, 1);
  }
  factor.solveUpper(means);
  const SquareMatrix covariance = factor.inverse();
  for (std::size_t i = 0; i < means.size(); ++i) {
    group.terms[i].fitted = {.mean = means[i], .variance = covariance[i][i]};
  }
  for (std::size_t i = 0; i < bases.size(); ++i) {
    readOut(group.segments[i], bases[i], spreads, means, covariance, random);
  }
}

}  // namespace banditscope::planning
