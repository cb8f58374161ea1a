#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "banditscope/planning/plan.hpp"
#include "fuzz_input.hpp"

namespace banditscope::planning {

/// Sparse results at any scale and rate, with rules, and a plan for them.
class PlanningCase : FuzzInput {
 public:
  using FuzzInput::FuzzInput;

  /// Returns whether the input was valid.
  bool run() {
    return attempt([this] {
      const std::vector<ResultRow> rows = results();
      const PlanOptions options = optionsFor(rows);
      for (const PlannedSegment& segment : plan(rows, options).segments) {
        check(segment, options.sends.at(segment.id));
      }
    });
  }

 private:
  double count() { return pick(8) == 0 ? 0 : std::floor(std::pow(10, 8.5 * fraction())); }

  ResultRow row(std::size_t segment, std::size_t arm, std::size_t weeks) {
    constexpr std::array mondays{"2026-11-02", "2026-11-09", "2026-11-16"};
    ResultRow result{.segment = "s" + std::to_string(segment),
                     .arm = "a" + std::to_string(arm),
                     .sends = 0,
                     .meetings = 0};
    for (std::size_t week = 0; week < std::max<std::size_t>(weeks, 1); ++week) {
      const double sends = count();
      const double meetings = std::floor(sends * std::pow(fraction(), 3));
      result.sends += sends;
      result.meetings += meetings;
      if (weeks > 0) {
        result.weeks.push_back({.start = mondays.at(week), .sends = sends, .meetings = meetings});
      }
    }
    if (pick(2) == 1) {
      result.unsubscribes = mostly(std::floor(result.sends * fraction() / 100));
    }
    return result;
  }

  std::vector<ResultRow> results() {
    const std::size_t weeks = pick(4);
    const std::size_t arms = 1 + pick(5);
    std::vector<ResultRow> rows;
    for (std::size_t segment = 1 + pick(4); segment-- > 0;) {
      for (std::size_t arm = 0; arm < arms; ++arm) {
        if (arm == 0 || pick(4) < 3) {
          rows.push_back(row(segment, arm, weeks));
        }
      }
    }
    return rows;
  }

  PlanOptions optionsFor(const std::vector<ResultRow>& rows) {
    PlanOptions options{.goal = static_cast<Goal>(pick(2)), .floor = mostly(fraction() / 4)};
    for (const ResultRow& each : rows) {
      options.sends[each.segment] = count();
    }
    for (std::size_t left = pick(3); left > 0; --left) {
      ArmRule rule{
          .arm = rows[pick(rows.size())].arm, .archived = pick(4) == 3, .released = pick(2) == 1};
      if (pick(2) == 1) {
        rule.pinned = mostly(fraction() / 2);
      }
      options.rules.push_back(rule);
    }
    return options;
  }

  static void check(const PlannedSegment& segment, Count batch) {
    double sends = 0;
    double pBest = 0;
    for (const PlannedArm& arm : segment.arms) {
      insist(arm.sends >= 0 && arm.sends == std::floor(arm.sends), "sends are whole");
      insist(arm.status == Status::active || arm.sends == 0, "only active arms are sent");
      insist(arm.mean > 0 && arm.mean < 1 && arm.interval[0] <= arm.interval[1],
             "beliefs are in range");
      sends += arm.sends;
      pBest += arm.pBest;
    }
    const bool blocked = segment.base.verdict == Verdict::blocked;
    insist(sends == (blocked ? 0 : batch), "a plan adds up");
    insist(std::abs(pBest - (blocked ? 0 : 1)) < 1e-9, "probabilities sum to 1");
    insist(std::isfinite(segment.stoppingCost.value_or(0) + segment.base.sendsNeeded.value_or(0)),
           "a verdict's figures are numbers");
  }
};

}  // namespace banditscope::planning
