#pragma once

// These types are the JavaScript API's, field for field: bindings/types/rows.ts describes them.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "banditscope/checks.hpp"

namespace banditscope::planning {

/// Empty where it is not known.
using OptionalCounts = std::optional<std::vector<Count>>;

struct ResultWeek {
  std::string start;
  Count sends = missing;
  Count meetings = missing;
};

struct ResultCohorts {
  std::string asOf;
  std::vector<double> age;
  std::vector<Count> reached;
  std::vector<Count> meetings;
  OptionalCounts replies;
  OptionalCounts positiveReplies;
  OptionalCounts undelivered;
};

struct ResultDelays {
  OptionalCounts meetings;
  OptionalCounts replies;
  OptionalCounts positiveReplies;
};

struct ResultMailbox {
  std::string id;
  std::vector<std::string> weeks;
  std::vector<Count> reached;
  std::vector<Count> meetings;
  OptionalCounts replies;
  OptionalCounts undelivered;
};

struct ResultRow {
  std::string segment;
  std::string arm;
  Count sends = missing;
  Count meetings = missing;
  std::optional<Count> unsubscribes;
  Count pending = 0;
  std::vector<ResultWeek> weeks;
  std::optional<Count> replies;
  std::optional<Count> positiveReplies;
  std::optional<Count> undelivered;
  std::optional<std::map<std::string, std::string>> parts;
  std::optional<ResultCohorts> cohorts;
  std::optional<ResultDelays> delays;
  std::optional<std::vector<ResultMailbox>> mailboxes;
};

}  // namespace banditscope::planning
