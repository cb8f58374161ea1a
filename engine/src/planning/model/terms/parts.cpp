#include "planning/model/terms.hpp"

namespace banditscope::planning {

bool isShared(const Part& part) {
  std::vector<int> arms(part.levels);
  bool shared = false;
  for (const std::optional<std::size_t> level : part.levelOfArm) {
    shared |= level && ++arms[*level] > 1;
  }
  return shared && part.levels > 1;
}

Block partBlock(const Dataset& data, const Part& part, std::size_t parts) {
  Block block{.terms = part.levels};
  for (const Cell& cell : data.cells) {
    const auto level = cell.arm < part.levelOfArm.size() ? part.levelOfArm[cell.arm] : std::nullopt;
    block.loadings.push_back(level ? std::optional(Loading{.term = *level}) : std::nullopt);
  }
  block.prior = [parts](const Hypothesis& given, std::size_t /*level*/) {
    return Normal{.variance = given.armVariance * given.partShare / static_cast<double>(parts)};
  };
  return block;
}

}  // namespace banditscope::planning
