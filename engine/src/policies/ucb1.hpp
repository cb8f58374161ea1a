#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include "policies/cell_table.hpp"
#include "policies/highest.hpp"

namespace banditscope {

/// Serves the highest observed rate + √(2 ln t / n), where n counts the arm's outcomes and t the
/// segment's. An arm with none comes first (Auer, Cesa-Bianchi and Fischer, 2002).
class Ucb1 {
 public:
  void restart(const Evidence& evidence) {
    outcomes_.assign(evidence.segmentCount(), 0);
    bounds_.fill(evidence, [&](std::size_t segment, std::size_t arm) {
      outcomes_[segment] += evidence.counts(segment, arm).sends;
      return boundOf(evidence.counts(segment, arm));
    });
  }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    const double reach = std::sqrt(2 * std::log(std::max(1.0, outcomes_[segment])));
    return highest(evidence.eligible(), random,
                   [reach, bounds = bounds_[segment]](std::size_t arm) {
                     return bounds[arm].rate + (reach * bounds[arm].width);
                   });
  }

  void learn(const Evidence& evidence, std::size_t segment, std::size_t arm, Outcome /*outcome*/) {
    outcomes_[segment] += 1;
    bounds_[segment][arm] = boundOf(evidence.counts(segment, arm));
  }

 private:
  struct Bound {
    double rate = std::numeric_limits<double>::infinity();
    double width = 0;
  };

  static Bound boundOf(const Counts& counts) {
    if (counts.sends == 0) {
      return {};
    }
    return {.rate = counts.meetings / counts.sends, .width = 1 / std::sqrt(counts.sends)};
  }

  std::vector<Count> outcomes_;
  CellTable<Bound> bounds_;
};

}  // namespace banditscope
