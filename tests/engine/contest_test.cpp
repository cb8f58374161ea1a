#include "banditscope/stats/contest.hpp"

#include <gtest/gtest.h>

#include <boost/math/quadrature/gauss.hpp>

#include "banditscope/stats/comparison.hpp"
#include "banditscope/stats/random.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

/// P(first > second) as a finite sum, which exists when the first's α is whole.
double beatsBySum(const Belief& first, const Belief& second) {
  const auto logBeta = [](long double a, long double b) {
    return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  };
  long double sum = 0;
  for (int step = 0; step < static_cast<int>(first.alpha); ++step) {
    const long double i = step;
    sum += std::exp(logBeta(second.alpha + i, static_cast<long double>(second.beta) + first.beta) -
                    std::log(first.beta + i) - logBeta(1 + i, first.beta) -
                    logBeta(second.alpha, second.beta));
  }
  return static_cast<double>(sum);
}

double logUniform(Random& random, double low, double high) {
  return low * std::pow(high / low, random.uniform());
}

TEST(ExactContest, PairsMatchTheFiniteSum) {
  Random random(1, Stream::analysis);
  for (int trial = 0; trial < 1500; ++trial) {
    const Belief first{.alpha = std::floor(logUniform(random, 1, 2000)),
                       .beta = logUniform(random, 0.01, 1e9)};
    const double scale = logUniform(random, 0.002, 50);
    const Belief second{.alpha = std::max(0.01, first.alpha * scale),
                        .beta = std::max(0.01, first.beta * scale * logUniform(random, 0.8, 1.25))};
    const Contest contest = exactContest(std::vector{first, second}, Pairs::include);
    const double expected = beatsBySum(first, second);
    ASSERT_NEAR(contest.pBest[0], expected, 1e-7)
        << first.alpha << " " << first.beta << " " << second.alpha << " " << second.beta;
    ASSERT_NEAR(contest.beats[0][1].value_or(-1), expected, 1e-7);
    ASSERT_NEAR(contest.beats[1][0].value_or(-1), 1 - expected, 1e-7);
  }
}

// The highest of Beta(aᵢ, 1) draws is Beta(Σa, 1), and arm i gives it with chance aᵢ / Σa.
TEST(ExactContest, PowerLawsWinInProportionToTheirExponents) {
  Random random(2, Stream::analysis);
  for (const double least : {0.01, 1.0, 1e7}) {
    for (const std::size_t count : {1U, 3U, 40U, 1000U}) {
      std::vector<Belief> beliefs;
      double total = 0;
      while (beliefs.size() < count) {
        beliefs.push_back({.alpha = least * logUniform(random, 1, 30), .beta = 1});
        total += beliefs.back().alpha;
      }
      const Contest contest = exactContest(beliefs, Pairs::skip);
      EXPECT_NEAR(contest.expectedBest, total / (total + 1), 1e-7) << least << " × " << count;
      for (std::size_t i = 0; i < count; ++i) {
        ASSERT_NEAR(contest.pBest[i], beliefs[i].alpha / total, 1e-7) << least << " × " << count;
      }
    }
  }
}

/// By brute force over θ with Boost's incomplete beta: nothing is shared with the sweep.
double pBestByBruteForce(const std::vector<Belief>& beliefs, std::size_t arm) {
  const Belief& own = beliefs[arm];
  const double spread = std::sqrt(variance(own));
  const double from = std::max(0.0, mean(own) - (9 * spread));
  const double width = (std::min(1.0, mean(own) + (16 * spread)) - from) / 40;
  const double logBeta =
      std::lgamma(own.alpha) + std::lgamma(own.beta) - std::lgamma(own.alpha + own.beta);
  const auto integrand = [&](double x) {
    double value =
        std::exp(((own.alpha - 1) * std::log(x)) + ((own.beta - 1) * std::log1p(-x)) - logBeta);
    for (std::size_t rival = 0; rival < beliefs.size(); ++rival) {
      value *= rival == arm ? 1 : probabilityBelow(beliefs[rival], x);
    }
    return value;
  };
  double sum = 0;
  for (int panel = 0; panel < 40; ++panel) {
    sum += boost::math::quadrature::gauss<double, 15>::integrate(integrand, from + (panel * width),
                                                                 from + ((panel + 1) * width));
  }
  return sum;
}

