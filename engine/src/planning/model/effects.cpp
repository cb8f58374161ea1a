#include "planning/model/effects.hpp"

#include <algorithm>
#include <cmath>

namespace banditscope::planning {
namespace {

/// A weighted average of effects whose shared doubt is taken to be perfectly correlated.
class Average {
 public:
  void add(double weight, const Effect& effect, double sharedVariance) {
    weight_ += weight;
    mean_ += weight * effect.mean;
    own_ += weight * weight * (effect.variance - sharedVariance);
    shared_ += weight * std::sqrt(sharedVariance);
  }

  [[nodiscard]] Effect value() const {
    if (weight_ <= 0) {
      return {.variance = 1};
    }
    return {.mean = mean_ / weight_,
            .variance = std::max(1e-14, (own_ + (shared_ * shared_)) / (weight_ * weight_))};
  }

 private:
  double weight_ = 0;
  double mean_ = 0;
  double own_ = 0;
  double shared_ = 0;
};

std::vector<Effect> valuesOf(std::span<const Average> averages) {
  std::vector<Effect> effects(averages.size());
  std::ranges::transform(averages, effects.begin(), &Average::value);
  return effects;
}

}  // namespace

std::vector<Effect> armEffects(const Dataset& data, const Fit& fitted) {
  std::vector<double> sends(std::ranges::max_element(data.cells, {}, &Cell::segment)->segment + 1,
                            1);
  for (const Cell& cell : data.cells) {
    sends[cell.segment] += cell.sends + cell.pending;
  }
  std::vector<Average> arms(fitted.terms[0].size());
  for (std::size_t i = 0; i < data.cells.size(); ++i) {
    const CellFit& cell = fitted.cells[i];
    arms[data.cells[i].arm].add(sends[data.cells[i].segment], cell.effect, cell.sharedVariance);
  }
  return valuesOf(arms);
}

std::vector<Effect> averageByLevel(const Part& part, std::span<const Effect> arms) {
  std::vector<Average> levels(part.levels);
  for (std::size_t arm = 0; arm < std::min(arms.size(), part.levelOfArm.size()); ++arm) {
    if (const std::optional<std::size_t> level = part.levelOfArm[arm]) {
      levels[*level].add(1, arms[arm], 0);
    }
  }
  return valuesOf(levels);
}

void centre(std::span<Effect> effects) {
  double sum = 0;
  for (const Effect& effect : effects) {
    sum += effect.mean;
  }
  for (Effect& effect : effects) {
    effect.mean -= sum / static_cast<double>(effects.size());
  }
}

}  // namespace banditscope::planning
