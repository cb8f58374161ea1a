#pragma once

#include <cstddef>
#include <vector>

#include "simulation/evidence.hpp"
#include "stats/race.hpp"

namespace banditscope {

/// Draws once from each eligible arm's belief and serves the largest (Thompson, 1933).
class Thompson {
 public:
  void restart(const Evidence& evidence);

  [[gnu::always_inline]] std::size_t choose(const Evidence& /*evidence*/, std::size_t segment,
                                            Random& random) {
    return races_[segment].run(random);
  }

  [[gnu::always_inline]] void learn(const Evidence& evidence, std::size_t segment, std::size_t arm,
                                    Outcome /*outcome*/) {
    races_[segment].update(arm, evidence.belief(segment, arm));
  }

  [[nodiscard]] const Race& race(std::size_t segment) const { return races_[segment]; }

 private:
  std::vector<Race> races_;
};

}  // namespace banditscope
