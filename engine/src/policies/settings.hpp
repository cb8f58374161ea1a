#pragma once

#include <vector>

#include "banditscope/checks.hpp"

namespace banditscope {

/// What a sender knows before the first send. A policy that needs any of it takes it in its
/// constructor.
struct PolicySettings {
  Count sends = 0;
  Count batch = 1;
  /// Each segment's share of the sends.
  std::vector<double> traffic;
  double epsilon = 0;
  double testShare = 0;
  Count memory = 0;
};

}  // namespace banditscope
