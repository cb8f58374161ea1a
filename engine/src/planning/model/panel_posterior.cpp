#include "planning/model/panel_posterior.hpp"

#include <algorithm>
#include <cmath>

namespace banditscope::planning {
namespace {

/// Adds a term x ~ N(0, v I) to the panel's cells. With V = Z Cov(g) Z', its likelihood has the
/// precision Q - Q V Q and the score u - Q m, and θ moves by P D⁻¹ (I - V Q) x.
void allowException(PanelPosterior& posterior, const Conditional& given, const PanelMatrix& gain,
                    const PanelVector& shared, const PanelMatrix& doubt, const Exception& exception,
                    bool isKnown) {
  PanelMatrix unabsorbed = -product(doubt, given.precision);
  unabsorbed.diagonal().array() += 1;
  PanelMatrix covariance = product(given.precision, unabsorbed);
  covariance.diagonal().array() += 1 / exception.variance;
  const double logDeterminant =
      invert(covariance) + (static_cast<double>(shared.size()) * std::log(exception.variance));
  const PanelVector score = given.score - given.precision.lazyProduct(shared);
  const PanelVector mean = covariance.lazyProduct(score);
  const double logFactor = (score.dot(mean) - logDeterminant) / 2;
  const double chance =
      isKnown ? exception.chance
              : rateFromOdds(std::exp(logFactor) * exception.chance / (1 - exception.chance));
  const PanelMatrix effect = product(gain, unabsorbed);
  const PanelVector shift = effect.lazyProduct(mean);
  covariance += (1 - chance) * mean.lazyProduct(mean.transpose());
  posterior.mean += chance * shift;
  posterior.covariance += chance * product(product(effect, covariance), effect.transpose());
  posterior.exceptionChance = chance;
}

}  // namespace

PanelPosterior solvePanel(const System& system, std::size_t panel, std::span<const Normal> own,
                          const JointPosterior& joint, const Exception& exception, bool isKnown) {
  const Conditional given(system, panel, own);
  const PanelMatrix gain = given.covariance * given.inverseVariances.asDiagonal();
  const PanelVector shared = sharedMean(system, panel, joint.mean);
  const PanelMatrix doubt = sharedCovariance(system, panel, joint.covariance);
  PanelPosterior posterior;
  posterior.mean = given.mean + gain.lazyProduct(shared);
  posterior.covariance = product(product(gain, doubt), gain.transpose());
  posterior.sharedVariances = centredVariances(posterior.covariance);
  posterior.covariance += given.covariance;
  if (exception.chance > 0) {
    allowException(posterior, given, gain, shared, doubt, exception, isKnown);
  }
  return posterior;
}

PanelVector centredVariances(const PanelMatrix& covariance) {
  const auto size = static_cast<double>(covariance.rows());
  const double overall = covariance.sum() / (size * size);
  PanelVector variances(covariance.rows());
  for (Index i = 0; i < variances.size(); ++i) {
    const double centred = covariance(i, i) - (2 * covariance.col(i).sum() / size) + overall;
    variances(i) = size > 1 ? std::max(0.0, centred) * size / (size - 1) : covariance(i, i);
  }
  return variances;
}

}  // namespace banditscope::planning
