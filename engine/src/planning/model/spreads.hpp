#pragma once

#include <span>
#include <vector>

#include "planning/model/elimination.hpp"

// How far arms, cells and weeks vary is not known, and is learnt from the results themselves.

namespace banditscope::planning {

/// One account of how alike the segments are, and its posterior probability.
struct Hypothesis {
  Spreads spreads;
  double weight = 0;
};

/// What is assumed before any learning.
Spreads usualSpreads();

/// Those that the results leave plausible, with weights that add up to 1. `week` is passed on.
std::vector<Hypothesis> weighHypotheses(std::span<const Group> groups, double week);

Spreads averageOf(std::span<const Hypothesis> hypotheses);

/// The variance to allow between weeks.
double learnWeekSpread(std::span<const Group> groups, Spreads spreads);

/// Gives each term more room as far as it looks like an outlier, so that one odd segment, arm or
/// week is not flattened by many ordinary ones. Returns whether that calls for a new fit.
bool widenOutliers(Group& group, const Spreads& spreads);

}  // namespace banditscope::planning
