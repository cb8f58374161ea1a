#pragma once

#include <span>
#include <vector>

#include "planning/model/fit.hpp"

namespace banditscope::planning {

/// By arm: the average of its cells' effects, each segment counting by its sends.
std::vector<Effect> armEffects(const Dataset& data, const Fit& fitted);

/// By part, then level: the average of the arms that have it, net of their other parts. The fit's
/// blocks must be the arms and then the shared parts.
std::vector<std::vector<Effect>> levelEffects(const Dataset& data, std::span<const Effect> arms,
                                              const Fit& fitted);

/// Makes the means add up to 0.
void centre(std::span<Effect> effects);

}  // namespace banditscope::planning
