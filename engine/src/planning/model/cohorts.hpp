#pragma once

#include "banditscope/planning/model/cell.hpp"

namespace banditscope::planning {

/// The meetings in a cell's cohorts that are also in its `meetings`. The newest cohorts hold the
/// pending people, and theirs are not.
inline Count settledCohortMeetings(const Cell& cell) {
  Count newer = 0;
  Count meetings = 0;
  for (auto cohort = cell.cohorts.rbegin(); cohort != cell.cohorts.rend(); ++cohort) {
    newer += cohort->reached;
    // Fractional counts can leave a rounding error.
    meetings += newer > cell.pending + 1e-6 ? cohort->meetings : 0;
  }
  return meetings;
}

}  // namespace banditscope::planning
