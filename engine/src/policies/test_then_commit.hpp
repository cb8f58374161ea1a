#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "banditscope/policies/settings.hpp"
#include "policies/even.hpp"
#include "policies/highest.hpp"

namespace banditscope {

/// The usual A/B test: splits the first `testShare` of the sends evenly, then gives each segment
/// the arm with its highest observed rate, for good.
class TestThenCommit {
 public:
  explicit TestThenCommit(const PolicySettings& settings)
      : testsLeft_(std::round(settings.testShare * settings.sends)) {}

  void restart(const Evidence& evidence) {
    even_.restart(evidence);
    winners_.resize(evidence.segmentCount());
    for (std::optional<std::size_t>& winner : winners_) {
      if (winner && !std::ranges::binary_search(evidence.eligible(), *winner)) {
        winner.reset();
      }
    }
  }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    if (testsLeft_ > 0) {
      testsLeft_ -= 1;
      return even_.choose(evidence, segment, random);
    }
    return favourite(evidence, segment, random);
  }

  void learn(const Evidence& /*evidence*/, std::size_t /*segment*/, std::size_t /*arm*/,
             Outcome /*outcome*/) {}

  std::size_t favourite(const Evidence& evidence, std::size_t segment, Random& random) {
    std::optional<std::size_t>& winner = winners_[segment];
    if (!winner) {
      winner = highest(evidence.eligible(), random, [&](std::size_t arm) {
        const Counts& counts = evidence.counts(segment, arm);
        return shareOf(counts.meetings, counts.sends).value_or(-1);
      });
    }
    return *winner;
  }

 private:
  Count testsLeft_;
  Even even_;
  std::vector<std::optional<std::size_t>> winners_;
};

}  // namespace banditscope
