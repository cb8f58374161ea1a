#pragma once

#include "banditscope/stats/belief.hpp"

namespace banditscope {

/// A belief's density over y = ln(θ / (1 - θ)), where every Beta is smooth, bounded and
/// log-concave. It is measured from its peak: the textbook formula subtracts numbers near 10^10
/// when counts reach 10^9, and keeps only five digits.
class LogitDensity {
 public:
  explicit LogitDensity(const Belief& belief);

  [[nodiscard]] double logAt(double y) const { return logPeak_ - fall(y - peakAt_); }
  [[nodiscard]] double logPeak() const { return logPeak_; }

  /// Where the density is below e^-drop of its peak; at most e^-drop of the mass lies beyond.
  [[nodiscard]] double lowerEnd(double drop) const;
  [[nodiscard]] double upperEnd(double drop) const;

 private:
  [[nodiscard]] double fall(double offset) const;
  [[nodiscard]] double reach(double drop, double direction) const;

  Belief belief_;
  double peakAt_;
  double logPeak_;
};

}  // namespace banditscope
