#include "planning/model/base_rates.hpp"

#include <algorithm>

#include "banditscope/simulation/counts.hpp"

namespace banditscope::planning {
namespace {

/// The rate assumed before there are any results at all.
constexpr double rateWithoutResults = 0.03;
/// Variances in log-odds: of the campaign's level, and between segments before and after the data.
constexpr double levelVariance = 1.5 * 1.5;
constexpr double usualSpread = 0.6 * 0.6;
constexpr double leastSpread = 0.35 * 0.35;
/// How many segments' worth of weight `usualSpread` has.
constexpr double usualSpreadWeight = 2;

/// The counts, with half a meeting's worth of the wider rate mixed in.
double smoothedRate(const Counts& counts, double wider) {
  const double borrowed = 0.5 / std::min(wider, 1 - wider);
  return (counts.meetings + (borrowed * wider)) / (counts.sends + borrowed);
}

struct Measured {
  double logOdds;
  double precision;

  [[nodiscard]] double weight(double spread) const {
    return precision / (1 + (precision * spread));
  }
};

/// What some segments say about the campaign's level.
struct Level {
  double weight;
  double score;

  [[nodiscard]] double mean() const { return score / weight; }
};

Level levelOf(std::span<const Measured> segments, double centre, double spread) {
  Level level{.weight = 1 / levelVariance, .score = centre / levelVariance};
  for (const Measured& segment : segments) {
    level.weight += segment.weight(spread);
    level.score += segment.weight(spread) * segment.logOdds;
  }
  return level;
}

/// By moments, each segment counting as far as it is well measured.
double spreadOf(std::span<const Measured> segments, double centre) {
  const double level = levelOf(segments, centre, usualSpread).mean();
  double sum = usualSpreadWeight * usualSpread;
  double count = usualSpreadWeight;
  for (const Measured& segment : segments) {
    if (segment.precision > 0) {
      const double reliability = segment.weight(usualSpread) * usualSpread;
      const double gap = segment.logOdds - level;
      sum += reliability * reliability * ((gap * gap) - (1 / segment.precision));
      count += reliability * reliability;
    }
  }
  return std::max(leastSpread, sum / count);
}

}  // namespace

std::vector<BaseRate> baseRates(std::span<const Cell> cells, std::span<const Members> segments) {
  Counts all;
  std::vector<Counts> totals(segments.size());
  for (const Cell& cell : cells) {
    const Counts counts{.sends = cell.sends, .meetings = cell.meetings};
    totals[cell.segment] += counts;
    all += counts;
  }
  const double campaignRate = smoothedRate(all, rateWithoutResults);
  std::vector<BaseRate> bases;
  std::vector<Measured> measured;
  for (const Counts& counts : totals) {
    const double observed = smoothedRate(counts, campaignRate);
    bases.push_back({.observed = observed});
    measured.push_back(
        {.logOdds = logOddsOf(observed), .precision = counts.sends * observed * (1 - observed)});
  }
  const double centre = logOddsOf(campaignRate);
  const double spread = spreadOf(measured, centre);
  const Level level = levelOf(measured, centre, spread);
  for (std::size_t i = 0; i < bases.size(); ++i) {
    const double own = measured[i].weight(spread);
    const Level others{.weight = level.weight - own,
                       .score = level.score - (own * measured[i].logOdds)};
    bases[i].prior = {.mean = others.mean(), .variance = spread + (1 / others.weight)};
  }
  return bases;
}

}  // namespace banditscope::planning
