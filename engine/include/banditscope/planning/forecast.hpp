#pragma once

// These types are the JavaScript API's, field for field: bindings/types/forecast.ts describes them.

#include <optional>
#include <vector>

#include "banditscope/planning/plan.hpp"

namespace banditscope::planning {

inline constexpr double weeksInQuarter = 13;

struct NewTest {
  double rate = missing;
  Count weeklySends = missing;
  Count arms = missing;
  std::optional<double> lift;
  double weeks = weeksInQuarter;
};

struct RunningTest {
  std::vector<ResultRow> rows;
  PlanOptions options;
  double weeks = weeksInQuarter;
};

struct Help {
  Count weeklySends = 0;
  std::optional<double> weeksWithTwoArms;
};

struct Forecast {
  double weeks = 0;
  Count weeklySends = 0;
  Count arms = 0;
  double evenSplitMeetings = 0;
  double gain = 0;
  std::optional<double> weeksToAnswer;
  std::optional<Missing> obstacle;
  std::optional<double> smallestLift;
  std::optional<Help> help;
};

/// Both throw InvalidInput for a value that is out of range.
Forecast forecast(const NewTest& test);
Forecast forecast(const RunningTest& test);

}  // namespace banditscope::planning
