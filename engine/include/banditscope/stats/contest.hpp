#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "banditscope/stats/belief.hpp"

namespace banditscope {

/// `[i][j]` is the probability that arm i's rate exceeds arm j's; empty on the diagonal.
using HeadToHead = std::vector<std::vector<std::optional<double>>>;

/// How independent beliefs fare against each other.
struct Contest {
  std::vector<double> pBest;
  /// The expectation of the highest rate.
  double expectedBest = 0;
  HeadToHead beats;
  /// Filled only by sampling; exact intervals come from `credibleInterval`.
  std::vector<Interval> intervals;
};

enum class Pairs : std::uint8_t { skip, include };

/// By quadrature, to within 1e-7. Beliefs must be valid; there may be none.
Contest exactContest(std::span<const Belief> beliefs, Pairs pairs);

inline std::vector<double> probabilityBest(std::span<const Belief> beliefs) {
  return exactContest(beliefs, Pairs::skip).pBest;
}

/// By drawing once from every belief in each of `rounds` rounds.
Contest sampledContest(std::span<const Belief> beliefs, std::size_t rounds, std::uint64_t seed);

}  // namespace banditscope
