#include <algorithm>

#include "planning/model/terms.hpp"

namespace banditscope::planning {

Block armBlock(const Dataset& data, std::span<const Part* const> parts,
               std::span<const EarlyEffects> early) {
  Block block;
  for (const Cell& cell : data.cells) {
    block.terms = std::max(block.terms, cell.arm + 1);
    block.loadings.emplace_back(Loading{.term = cell.arm});
  }
  // An arm that doesn't name a part keeps that part's variance for itself.
  std::vector<double> named(block.terms);
  for (const Part* part : parts) {
    for (std::size_t arm = 0; arm < std::min(named.size(), part->levelOfArm.size()); ++arm) {
      named[arm] += part->levelOfArm[arm] ? 1 / static_cast<double>(parts.size()) : 0;
    }
  }
  std::vector<std::vector<double>> errors;
  for (const EarlyEffects& outcome : early) {
    errors.push_back(outcome.armVariances);
  }
  block.prior = [named = std::move(named), errors = std::move(errors)](const Hypothesis& given,
                                                                       std::size_t arm) {
    // The early outcome is itself measured with error, which the slope carries over.
    const double error = given.link > 0 ? errors[given.link - 1][arm] : 0;
    return Normal{.variance = (given.armVariance * (1 - (given.partShare * named[arm]))) +
                              (linkedSlope * linkedSlope * error)};
  };
  return block;
}

}  // namespace banditscope::planning
