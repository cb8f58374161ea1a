#pragma once

namespace banditscope::planning {

/// What the model believes before it sees any results. Spreads are standard deviations in log-odds,
/// and each is the middle of a range from which the results choose.
struct Priors {
  /// Whether segments learn from each other.
  bool pooling = true;
  /// The rate that is assumed before there are any results.
  double rate = 0.03;
  /// How far a segment's arms differ.
  double armSpread = 0.28;
  /// How far weeks differ.
  double weekSpread = 0.2;
  /// The chance that a segment is unlike the rest.
  double exceptionChance = 0.06;
  /// The chance, in each week, that an arm's rate moves for good.
  double changeChance = 0.02;
  /// The chance that replies predict meetings.
  double earlyLinkChance = 0.8;
  /// The median of the days from a send to its meeting.
  double delayDays = 7;
};

/// Throws InvalidInput, naming the field under `priors`, for a value that is out of range.
void checkPriors(const Priors& priors);

}  // namespace banditscope::planning
