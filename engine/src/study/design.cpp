#include "banditscope/study/design.hpp"

#include <algorithm>
#include <cmath>

#include "banditscope/limits.hpp"
#include "banditscope/stats/random.hpp"
#include "banditscope/study/attempt.hpp"

namespace banditscope {
namespace {

constexpr std::int64_t mostCheckpoints = 50;

void checkPolicies(const std::vector<std::string>& policies) {
  const std::vector<std::string> known = policyIds();
  require("policies", wrongLength(policies.size(), 1, known.size()));
  for (std::size_t i = 0; i < policies.size(); ++i) {
    if (std::ranges::find(known, policies[i]) == known.end()) {
      std::string choices;
      for (const std::string& id : known) {
        choices += inQuotes(id) + ", ";
      }
      throw InvalidInput(element("policies", i),
                         "must be one of " + choices + "not " + inQuotes(policies[i]));
    }
    if (std::ranges::find(policies, policies[i]) != policies.begin() + std::ptrdiff_t(i)) {
      throw InvalidInput(element("policies", i), "repeats " + inQuotes(policies[i]));
    }
  }
}

/// Returns the number of runs.
std::size_t check(Roster roster, const StudyOptions& options) {
  checkPolicies(options.policies);
  require("sends", notWhole(options.sends, 1, limits.studySends));
  require("runs", notWhole(options.runs, 1, limits.studyRuns));
  const double total = options.sends * options.runs * static_cast<double>(options.policies.size());
  if (total > limits.studyTotal) {
    throw InvalidInput("runs", "times sends times policies must be at most " +
                                   spelled(limits.studyTotal) + ", not " + spelled(total));
  }
  require("epsilon", outside(options.epsilon, 0, 1));
  require("testShare", outside(options.testShare, 0, 1));
  require("memory", outside(options.memory.value_or(1), 1, limits.count));
  roster.moveTo(static_cast<std::int64_t>(options.sends) - 1);
  if (roster.eligible().empty()) {
    throw InvalidInput("arms", "must include one that passes the Gate and joins before the end");
  }
  return static_cast<std::size_t>(options.runs);
}

PolicySettings settingsOf(const Roster& roster, const StudyOptions& options) {
  const std::vector<Segment>& segments = roster.campaign().segments;
  const double sendsInSegment = options.sends / static_cast<double>(segments.size());
  PolicySettings settings{.sends = options.sends,
                          .batch = roster.conditions().batch,
                          .epsilon = options.epsilon,
                          .testShare = options.testShare,
                          .memory = options.memory.value_or(std::ceil(sendsInSegment / 5))};
  double allWeight = 0;
  for (const Segment& segment : segments) {
    allWeight += segment.weight;
  }
  for (const Segment& segment : segments) {
    settings.traffic.push_back(segment.weight / allWeight);
  }
  return settings;
}

bool gateBlocksAnArm(Roster roster, std::int64_t lastTick) {
  roster.moveTo(lastTick - 1);
  return roster.vetoedCount() > 0;
}

}  // namespace

StudyDesign::StudyDesign(const Roster& roster, const StudyOptions& options)
    : runs(check(roster, options)),
      // Scrambled, so that studies with neighbouring seeds share no runs.
      firstSeed(Random(checkedSeed(options.seed), Stream::conditions, 1).word() >> 32U),
      settings(settingsOf(roster, options)),
      askedFor(options.policies.size()) {
  const auto sends = static_cast<std::int64_t>(options.sends);
  const std::int64_t count = std::min(sends, mostCheckpoints);
  for (std::int64_t i = 1; i <= count; ++i) {
    checkpoints.push_back(sends * i / count);
  }

  for (const std::string& policy : options.policies) {
    entrants.push_back({.policy = policy});
  }
  const auto indexOf = [this](std::string_view policy) {
    return static_cast<std::size_t>(std::ranges::find(entrants, policy, &Entrant::policy) -
                                    entrants.begin());
  };
  even = indexOf("even");
  if (even == askedFor) {
    entrants.push_back({.policy = "even"});
  }
  if (options.gateCost && gateBlocksAnArm(roster, sends)) {
    gated = indexOf("thompson") < askedFor ? indexOf("thompson") : 0;
    entrants.push_back({.policy = entrants[*gated].policy, .gate = false});
  }
}

}  // namespace banditscope
