#include "banditscope/study/study.hpp"

#include <gtest/gtest.h>

#include "banditscope/simulation/snapshot.hpp"
#include "banditscope/study/results_study.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

/// Every condition at once, at random ticks.
Campaign troubledCampaign(Random& random) {
  const auto upTo = [&](std::size_t most) { return static_cast<Count>(random.below(most + 1)); };
  Campaign campaign = campaignWithRates({0.1, 0.5, 0.3, 0.9}, 0.002);
  campaign.claims = {{.id = "doubt", .text = "doubt"}};
  campaign.arms[3].claims = {"doubt"};
  campaign.conditions = Conditions{
      .batch = 1 + (upTo(1) * upTo(90)),
      .delay = upTo(1) * upTo(90),
      .shifts = {{.arm = "a1", .tick = upTo(700), .over = upTo(400), .factor = upTo(3)}},
      .lateArms = {{.arm = "a0", .tick = upTo(100)},
                   {.arm = "a1", .tick = upTo(700)},
                   {.arm = "a2", .tick = upTo(700)}},
      .mixtures = {{.segment = "all", .share = random.uniform(), .meeting = {{"a0", 1}}}},
      .turnover = Turnover{.every = 100 + upTo(200), .rates = {.alpha = 2, .beta = 3}}};
  return campaign;
}

TEST(Study, RunsThompsonAsTheSimulatorDoesUnderAnyConditions) {
  Random random(1, Stream::analysis);
  for (int round = 0; round < 20; ++round) {
    const Campaign campaign = troubledCampaign(random);
    const StudyResult result = study(campaign, {.policies = policyIds(), .sends = 600, .runs = 1});
    Simulation run(campaign, {.seed = result.firstSeed});
    run.tick(600);
    const auto thompson = std::ranges::find(result.policies, "thompson", &PolicyResult::id);
    EXPECT_EQ(thompson->regret.mean, totals(run).regret);
    for (const PolicyResult& policy : result.policies) {
      // The blocked arm is the best, so a policy that served it would see its regret fall.
      EXPECT_TRUE(std::ranges::is_sorted(policy.curve.mean)) << policy.id;
    }
  }
}

TEST(Study, IsTheSameInSlicesAndOutOfOrder) {
  Random random(2, Stream::analysis);
  const Campaign campaign = troubledCampaign(random);
  const StudyOptions options{.policies = policyIds(), .sends = 300, .runs = 6};
  Study pieces(campaign, options);
  pieces.add(pieces.perform(4, 6, 1e9));
  for (std::size_t from = 0; from < 4;) {
    const StudyPart part = pieces.perform(from, 4, 77);
    from = part.to;
    pieces.add(part);
  }
  const StudyResult whole = study(campaign, options);
  const std::vector<RunColumns> columns = pieces.runs();
  for (std::size_t policy = 0; policy < columns.size(); ++policy) {
    EXPECT_EQ(columns[policy].regret, whole.policies[policy].sample);
  }
}

TEST(Study, OfResultsIsTheSameInSlicesAndAsAWhole) {
  const std::vector<planning::ResultRow> rows{
      {.segment = "S", .arm = "A", .sends = 300, .meetings = 9, .unsubscribes = 1, .pending = 40},
      {.segment = "S", .arm = "B", .sends = 300, .meetings = 300},
      {.segment = "T", .arm = "B", .sends = 0, .meetings = 0, .pending = 5}};
  const ResultsStudyOptions options{.base = {.sends = {{"S", 70}, {"T", 1}}},
                                    .policies = {"planner", "even", "greedy", "thompson"},
                                    .weeks = 4,
                                    .runs = 3};
  Study pieces = openResultsStudy(rows, options);
  for (std::size_t from = 0; from < 3;) {
    const StudyPart part = pieces.perform(from, 3, 50);
    from = part.to;
    pieces.add(part);
  }
  const StudyResult whole = openResultsStudy(rows, options).performAll();
  for (std::size_t policy = 0; policy < whole.policies.size(); ++policy) {
    EXPECT_EQ(pieces.runs()[policy].regret, whole.policies[policy].sample);
    EXPECT_TRUE(std::ranges::is_sorted(whole.policies[policy].curve.mean));
  }
}

TEST(Study, AnEvenSplitGivesUpTheMeanGap) {
  const StudyResult result =
      study(campaignWithRates({0.9, 0.8, 0.7}), {.policies = {"even"}, .sends = 900, .runs = 3});
  EXPECT_NEAR(result.policies[0].regret.mean, 90, 1e-9);
}

}  // namespace
}  // namespace banditscope
