#pragma once

#include "banditscope/stats/belief.hpp"

namespace banditscope {

/// The exact probability of at least `events` in `trials`, when each trial has this `chance`.
inline double binomialTail(Count events, Count trials, double chance) {
  return events > 0 ? probabilityBelow({.alpha = events, .beta = trials - events + 1}, chance) : 1;
}

}  // namespace banditscope
