#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "banditscope/simulation/campaign.hpp"

namespace banditscope {

/// One segment, "all", with arms "a0", "a1" and so on.
inline Campaign campaignWithRates(const std::vector<double>& rates, double unsubscribe = 0) {
  Campaign campaign{.segments = {{.id = "all"}}};
  for (const double rate : rates) {
    const std::string id = "a" + std::to_string(campaign.arms.size());
    campaign.arms.push_back(
        {.id = id, .name = id, .truth = {{"all", {.meeting = rate, .unsubscribe = unsubscribe}}}});
  }
  return campaign;
}

/// Kolmogorov's statistic, times √n, for values that should be uniform on [0, 1].
inline double distanceFromUniform(std::vector<double> values) {
  std::ranges::sort(values);
  const auto n = static_cast<double>(values.size());
  double widest = 0;
  for (double rank = 0; const double value : values) {
    widest = std::max({widest, value - (rank / n), ((rank + 1) / n) - value});
    rank += 1;
  }
  return widest * std::sqrt(n);
}

/// Uniform values exceed this one time in 10,000.
inline constexpr double kolmogorovLimit = 2.23;

/// How many standard deviations a binomial count is from what is expected.
inline double binomialScore(double count, double trials, double chance) {
  return std::abs(count - (trials * chance)) / std::sqrt((trials * chance * (1 - chance)) + 1);
}

}  // namespace banditscope
