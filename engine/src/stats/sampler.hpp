#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "banditscope/stats/belief.hpp"
#include "banditscope/stats/random.hpp"
#include "stats/ziggurat.hpp"

namespace banditscope {

/// Gamma(shape, 1) for shape >= 1 (Marsaglia and Tsang, "A simple method for generating gamma
/// variables", 2000), nearly always from one random word and with no logarithm.
class GammaSampler {
 public:
  explicit GammaSampler(double shape) : d_(shape - (1.0 / 3)), c_(1 / std::sqrt(9 * d_)) {}

  [[gnu::always_inline]] double operator()(Random& random) const {
    const std::uint64_t word = random.word();
    const double x = drawNormal(word, random);
    const double t = c_ * x;
    const double spare = spareBits(word);
    if (isSurelyAccepted(x, t, spare)) [[likely]] {
      return valueAt(t);
    }
    return settle(t, spare, random);
  }

  /// Many draws, made in passes that the compiler can vectorise. They take other random numbers
  /// than as many single draws would.
  void fill(std::span<double> draws, Random& random) const;

 private:
  /// The start of the uniform that decides on acceptance.
  static double spareBits(std::uint64_t word) {
    return static_cast<double>(static_cast<std::int32_t>(word >> 40U));
  }

  /// The chance of rejection is at most (xt)^2 / (12 min(1, 1 + t)). Unlike the paper's squeeze,
  /// this one tightens as the shape grows.
  static bool isSurelyAccepted(double x, double t, double spare) {
    const double xt = x * t;
    return spare * (6 * 0x1p-24) * (2 + t - std::abs(t)) > xt * xt;
  }

  [[nodiscard]] double valueAt(double t) const { return d_ * (1 + t) * ((1 + t) * (1 + t)); }
  [[nodiscard]] double settle(double t, double spare, Random& random) const;

  double d_;
  double c_;
};

/// Draws from a belief. Shapes must be positive.
class BetaSampler {
 public:
  explicit BetaSampler(const Belief& belief)
      : belief_(belief),
        successes_(belief.alpha < 1 ? belief.alpha + 1 : belief.alpha),
        failures_(belief.beta < 1 ? belief.beta + 1 : belief.beta),
        hasSmallShape_(belief.alpha < 1 || belief.beta < 1) {}

  /// θ / (1 - θ). It orders draws as θ does, and keeps them apart where θ would round to 1.
  [[gnu::always_inline]] double odds(Random& random) const {
    const double successes = successes_(random);
    const double odds = successes / failures_(random);
    if (hasSmallShape_) [[unlikely]] {
      return odds * smallShapeFactor(random);
    }
    return odds;
  }

  /// Many odds at once. `room` must be as long.
  void fillOdds(std::span<double> odds, std::span<double> room, Random& random) const;

  /// A draw on condition that its odds are at most `ceiling`, which should hold most of the mass.
  double oddsBelow(double ceiling, Random& random) const {
    for (;;) {
      if (const double drawn = odds(random); drawn <= ceiling) {
        return drawn;
      }
    }
  }

  double rate(Random& random) const { return rateFromOdds(odds(random)); }

  [[nodiscard]] const Belief& belief() const { return belief_; }

 private:
  [[nodiscard]] double smallShapeFactor(Random& random) const;

  Belief belief_;
  GammaSampler successes_;
  GammaSampler failures_;
  bool hasSmallShape_;
};

}  // namespace banditscope
