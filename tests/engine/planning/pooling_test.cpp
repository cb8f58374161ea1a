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
#include "planning/model/elimination.hpp"

namespace banditscope::planning {
namespace {

using Vector = std::vector<double>;

/// The same normal model the slow way: one Kalman update of every term for each observation.
class Filter {
 public:
  Filter(Vector means, const Vector& variances) : means_(std::move(means)) {
    for (std::size_t i = 0; i < variances.size(); ++i) {
      covariance_.emplace_back(variances.size())[i] = variances[i];
    }
  }

  [[nodiscard]] Normal beliefAbout(const Vector& loadings) const {
    return {.mean = product(loadings, means_), .variance = product(loadings, spread(loadings))};
  }

  /// Returns the log density of the observation, less a constant.
  double observe(const Vector& loadings, double value, double precision) {
    const Vector gain = spread(loadings);
    const double variance = product(loadings, gain) + (1 / precision);
    const double surprise = value - product(loadings, means_);
    for (std::size_t i = 0; i < gain.size(); ++i) {
      means_[i] += gain[i] * surprise / variance;
      for (std::size_t j = 0; j < gain.size(); ++j) {
        covariance_[i][j] -= gain[i] * gain[j] / variance;
      }
    }
    return -(std::log(variance) + (surprise * surprise / variance)) / 2;
  }

 private:
  static double product(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  [[nodiscard]] Vector spread(const Vector& loadings) const {
    Vector result;
    result.reserve(covariance_.size());
    for (const Vector& row : covariance_) {
      result.push_back(product(row, loadings));
    }
    return result;
  }

  Vector means_;
  std::vector<Vector> covariance_;
};

/// Three segments with different arms. Arm 3 is in one alone, and weeks are missing here and there.
class Elimination : public testing::Test {
 protected:
  static constexpr std::size_t firstArm = 3;
  static constexpr std::size_t firstWeek = 7;
  static constexpr std::size_t firstCell = 10;

  Elimination() : group(layOut(cells).at(0)) {
    Random random(1, Stream::analysis);
    for (SegmentModel& segment : group.segments) {
      for (CellModel& cell : segment.cells) {
        for (Observation& observation : cell.observations) {
          observation.weight = observation.sends / 50;
          observation.score = observation.weight * (random.uniform() - 4);
          cell.weight += observation.weight;
          cell.score += observation.score;
        }
      }
    }
  }

  [[nodiscard]] Vector loadingsOf(std::size_t cell) const {
    Vector loadings(firstCell + cells.size());
    loadings[cells[cell].segment] = loadings[firstArm + cells[cell].arm] = 1;
    loadings[firstCell + cell] = 1;
    return loadings;
  }

  /// With the log evidence.
  [[nodiscard]] std::pair<Filter, double> filtered(const Spreads& spreads) const {
    Vector means;
    Vector variances;
    for (const SegmentModel& segment : group.segments) {
      means.push_back(segment.basePrior.mean);
      variances.push_back(segment.basePrior.variance);
    }
    variances.resize(firstWeek, spreads.arm);
    variances.resize(firstCell, spreads.week);
    variances.resize(firstCell + cells.size(), spreads.cell);
    means.resize(variances.size());
    Filter filter(means, variances);
    double evidence = 0;
    for (const SegmentModel& segment : group.segments) {
      for (const CellModel& cell : segment.cells) {
        for (std::size_t i = 0; i < cell.observations.size(); ++i) {
          Vector loadings = loadingsOf(cell.cell);
          if (const auto& weeks = cells[cell.cell].weeks; i < weeks.size()) {
            loadings[firstWeek + weeks[i].week] = 1;
          }
          const Observation& observation = cell.observations[i];
          evidence +=
              filter.observe(loadings, observation.score / observation.weight, observation.weight);
        }
      }
    }
    return {filter, evidence};
  }

  std::vector<Cell> cells{
      {.segment = 0, .arm = 0, .sends = 900, .meetings = 9, .weeks = {{0, 500, 5}, {2, 400, 4}}},
      {.segment = 0, .arm = 1, .sends = 700, .meetings = 9, .weeks = {{2, 100, 1}, {1, 300, 4}}},
      {.segment = 0, .arm = 3, .sends = 200, .meetings = 2, .weeks = {{0, 200, 2}}},
      {.segment = 1, .arm = 2, .sends = 600, .meetings = 7, .weeks = {{1, 600, 7}}},
      {.segment = 1, .arm = 0, .sends = 300, .meetings = 8},
      {.segment = 2, .arm = 1, .sends = 400, .meetings = 3},
      {.segment = 2, .arm = 2}};
  Group group;
};

TEST_F(Elimination, AgreesWithAKalmanFilterOnEveryCell) {
  const Spreads spreads{.arm = 0.1, .cell = 0.04, .week = 0.2};
  const Filter filter = filtered(spreads).first;
  solve(group, spreads);
  const std::vector<Vector> averageWeek{{7.0 / 18, 3.0 / 18, 5.0 / 18}, {0, 6.0 / 9, 0}, {0, 0, 0}};
  for (const SegmentModel& segment : group.segments) {
    const CellModel& busiest = segment.cells.front();
    for (const CellModel& cell : segment.cells) {
      Vector loadings = loadingsOf(cell.cell);
      Vector difference = loadingsOf(busiest.cell);
      std::ranges::transform(difference, loadings, difference.begin(), std::minus());
      std::ranges::copy(averageWeek[cells[cell.cell].segment], &loadings[firstWeek]);
      EXPECT_NEAR(cell.estimate.logOdds, filter.beliefAbout(loadings).mean, 1e-10);
      EXPECT_NEAR(cell.estimate.variance, filter.beliefAbout(loadings).variance, 1e-10);
      if (&cell != &busiest) {
        EXPECT_NEAR(cell.estimate.ownVariance + busiest.estimate.ownVariance,
                    filter.beliefAbout(difference).variance, 1e-10);
      }
    }
  }
}

TEST_F(Elimination, WeighsSpreadsAsAKalmanFilterDoes) {
  const Spreads narrow{.arm = 0.02, .cell = 0.001, .week = 0.3};
  const Spreads wide{.arm = 0.3, .cell = 0.5, .week = 0.01};
  EXPECT_NEAR(logEvidence(group, narrow, Weeks::free) - logEvidence(group, wide, Weeks::free),
              filtered(narrow).second - filtered(wide).second, 1e-9);
}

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
    const bool blocked = segment.verdict == Verdict::blocked;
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
  EXPECT_EQ(allocate(cells, Vector{777}), planned);
}

}  // namespace
}  // namespace banditscope::planning
