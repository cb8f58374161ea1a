#pragma once

#include <span>
#include <vector>

#include "banditscope/stats/belief.hpp"

namespace banditscope {

struct CurveRange {
  double from = missing;
  double to = missing;
  Count points = 64;
};

/// Empty when the belief has no visible mass in the range.
struct Curve {
  std::vector<double> rate;
  std::vector<double> density;
};

/// Each belief's density, at points spread over the part of the range where it has mass.
std::vector<Curve> curves(std::span<const Belief> beliefs, const CurveRange& range);

}  // namespace banditscope
