#include "banditscope/stats/curve.hpp"

#include <algorithm>
#include <cmath>

#include "banditscope/limits.hpp"
#include "stats/logit_density.hpp"

namespace banditscope {
namespace {

/// A curve ends where it has fallen to e^-9 of its height, well under a pixel.
constexpr double visibleDrop = 9;

Curve curveOf(const Belief& belief, const CurveRange& range) {
  const LogitDensity density(belief);
  const double from = std::max(range.from, rateFromOdds(std::exp(density.lowerEnd(visibleDrop))));
  const double to = std::min(range.to, rateFromOdds(std::exp(density.upperEnd(visibleDrop))));
  Curve curve;
  if (from >= to) {
    return curve;
  }
  const auto points = static_cast<std::size_t>(range.points);
  const double step = (to - from) / (range.points - 1);
  // A shape under 1 makes the density unbounded at that end, so it is read just inside.
  const double lowest = std::max(belief.alpha < 1 ? step / 4 : 0, 1e-300);
  const double highest = 1 - std::max(belief.beta < 1 ? step / 4 : 0, 1e-15);
  for (std::size_t i = 0; i < points; ++i) {
    const double rate = std::min(from + (step * static_cast<double>(i)), to);
    const double at = std::clamp(rate, lowest, highest);
    curve.rate.push_back(rate);
    curve.density.push_back(std::exp(density.logAt(std::log(at / (1 - at)))) / (at * (1 - at)));
  }
  return curve;
}

}  // namespace

std::vector<Curve> curves(std::span<const Belief> beliefs, const CurveRange& range) {
  std::vector<Curve> result;
  if (!beliefs.empty()) {
    checkBeliefs(beliefs);
  }
  require("from", outside(range.from, 0, 1));
  require("to", outside(range.to, range.from, 1));
  require("points", notWhole(range.points, 2, limits.curvePoints));
  result.reserve(beliefs.size());
  for (const Belief& belief : beliefs) {
    result.push_back(curveOf(belief, range));
  }
  return result;
}

}  // namespace banditscope
