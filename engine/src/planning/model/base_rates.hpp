#pragma once

#include "planning/model/series.hpp"

namespace banditscope::planning {

/// Gives each panel a prior for its base from the mean and spread of the other segments.
/// `priorRate` is the rate that is assumed before there are any results.
void setBaseRates(Series& series, double priorRate);

}  // namespace banditscope::planning
