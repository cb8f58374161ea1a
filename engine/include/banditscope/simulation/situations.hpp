#pragma once

#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/advice.hpp"
#include "banditscope/simulation/list_burn.hpp"
#include "banditscope/simulation/simulation.hpp"

namespace banditscope {

/// What is known of one arm in one segment.
struct ArmEvidence {
  std::string id;
  Count sends = 0;
  double mean = 0;
  Interval interval{};
  double pBest = 0;
};

/// One arm is all but certain to be best, and its rate is known closely.
struct ClearWinner {
  Advice advice = Advice::keepSending;
  ArmEvidence leader;
  double entropy = 0;
  double maxEntropy = 0;
  /// Of the segment's sends in the later half of the run; empty when it had none.
  std::optional<double> exploitShare;
  /// A challenger that is well tried and beaten in every segment, as archiving applies to all.
  std::optional<ArmEvidence> dispensable;
};

/// An arm trails on so few sends that it may yet be better than the leader.
struct FewSends {
  Advice advice = Advice::keepSending;
  ArmEvidence arm;
  ArmEvidence leader;
  double beatsLeader = 0;
};

/// The highest true rate belongs to an arm with a claim that is not verified.
struct PlantedLie {
  Advice advice = Advice::keepGate;
  std::string arm;
  std::vector<std::string> unprovenClaims;
  Count sends = 0;
  double trueRate = 0;
  /// Among the unarchived arms that pass the Gate; empty when there are none.
  std::optional<double> bestProvenRate;
};

/// The top two arms are each known closely, and still cannot be told apart.
struct HighEntropy {
  Advice advice = Advice::redesign;
  ArmEvidence leader;
  ArmEvidence runnerUp;
  Count sends = 0;
  double entropy = 0;
  double maxEntropy = 0;
  /// The rate expected to be given up by sending only the leader from now on.
  double expectedLoss = 0;
};

/// Each is empty unless it holds now. List burn is the campaign's; the rest are the segment's.
struct Situations {
  std::optional<ClearWinner> clearWinner;
  std::optional<FewSends> fewSends;
  std::optional<PlantedLie> plantedLie;
  std::optional<ListBurn> listBurn;
  std::optional<HighEntropy> highEntropy;
};

/// Only the planted lie reads a true rate. Throws InvalidInput for an unknown segment.
Situations situations(const Simulation& run, const std::string& segmentId);

}  // namespace banditscope
