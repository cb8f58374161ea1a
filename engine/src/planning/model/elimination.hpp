#pragma once

#include <cstdint>

#include "banditscope/stats/random.hpp"
#include "planning/model/layout.hpp"

// With normal stand-ins for the counts the model is jointly normal, and is solved exactly: each
// cell's own term is integrated out, then each segment's base, leaving one small dense system.

namespace banditscope::planning {

/// Prior variances in log-odds.
struct Spreads {
  double arm = 0;
  double cell = 0;
  double week = 0;
};

/// The variance of a cell's own term.
inline double ownPrior(const CellModel& cell, const Spreads& spreads) {
  return spreads.cell + (cell.armSlot ? 0 : spreads.arm) + cell.own.extraVariance;
}

/// The variance of the group's term at `position`.
inline double termPrior(const Group& group, std::size_t position, const Spreads& spreads) {
  return (position < group.arms ? spreads.arm : spreads.week) + group.terms[position].extraVariance;
}

/// The share of a cell's estimate that comes from outside the cell.
inline double borrowedShare(const CellModel& cell, const Spreads& spreads) {
  return 1 / (1 + (ownPrior(cell, spreads) * cell.weight));
}

/// Holding the weeks at their fitted effects is far cheaper than leaving them free.
enum class Weeks : std::uint8_t { fixed, free };

/// The log marginal likelihood, up to a constant.
double logEvidence(const Group& group, const Spreads& spreads, Weeks weeks);

/// Sets every fitted value and estimate. With `random`, the means are one joint draw instead.
void solve(Group& group, const Spreads& spreads, Random* random = nullptr);

}  // namespace banditscope::planning
