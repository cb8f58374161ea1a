#pragma once

#include <cmath>
#include <cstddef>
#include <vector>

#include "planning/decide/weekly_table.hpp"

namespace banditscope::planning {

/// A lasting move in an arm's rate.
struct RateStep {
  std::size_t week = 0;
  /// The rate from that week on, over the rate before; 1 for an arm that has not moved.
  double factor = 1;

  [[nodiscard]] double levelIn(std::size_t when, std::size_t undated) const {
    return when >= week && when != undated ? factor : 1;
  }
};

struct Expectation {
  double meetings = 0;
  /// Given the meetings of its whole segment and week.
  double variance = 0;
};

/// Each segment's weeks share their meetings among the arms in proportion to exposure × lift, so
/// that no assumption is made about the weeks at all (conditional Poisson regression).
struct WithinWeeks {
  /// By cell.
  std::vector<RateStep> steps;
  std::vector<double> logLifts;
  /// As the table's entries.
  std::vector<std::vector<Expectation>> expected;
};

/// `steps` is by cell.
WithinWeeks fitWithinWeeks(const WeeklyTable& table, std::vector<RateStep> steps);

/// How far arms stray from week to week: Pearson's statistic over each arm's weeks.
struct Dispersion {
  double statistic = 0;
  double degrees = 0;
  double information = 0;
  /// The arm and week that strayed most.
  std::size_t arm = 0;
  std::size_t week = 0;
  Tally tally;

  /// Variance over that of chance alone: at least 1, and near it until there are weeks enough.
  [[nodiscard]] double factor() const {
    constexpr double priorDegrees = 10;
    return std::fmax(1, (statistic + priorDegrees) / (degrees + priorDegrees));
  }
};

Dispersion dispersionOf(const WeeklyTable& table, const WithinWeeks& fit);

}  // namespace banditscope::planning
