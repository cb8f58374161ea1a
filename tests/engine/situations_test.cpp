#include "banditscope/simulation/situations.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "stats/binomial.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

TEST(BinomialTail, IsTheSumOfItsTerms) {
  constexpr int trials = 40;
  constexpr double chance = 0.05;
  double term = std::pow(chance, trials);
  double tail = 0;
  for (int events = trials; events >= 0; --events) {
    tail += term;
    EXPECT_NEAR(binomialTail(events, trials, chance) / tail, 1, 1e-9) << events;
    term *= events / (trials - events + 1.0) * (1 - chance) / chance;
  }
}

TEST(Situations, NoneHoldsBeforeTheFirstSend) {
  const Situations found = situations(Simulation(campaignWithRates({0.3, 0.1})), "all");
  EXPECT_FALSE(found.clearWinner || found.fewSends || found.plantedLie || found.listBurn ||
               found.highEntropy);
}

TEST(Situations, HoldUpAtTheLargestCounts) {
  Campaign campaign = campaignWithRates({0.3, 0.3, 0.1});
  campaign.arms[0].observed["all"] = {.sends = 1e9, .meetings = 3e8, .unsubscribes = 5e6};
  campaign.arms[1].observed["all"] = campaign.arms[0].observed["all"];
  campaign.arms[2].observed["all"] = {.sends = 1e9, .unsubscribes = 1e9};
  Simulation run(campaign);

  const Situations tied = situations(run, "all");
  EXPECT_NEAR(tied.highEntropy.value_or(HighEntropy{}).entropy, std::log(2.0), 1e-6);
  EXPECT_EQ(tied.listBurn.value_or(ListBurn{}).advice, Advice::archive);

  run.archive("a1");
  const ClearWinner winner = situations(run, "all").clearWinner.value_or(ClearWinner{});
  EXPECT_EQ(winner.leader.id, "a0");
  EXPECT_EQ(winner.dispensable.value_or(ArmEvidence{}).id, "a2");
}

}  // namespace
}  // namespace banditscope
