#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "banditscope/planning/model/cell.hpp"

namespace banditscope::planning {

struct Tally {
  /// Pending people too.
  Count reached = 0;
  /// Those whose meetings are counted: with no measured delay, only the settled.
  Count counted = 0;
  /// Each person counts as the share of meetings that is due by their age.
  double exposure = 0;
  Count meetings = 0;
  /// The same for replies; 0 where they are not known.
  double replyExposure = 0;
  Count replies = 0;
  Count undelivered = 0;

  Tally& operator+=(const Tally& other);

  /// Of the meetings that will come in the end; 0 with no exposure.
  [[nodiscard]] double rate() const;
};

/// The people of one cell who were first reached in one week.
struct Entry {
  std::size_t week = 0;
  Tally tally;
};

/// The counts by cell and week, which is all that verdicts, checks and the gain are made from.
struct WeeklyTable {
  /// The week of people who have no date. It is also the number of real weeks.
  std::size_t undated = 0;
  /// By cell, then by rising week.
  std::vector<std::vector<Entry>> entries;
  /// By cell.
  std::vector<Tally> totals;
  /// The cells of each segment, and of each arm.
  std::vector<Members> segments;
  std::vector<Members> arms;

  [[nodiscard]] Tally totalOf(std::span<const std::size_t> cells) const;
  /// By week, with the undated last.
  [[nodiscard]] std::vector<Tally> weeksOf(std::span<const std::size_t> cells) const;
};

struct DelayCurve;

WeeklyTable tabulate(std::span<const Cell> cells, std::size_t weeks, const DelayCurve& meetings,
                     const DelayCurve& replies);

}  // namespace banditscope::planning
