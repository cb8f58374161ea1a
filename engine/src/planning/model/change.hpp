#pragma once

#include <span>
#include <vector>

#include "banditscope/planning/model/pooling.hpp"
#include "planning/model/series.hpp"

namespace banditscope::planning {

/// What time has done to the meetings.
struct History {
  /// By arm. A shift's variance is that of the arm now, against the average of its own counts.
  std::vector<Change> changes;
  /// By week.
  std::vector<double> weekEffects;
  double armNoise = 0;
};

/// Learns the weeks and the arms' lasting changes, and writes both into the series. The first is of
/// meetings; a change in the second, if there is one, is evidence of a change in the first.
History learnHistory(std::span<Series> series, const Dataset& data, const Priors& priors);

}  // namespace banditscope::planning
