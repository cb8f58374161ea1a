#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "banditscope/planning/plan.hpp"
#include "banditscope/simulation/campaign.hpp"

namespace banditscope::planning {

struct DrawOptions {
  PlanOptions base;
  double seed = 1;
  std::string name = "Drawn from results";
  /// All by default.
  std::optional<std::vector<std::string>> segments;
};

/// A campaign whose true rates are one joint draw from the beliefs, and which starts from the rows'
/// counts. Throws InvalidInput for bad rows or options, or a campaign too large to simulate.
Campaign drawCampaign(std::span<const ResultRow> rows, const DrawOptions& options = {});

}  // namespace banditscope::planning
