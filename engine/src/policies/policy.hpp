#pragma once

#include <concepts>
#include <cstddef>

#include "banditscope/stats/random.hpp"
#include "simulation/evidence.hpp"

namespace banditscope {

/// A rule for choosing arms. It is a concept, not a base class, so that a tick has no indirect
/// call and a run can be copied.
template <class T>
concept Policy =
    std::copyable<T> && requires(T policy, const Evidence& evidence, std::size_t segment,
                                 std::size_t arm, Outcome outcome, Random& random) {
      // Before the first choice, and whenever the arms or their eligibility change or an arm
      // loses its counts.
      policy.restart(evidence);
      // Returns an eligible arm; there is at least one.
      { policy.choose(evidence, segment, random) } -> std::same_as<std::size_t>;
      // After an outcome has been added to the evidence. A late one's arm may no longer be
      // eligible.
      policy.learn(evidence, segment, arm, outcome);
    };

}  // namespace banditscope
