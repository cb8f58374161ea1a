#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "banditscope/planning/model/priors.hpp"

namespace banditscope::planning {

enum class Response : std::uint8_t { meetings, replies, positiveReplies };

/// How soon outcomes follow a send.
struct DelayCurve {
  /// Entry d is the share that has come d days after the send. Never empty.
  std::vector<double> shares{1};
  /// The variance of the logarithm of the share that has come of all outcomes so far.
  double variance = 0;
  /// Whether any outcome has a date. If none has, the curve is the prior's.
  bool measured = false;

  [[nodiscard]] double dueBy(double age) const {
    return shares[std::min(static_cast<std::size_t>(age), shares.size() - 1)];
  }
};

/// Allows for the long delays that recent cohorts have not yet had the time to show.
DelayCurve learnDelay(const Dataset& data, Response response, const Priors& priors = {});

}  // namespace banditscope::planning
