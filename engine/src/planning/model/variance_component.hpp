#pragma once

#include <array>
#include <cstddef>

#include "planning/model/normal.hpp"

namespace banditscope::planning {

/// Measurements of one thing, as far as they have come.
struct RunningMean {
  Measurement sum;
  double squaredWeights = 0;

  void add(const Measurement& next) {
    sum += next;
    squaredWeights += next.weight * next.weight;
  }
};

/// Learns how far measurements of one thing differ beyond their own errors, on a grid of variances.
class VarianceComponent {
 public:
  /// `scale` is the standard deviation in the middle of the grid, and `noneChance` the prior
  /// probability that there is no such variance at all.
  VarianceComponent(double scale, double noneChance);

  /// Compares `next` with the mean of those before it, and then adds it to them. Such Helmert
  /// contrasts are independent. `leverage` is the part of `next` that an earlier fit has absorbed.
  void compare(RunningMean& earlier, const Measurement& next, double leverage = 0);

  [[nodiscard]] double chanceOfAny() const { return 1 - posterior()[0]; }
  [[nodiscard]] double mean() const;
  /// 0 until the measurements show otherwise.
  [[nodiscard]] double median() const;

 private:
  static constexpr std::size_t points = 9;
  using Values = std::array<double, points>;

  [[nodiscard]] Values posterior() const;

  double noneChance_;
  Values variances_{};
  Values squares_{};
  std::array<LogProduct, points> determinants_{};
};

}  // namespace banditscope::planning
