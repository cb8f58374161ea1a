#pragma once

#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/simulation.hpp"

namespace banditscope {

struct ArmHistory {
  std::string id;
  /// Of the segment's sends since the latest moment at least 40 of them earlier, or else since tick
  /// 0; empty before its first.
  std::vector<std::optional<double>> share;
  std::vector<double> pBest;
};

/// Every series is as long as `ticks`, which runs from 0 to now.
struct History {
  std::vector<Count> ticks;
  std::vector<double> regret;
  std::vector<double> segmentRegret;
  std::vector<ArmHistory> arms;
};

History history(const Simulation& run, const std::string& segmentId);

}  // namespace banditscope
