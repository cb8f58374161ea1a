#pragma once

#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/simulation.hpp"

namespace banditscope {

/// Over all segments, counts that the campaign started from included.
struct Totals {
  Count ticks = 0;
  Count sends = 0;
  Count meetings = 0;
  Count unsubscribes = 0;
  /// Sends whose outcome has not arrived. They are no part of `sends`.
  Count pending = 0;
  Count vetoes = 0;
  double regret = 0;
  Count exploits = 0;
  Count explores = 0;
  std::optional<double> meetingRate;
  std::optional<double> burn;
  double burnLimit = defaultBurnLimit;
  bool burnWarning = false;
  bool gate = true;
  std::size_t activeArms = 0;
  /// The part of the counts that the campaign started from, and the pending sends with the outcomes
  /// that they will have. The run's own sends come to the counts, less the one, plus the other.
  Counts imported;
  Counts awaited;
};

struct Cell {
  std::string id;
  Count sends = 0;
  Count meetings = 0;
  Count unsubscribes = 0;
  Count pending = 0;
  double alpha = 0;
  double beta = 0;
  double mean = 0;
  double pBest = 0;
};

struct SegmentSnapshot {
  std::string id;
  Count sends = 0;
  Count meetings = 0;
  Count unsubscribes = 0;
  Count pending = 0;
  double regret = 0;
  Count exploits = 0;
  Count explores = 0;
  double entropy = 0;
  std::optional<std::string> leader;
  std::vector<Cell> arms;
};

struct ArmState {
  std::string id;
  ArmStatus status = ArmStatus::active;
  std::vector<std::string> unprovenClaims;
};

struct BurnSource {
  std::string segment;
  std::string arm;
  Count sends = 0;
  Count unsubscribes = 0;
  double burn = 0;
};

struct Snapshot {
  Totals base;
  std::vector<ArmState> arms;
  std::vector<SegmentSnapshot> segments;
  /// Up to five cells over the limit, those with the most unsubscribes beyond it first.
  std::vector<BurnSource> burnSources;
};

Totals totals(const Simulation& run);
ArmState armState(const Simulation& run, std::size_t arm);
SegmentSnapshot segmentSnapshot(const Simulation& run, std::size_t segment);
std::vector<BurnSource> burnSources(const Simulation& run);
Snapshot snapshot(const Simulation& run);

}  // namespace banditscope
