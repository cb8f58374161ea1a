#pragma once

#include <cstddef>
#include <vector>

#include "policies/policy.hpp"

namespace banditscope {

/// A fixed A/B split: in each segment, the arms take turns.
class Even {
 public:
  void restart(const Evidence& evidence) { turns_.resize(evidence.segmentCount()); }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& /*random*/) {
    std::size_t& turn = turns_[segment];
    if (turn >= evidence.eligible().size()) {
      turn = 0;
    }
    return evidence.eligible()[turn++];
  }

  void learn(const Evidence& /*evidence*/, std::size_t /*segment*/, std::size_t /*arm*/,
             Outcome /*outcome*/) {}

 private:
  std::vector<std::size_t> turns_;
};

}  // namespace banditscope
