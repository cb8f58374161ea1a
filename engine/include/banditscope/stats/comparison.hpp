#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "banditscope/stats/belief.hpp"
#include "banditscope/stats/contest.hpp"

namespace banditscope {

/// Exact unless `rounds` is given.
struct Method {
  std::optional<Count> rounds;
  double seed = 1;
};

struct ComparedArm {
  double mean = 0;
  std::optional<double> mode;
  double variance = 0;
  double kl = 0;
  Interval interval{};
  double pBest = 0;
  /// Of `pBest`; empty when that is exact.
  std::optional<double> standardError;
  double expectedLoss = 0;
};

struct Comparison {
  std::vector<ComparedArm> arms;
  HeadToHead beats;
  double entropy = 0;
  double maxEntropy = 0;
  double averageKl = 0;
  std::optional<std::size_t> leader;
};

/// Throws InvalidInput for beliefs or a method outside the limits.
Comparison compare(std::span<const Belief> beliefs, const Method& method = {});

/// What a belief says with no rivals to compare it with.
ComparedArm summarise(const Belief& belief, const Interval& interval);

/// In nats.
double entropy(std::span<const double> probabilities);

/// The index of the highest P(best); empty when there are no arms or the top two are level.
std::optional<std::size_t> leaderOf(std::span<const double> pBest);

}  // namespace banditscope
