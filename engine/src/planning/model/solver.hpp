#pragma once

#include <span>
#include <vector>

#include "planning/model/design.hpp"
#include "planning/model/likelihood.hpp"

// A panel's effects are θ = Z g + e, where g are the joint terms and e each cell's own, with prior
// mean c and diagonal variance D. Integrating e out of each panel leaves one small system in g.

namespace banditscope::planning {

/// The normal model of one outcome.
struct System {
  std::vector<Panel> panels;
  Design design;
  /// By panel.
  std::vector<Likelihood> likelihoods;
  /// By cell.
  std::vector<Measurement> measured;
};

/// A panel given its shared part m = Z g.
struct Conditional {
  /// θ is normal with this covariance, P = (precision + D⁻¹)⁻¹, around `mean` + P D⁻¹ m.
  Matrix covariance;
  Vector mean;
  Vector inverseVariances;
  /// The log likelihood of m is `constant` + `score`'m - m' `precision` m / 2.
  Matrix precision;
  Vector score;
  double constant = 0;

  /// `own` is by cell, and `extraVariance` is added to all of D.
  Conditional(const System& system, std::size_t panel, std::span<const Normal> own,
              double extraVariance = 0);
};

struct JointPosterior {
  Vector mean;
  Matrix covariance;
};

/// Multiplies each hypothesis's weight by its marginal likelihood, and makes them add up to 1.
void weigh(const System& system, std::span<Hypothesis> hypotheses);

JointPosterior solveJoint(const System& system, const Hypothesis& given,
                          std::span<const Normal> own);

/// Z g, and Z Cov(g) Z', for one panel.
Vector sharedMean(const System& system, std::size_t panel, const Vector& terms);
Matrix sharedCovariance(const System& system, std::size_t panel, const Matrix& covariance);

}  // namespace banditscope::planning
