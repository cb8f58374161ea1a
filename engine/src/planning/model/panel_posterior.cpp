#include "planning/model/panel_posterior.hpp"

#include <cmath>

#include "planning/model/contrasts.hpp"

namespace banditscope::planning {
namespace {

/// Adds a term x ~ N(0, v I) to the panel's cells. With V = Z Cov(g) Z', its likelihood has the
/// precision Q - Q V Q and the score u - Q m, and θ moves by P D⁻¹ (I - V Q) x.
void allowException(PanelPosterior& posterior, const Conditional& given, const Matrix& gain,
                    const Vector& shared, const Matrix& doubt, const Exception& exception,
                    bool isKnown) {
  Matrix unabsorbed = -product(doubt, given.precision);
  unabsorbed.diagonal().array() += 1;
  Matrix covariance = product(given.precision, unabsorbed);
  covariance.diagonal().array() += 1 / exception.variance;
  const double logDeterminant =
      invert(covariance) + (static_cast<double>(shared.size()) * std::log(exception.variance));
  const Vector score = given.score - product(given.precision, shared);
  const Vector mean = product(covariance, score);
  const double logFactor = (score.dot(mean) - logDeterminant) / 2;
  const double chance =
      isKnown ? exception.chance
              : rateFromOdds(std::exp(logFactor) * exception.chance / (1 - exception.chance));
  const Matrix effect = product(gain, unabsorbed);
  const Vector shift = product(effect, mean);
  for (Index j = 0; j < mean.size(); ++j) {
    addScaled(&covariance(0, j), mean.data(), mean.size(), (1 - chance) * mean(j));
  }
  posterior.mean += chance * shift;
  posterior.covariance += chance * product(product(effect, covariance), Matrix(effect.transpose()));
  posterior.exceptionChance = chance;
}

}  // namespace

PanelPosterior solvePanel(const System& system, std::size_t panel, std::span<const Normal> own,
                          const JointPosterior& joint, const Exception& exception, bool isKnown) {
  const Conditional given(system, panel, own);
  const Matrix gain = given.covariance * given.inverseVariances.asDiagonal();
  const Vector shared = sharedMean(system, panel, joint.mean);
  const Matrix doubt = sharedCovariance(system, panel, joint.covariance);
  PanelPosterior posterior;
  posterior.mean = given.mean + product(gain, shared);
  posterior.covariance = product(product(gain, doubt), Matrix(gain.transpose()));
  posterior.sharedVariances = centredVariances(posterior.covariance);
  posterior.covariance += given.covariance;
  if (exception.chance > 0) {
    allowException(posterior, given, gain, shared, doubt, exception, isKnown);
  }
  return posterior;
}

}  // namespace banditscope::planning
