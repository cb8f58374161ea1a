#include "stats/logit_density.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace banditscope {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;

/// ln Γ(x) less Stirling's approximation to it. From 12 on, the series is good to 1e-13.
double stirlingGap(double x) {
  if (x < 12) {
    return std::log(std::tgamma(x) / std::sqrt(twoPi)) - ((x - 0.5) * std::log(x)) + x;
  }
  const double s = 1 / (x * x);
  return ((1.0 / 12) - (s * ((1.0 / 360) - (s * ((1.0 / 1260) - (s / 1680)))))) / x;
}

double logPeakOf(const Belief& belief) {
  const double total = belief.alpha + belief.beta;
  return (std::log(belief.alpha * belief.beta / (twoPi * total)) / 2) + stirlingGap(total) -
         stirlingGap(belief.alpha) - stirlingGap(belief.beta);
}

}  // namespace

LogitDensity::LogitDensity(const Belief& belief)
    : belief_(belief), peakAt_(std::log(belief.alpha / belief.beta)), logPeak_(logPeakOf(belief)) {}

double LogitDensity::lowerEnd(double drop) const { return peakAt_ - reach(drop, -1); }

double LogitDensity::upperEnd(double drop) const { return peakAt_ + reach(drop, 1); }

double LogitDensity::fall(double offset) const {
  // Mirrored so that the smaller shape leads, which keeps both terms small.
  const double total = belief_.alpha + belief_.beta;
  const double smaller = std::min(belief_.alpha, belief_.beta);
  const double step = belief_.alpha <= belief_.beta ? offset : -offset;
  constexpr double beforeOverflow = 700;
  const double logGrowth = step < beforeOverflow ? std::log1p(smaller / total * std::expm1(step))
                                                 : step + std::log(smaller / total);
  return (total * logGrowth) - (smaller * step);
}

// Newton's method. The fall is convex, so every step after the first lands beyond the answer.
double LogitDensity::reach(double drop, double direction) const {
  const double near = direction > 0 ? belief_.alpha : belief_.beta;
  const double far = direction > 0 ? belief_.beta : belief_.alpha;
  double distance = std::log1p((drop / near) + std::sqrt(2 * drop * ((1 / near) + (1 / far))));
  for (;;) {
    const double excess = fall(direction * distance) - drop;
    if (excess >= 0 && excess < drop / 4) {
      return distance;
    }
    const double slope = far * near / (near + ((near + far) / std::expm1(distance)));
    distance -= (excess - (drop / 16)) / slope;
  }
}

}  // namespace banditscope
