#include "banditscope/simulation/simulation.hpp"

#include <gtest/gtest.h>

#include "banditscope/simulation/decisions.hpp"
#include "banditscope/simulation/history.hpp"
#include "banditscope/simulation/inspection.hpp"
#include "banditscope/simulation/snapshot.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

Campaign withPlantedLie() {
  Campaign campaign = campaignWithRates({0.2, 0.1, 0.6}, 0.02);
  campaign.claims = {{.id = "lie", .text = "Untrue", .status = ClaimStatus::refuted}};
  campaign.arms[2].claims = {"lie"};
  return campaign;
}

// Russo et al., "A Tutorial on Thompson Sampling" (2018), recomputed: 11.14 ± 0.19 and 97.7%.
TEST(Simulation, ReproducesTheTutorialsRegret) {
  constexpr int runs = 2000;
  double sum = 0;
  double squares = 0;
  double endedOnBest = 0;
  for (int seed = 0; seed < runs; ++seed) {
    Simulation run(campaignWithRates({0.9, 0.8, 0.7}), {.seed = static_cast<double>(seed)});
    run.tick(1000);
    sum += totals(run).regret;
    squares += std::pow(totals(run).regret, 2);
    endedOnBest += decisions(run, {.limit = 1}).front().arm == "a0" ? 1 : 0;
  }
  const double regret = sum / runs;
  const double standardError = std::sqrt(((squares / runs) - (regret * regret)) / runs);
  EXPECT_NEAR(regret, 11.14, 3 * std::hypot(standardError, 0.19));
  EXPECT_NEAR(endedOnBest / runs, 0.977, 0.015);
}

TEST(Simulation, EveryDecisionObeysTheModel) {
  const std::vector<double> rates{0.2, 0.1, 0.6};
  Simulation run(withPlantedLie(), {.seed = 0});
  double regret = 0;
  double exploits = 0;
  for (int tick = 1; tick <= 3000; ++tick) {
    run.tick();
    const DecisionDetail decision = decisionAt(run, tick).value_or(DecisionDetail{});
    const std::size_t served = run.roster().armIndex(decision.base.arm);
    ASSERT_LT(served, 2U);
    const Contender& rival = decision.arms[1 - served];
    ASSERT_FALSE(decision.arms[2].draw);
    ASSERT_EQ(decision.base.draw, decision.arms[served].draw);
    ASSERT_GE(decision.base.draw, rival.draw.value_or(2));
    const bool leads = decision.before.alpha * rival.beta >= rival.alpha * decision.before.beta;
    ASSERT_EQ(decision.base.choice, leads ? Choice::exploit : Choice::explore);
    const Outcome outcome = decision.base.outcome;
    const double missCost = outcome == Outcome::miss ? 1 : 3;
    ASSERT_EQ(decision.after.alpha - decision.before.alpha, outcome == Outcome::meeting ? 1 : 0);
    ASSERT_EQ(decision.after.beta - decision.before.beta,
              outcome == Outcome::meeting ? 0 : missCost);
    regret += rates[0] - rates[served];
    exploits += leads ? 1 : 0;
  }
  const Totals sum = totals(run);
  EXPECT_NEAR(sum.regret, regret, 1e-9);
  EXPECT_EQ(sum.exploits, exploits);
  EXPECT_EQ(sum.vetoes, 3000);
  EXPECT_LT(binomialScore(sum.unsubscribes, 3000, 0.02), 4.5);
}

TEST(Simulation, TheLieWinsOnlyWithTheGateOffOrItsClaimVerified) {
  Simulation open(withPlantedLie());
  open.setGate(false);
  Simulation verified(withPlantedLie());
  verified.setClaimStatus("lie", ClaimStatus::verified);
  for (Simulation* run : {&open, &verified}) {
    run->tick(1000);
    EXPECT_EQ(snapshot(*run).segments[0].leader, "a2");
    EXPECT_EQ(totals(*run).vetoes, 0);
  }
}

TEST(Simulation, SendsNothingWhenNoArmIsEligible) {
  Simulation run(withPlantedLie());
  run.archive("a0");
  run.archive("a1");
  run.tick(50);
  EXPECT_EQ(totals(run).sends, 0);
  EXPECT_EQ(totals(run).vetoes, 50);
  EXPECT_FALSE(inspect(run, "all").leader);
  EXPECT_FALSE(decisionAt(run, 50));
  run.archive("a2");
  run.tick(50);
  EXPECT_EQ(totals(run).vetoes, 50);
}

TEST(Simulation, StartsFromObservedCountsWithItsOwnPriorAndPenalty) {
  Campaign campaign = campaignWithRates({0.1});
  campaign.prior = {.alpha = 0.5, .beta = 2};
  campaign.unsubscribeWeight = 10;
  campaign.arms[0].observed["all"] = {.sends = 20, .meetings = 3, .unsubscribes = 2};
  const Cell cell = snapshot(Simulation(campaign)).segments[0].arms[0];
  EXPECT_EQ(cell.alpha, 3.5);
  EXPECT_EQ(cell.beta, 2 + 15 + 20);
}

TEST(Simulation, WarnsOfBurnOnlyAboveTheLimit) {
  for (const auto& [unsubscribes, warns] : {std::pair(5.0, false), std::pair(6.0, true)}) {
    Campaign campaign = campaignWithRates({0.1});
    campaign.arms[0].observed["all"] = {.sends = 1000, .unsubscribes = unsubscribes};
    const Snapshot state = snapshot(Simulation(campaign));
    EXPECT_EQ(state.base.burnWarning, warns);
    EXPECT_EQ(state.burnSources.size(), warns ? 1U : 0U);
  }
}

TEST(Simulation, KeepsABoundedEvenHistory) {
  Simulation run(withPlantedLie());
  run.tick(700);
  run.inject({.id = "new", .name = "New", .truth = {{"all", {.meeting = 0.9}}}});
  run.tick(300'000);
  const History past = history(run, "all");
  EXPECT_LE(past.ticks.size(), 130U);
  EXPECT_GE(past.ticks.size(), 64U);
  EXPECT_EQ(past.ticks.back(), 300'700);
  EXPECT_EQ(past.regret.back(), totals(run).regret);
  EXPECT_EQ(past.arms[3].pBest.front(), 0);
  EXPECT_GT(past.arms[3].share.back().value_or(0), 0.99);
  EXPECT_EQ(drift(run).size(), 50U);
  EXPECT_NEAR(drift(run)[0].pBest, past.arms[3].pBest.back(), 1e-9);
}

}  // namespace
}  // namespace banditscope
