#include "banditscope/planning/model/pooling.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "banditscope/planning/decide/allocate.hpp"
#include "banditscope/planning/decide/assign.hpp"
#include "banditscope/planning/draw.hpp"
#include "banditscope/planning/plan.hpp"

namespace banditscope::planning {
namespace {

using Vector = std::vector<double>;

Count anyCount(Random& random) { return std::floor(std::pow(1e8, random.uniform())) - 1; }

/// Sparse, with counts of every size, rates up to 1, and some weeks.
std::vector<ResultRow> randomRows(Random& random) {
  std::vector<ResultRow> rows;
  for (int cell = 0; cell < 12; ++cell) {
    if (cell > 0 && random.uniform() < 0.3) {
      continue;
    }
    ResultRow row{.segment = std::to_string(cell / 4),
                  .arm = std::to_string(cell % 5),
                  .sends = 0,
                  .meetings = 0};
    for (int week = 0; week < 3; ++week) {
      const Count sends = anyCount(random);
      const Count meetings = std::round(sends * std::pow(random.uniform(), 4));
      row.sends += sends;
      row.meetings += meetings;
      if (random.uniform() < 0.6) {
        row.weeks.push_back({.start = std::to_string(week), .sends = sends, .meetings = meetings});
      }
    }
    row.unsubscribes = std::floor(row.sends * 0.006 * random.uniform());
    rows.push_back(row);
  }
  return rows;
}

TEST(Plan, AddsUpAndCanBeActedOnForAnyResults) {
  Random random(2, Stream::analysis);
  for (int round = 0; round < 60; ++round) {
    const std::vector<ResultRow> rows = randomRows(random);
    const Count batch = anyCount(random);
    const PlannedSegment segment = plan(rows, {.sends = {{"0", batch}}}).segments.front();
    SplitSegment split{.id = "0"};
    Count sends = 0;
    for (const PlannedArm& arm : segment.arms) {
      EXPECT_LE(arm.interval[0], arm.interval[1]);
      EXPECT_TRUE(arm.status == Status::active || arm.sends == 0);
      sends += arm.sends;
      split.arms.push_back({.id = arm.id, .sends = arm.sends, .share = arm.share});
    }
    const bool blocked = segment.base.verdict == Verdict::blocked;
    EXPECT_EQ(sends, blocked ? 0 : batch);
    const std::vector<Prospect> prospects{{.id = "ann", .segment = "0"}};
    EXPECT_NE(assign({.segments = {split}}, prospects).arms[0].has_value(), blocked);
    EXPECT_TRUE(problemsOf(drawCampaign(rows)).empty());
  }
}

TEST(Allocate, GivesThePlansSends) {
  const std::vector<ResultRow> rows{{.segment = "x", .arm = "A", .sends = 900, .meetings = 20},
                                    {.segment = "x", .arm = "B", .sends = 800, .meetings = 16},
                                    {.segment = "x", .arm = "C", .sends = 0, .meetings = 0}};
  const std::vector<Cell> cells{{.arm = 0, .sends = 900, .meetings = 20},
                                {.arm = 1, .sends = 800, .meetings = 16},
                                {.arm = 2}};
  const Plan whole = plan(rows, {.sends = {{"x", 777}}});
  Vector planned;
  for (const PlannedArm& arm : whole.segments[0].arms) {
    planned.push_back(arm.sends);
  }
  EXPECT_EQ(allocate({.cells = cells}, Vector{777}), planned);
}

}  // namespace
}  // namespace banditscope::planning
