#include "banditscope/stats/random.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <set>

#include "stats/weighted_choice.hpp"
#include "stats/ziggurat.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

TEST(Random, GivesThePublishedXoshiroSequence) {
  Random random({1, 2, 3, 4});
  EXPECT_EQ(random.word(), 41943041U);
  EXPECT_EQ(random.word(), 58720359U);
  EXPECT_EQ(random.word(), 3588806011781223U);
  EXPECT_EQ(random.word(), 3591011842654386U);
}

TEST(Random, EachSeedStreamAndIndexStartsDifferently) {
  std::set<std::uint64_t> firstWords;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (const Stream stream : {Stream::decisions, Stream::outcomes, Stream::analysis}) {
      for (std::uint64_t index = 0; index < 20; ++index) {
        firstWords.insert(Random(seed, stream, index).word());
      }
    }
  }
  EXPECT_EQ(firstWords.size(), 1200U);
}

TEST(Ziggurat, TheTopLayerHasTheSameAreaAsTheRest) {
  for (const ziggurat::Table& table : {ziggurat::normal, ziggurat::exponential}) {
    const auto area = [&](std::size_t i) {
      return table.edge[i] * (table.height[i + 1] - table.height[i]);
    };
    EXPECT_NEAR(area(ziggurat::layers - 1) / area(1), 1, 1e-9);
  }
}

/// Counts draws beyond each of many points, out into the tail that has its own code.
template <class Draw, class Survival>
void expectTails(Draw draw, Survival survival, double from, double to) {
  constexpr int draws = 3'000'000;
  constexpr std::size_t bins = 40;
  const double width = (to - from) / bins;
  std::vector<double> counts(bins + 1);
  for (int i = 0; i < draws; ++i) {
    const double x = draw();
    if (x >= from) {
      counts[std::min(bins, static_cast<std::size_t>((x - from) / width))] += 1;
    }
  }
  double beyond = 0;
  for (std::size_t bin = bins + 1; bin-- > 0;) {
    beyond += counts[bin];
    const double x = from + (width * static_cast<double>(bin));
    EXPECT_LT(binomialScore(beyond, draws, survival(x)), 4.5) << "beyond " << x;
  }
}

TEST(Ziggurat, NormalDrawsFitIntoBothTails) {
  Random random(1, Stream::analysis);
  expectTails([&] { return drawNormal(random); },
              [](double x) { return std::erfc(x / std::numbers::sqrt2) / 2; }, -4.4, 4.4);
}

TEST(Ziggurat, ExponentialDrawsFitIntoTheTail) {
  Random random(2, Stream::analysis);
  expectTails([&] { return drawExponential(random); }, [](double x) { return std::exp(-x); }, 0,
              11);
}

TEST(WeightedChoice, PicksInProportionAndNeverAZeroWeight) {
  const std::vector<double> weights{5, 0, 1, 0.25, 3.75, 0};
  const WeightedChoice choice(weights);
  Random random(3, Stream::outcomes);
  std::vector<double> counts(weights.size());
  for (int i = 0; i < 200'000; ++i) {
    counts[choice(random)] += 1;
  }
  for (std::size_t i = 0; i < weights.size(); ++i) {
    EXPECT_LT(binomialScore(counts[i], 200'000, weights[i] / 10), 4.5);
  }
  EXPECT_EQ(counts[1] + counts[5], 0);
}

}  // namespace
}  // namespace banditscope
