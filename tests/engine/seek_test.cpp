#include <gtest/gtest.h>

#include <vector>

#include "banditscope/simulation/decisions.hpp"
#include "banditscope/simulation/history.hpp"
#include "banditscope/simulation/snapshot.hpp"
#include "support.hpp"

namespace banditscope {
namespace {

constexpr Count checkpoint = 65'536;

/// What a reader can see of a run, as numbers.
std::vector<double> seen(const Simulation& run) {
  const Totals all = totals(run);
  std::vector<double> numbers{all.ticks,
                              all.sends,
                              all.meetings,
                              all.pending,
                              all.regret,
                              all.vetoes,
                              static_cast<double>(run.record().interventions.size())};
  for (const Decision& decision : decisions(run)) {
    numbers.insert(numbers.end(), {decision.tick, decision.draw});
  }
  const History past = history(run, "all");
  numbers.insert(numbers.end(), past.ticks.begin(), past.ticks.end());
  numbers.insert(numbers.end(), past.regret.begin(), past.regret.end());
  for (const ArmHistory& arm : past.arms) {
    numbers.insert(numbers.end(), arm.pBest.begin(), arm.pBest.end());
  }
  return numbers;
}

Simulation replayed(const RunRecord& record, Count ticks) {
  Simulation run(record.campaign, {.seed = record.seed, .interventions = record.interventions});
  run.tick(ticks);
  return run;
}

/// With interventions just before, at and just after a checkpoint.
Simulation eventfulRun() {
  Campaign campaign = campaignWithRates({0.2, 0.21, 0.1});
  campaign.conditions = {.batch = 10, .delay = 50};
  Simulation run(campaign, {.seed = 3});
  run.tick(checkpoint - 1);
  run.archive("a1");
  run.tick();
  run.inject({.id = "late", .name = "Late", .truth = {{"all", {.meeting = 0.3}}}});
  run.tick();
  run.restore("a1");
  run.tick(1.5 * checkpoint);
  return run;
}

TEST(Seek, GivesTheRunThatAReplayFromTheStartGives) {
  Simulation run = eventfulRun();
  const RunRecord record = run.record();
  for (const Count tick :
       {2 * checkpoint + 7, checkpoint, 300.0, checkpoint + 1, record.ticks, 0.0}) {
    run.seek(tick);
    EXPECT_EQ(seen(run), seen(replayed(record, tick))) << tick;
  }
}

TEST(Seek, ForgetsTheFutureThatAnInterventionReplaces) {
  Simulation run = eventfulRun();
  run.seek(checkpoint + 500);
  EXPECT_EQ(run.replayStart(2 * checkpoint), 2 * checkpoint);
  run.archive("late");
  EXPECT_EQ(run.replayStart(2 * checkpoint), run.ticks());
  run.seek(2 * checkpoint + 1);
  EXPECT_EQ(seen(run), seen(replayed(run.record(), run.ticks())));
}

TEST(Seek, ReplaysLittleOfALongRun) {
  // With no eligible arm the ticks cost nothing, and checkpoints are kept all the same.
  Simulation run(campaignWithRates({0.2}), {});
  run.archive("a0");
  run.tick(1e7);
  for (int step = 1; step < 100; ++step) {
    const Count tick = step * 100'003;
    EXPECT_LE(tick - run.replayStart(tick), 1e7 / 32);
  }
}

TEST(Seek, LeavesTheOriginalOfACopyAlone) {
  const Simulation run = eventfulRun();
  const std::vector<double> before = seen(run);
  Simulation copy = run;
  copy.seek(10);
  copy.inject({.id = "other", .name = "Other", .truth = {{"all", {.meeting = 0.5}}}});
  copy.tick(checkpoint);
  EXPECT_EQ(seen(run), before);
  EXPECT_EQ(run.record().campaign.arms.size(), 3U);
}

}  // namespace
}  // namespace banditscope
