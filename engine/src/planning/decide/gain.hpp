#pragma once

#include <optional>
#include <span>

#include "banditscope/planning/findings.hpp"
#include "planning/decide/within_weeks.hpp"

namespace banditscope::planning {

/// Empty until some segment has meetings and two arms, or if one has too many arms to compare.
/// `dispersion` is the variance of the counts over that of chance alone. `logRates` are the
/// model's, by cell, before any step.
std::optional<Gain> gainOf(std::span<const Cell> cells, const WeeklyTable& table,
                           const WithinWeeks& fit, double dispersion,
                           std::span<const double> logRates);

}  // namespace banditscope::planning
