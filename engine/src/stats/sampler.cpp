#include "stats/sampler.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace banditscope {

double GammaSampler::settle(double t, double spare, Random& random) const {
  const double uniform = (spare + random.uniform()) * 0x1p-24;
  // The paper's x²/2 + d - dv + d ln v, with the terms that cancel taken out.
  const bool accepted =
      t > -1 && std::log1p(-uniform) < 3 * d_ * (std::log1p(t) - t + (t * t / 2) - (t * t * t / 3));
  return accepted ? valueAt(t) : (*this)(random);
}

void GammaSampler::fill(std::span<double> draws, Random& random) const {
  constexpr std::size_t blockSize = 128;
  std::array<double, blockSize> normals;
  std::array<double, blockSize> spares;
  // A generator whose address no call can see stays in registers.
  Random words({random.word(), random.word(), random.word(), random.word()});
  const GammaSampler shape = *this;
  for (std::size_t start = 0; start < draws.size(); start += blockSize) {
    const std::span<double> block = draws.subspan(start, std::min(blockSize, draws.size() - start));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < block.size(); ++i) {
      const std::uint64_t word = words.word();
      normals[i] = drawNormal(word, random);
      spares[i] = spareBits(word);
    }
    std::int64_t unsettled = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
      const double t = shape.c_ * normals[i];
      block[i] = shape.valueAt(t);
      unsettled += static_cast<std::int64_t>(!isSurelyAccepted(normals[i], t, spares[i]));
    }
    for (std::size_t i = 0; unsettled > 0; ++i) {
      const double t = c_ * normals[i];
      if (!isSurelyAccepted(normals[i], t, spares[i])) {
        block[i] = settle(t, spares[i], random);
        --unsettled;
      }
    }
  }
}

void BetaSampler::fillOdds(std::span<double> odds, std::span<double> room, Random& random) const {
  successes_.fill(odds, random);
  failures_.fill(room, random);
  std::ranges::transform(odds, room, odds.begin(), std::divides{});
  if (hasSmallShape_) {
    for (double& each : odds) {
      each *= smallShapeFactor(random);
    }
  }
}

// Gamma(a) is Gamma(a + 1) × U^(1/a). Both powers share one exponential, since alone each can
// underflow and leave 0 / 0.
double BetaSampler::smallShapeFactor(Random& random) const {
  const double down = belief_.alpha < 1 ? drawExponential(random) / belief_.alpha : 0;
  const double up = belief_.beta < 1 ? drawExponential(random) / belief_.beta : 0;
  return std::exp(up - down);
}

}  // namespace banditscope
