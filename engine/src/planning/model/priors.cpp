#include "banditscope/planning/model/priors.hpp"

#include "banditscope/checks.hpp"

namespace banditscope::planning {

void checkPriors(const Priors& priors) {
  require("priors.rate", outside(priors.rate, 1e-6, 0.999));
  require("priors.armSpread", outside(priors.armSpread, 0.01, 3));
  require("priors.weekSpread", outside(priors.weekSpread, 0.01, 3));
  require("priors.exceptionChance", outside(priors.exceptionChance, 0, 0.5));
  require("priors.changeChance", outside(priors.changeChance, 0, 0.5));
  require("priors.earlyLinkChance", outside(priors.earlyLinkChance, 0, 1));
  require("priors.delayDays", outside(priors.delayDays, 0.1, 100));
}

}  // namespace banditscope::planning
