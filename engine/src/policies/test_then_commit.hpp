#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <vector>

#include "policies/even.hpp"
#include "policies/highest.hpp"
#include "policies/settings.hpp"

namespace banditscope {

/// The usual A/B test: splits the first `testShare` of the sends evenly, and goes on doing so
/// until their outcomes are in. Then it gives each segment the arm with its highest observed rate,
/// for good.
class TestThenCommit {
 public:
  explicit TestThenCommit(const PolicySettings& settings)
      : awaited_(std::round(settings.testShare * settings.sends)) {}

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
    return awaited_ > 0 ? even_.choose(evidence, segment, random)
                        : favourite(evidence, segment, random);
  }

  void learn(const Evidence& /*evidence*/, std::size_t /*segment*/, std::size_t /*arm*/,
             Outcome /*outcome*/) {
    awaited_ -= 1;
  }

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
  /// The test's outcomes that are still to come. Outcomes arrive in the order of their sends.
  Count awaited_;
  Even even_;
  std::vector<std::optional<std::size_t>> winners_;
};

}  // namespace banditscope
