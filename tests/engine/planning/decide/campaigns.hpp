#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "banditscope/planning/plan.hpp"
#include "planning/calendar.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope::planning {

inline std::string monday(int week) {
  return dateOf(dayOf("2025-01-06").value_or(0) + (daysInWeek * week));
}

inline ResultRow totals(std::string segment, std::string arm, Count sends, Count meetings) {
  return {
      .segment = std::move(segment), .arm = std::move(arm), .sends = sends, .meetings = meetings};
}

inline void addWeek(ResultRow& row, int week, Count sends, Count meetings) {
  if (sends > 0) {
    row.weeks.push_back({.start = monday(week), .sends = sends, .meetings = meetings});
    row.sends += sends;
    row.meetings += meetings;
  }
}

/// The same sends in each week from `first` on.
inline ResultRow weekly(std::string arm, Count sends, const std::vector<Count>& meetings,
                        int first = 0, std::string segment = "All") {
  ResultRow row = totals(std::move(segment), std::move(arm), 0, 0);
  for (const Count count : meetings) {
    addWeek(row, first++, sends, count);
  }
  return row;
}

/// Skips from one success to the next.
inline Count drawBinomial(Count trials, double chance, Random& random) {
  const double scale = -1 / std::log1p(-chance);
  Count successes = -1;
  for (Count used = 0; used <= trials; used += std::floor(scale * drawExponential(random)) + 1) {
    ++successes;
  }
  return successes;
}

inline double noise(double spread, Random& random) { return std::exp(spread * drawNormal(random)); }

/// Segments s0, s1… of arms a0, a1…, whose outcomes come at once.
class WeeklyCampaign {
 public:
  using Rates = std::function<double(std::size_t segment, std::size_t arm)>;

  WeeklyCampaign(const std::vector<Count>& batches, std::size_t arms, Goal goal = Goal::meetings)
      : arms_(arms) {
    options.goal = goal;
    for (std::size_t segment = 0; segment < batches.size(); ++segment) {
      options.sends["s" + std::to_string(segment)] = batches[segment];
      for (std::size_t arm = 0; arm < arms; ++arm) {
        rows.push_back(totals("s" + std::to_string(segment), "a" + std::to_string(arm), 0, 0));
        next_.push_back(std::round(batches[segment] / static_cast<double>(arms)));
      }
    }
  }

  std::vector<ResultRow> rows;
  PlanOptions options;
  /// Over an even split, as expected from the true rates.
  double gained = 0;

  /// Sends a week, and plans the next. The first split is even, and so are the rest unless
  /// `follow`.
  Plan step(const Rates& rates, Random& random, bool follow) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double rate = rates(i / arms_, i % arms_);
      addWeek(rows[i], week_, next_[i], drawBinomial(next_[i], rate, random));
      gained += rate * (next_[i] - (options.sends[rows[i].segment] / static_cast<double>(arms_)));
    }
    ++week_;
    Plan result = plan(rows, options);
    for (std::size_t i = 0; follow && i < rows.size(); ++i) {
      next_[i] = result.segments[i / arms_].arms[i % arms_].sends;
    }
    return result;
  }

 private:
  std::size_t arms_;
  std::vector<Count> next_;
  int week_ = 0;
};

}  // namespace banditscope::planning
