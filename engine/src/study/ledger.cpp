#include "study/ledger.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "banditscope/stats/belief.hpp"

namespace banditscope {
namespace {

constexpr std::size_t sampledRuns = 200;
constexpr double lowRank = 0.1;
constexpr double highRank = 0.9;

using Field = double Score::*;

std::vector<double> column(const Ledger& ledger, Field field) {
  std::vector<double> values(ledger.scores.size());
  std::ranges::transform(ledger.scores, values.begin(), field);
  return values;
}

std::vector<double> differences(const Ledger& ledger, const Ledger& other, Field field) {
  std::vector<double> values(ledger.scores.size());
  std::ranges::transform(ledger.scores, other.scores, values.begin(), std::minus{}, field, field);
  return values;
}

Estimate estimate(std::span<const double> values) {
  // Taken about the first value, so that equal values have exactly that mean and no error.
  const auto count = static_cast<double>(values.size());
  double offsets = 0;
  for (const double value : values) {
    offsets += value - values.front();
  }
  Estimate result{.mean = values.front() + (offsets / count)};
  if (values.size() > 1) {
    double squares = 0;
    for (const double value : values) {
      squares += (value - result.mean) * (value - result.mean);
    }
    result.standardError = std::sqrt(squares / (count - 1) / count);
  }
  return result;
}

Difference difference(std::span<const double> values) {
  const Estimate gap = estimate(values);
  if (!gap.standardError || gap.mean == 0) {
    return {.base = gap};
  }
  // Student's two-sided tail is a Beta probability.
  const auto freedom = static_cast<double>(values.size() - 1);
  const double t = gap.mean / *gap.standardError;
  const double tail =
      probabilityBelow({.alpha = freedom / 2, .beta = 0.5}, freedom / (freedom + (t * t)));
  return {.base = gap, .clear = tail < 0.05};
}

/// The item at the nearest rank. It reorders the items.
template <class Item, class Key = std::identity>
Item atRank(std::vector<Item>& items, double rank, Key key = {}) {
  const auto place = items.begin() + std::lround(rank * static_cast<double>(items.size() - 1));
  std::ranges::nth_element(items, place, {}, key);
  return *place;
}

Spread spreadOf(std::span<const double> regrets) {
  std::vector<Example> runs(regrets.size());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    runs[run] = {.run = run, .regret = regrets[run]};
  }
  const auto at = [&](double rank) {
    return atRank(runs, rank, [](const Example& one) { return std::pair(one.regret, one.run); });
  };
  return {
      .least = at(0), .low = at(lowRank), .median = at(0.5), .high = at(highRank), .most = at(1)};
}

RegretCurve curveOf(const Ledger& ledger) {
  RegretCurve curve{.mean = {0}, .low = {0}, .high = {0}};
  for (std::size_t point = 0; point < ledger.regrets.size(); ++point) {
    std::vector<double> regrets = ledger.regrets[point];
    curve.mean.push_back(ledger.regretSums[point] / static_cast<double>(ledger.scores.size()));
    curve.low.push_back(atRank(regrets, lowRank));
    curve.high.push_back(atRank(regrets, highRank));
  }
  return curve;
}

PolicyResult resultOf(const std::string& id, const Ledger& ledger, const Ledger& even) {
  const std::vector<double> regrets = column(ledger, &Score::regret);
  std::vector<double> gains = differences(ledger, even, &Score::meetings);
  const Difference gained = difference(gains);
  const auto ahead = std::ranges::count_if(gains, [](double gain) { return gain > 0; });
  const auto sample = std::span(regrets).first(std::min(sampledRuns, regrets.size()));
  return {.id = id,
          .regret = estimate(regrets),
          .meetings = estimate(column(ledger, &Score::meetings)),
          .unsubscribes = estimate(column(ledger, &Score::unsubscribes)),
          .foundBest = estimate(column(ledger, &Score::foundBest)),
          .endedOnBest = estimate(column(ledger, &Score::endedOnBest)),
          .gained = gained,
          .gainRange = {atRank(gains, lowRank), atRank(gains, highRank)},
          .lift = shareOf(gained.base.mean, estimate(column(even, &Score::meetings)).mean),
          .aheadOfEven = static_cast<double>(ahead) / static_cast<double>(gains.size()),
          .spread = spreadOf(regrets),
          .curve = curveOf(ledger),
          .sample = {sample.begin(), sample.end()}};
}

}  // namespace

void Ledger::add(const Score& score, std::span<const double> curve) {
  regretSums.resize(curve.size());
  regrets.resize(curve.size());
  for (std::size_t point = 0; point < curve.size(); ++point) {
    regretSums[point] += curve[point];
    if (scores.size() < bandedRuns) {
      regrets[point].push_back(curve[point]);
    }
  }
  scores.push_back(score);
}

StudyResult summarise(const StudyDesign& design, std::span<const Ledger> ledgers) {
  const Ledger& even = ledgers[design.even];
  StudyResult result{.sends = design.sends,
                     .runs = even.scores.size(),
                     .firstSeed = static_cast<double>(design.firstSeed),
                     .memory = design.memory,
                     .weekly = design.weekly,
                     .ticks = {0},
                     .splitGain = estimate(column(even, &Score::splitGain)).mean};
  for (const std::int64_t tick : design.checkpoints) {
    result.ticks.push_back(static_cast<Count>(tick));
  }
  std::size_t best = 0;
  for (std::size_t i = 0; i < design.askedFor; ++i) {
    result.policies.push_back(resultOf(design.entrants[i].policy, ledgers[i], even));
    best = result.policies[i].regret.mean < result.policies[best].regret.mean ? i : best;
  }
  result.best = result.policies[best].id;
  for (std::size_t i = 0; i < design.askedFor; ++i) {
    result.policies[i].behindBest =
        difference(differences(ledgers[i], ledgers[best], &Score::regret));
  }
  if (const auto gated = design.gated) {
    const auto withoutGate = [&](Field field) {
      return difference(differences(ledgers.back(), ledgers[*gated], field));
    };
    result.gate = {.policy = design.entrants[*gated].policy,
                   .meetings = withoutGate(&Score::meetings),
                   .unsubscribes = withoutGate(&Score::unsubscribes)};
  }
  return result;
}

RunColumns columnsOf(const Entrant& entrant, const Ledger& ledger) {
  return {.id = entrant.policy,
          .regret = column(ledger, &Score::regret),
          .meetings = column(ledger, &Score::meetings),
          .unsubscribes = column(ledger, &Score::unsubscribes),
          .foundBest = column(ledger, &Score::foundBest)};
}

}  // namespace banditscope
