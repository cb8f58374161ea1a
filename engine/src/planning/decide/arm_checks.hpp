#pragma once

#include <optional>
#include <span>
#include <vector>

#include "banditscope/planning/model/pooling.hpp"
#include "planning/decide/verdict.hpp"
#include "planning/decide/within_weeks.hpp"

// What makes a comparison of arms unsafe, apart from an outage.

namespace banditscope::planning {

/// Arms whose mail was delivered less often than their rivals' in the same segments and weeks.
/// Marks their cells in `grounds`.
std::vector<Check> checkDelivery(Grounds& grounds);

/// Arms whose rate has fallen for good, as the model and their own counts agree.
std::vector<Check> checkWear(const Grounds& grounds, const Pooled& pooled);

/// `stakes` is the meetings that the next batch is expected to lose by not knowing the best arms.
std::optional<Check> checkSteadiness(const Grounds& grounds, const Dispersion& dispersion,
                                     double stakes);

/// Arms that were never sent beside their segment's leader. The other lists are by segment.
std::vector<Check> checkOverlap(const Grounds& grounds,
                                std::span<const std::vector<Contender>> ranked,
                                std::span<const double> stakes);

/// Burn over the limit that no one arm explains.
std::vector<Check> checkListBurn(const Results& results, const WeeklyTable& table, double limit);

}  // namespace banditscope::planning
