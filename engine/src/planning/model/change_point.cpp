#include "planning/model/change_point.hpp"

#include <algorithm>
#include <cmath>

namespace banditscope::planning {
namespace {

/// The size of a step in log-odds: of wear, and of any other.
constexpr double wearMean = -0.55;
constexpr double wearSpread = 0.25;
constexpr double stepSpread = 0.7;

/// Residuals say little beyond this. What they miss of a longer step is found in the next round.
constexpr double longestStep = 2;

/// The chances that a step moves both outcomes alike, and that it moves only a given one of them.
constexpr double togetherChance = 0.7;
constexpr double aloneChance = (1 - togetherChance) / 2;

/// A mean working residual r has a variance that moves with the rate. 2 (√(1 + r) - 1) has not, and
/// is nearer to the change in log-odds. `skew` turns this round for rates above a half.
double stabilised(const Measurement& measured, double skew) {
  const double residual = measured.mean();
  const double root = std::sqrt(std::max(0.1, 1 + (skew * residual)));
  return std::clamp(2 * residual / (1 + root), -longestStep, longestStep);
}

Measurement differenceOf(const Measurement& before, const Measurement& after, double skew) {
  if (std::min(before.weight, after.weight) < 1e-6) {
    return {};
  }
  return Measurement{.weight = before.weight * after.weight / (before.weight + after.weight)}
      .shifted(stabilised(after, skew) - stabilised(before, skew));
}

/// One account of a step. Its posterior weight is `factor` × exp(`exponent`).
struct Account {
  std::size_t point = 0;
  double factor = 0;
  double exponent = 0;
  Normal size;
  ByOutcome<bool> moves{};
  /// The share of the meetings' weight that lies before the step.
  double before = 0;
};

/// Multiplies the account's factor by the Bayes factor of `prior` against a size of 0.
Account weighed(Account account, const Measurement& measured, const Normal& prior) {
  account.size = measured.posterior(prior);
  account.factor *= std::sqrt(account.size.variance / prior.variance);
  account.exponent = ((account.size.mean * account.size.mean / account.size.variance) -
                      (prior.mean * prior.mean / prior.variance)) /
                     2;
  return account;
}

std::vector<Account> accountsOf(std::span<const TrackPoint> track, double fallChance,
                                const ByOutcome<double>& skew) {
  ByOutcome<Measurement> total;
  for (const TrackPoint& point : track) {
    total[0] += point.measured[0];
    total[1] += point.measured[1];
  }
  std::vector<Account> accounts;
  accounts.reserve(track.size() * (total[1].weight > 0 ? 6 : 2));
  ByOutcome<Measurement> before;
  for (std::size_t i = 1; i < track.size(); ++i) {
    ByOutcome<Measurement> steps;
    for (std::size_t k = 0; k < trackedOutcomes; ++k) {
      before[k] += track[i - 1].measured[k];
      steps[k] = differenceOf(before[k], total[k].without(before[k]), skew[k]);
    }
    const auto add = [&](double chance, const Measurement& measured, ByOutcome<bool> moves) {
      Account account{.point = i,
                      .factor = track[i].hazard * chance * fallChance,
                      .moves = moves,
                      .before = before[0].weight / (total[0].weight + 1e-12)};
      accounts.push_back(weighed(account, measured, {wearMean, wearSpread * wearSpread}));
      account.factor = track[i].hazard * chance * (1 - fallChance);
      accounts.push_back(weighed(account, measured, {0, stepSpread * stepSpread}));
    };
    if (total[1].weight > 0) {
      add(aloneChance, steps[0], {true, false});
      add(aloneChance, steps[1], {false, true});
      add(togetherChance, steps[0] += steps[1], {true, true});
    } else {
      add(1, steps[0], {true, false});
    }
  }
  return accounts;
}

}  // namespace

Step findStep(std::span<const TrackPoint> track, double fallChance, const ByOutcome<double>& skew) {
  std::vector<Account> accounts = accountsOf(track, fallChance, skew);
  Step step{.logOdds = -1000, .path = std::vector<ByOutcome<double>>(track.size())};
  double highest = -1000;
  for (const Account& account : accounts) {
    highest = std::max(highest, account.exponent);
  }
  double total = 0;
  for (Account& account : accounts) {
    account.factor *= std::exp(account.exponent - highest);
    total += account.factor;
  }
  if (total <= 0) {
    return step;
  }
  step.logOdds = highest + std::log(total);
  std::vector<double> chances(track.size());
  for (const auto& [point, factor, exponent, size, moves, before] : accounts) {
    const double chance = factor / total;
    step.path[point][1] += moves[1] ? chance * size.mean : 0;
    if (moves[0]) {
      chances[point] += chance;
      step.meetingsChance += chance;
      step.path[point][0] += chance * size.mean;
      step.gap += chance * before * size.mean;
      step.squaredGap += chance * before * before * (size.variance + (size.mean * size.mean));
    }
  }
  step.week =
      track[static_cast<std::size_t>(std::ranges::max_element(chances) - chances.begin())].week;
  for (std::size_t i = 1; i < track.size(); ++i) {
    step.path[i][0] += step.path[i - 1][0];
    step.path[i][1] += step.path[i - 1][1];
  }
  return step;
}

}  // namespace banditscope::planning
