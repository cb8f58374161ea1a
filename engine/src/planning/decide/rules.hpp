#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planning/results.hpp"

namespace banditscope::planning {

/// What the user's rules come to for one cell.
struct Ruling {
  std::span<const std::string> claims;
  bool archived = false;
  bool released = false;
  std::optional<double> pinned;
};

/// By cell. Throws InvalidInput for a bad rule or claim. The options must outlive the result.
std::vector<Ruling> applyRules(const Results& results, const PlanOptions& options);

}  // namespace banditscope::planning
