#pragma once

#include <cmath>
#include <string>

#include "banditscope/simulation/decisions.hpp"
#include "banditscope/simulation/history.hpp"
#include "banditscope/simulation/inspection.hpp"
#include "banditscope/simulation/situations.hpp"
#include "banditscope/simulation/snapshot.hpp"
#include "banditscope/stats/curve.hpp"
#include "banditscope/study/study.hpp"
#include "fuzz_input.hpp"
#include "simulation/run_state.hpp"

namespace banditscope {

/// A comparison, then a campaign with a list of commands, then a small study of it.
class SimulationCase : FuzzInput {
 public:
  using FuzzInput::FuzzInput;

  /// Returns whether the campaign was valid.
  bool run() {
    attempt([this] { compareBeliefs(); });
    return attempt([this] { simulate(); });
  }

 private:
  void compareBeliefs() {
    std::vector<Belief> beliefs(1 + pick(5));
    for (Belief& belief : beliefs) {
      belief = {.alpha = shape(14), .beta = shape(14)};
    }
    const Method method = pick(2) == 0 ? Method{} : Method{.rounds = mostly(40)};
    double sum = 0;
    for (const ComparedArm& arm : compare(beliefs, method).arms) {
      insist(arm.pBest >= 0 && std::isfinite(arm.kl + arm.expectedLoss), "answers are numbers");
      insist(arm.interval[0] <= arm.interval[1], "intervals are in order");
      sum += arm.pBest;
    }
    insist(std::abs(sum - 1) < 1e-9, "probabilities sum to 1");
    for (const Curve& curve : curves(beliefs, {.from = mostly(0), .to = mostly(1), .points = 8})) {
      for (const double density : curve.density) {
        insist(std::isfinite(density), "densities are finite");
      }
    }
  }

  Arm arm(const Campaign& campaign, const std::string& armId) {
    Arm result{.id = armId, .name = armId};
    if (pick(3) == 2) {
      result.claims.push_back(id('c', 2));
    }
    for (const Segment& segment : campaign.segments) {
      const double meeting = fraction();
      result.truth[segment.id] = {.meeting = mostly(meeting),
                                  .unsubscribe = (1 - meeting) * fraction() / 4};
      if (pick(4) == 3) {
        const double sends = std::floor(shape(11));
        result.observed[segment.id] = {.sends = sends, .meetings = std::floor(sends * fraction())};
      }
    }
    return result;
  }

  Campaign campaign() {
    Campaign result{.claims = {{.id = "c0", .text = "c0", .status = ClaimStatus::verified},
                               {.id = "c1", .text = "c1"}},
                    .prior = {.alpha = shape(4), .beta = shape(4)},
                    .unsubscribeWeight = mostly(5 * fraction())};
    for (std::size_t left = 1 + pick(3); left > 0; --left) {
      result.segments.push_back(
          {.id = "s" + std::to_string(left - 1), .weight = mostly(0.1 + fraction())});
    }
    for (std::size_t left = 1 + pick(6); left > 0; --left) {
      result.arms.push_back(arm(result, "a" + std::to_string(left - 1)));
    }
    if (pick(3) == 2) {
      result.conditions = conditions();
    }
    return result;
  }

  Conditions conditions() {
    const auto ticks = [this] { return mostly(static_cast<double>(pick(256))); };
    Conditions result{.batch = 1 + ticks(), .delay = ticks()};
    result.shifts.resize(
        pick(2), {.arm = "a0", .tick = ticks(), .over = ticks(), .factor = mostly(fraction())});
    result.lateArms.resize(pick(2), {.arm = "a0", .tick = 1 + ticks()});
    if (pick(4) == 3) {
      result.turnover = {.every = 1 + ticks(), .rates = {.alpha = shape(4), .beta = shape(4)}};
    }
    return result;
  }

  void advance(Simulation& live) {
    const Evidence before = live.state().evidence();
    live.tick(mostly(static_cast<double>(pick(256) * pick(4))));
    for (std::size_t each = 0; each < before.armCount(); ++each) {
      const bool eligible = live.roster().statuses()[each] == ArmStatus::active;
      for (std::size_t segment = 0; segment < before.segmentCount(); ++segment) {
        insist(eligible ||
                   live.state().evidence().served(segment, each) == before.served(segment, each),
               "only eligible arms are served");
      }
    }
  }

  void command(Simulation& live) {
    switch (pick(10)) {
      case 0:
        return live.setGate(pick(2) == 0);
      case 1:
        return live.archive(id('a', 8));
      case 2:
        return live.restore(id('a', 8));
      case 3:
        return live.inject(arm(live.roster().campaign(), id('a', 10)));
      case 4: {
        const std::string claim = id('c', 3);
        return live.setClaimStatus(claim, static_cast<ClaimStatus>(pick(3)));
      }
      case 5:
        inspect(live, id('s', 3));
        situations(live, "s0");
        decisionAt(live, mostly(std::ceil(live.ticks() * fraction())));
        return;
      default:
        return advance(live);
    }
  }

  void simulate() {
    const double seed = mostly(static_cast<double>(pick(256)));
    Simulation live(campaign(), {.seed = seed});
    for (int commands = 0; commands < 40 && !isSpent(); ++commands) {
      attempt([&] { command(live); });
    }
    const RunRecord record = live.record();
    Simulation replay(record.campaign, {.seed = seed, .interventions = record.interventions});
    replay.tick(record.ticks);
    for (std::size_t segment = 0; segment < live.state().evidence().segmentCount(); ++segment) {
      for (std::size_t each = 0; each < live.state().evidence().armCount(); ++each) {
        insist(live.state().evidence().counts(segment, each) ==
                   replay.state().evidence().counts(segment, each),
               "a replay has the live run's counts");
      }
    }
    insist(totals(live).vetoes == totals(replay).vetoes, "a replay has the live run's vetoes");
    insist(history(live, "s0").regret == history(replay, "s0").regret,
           "a replay has the live run's history");
    studyBriefly(record.campaign);
  }

  void studyBriefly(const Campaign& campaign) {
    const std::string policy = policyIds()[pick(policyIds().size())];
    const StudyResult result = study(campaign, {.policies = {policy}, .sends = 60, .runs = 2});
    insist(result.policies.front().regret.mean >= 0, "regret is a number, and never negative");
  }
};

}  // namespace banditscope
