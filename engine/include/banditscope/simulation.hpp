#pragma once

// All that is needed to build a campaign and run it.
#include "banditscope/simulation/simulation.hpp"  // IWYU pragma: export
