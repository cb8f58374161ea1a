#include "stats/weighted_choice.hpp"

#include <numeric>

namespace banditscope {

WeightedChoice::WeightedChoice(std::span<const double> weights) : columns_(weights.size()) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<double> height;
  std::vector<std::uint32_t> under;
  std::vector<std::uint32_t> over;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    columns_[i].owners = {i, i};
    height.push_back(weights[i] / total * static_cast<double>(weights.size()));
    (height[i] < 1 ? under : over).push_back(i);
  }
  while (!under.empty() && !over.empty()) {
    const std::uint32_t taker = under.back();
    const std::uint32_t giver = over.back();
    under.pop_back();
    columns_[taker] = {.split = static_cast<std::uint32_t>(height[taker] * 0x1p32),
                       .owners = {taker, giver}};
    height[giver] -= 1 - height[taker];
    if (height[giver] < 1) {
      over.pop_back();
      under.push_back(giver);
    }
  }
}

}  // namespace banditscope
