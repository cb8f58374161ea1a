#include "planning/results.hpp"

#include <cstdint>
#include <utility>

#include "banditscope/limits.hpp"

namespace banditscope::planning {
namespace {

class RowReader {
 public:
  void read(const ResultRow& row) {
    check(".segment", blankOrTooLong(row.segment, limits.textLength));
    check(".arm", blankOrTooLong(row.arm, limits.textLength));
    check(".sends", notWhole(row.sends, 0, limits.count));
    check(".meetings", notWhole(row.meetings, 0, row.sends));
    check(".pending", notWhole(row.pending, 0, limits.count));
    check(".unsubscribes", notWhole(row.unsubscribes.value_or(0), 0, row.sends + row.pending));
    const std::size_t segment = results_.segments.add(row.segment);
    const std::size_t arm = results_.arms.add(row.arm);
    const std::uint64_t pair = (std::uint64_t{segment} << 32U) | arm;
    if (const auto [first, isNew] = rowOfPair_.try_emplace(pair, index()); !isNew) {
      check("", "repeats arm " + inQuotes(row.arm) + " in segment " + inQuotes(row.segment) +
                    ", as in " + element("rows", first->second));
    }
    results_.cells.push_back({.segment = segment,
                              .arm = arm,
                              .sends = row.sends,
                              .meetings = row.meetings,
                              .pending = row.pending,
                              .weeks = weeksOf(row)});
    results_.unsubscribes.push_back(row.unsubscribes);
  }

  Results finish() { return std::move(results_); }

 private:
  [[nodiscard]] std::size_t index() const { return results_.cells.size(); }

  // A field's name is spelt out only when it is at fault.
  void check(std::string_view member, const Fault& fault) const {
    if (fault) {
      throw InvalidInput(element("rows", index()).append(member), *fault);
    }
  }

  void checkWeek(std::size_t week, std::string_view member, const Fault& fault) const {
    if (fault) {
      check(element(".weeks", week).append(member), fault);
    }
  }

  std::vector<WeekCounts> weeksOf(const ResultRow& row) {
    std::vector<WeekCounts> weeks;
    weeks.reserve(row.weeks.size());
    Counts total;
    for (const auto& [start, sends, meetings] : row.weeks) {
      checkWeek(weeks.size(), ".start", blankOrTooLong(start, limits.nameLength));
      checkWeek(weeks.size(), ".sends", notWhole(sends, 0, limits.count));
      checkWeek(weeks.size(), ".meetings", notWhole(meetings, 0, sends));
      const std::size_t week = results_.weeks.add(start);
      if (week >= limits.resultWeeks) {
        checkWeek(weeks.size(), ".start",
                  "is one week too many: results may span " + std::to_string(limits.resultWeeks));
      }
      if (std::exchange(rowsUpToLastUse_[week], index() + 1) == index() + 1) {
        checkWeek(weeks.size(), ".start", "repeats the week " + inQuotes(start));
      }
      weeks.push_back({.week = week, .sends = sends, .meetings = meetings});
      total += {.sends = sends, .meetings = meetings};
    }
    checkTotal("sends", total.sends, row.sends);
    checkTotal("meetings", total.meetings, row.meetings);
    checkTotal("sends without a meeting", total.sends - total.meetings, row.sends - row.meetings);
    return weeks;
  }

  void checkTotal(std::string_view what, Count inWeeks, Count inRow) const {
    if (inWeeks > inRow) {
      check(".weeks", "must add up to at most the row's " + spelled(inRow) + " " +
                          std::string(what) + ", not " + spelled(inWeeks));
    }
  }

  Results results_;
  std::unordered_map<std::uint64_t, std::size_t> rowOfPair_;
  std::vector<std::size_t> rowsUpToLastUse_ = std::vector<std::size_t>(limits.resultWeeks);
};

}  // namespace

std::size_t Names::at(std::string_view name, std::string_view field, std::string_view kind) const {
  if (const auto number = find(name)) {
    return *number;
  }
  throw InvalidInput(field, "names an unknown " + std::string(kind) + ", " + inQuotes(name));
}

Results readRows(std::span<const ResultRow> rows) {
  require("rows", wrongLength(rows.size(), 1, limits.resultRows));
  RowReader reader;
  for (const ResultRow& row : rows) {
    reader.read(row);
  }
  return reader.finish();
}

std::vector<Count> readBatches(const Results& results, const PlanOptions& options) {
  std::vector<Count> batches(results.segments.size());
  for (const auto& [segment, sends] : options.sends) {
    const std::string field = "sends." + segment;
    require(field, notWhole(sends, 0, limits.count));
    batches[results.segments.at(segment, field, "segment")] = sends;
  }
  return batches;
}

}  // namespace banditscope::planning
