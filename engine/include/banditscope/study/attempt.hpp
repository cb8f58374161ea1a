#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "banditscope/policies/settings.hpp"
#include "banditscope/simulation/roster.hpp"

namespace banditscope {

/// How one policy did in one run. It counts every send's outcome, arrived or not, and none of the
/// counts that the campaign started from.
struct Score {
  double regret = 0;
  Count meetings = 0;
  Count unsubscribes = 0;
  /// The share of traffic in whose segment the policy's favourite is the best arm.
  double foundBest = 0;
  /// 1 if the last send went to its segment's best arm.
  double endedOnBest = 0;
  /// The meetings that not even the best arm gets, because a segment is two populations.
  double splitGain = 0;
};

/// A trial of any policy. The indirect call is made once for many ticks.
class Attempt {
 public:
  virtual ~Attempt() = default;
  virtual void runUntil(std::int64_t end, Roster& roster) = 0;
  [[nodiscard]] virtual std::int64_t ticks() const = 0;
  [[nodiscard]] virtual double regret() const = 0;
  /// Call once, at the end.
  virtual Score finish() = 0;
};

std::vector<std::string> policyIds();

/// `policy` must be one of `policyIds()`, and the roster must stand at tick 0.
std::unique_ptr<Attempt> startAttempt(std::string_view policy, const Roster& roster,
                                      std::uint64_t seed, const PolicySettings& settings);

}  // namespace banditscope
