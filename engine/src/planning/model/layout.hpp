#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "banditscope/planning/model/pooling.hpp"

// The model's terms, arranged for elimination: cells within segments within groups. A segment sees
// the terms that it shares through numbered slots: its arms, then its weeks, then its own base.

namespace banditscope::planning {

struct Normal {
  double mean = 0;
  double variance = 0;
};

/// A term that is normal around 0, with more room where the data show it to be an outlier.
struct Term {
  double extraVariance = 0;
  Normal fitted;
};

/// Counts from one week or from none, and the normal likelihood that stands in for them.
struct Observation {
  std::optional<std::size_t> weekSlot;
  Count sends = 0;
  Count meetings = 0;
  double fittedLogOdds = 0;
  /// Where the stand-in touches the true likelihood.
  double anchor = 0;
  /// The stand-in's precision, and its precision times its mean.
  double weight = 0;
  double score = 0;
};

struct CellModel {
  std::size_t cell = 0;
  /// Empty for an arm that is not shared, whose lift is then part of `own`.
  std::optional<std::size_t> armSlot;
  std::vector<Observation> observations;
  Term own;
  /// Sums over the observations.
  double weight = 0;
  double score = 0;
  /// The weighted sum of the fitted effects of its weeks.
  double weekScore = 0;
  Estimate estimate;
};

struct SegmentModel {
  std::vector<CellModel> cells;
  /// For each slot but the base, its position in the group's terms, in rising order.
  std::vector<std::size_t> terms;
  std::size_t armSlots = 0;
  Normal basePrior;
};

/// Segments that share arms. Groups have only their priors in common.
struct Group {
  std::vector<SegmentModel> segments;
  /// The shared arms, then the weeks.
  std::vector<Term> terms;
  std::size_t arms = 0;
  /// The number of each week among the terms.
  std::vector<std::size_t> weeks;
};

std::vector<Group> layOut(std::span<const Cell> cells);

}  // namespace banditscope::planning
