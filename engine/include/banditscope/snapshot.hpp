#pragma once

// All that is needed to read a run's totals and beliefs.
#include "banditscope/simulation/snapshot.hpp"  // IWYU pragma: export
