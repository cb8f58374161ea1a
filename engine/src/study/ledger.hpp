#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "banditscope/study/result.hpp"
#include "study/attempt.hpp"
#include "study/design.hpp"

namespace banditscope {

/// One entrant's runs, in order.
struct Ledger {
  /// Bands are taken from this many runs, so that memory does not grow with runs times checkpoints.
  static constexpr std::size_t bandedRuns = 1'000;

  /// `curve` is the regret at each checkpoint.
  void add(const Score& score, std::span<const double> curve);

  std::vector<Score> scores;
  /// Both by checkpoint.
  std::vector<double> regretSums;
  std::vector<std::vector<double>> regrets;
};

/// There is a ledger for each entrant, and each holds at least one run.
StudyResult summarise(const StudyDesign& design, std::span<const Ledger> ledgers);

RunColumns columnsOf(const Entrant& entrant, const Ledger& ledger);

}  // namespace banditscope
