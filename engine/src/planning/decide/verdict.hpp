#pragma once

#include <optional>
#include <span>

#include "banditscope/planning/plan.hpp"

namespace banditscope::planning {

/// Arms are positions among the field's active cells.
struct Judgement {
  Verdict verdict = Verdict::tooEarly;
  /// The likeliest to be best, even when another is level with it.
  std::size_t first = 0;
  std::optional<std::size_t> second;
  Count sendsNeeded = 0;
};

/// The field must have an active cell. `contests` counts the campaign's segments in which a winner
/// could be named: they share one chance of naming a false one.
Judgement judge(const Field& field, std::span<const Cell> cells,
                std::span<const Estimate> estimates, double contests);

}  // namespace banditscope::planning
