#pragma once

#include <optional>
#include <span>

#include "banditscope/planning/model/pooling.hpp"

namespace banditscope::planning {

/// Draws each cell's unsubscribe rate, which leans on its arm's, and that on the campaign's. All
/// are 0 if no count is known. `unsubscribes` follows the cells.
RateSampler burnSampler(std::span<const Cell> cells,
                        std::span<const std::optional<Count>> unsubscribes);

}  // namespace banditscope::planning
