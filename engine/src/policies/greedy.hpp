#pragma once

#include <cstddef>

#include "policies/cell_table.hpp"
#include "policies/highest.hpp"

namespace banditscope {

/// Always serves the arm whose belief has the highest mean (Russo and others, "A Tutorial on
/// Thompson Sampling", 2018).
class Greedy {
 public:
  void restart(const Evidence& evidence) {
    means_.fill(evidence, [&](std::size_t segment, std::size_t arm) {
      return mean(evidence.belief(segment, arm));
    });
  }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    return highest(evidence.eligible(), random,
                   [means = means_[segment]](std::size_t arm) { return means[arm]; });
  }

  void learn(const Evidence& evidence, std::size_t segment, std::size_t arm, Outcome /*outcome*/) {
    means_[segment][arm] = mean(evidence.belief(segment, arm));
  }

 private:
  CellTable<double> means_;
};

}  // namespace banditscope
