#pragma once

#include <string_view>

#include "planning/names.hpp"

namespace banditscope::planning {

/// Orders the names of a campaign's weeks, or months, in time. A year in a name comes first,
/// wherever it is written. Numbers that cluster at both ends of a year, as 51, 52, 1 and 2 do, are
/// taken to run past New Year.
class WeekOrder {
 public:
  explicit WeekOrder(const Names& weeks);

  bool operator()(std::string_view a, std::string_view b) const;

 private:
  /// Whether every name is a numbered week or a month.
  bool arePeriods_ = true;
  /// Lower numbers belong to the next year.
  int firstNumber_ = 0;
};

}  // namespace banditscope::planning
