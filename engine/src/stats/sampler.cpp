#include "stats/sampler.hpp"

namespace banditscope {

double GammaSampler::settle(double t, double spare, Random& random) const {
  const double uniform = (spare + random.uniform()) * 0x1p-24;
  // The paper's x²/2 + d - dv + d ln v, with the terms that cancel taken out.
  const bool accepted =
      t > -1 && std::log1p(-uniform) < 3 * d_ * (std::log1p(t) - t + (t * t / 2) - (t * t * t / 3));
  return accepted ? valueAt(t) : (*this)(random);
}

// Gamma(a) is Gamma(a + 1) × U^(1/a). Both powers share one exponential, since alone each can
// underflow and leave 0 / 0.
double BetaSampler::smallShapeFactor(Random& random) const {
  const double down = belief_.alpha < 1 ? drawExponential(random) / belief_.alpha : 0;
  const double up = belief_.beta < 1 ? drawExponential(random) / belief_.beta : 0;
  return std::exp(up - down);
}

}  // namespace banditscope
