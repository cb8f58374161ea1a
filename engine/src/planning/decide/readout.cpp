#include "planning/decide/readout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace banditscope::planning {
namespace {

/// The joint belief about a segment's slots.
struct Slots {
  std::vector<double> means;
  SquareMatrix covariance;
};

Slots slotsOf(const SegmentModel& segment, const Base& base, std::span<const double> means,
              const SquareMatrix& covariance, Random* random) {
  const std::size_t last = segment.terms.size();
  Slots slots{.means = std::vector<double>(last + 1), .covariance = SquareMatrix(last + 1)};
  for (std::size_t i = 0; i < last; ++i) {
    slots.means[i] = means[segment.terms[i]];
    const std::span<double> row = slots.covariance[i];
    for (std::size_t j = 0; j < last; ++j) {
      row[j] = covariance[segment.terms[i]][segment.terms[j]];
    }
    row[last] = slots.covariance[last][i] = -dot(base.coupling, row) / base.precision;
  }
  slots.means[last] = ((base.score - dot(base.coupling, slots.means)) / base.precision) +
                      noise(random, 1 / base.precision);
  slots.covariance[last][last] = (1 - dot(base.coupling, slots.covariance[last])) / base.precision;
  return slots;
}

/// A weighted sum of slots.
using Loadings = std::vector<std::pair<std::size_t, double>>;

double applyTo(const Loadings& loadings, std::span<const double> values) {
  double sum = 0;
  for (const auto& [slot, loading] : loadings) {
    sum += loading * values[slot];
  }
  return sum;
}

/// With every slot.
std::vector<double> covarianceOf(const Loadings& loadings, const Slots& slots) {
  std::vector<double> covariance(slots.means.size());
  for (const auto& [slot, loading] : loadings) {
    addScaled(covariance, loading, slots.covariance[slot]);
  }
  return covariance;
}

Loadings averageWeekOf(const SegmentModel& segment) {
  std::vector<Count> sends(segment.terms.size());
  Count total = 0;
  for (const CellModel& cell : segment.cells) {
    for (const Observation& observation : cell.observations) {
      total += observation.sends;
      if (observation.weekSlot) {
        sends[*observation.weekSlot] += observation.sends;
      }
    }
  }
  Loadings loadings;
  for (std::size_t slot = segment.armSlots; slot < sends.size(); ++slot) {
    loadings.emplace_back(slot, sends[slot] / total);
  }
  return loadings;
}

/// Reads a segment's cells off the joint belief about its slots.
class CellReader {
 public:
  CellReader(const SegmentModel& segment, const Spreads& spreads, Slots slots)
      : spreads_(spreads), slots_(std::move(slots)) {
    const Loadings averageWeek = averageWeekOf(segment);
    withAverageWeek_ = covarianceOf(averageWeek, slots_);
    averageWeek_ = {.mean = applyTo(averageWeek, slots_.means),
                    .variance = applyTo(averageWeek, withAverageWeek_)};
  }

  // Independent variances stand in for the joint belief in comparisons. They are chosen to be exact
  // for every difference from the best measured cell, which is usually the leader.
  void read(std::vector<CellModel>& cells, Random* random) {
    CellModel& reference = *std::ranges::max_element(cells, {}, &CellModel::weight);
    const double referenceVariance = readCell(reference, random);
    const std::vector<double> withReference = covarianceOf(loadings_, slots_);
    double closest = -1;
    double referenceOwn = referenceVariance;
    for (CellModel& cell : cells) {
      if (&cell != &reference) {
        const double variance = readCell(cell, random);
        const double common = applyTo(loadings_, withReference);
        cell.estimate.ownVariance = variance + referenceVariance - (2 * common);
        if (cell.weight > closest) {
          closest = cell.weight;
          referenceOwn = referenceVariance - common;
        }
      }
    }
    reference.estimate.ownVariance = referenceVariance;
    if (cells.size() > 1) {
      splitDifferences(cells, reference, referenceOwn);
    }
  }

 private:
  /// Each cell but the reference holds the variance of its difference from the reference.
  static void splitDifferences(std::vector<CellModel>& cells, CellModel& reference, double own) {
    double least = std::numeric_limits<double>::infinity();
    for (const CellModel& cell : cells) {
      least = &cell == &reference ? least : std::min(least, cell.estimate.ownVariance);
    }
    own = std::clamp(own, least * 1e-6, least * 0.9);
    for (CellModel& cell : cells) {
      cell.estimate.ownVariance -= own;
    }
    reference.estimate.ownVariance = own;
  }

  /// Returns the variance of the cell's log-odds without any week, and leaves its loadings.
  double readCell(CellModel& cell, Random* random) {
    const double borrowed = borrowedShare(cell, spreads_);
    const double ownVariance = borrowed * ownPrior(cell, spreads_);
    outside_.assign(1, {slots_.means.size() - 1, 1});
    if (cell.armSlot) {
      outside_.emplace_back(*cell.armSlot, 1);
    }
    loadings_.clear();
    for (const auto& entry : outside_) {
      loadings_.emplace_back(entry.first, borrowed);
    }
    for (const Observation& observation : cell.observations) {
      if (observation.weekSlot) {
        loadings_.emplace_back(*observation.weekSlot, -ownVariance * observation.weight);
      }
    }
    const double logOdds =
        (ownVariance * cell.score) + applyTo(loadings_, slots_.means) + noise(random, ownVariance);
    const double variance = ownVariance + covariance(loadings_, loadings_);
    cell.own.fitted = {.mean = logOdds - applyTo(outside_, slots_.means),
                       .variance = variance - (2 * covariance(outside_, loadings_)) +
                                   covariance(outside_, outside_)};
    cell.weekScore = 0;
    for (Observation& observation : cell.observations) {
      const double week = observation.weekSlot ? slots_.means[*observation.weekSlot] : 0;
      observation.fittedLogOdds = logOdds + week;
      cell.weekScore += observation.weight * week;
    }
    cell.estimate = {
        .logOdds = logOdds + averageWeek_.mean,
        .variance = variance + (2 * applyTo(loadings_, withAverageWeek_)) + averageWeek_.variance,
        .luckOfWeeks = cell.weight > 0 ? (cell.weekScore / cell.weight) - averageWeek_.mean : 0};
    return variance;
  }

  [[nodiscard]] double covariance(const Loadings& left, const Loadings& right) const {
    double sum = 0;
    for (const auto& [slot, loading] : left) {
      sum += loading * applyTo(right, slots_.covariance[slot]);
    }
    return sum;
  }

  Spreads spreads_;
  Slots slots_;
  Normal averageWeek_;
  std::vector<double> withAverageWeek_;
  /// The base and the arm; and all that the latest cell's log-odds depend on.
  Loadings outside_;
  Loadings loadings_;
};

}  // namespace

void readOut(SegmentModel& segment, const Base& base, const Spreads& spreads,
             std::span<const double> means, const SquareMatrix& covariance, Random* random) {
  CellReader(segment, spreads, slotsOf(segment, base, means, covariance, random))
      .read(segment.cells, random);
}

}  // namespace banditscope::planning
