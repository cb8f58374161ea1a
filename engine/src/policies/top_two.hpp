#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

#include "policies/cell_table.hpp"
#include "policies/thompson.hpp"

namespace banditscope {

/// Half the time serves Thompson's choice, and otherwise draws again until another arm wins (Russo,
/// "Simple Bayesian Algorithms for Best Arm Identification", 2016). It aims to learn, not to earn.
///
/// Once one arm is clearly ahead, those draws would never end. It then serves the rival that is
/// fewest standard deviations behind, which is the one that they would most likely reach.
class TopTwo {
 public:
  void restart(const Evidence& evidence) {
    thompson_.restart(evidence);
    moments_.fill(evidence, [&](std::size_t segment, std::size_t arm) {
      return momentsOf(evidence.belief(segment, arm));
    });
  }

  std::size_t choose(const Evidence& evidence, std::size_t segment, Random& random) {
    const std::size_t leader = thompson_.choose(evidence, segment, random);
    if (random.below(2) == 0) {
      return leader;
    }
    const Rival nearest = nearestRival(evidence, segment, leader);
    for (int draw = 0; draw < mostDraws && nearest.squaredGap < hopelessGap * hopelessGap; ++draw) {
      if (const std::size_t arm = thompson_.choose(evidence, segment, random); arm != leader) {
        return arm;
      }
    }
    return nearest.arm;
  }

  void learn(const Evidence& evidence, std::size_t segment, std::size_t arm, Outcome outcome) {
    thompson_.learn(evidence, segment, arm, outcome);
    moments_[segment][arm] = momentsOf(evidence.belief(segment, arm));
  }

 private:
  static constexpr int mostDraws = 32;
  /// In standard deviations. Such a rival wins about one draw in 700.
  static constexpr double hopelessGap = 3;

  struct Moments {
    double mean = 0;
    double variance = 0;
  };

  struct Rival {
    std::size_t arm = 0;
    /// Negative for a rival that is ahead.
    double squaredGap = std::numeric_limits<double>::infinity();
  };

  static Moments momentsOf(const Belief& belief) {
    return {.mean = mean(belief), .variance = variance(belief)};
  }

  /// The leader itself, if it has no rival.
  [[nodiscard]] Rival nearestRival(const Evidence& evidence, std::size_t segment,
                                   std::size_t leader) const {
    const auto moments = moments_[segment];
    Rival nearest{.arm = leader};
    for (const std::size_t arm : evidence.eligible()) {
      const double gap = moments[leader].mean - moments[arm].mean;
      const double squaredGap =
          gap * std::abs(gap) / (moments[leader].variance + moments[arm].variance);
      if (arm != leader && squaredGap < nearest.squaredGap) {
        nearest = {.arm = arm, .squaredGap = squaredGap};
      }
    }
    return nearest;
  }

  Thompson thompson_;
  CellTable<Moments> moments_;
};

}  // namespace banditscope
