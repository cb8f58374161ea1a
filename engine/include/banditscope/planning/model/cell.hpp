#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "banditscope/checks.hpp"

namespace banditscope::planning {

struct WeekCounts {
  std::size_t week = 0;
  Count sends = 0;
  Count meetings = 0;
};

/// One arm in one segment. Segments, arms and weeks are numbered from 0, and no pair of segment and
/// arm may come twice. Nothing that takes cells checks them: `plan` checks its rows first.
struct Cell {
  std::size_t segment = 0;
  std::size_t arm = 0;
  Count sends = 0;
  Count meetings = 0;
  /// Sent, with no outcome yet.
  Count pending = 0;
  /// Each week at most once. They may add up to less than the totals.
  std::vector<WeekCounts> weeks;
  bool active = true;
  std::optional<double> pinned;
};

/// Positions in a list of cells.
using Members = std::vector<std::size_t>;

/// For each number up to the highest, the cells whose `key` (segment or arm) is that number.
inline std::vector<Members> membersBy(std::span<const Cell> cells, std::size_t Cell::* key) {
  std::vector<Members> members;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::size_t number = cells[i].*key;
    if (number >= members.size()) {
      members.resize(number + 1);
    }
    members[number].push_back(i);
  }
  return members;
}

}  // namespace banditscope::planning