TEST(ExactContest, CloseRacesMatchBruteForce) {
  Random random(3, Stream::analysis);
  for (const std::size_t count : {3U, 5U, 8U, 20U, 100U, 200U}) {
    for (const double rate : {0.004, 0.2, 0.7}) {
      std::vector<Belief> beliefs;
      while (beliefs.size() < count) {
        const double sends = std::round(logUniform(random, 500, 5000));
        const double meetings =
            std::round((sends * rate) + (std::sqrt(sends * rate) * random.uniform()));
        beliefs.push_back({.alpha = 1 + meetings, .beta = 1 + sends - meetings});
      }
      const std::vector<double> pBest = probabilityBest(beliefs);
      const auto top = static_cast<std::size_t>(std::ranges::max_element(pBest) - pBest.begin());
      EXPECT_NEAR(pBest[0], pBestByBruteForce(beliefs, 0), 1e-7) << count << " at " << rate;
      EXPECT_NEAR(pBest[top], pBestByBruteForce(beliefs, top), 1e-7) << count << " at " << rate;
    }
  }
}

TEST(ExactContest, ABillionSendsEachMatchTheNormalLimit) {
  const Belief first{.alpha = 300'020'000, .beta = 699'980'000};
  const Belief second{.alpha = 3e8, .beta = 7e8};
  const double z = (mean(first) - mean(second)) / std::sqrt(variance(first) + variance(second));
  EXPECT_NEAR(probabilityBest(std::vector{first, second})[0], std::erfc(-z / std::sqrt(2)) / 2,
              1e-7);
}

TEST(ExactContest, AnyValidShapesGiveProbabilities) {
  Random random(4, Stream::analysis);
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Belief> beliefs(1 + (random.word() % 6));
    for (Belief& belief : beliefs) {
      belief = {.alpha = logUniform(random, 0.01, 1e12), .beta = logUniform(random, 0.01, 1e12)};
    }
    const Comparison comparison = compare(beliefs);
    double sum = 0;
    for (std::size_t i = 0; i < beliefs.size(); ++i) {
      const ComparedArm& arm = comparison.arms[i];
      sum += arm.pBest;
      ASSERT_TRUE(arm.interval[0] >= 0 && arm.interval[0] <= arm.interval[1] &&
                  arm.interval[1] <= 1);
      for (const std::optional<double>& beats : comparison.beats[i]) {
        ASSERT_GE(beats.value_or(1), arm.pBest - 1e-7);
      }
    }
    ASSERT_NEAR(sum, 1, 1e-12);
  }
}

TEST(Compare, LevelArmsHaveNoLeaderAndFullEntropy) {
  const Comparison comparison = compare(std::vector<Belief>(4, {.alpha = 1, .beta = 1}));
  EXPECT_FALSE(comparison.leader);
  EXPECT_NEAR(comparison.entropy, std::log(4), 1e-12);
  EXPECT_NEAR(comparison.arms[0].expectedLoss, 0.8 - 0.5, 1e-8);
  EXPECT_FALSE(comparison.beats[2][2]);
}

TEST(Compare, MonteCarloScattersAboutTheExactAnswerByItsStandardError) {
  const std::vector<Belief> beliefs{
      {.alpha = 12, .beta = 40}, {.alpha = 2, .beta = 9}, {.alpha = 30, .beta = 110}};
  const Comparison exact = compare(beliefs);
  constexpr int runs = 400;
  double squaredScores = 0;
  double beats = 0;
  double high = 0;
  double loss = 0;
  for (int seed = 0; seed < runs; ++seed) {
    const Comparison sampled =
        compare(beliefs, {.rounds = 1000, .seed = static_cast<double>(seed)});
    const ComparedArm& arm = sampled.arms[0];
    squaredScores +=
        std::pow((arm.pBest - exact.arms[0].pBest) / arm.standardError.value_or(0), 2) / runs;
    beats += sampled.beats[0][1].value_or(0) / runs;
    high += arm.interval[1] / runs;
    loss += arm.expectedLoss / runs;
  }
  EXPECT_NEAR(squaredScores, 1, 0.25);
  EXPECT_NEAR(beats, exact.beats[0][1].value_or(0), 0.003);
  EXPECT_NEAR(high, exact.arms[0].interval[1], 0.002);
  EXPECT_NEAR(loss, exact.arms[0].expectedLoss, 0.0005);
}

}  // namespace
}  // namespace banditscope
