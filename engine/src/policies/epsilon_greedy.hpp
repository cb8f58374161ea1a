#pragma once

#include <cstddef>

#include "policies/greedy.hpp"
#include "policies/settings.hpp"

namespace banditscope {

/// Greedy, except that a share `epsilon` of the sends go to any eligible arm at random.
class EpsilonGreedy {
 public:
  explicit EpsilonGreedy(const PolicySettings& settings) : epsilon_(settings.epsilon) {}

  void restart(const Evidence& evidence) { greedy_.restart(evidence); }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    if (random.uniform() < epsilon_) {
      return evidence.eligible()[random.below(evidence.eligible().size())];
    }
    return greedy_.choose(evidence, segment, random);
  }

  void learn(const Evidence& evidence, std::size_t segment, std::size_t arm, Outcome outcome) {
    greedy_.learn(evidence, segment, arm, outcome);
  }

 private:
  double epsilon_;
  Greedy greedy_;
};

}  // namespace banditscope
