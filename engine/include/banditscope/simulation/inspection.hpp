#pragma once

#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/decisions.hpp"
#include "banditscope/simulation/snapshot.hpp"
#include "banditscope/stats/comparison.hpp"

namespace banditscope {

/// Where the wording about a comparison changes. These are rules of thumb, not tests.
struct Thresholds {
  /// From this chance up, a leader is probably best, and an arm likely to beat another.
  double probable = 0.7;
};

struct InspectedArm {
  ArmState base;
  Count sends = 0;
  Count meetings = 0;
  Count unsubscribes = 0;
  Count pending = 0;
  double alpha = 0;
  double beta = 0;
  Rates truth;
  double mean = 0;
  std::optional<double> mode;
  double variance = 0;
  double kl = 0;
  Interval interval{};
  double pBest = 0;
  std::optional<double> standardError;
  /// Empty for an arm that is not eligible.
  std::optional<double> expectedLoss;
};

/// One segment in full: every arm is described, and the eligible ones are compared.
struct Inspection {
  std::string id;
  std::vector<InspectedArm> arms;
  HeadToHead beats;
  double entropy = 0;
  double maxEntropy = 0;
  double averageKl = 0;
  /// The meetings a send that telling its two populations apart would add; 0 if it is one.
  double splitGain = 0;
  std::optional<std::string> leader;
  std::optional<DecisionDetail> latest;
};

Inspection inspect(const Simulation& run, const std::string& segmentId, const Method& method = {});

}  // namespace banditscope
