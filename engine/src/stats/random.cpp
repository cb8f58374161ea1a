#include "banditscope/stats/random.hpp"

#include "banditscope/checks.hpp"
#include "banditscope/limits.hpp"

namespace banditscope {

std::uint64_t checkedSeed(double seed) {
  require("seed", notWhole(seed, 0, limits.seed));
  return static_cast<std::uint64_t>(seed);
}

}  // namespace banditscope
