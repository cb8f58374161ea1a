#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "banditscope/checks.hpp"
#include "banditscope/stats/belief.hpp"

namespace banditscope {

/// Once `tick` ticks have run, a true meeting rate moves to `factor` times itself: at once, or
/// evenly `over` that many more. Shifts that meet in one rate multiply.
struct Shift {
  /// Left out, these mean every arm and every segment.
  std::optional<std::string> arm;
  std::optional<std::string> segment;
  Count tick = missing;
  Count over = 0;
  double factor = missing;
};

/// An arm that cannot be served until `tick` ticks have run.
struct LateArm {
  std::string arm;
  Count tick = missing;
};

/// A second population that the bandit cannot tell from the rest of its segment.
struct Mixture {
  std::string segment;
  double share = missing;
  /// Its meeting rates by arm id. It answers any other arm as the rest of the segment does.
  std::map<std::string, double> meeting;
};

/// At random moments a random arm gives its place to a new one, which starts with no counts.
struct Turnover {
  /// The mean number of ticks between replacements.
  Count every = missing;
  /// New meeting rates are drawn from this.
  Belief rates;
  /// Whether the first arms are drawn from it too, in place of the campaign's true rates.
  bool atStart = false;
};

/// The ways in which a real campaign is harder than the textbook's.
struct Conditions {
  /// Beliefs are updated once in this many ticks.
  Count batch = 1;
  /// An outcome is known this many ticks after its send.
  Count delay = 0;
  std::vector<Shift> shifts;
  std::vector<LateArm> lateArms;
  std::vector<Mixture> mixtures;
  std::optional<Turnover> turnover;

  /// Whether an outcome ever has to wait.
  [[nodiscard]] bool lags() const { return batch > 1 || delay > 0; }
};

}  // namespace banditscope
