#include "banditscope/stats/belief.hpp"

#include <gtest/gtest.h>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>
#include <numeric>

#include "banditscope/stats/curve.hpp"

namespace banditscope {
namespace {

TEST(Belief, ThreeSendsAndOneMeeting) {
  const Belief belief{.alpha = 2, .beta = 3};
  EXPECT_DOUBLE_EQ(mean(belief), 0.4);
  EXPECT_DOUBLE_EQ(mode(belief).value_or(0), 1.0 / 3);
  EXPECT_DOUBLE_EQ(variance(belief), 0.04);
  EXPECT_NEAR(klFromUniform(belief), std::log(12) - 2.25, 1e-13);
  const auto [low, high] = credibleInterval(belief);
  const auto below = [](double x) { return x * x * (6 - (8 * x) + (3 * x * x)); };
  EXPECT_NEAR(below(low), 0.025, 1e-12);
  EXPECT_NEAR(below(high), 0.975, 1e-12);
}

TEST(Belief, HasNoModeUnlessBothShapesExceedOne) {
  EXPECT_FALSE(mode({.alpha = 1, .beta = 5}));
  EXPECT_FALSE(mode({.alpha = 5, .beta = 0.5}));
}

TEST(Belief, DivergenceMatchesTheTextbookFormulaInLongDouble) {
  for (const long double a : {0.01L, 0.7L, 1.0L, 11.9L, 12.0L, 49.0L, 50.0L, 1e5L}) {
    for (const long double b : {0.01L, 1.0L, 7.0L, 1e3L, 1e6L}) {
      using boost::math::digamma;
      const long double expected = ((a - 1) * digamma(a)) + ((b - 1) * digamma(b)) -
                                   ((a + b - 2) * digamma(a + b)) - std::lgamma(a) -
                                   std::lgamma(b) + std::lgamma(a + b);
      EXPECT_NEAR(klFromUniform({.alpha = static_cast<double>(a), .beta = static_cast<double>(b)}),
                  static_cast<double>(expected), 1e-8);
    }
  }
}

TEST(Belief, DivergenceTendsToThatOfANormalAtABillionSends) {
  const Belief belief{.alpha = 2e8, .beta = 8e8};
  const double normalEntropy =
      std::log(2 * std::numbers::pi * std::numbers::e * variance(belief)) / 2;
  EXPECT_NEAR(klFromUniform(belief), -normalEntropy, 1e-8);
}

TEST(Belief, QuantilesMatchTheClosedFormWithNoMeetings) {
  for (const double beta : {0.01, 1.0, 300.0, 1e9, 1e12}) {
    for (const double p : {0.025, 0.5, 0.975}) {
      const double expected = -std::expm1(std::log1p(-p) / beta);
      EXPECT_NEAR(quantile({.alpha = 1, .beta = beta}, p) / expected, 1, 1e-8) << beta;
    }
  }
}

TEST(Belief, QuantilesTendToThoseOfAGammaAtRareRates) {
  for (const double alpha : {0.01, 3.0, 1e3, 3e4}) {
    for (const double beta : {1e9, 1e12}) {
      for (const double p : {0.025, 0.975}) {
        const double odds = boost::math::gamma_p_inv(alpha, p) / beta;
        EXPECT_NEAR(quantile({.alpha = alpha, .beta = beta}, p) / rateFromOdds(odds), 1, 1e-6)
            << alpha << ", " << beta;
      }
    }
  }
}

TEST(Belief, QuantilesTendToThoseOfANormalAtHugeCounts) {
  for (const Belief belief :
       {Belief{.alpha = 1e9, .beta = 1e9}, Belief{.alpha = 1e12, .beta = 3e10}}) {
    const auto [low, high] = credibleInterval(belief);
    EXPECT_NEAR((mean(belief) - low) / std::sqrt(variance(belief)), 1.959964, 1e-4);
    EXPECT_NEAR((high - mean(belief)) / std::sqrt(variance(belief)), 1.959964, 1e-4);
  }
}

TEST(Curve, FollowsTheDensity) {
  const Curve curve =
      curves(std::vector{Belief{.alpha = 2, .beta = 3}}, {.from = 0.1, .to = 0.9})[0];
  ASSERT_EQ(curve.rate.size(), 64U);
  for (std::size_t i = 0; i < curve.rate.size(); ++i) {
    const double x = curve.rate[i];
    EXPECT_NEAR(curve.density[i], 12 * x * (1 - x) * (1 - x), 1e-12);
  }
}

TEST(Curve, ResolvesASpikeInAWideRange) {
  const Curve curve =
      curves(std::vector{Belief{.alpha = 3e6, .beta = 1e9}}, {.from = 0, .to = 1})[0];
  const double sum = std::accumulate(curve.density.begin(), curve.density.end(), 0.0);
  EXPECT_NEAR(sum * (curve.rate[1] - curve.rate[0]), 1, 1e-3);
}

TEST(Curve, StaysFiniteWhereTheDensityIsUnbounded) {
  const std::vector beliefs{Belief{.alpha = 0.01, .beta = 0.01}};
  for (const double to : {5e-324, 1.0}) {
    const Curve curve = curves(beliefs, {.from = 0, .to = to})[0];
    ASSERT_EQ(curve.density.size(), 64U);
    EXPECT_TRUE(std::isfinite(curve.density.front() + curve.density.back())) << to;
  }
}

TEST(Curve, IsEmptyWhenTheBeliefIsOutOfView) {
  EXPECT_TRUE(curves(std::vector{Belief{.alpha = 900, .beta = 100}}, {.from = 0, .to = 0.3})[0]
                  .rate.empty());
}

}  // namespace
}  // namespace banditscope
