#pragma once

#include <span>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "planning/model/layout.hpp"

namespace banditscope::planning {

struct BaseRate {
  /// The segment's own rate over all arms, kept away from 0 and 1.
  double observed = 0;
  /// For its log-odds, from the other segments, so that its own counts are not used twice.
  Normal prior;
};

std::vector<BaseRate> baseRates(std::span<const Cell> cells, std::span<const Members> segments);

}  // namespace banditscope::planning
