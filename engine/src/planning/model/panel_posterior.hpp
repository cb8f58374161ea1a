#pragma once

#include "planning/model/solver.hpp"

namespace banditscope::planning {

/// Any segment may be unlike the rest: its cells then have this much more variance of their own.
struct Exception {
  double chance = 0;
  double variance = 0;
};

/// A panel's effects θ under one hypothesis, averaged over whether it is an exception.
struct PanelPosterior {
  Vector mean;
  Matrix covariance;
  /// By cell: the variance that comes from the joint terms, after taking out the panel's average.
  Vector sharedVariances;
  double exceptionChance = 0;
};

/// `exception.chance` is a prior, unless `isKnown`: then it stands as the posterior.
PanelPosterior solvePanel(const System& system, std::size_t panel, std::span<const Normal> own,
                          const JointPosterior& joint, const Exception& exception, bool isKnown);

}  // namespace banditscope::planning
