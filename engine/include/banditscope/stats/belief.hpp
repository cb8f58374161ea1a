#pragma once

#include <array>
#include <optional>
#include <span>

#include "banditscope/checks.hpp"

namespace banditscope {

/// A Beta distribution over an arm's rate.
struct Belief {
  double alpha = missing;
  double beta = missing;

  bool operator==(const Belief&) const = default;
};

using Interval = std::array<double, 2>;

Fault badShape(double shape);

/// Throws InvalidInput unless there are 1 to `limits.comparedArms` beliefs, all with valid shapes.
void checkBeliefs(std::span<const Belief> beliefs);

/// Written so that odds of 0 and of infinity give 0 and 1.
inline double rateFromOdds(double odds) { return 1 / (1 + (1 / odds)); }

inline double mean(const Belief& belief) { return belief.alpha / (belief.alpha + belief.beta); }

/// Empty unless both shapes exceed 1.
std::optional<double> mode(const Belief& belief);

double variance(const Belief& belief);

/// Kullback-Leibler divergence from Beta(1,1), in nats.
double klFromUniform(const Belief& belief);

/// The probability that the rate is at most `rate`.
double probabilityBelow(const Belief& belief, double rate);

/// `probability` is strictly between 0 and 1.
double quantile(const Belief& belief, double probability);

inline constexpr double intervalTail = 0.025;

/// The central 95% credible interval.
inline Interval credibleInterval(const Belief& belief) {
  return {quantile(belief, intervalTail), quantile(belief, 1 - intervalTail)};
}

}  // namespace banditscope
