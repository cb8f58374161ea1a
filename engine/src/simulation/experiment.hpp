#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "banditscope/simulation/roster.hpp"
#include "banditscope/stats/random.hpp"
#include "policies/policy.hpp"
#include "simulation/evidence.hpp"

namespace banditscope {

/// Chooses arms and records what happened. It never sees a true rate.
template <Policy P>
class Experiment {
 public:
  Experiment(const Roster& roster, std::uint64_t seed, P policy = {})
      : evidence_(roster.campaign()), policy_(std::move(policy)), random_(seed, Stream::decisions) {
    follow(roster);
  }

  void reseed(std::uint64_t seed) { random_ = Random(seed, Stream::decisions); }

  /// Call after the roster has changed.
  void follow(const Roster& roster) {
    evidence_.admitNewArms(roster.campaign());
    evidence_.setEligible(roster.eligible());
    policy_.restart(evidence_);
  }

  /// At least one arm must be eligible.
  [[gnu::always_inline]] std::size_t choose(std::size_t segment) {
    return policy_.choose(evidence_, segment, random_);
  }

  [[gnu::always_inline]] void record(std::size_t segment, std::size_t arm, Outcome outcome) {
    evidence_.record(segment, arm, outcome);
    policy_.learn(evidence_, segment, arm, outcome);
  }

  /// For a send whose outcome will come later, through `recordAwaited`.
  void await(std::size_t segment, std::size_t arm) { evidence_.addPending(segment, arm, 1); }

  void recordAwaited(std::size_t segment, std::size_t arm, Outcome outcome) {
    evidence_.addPending(segment, arm, -1);
    record(segment, arm, outcome);
  }

  /// A new arm has taken this one's place.
  void retire(std::size_t arm) {
    evidence_.retire(arm);
    policy_.restart(evidence_);
  }

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  [[nodiscard]] P& policy() { return policy_; }
  [[nodiscard]] const P& policy() const { return policy_; }

 private:
  Evidence evidence_;
  P policy_;
  Random random_;
};

}  // namespace banditscope
