#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "banditscope/stats/random.hpp"

namespace banditscope {

/// The arm with the highest score. A tie goes to any of the tied with equal chance, so that an
/// arm's place in the list gains it nothing. There must be an arm.
template <class Score>
std::size_t highest(std::span<const std::size_t> arms, Random& random, Score score) {
  std::size_t leader = arms.front();
  std::size_t tied = 0;
  double top = -std::numeric_limits<double>::infinity();
  for (const std::size_t arm : arms) {
    const double value = score(arm);
    if (value > top) {
      top = value;
      leader = arm;
      tied = 1;
    } else if (value == top && random.below(++tied) == 0) [[unlikely]] {
      leader = arm;
    }
  }
  return leader;
}

}  // namespace banditscope
