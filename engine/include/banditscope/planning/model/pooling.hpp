#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "banditscope/stats/belief.hpp"
#include "banditscope/stats/random.hpp"

namespace banditscope::planning {

/// What all the results say about one cell's log-odds, in its segment's average week.
struct Estimate {
  double logOdds = 0;
  double variance = 0;
  /// The part of `variance` that does not cancel in a comparison within the segment.
  double ownVariance = 0;
  /// How much better this cell's weeks were than its segment's average week, in log-odds.
  double luckOfWeeks = 0;
};

struct Pooled {
  /// In the order of the cells.
  std::vector<Estimate> estimates;
  /// In log-odds, by week.
  std::vector<double> weekEffects;
  /// The share of the differences between arms that is the same in every segment.
  double likeness = 0;
  /// Whether any arm has sends in two segments.
  bool shared = false;
};

/// Fits log-odds = segment + arm + (segment, arm) + week, learning how far each term varies.
Pooled pool(std::span<const Cell> cells);

/// One joint draw of every cell's rate from the same beliefs.
std::vector<double> drawRates(std::span<const Cell> cells, Random& random);

inline double rateOf(double logOdds) { return rateFromOdds(std::exp(logOdds)); }

inline double logOddsOf(double rate) { return std::log(rate / (1 - rate)); }

/// The Beta whose log-odds have this peak and this curvature.
Belief beliefOf(double logOdds, double variance);

}  // namespace banditscope::planning
