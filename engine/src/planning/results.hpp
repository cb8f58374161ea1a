#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "banditscope/planning/model/cell.hpp"
#include "banditscope/planning/plan.hpp"
#include "planning/names.hpp"

namespace banditscope::planning {

/// The people of one cell who were first sent to from one mailbox in one week.
struct MailboxWeek {
  std::size_t mailbox = 0;
  std::size_t week = 0;
  std::size_t cell = 0;
  Count reached = 0;
  Count meetings = 0;
  Count replies = 0;
  Count undelivered = 0;
};

/// Checked rows, as numbered cells. Everything is numbered by its name, weeks in order of time, and
/// cells are sorted by segment and then arm, so that nothing depends on the order of the rows.
struct Results {
  Names segments;
  Names arms;
  Names weeks;
  Names mailboxes;
  Names parts;
  /// By part.
  std::vector<Names> levels;
  Dataset data;
  /// By cell.
  std::vector<std::optional<Count>> unsubscribes;
  /// Sorted by mailbox, week and cell.
  std::vector<MailboxWeek> mailboxWeeks;
  std::vector<std::size_t> cellOfRow;
  /// Holds the names of the weeks that only cohorts speak of.
  std::map<int, std::string> mondays;
};

/// Throws InvalidInput for the first row that is impossible. The rows must outlive the result.
Results readRows(std::span<const ResultRow> rows);

/// The cells of each segment. Both come in the order in which the rows name them.
std::vector<Members> segmentsInRowOrder(const Results& results);

/// Sends by segment number. Throws InvalidInput for a bad count or an unknown segment.
std::vector<Count> readBatches(const Results& results, const PlanOptions& options);

}  // namespace banditscope::planning
