#pragma once

#include <optional>
#include <span>
#include <vector>

#include "planning/results.hpp"

// Where the raw counts would mislead, and why.

namespace banditscope::planning {

/// By cell; empty where the estimate is within a twentieth of the raw rate.
std::vector<std::optional<Reason>> findReasons(std::span<const Cell> cells,
                                               std::span<const Estimate> estimates);

/// Pairs of arms whose order overall is the reverse of their order in every segment that they
/// share.
std::vector<Reversal> findReversals(const Results& results);

}  // namespace banditscope::planning
