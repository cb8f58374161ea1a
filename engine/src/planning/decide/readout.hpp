#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "planning/model/elimination.hpp"
#include "planning/model/matrix.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope::planning {

/// How a segment's base depends on the terms in its slots.
struct Base {
  double precision = 0;
  double score = 0;
  std::vector<double> coupling;
};

/// 0 unless a draw is being made.
inline double noise(Random* random, double variance) {
  return random != nullptr ? drawNormal(*random) * std::sqrt(variance) : 0;
}

/// Works back from the belief about the group's terms to the segment's cells.
void readOut(SegmentModel& segment, const Base& base, const Spreads& spreads,
             std::span<const double> means, const SquareMatrix& covariance, Random* random);

}  // namespace banditscope::planning
