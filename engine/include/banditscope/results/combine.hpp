#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "banditscope/results/report.hpp"

namespace banditscope::results {

/// What the counter made of one file.
struct Export {
  std::vector<planning::ResultRow> rows;
  std::optional<std::string> people;
  std::optional<Day> asOf;
  Day windowDays = 7;
  Idle idle = Idle::no;
};

/// The name to use for each that is spelt otherwise in some export.
struct Spellings {
  std::map<std::string, std::string> segments;
  std::map<std::string, std::string> arms;
};

/// Adds exports, oldest first. Whoever is in the `people` of several counts once, under their first
/// send, with the outcomes of all. Who is pending is decided afresh, as of the latest. Throws
/// InvalidInput for rows that are impossible, or that could not be planned together.
std::vector<planning::ResultRow> combine(std::span<const Export> exports,
                                         const Spellings& spellings = {});

/// People who were reached, by where they are named.
struct Overlap {
  Count onlyEarlier = 0;
  Count shared = 0;
  Count onlyLater = 0;
  /// Those of the shared who would lose their first send if the later took the earlier's place.
  Count sentEarlier = 0;
};

/// Compares the `people` of exports. Throws InvalidInput if any is damaged.
Overlap overlap(std::span<const std::string> earlier, const std::string& later);

}  // namespace banditscope::results
