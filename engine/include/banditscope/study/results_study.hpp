#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "banditscope/planning/plan.hpp"
#include "banditscope/study/study.hpp"

namespace banditscope {

struct ResultsStudyOptions {
  /// Its `sends` are each week's batch.
  planning::PlanOptions base;
  /// Of "planner", "even", "greedy" and "thompson".
  std::vector<std::string> policies{"planner", "even"};
  Count weeks = 12;
  Count runs = 200;
  double seed = 1;
  /// Every outcome is known this long after its send. By default outcomes take as long as those
  /// in the rows did, or a week if the rows don't say.
  std::optional<Count> delayDays;
};

/// A study of the weeks that follow real results. Each run draws its own true rates from the
/// planner's beliefs, so the spread of the runs holds the doubt about the rates as well as luck.
/// Throws InvalidInput for rows or options that `plan` would refuse, or if nothing would be sent.
Study openResultsStudy(std::span<const planning::ResultRow> rows,
                       const ResultsStudyOptions& options);

}  // namespace banditscope
