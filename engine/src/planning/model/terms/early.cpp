#include "planning/model/terms.hpp"

namespace banditscope::planning {
namespace {

/// Of the slope, where the outcome predicts meetings and where it is taken not to.
constexpr double linkedSpread = 0.25;
constexpr double unlinkedSpread = 0.1;

}  // namespace

Block earlyBlock(const EarlyEffects& early, std::size_t link) {
  Block block{.terms = 1};
  for (const Effect& cell : early.cells) {
    block.loadings.emplace_back(Loading{.value = cell.mean});
  }
  block.prior = [link](const Hypothesis& given, std::size_t /*term*/) {
    return given.link == link ? Normal{linkedSlope, linkedSpread * linkedSpread}
                              : Normal{0, unlinkedSpread * unlinkedSpread};
  };
  return block;
}

}  // namespace banditscope::planning
