#pragma once

#include <span>
#include <vector>

#include "planning/model/fit.hpp"

namespace banditscope::planning {

/// By arm: the average of its cells' effects, each segment counting by its sends.
std::vector<Effect> armEffects(const Dataset& data, const Fit& fitted);

/// By level: the average of the arms that have it.
std::vector<Effect> averageByLevel(const Part& part, std::span<const Effect> arms);

/// Makes the means add up to 0.
void centre(std::span<Effect> effects);

}  // namespace banditscope::planning
