#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "banditscope/planning/model/cell.hpp"

namespace banditscope::planning {

struct BurnCounts {
  Count unsubscribes = 0;
  /// Sends and pending people.
  Count reached = 0;
  std::optional<double> rate;
};

enum class BurnScope : std::uint8_t { segment, campaign };

constexpr auto namesOf(BurnScope /*type*/) {
  return std::to_array<std::string_view>({"segment", "campaign"});
}

struct BurnEvidence {
  BurnCounts base;
  BurnScope scope = BurnScope::segment;
  /// Of at least this many unsubscribes from an arm that is exactly at the limit.
  double chance = 0;
};

/// For each cell, the evidence that it is over the limit, if there is enough. `unsubscribes`
/// follows the cells, and is empty where they are not known.
std::vector<std::optional<BurnEvidence>> findBurners(
    std::span<const Cell> cells, std::span<const std::optional<Count>> unsubscribes, double limit);

bool isClearlyUnder(const BurnCounts& counts, double limit);

BurnCounts burnOf(Count unsubscribes, Count reached);

}  // namespace banditscope::planning
