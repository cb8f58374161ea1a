#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "banditscope/policies/settings.hpp"
#include "banditscope/simulation/roster.hpp"

namespace banditscope {

struct StudyOptions {
  std::vector<std::string> policies{"even", "ucb1", "thompson"};
  /// The ticks of each run.
  Count sends = 10'000;
  Count runs = 1'000;
  double seed = 1;
  double epsilon = 0.1;
  double testShare = 0.2;
  /// By default, a fifth of an average segment's sends.
  std::optional<Count> memory;
  /// Whether to run one policy with the Gate off as well, if the Gate blocks an arm.
  bool gateCost = true;
};

/// One policy as a study runs it.
struct Entrant {
  std::string policy;
  bool gate = true;
};

/// A study's options, checked, and all that follows from them.
struct StudyDesign {
  /// Throws InvalidInput for options that cannot be run.
  StudyDesign(const Roster& roster, const StudyOptions& options);

  std::size_t runs;
  /// Run r is the simulator's run with seed `firstSeed + r`, for every entrant.
  std::uint64_t firstSeed;
  PolicySettings settings;
  /// The ticks at which regret is noted. The last is the end of the run.
  std::vector<std::int64_t> checkpoints;
  /// The policies asked for, then those needed only for comparison.
  std::vector<Entrant> entrants;
  std::size_t askedFor;
  /// Indices of entrants. The last is the twin of `gated`, with the Gate off.
  std::size_t even = 0;
  std::optional<std::size_t> gated;
};

}  // namespace banditscope
