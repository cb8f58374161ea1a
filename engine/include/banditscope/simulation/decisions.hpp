#pragma once

#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/choice.hpp"
#include "banditscope/simulation/simulation.hpp"

namespace banditscope {

/// How many of the newest sends a run remembers.
inline constexpr std::size_t journalLength = 200;

struct Decision {
  Count tick = 0;
  std::string segment;
  std::string arm;
  Choice choice = Choice::exploit;
  double draw = 0;
  Outcome outcome = Outcome::miss;
  /// The tick after which a late outcome is counted, and whether that is still to come.
  std::optional<Count> countedAt;
  bool pending = false;
};

struct DecisionFilter {
  std::optional<std::string> segment;
  std::optional<std::string> arm;
  std::optional<Choice> choice;
  std::optional<Outcome> outcome;
  Count after = 0;
  Count limit = journalLength;
};

/// An arm as it stood just before a decision.
struct Contender {
  std::string id;
  ArmStatus status = ArmStatus::active;
  double alpha = 0;
  double beta = 0;
  double mean = 0;
  std::optional<double> draw;
};

struct DecisionDetail {
  Decision base;
  std::vector<Contender> arms;
  std::string meanLeader;
  Belief before;
  Belief after;
};

/// The served arm just after a decision.
struct Drift {
  Count tick = 0;
  std::string segment;
  std::string arm;
  Outcome outcome = Outcome::miss;
  std::optional<Count> countedAt;
  double kl = 0;
  double mean = 0;
  double pBest = 0;
};

/// Decisions as columns; `segment` and `arm` index the campaign's lists.
struct Trace {
  std::vector<Count> tick;
  std::vector<std::size_t> segment;
  std::vector<std::size_t> arm;
  std::vector<Choice> choice;
  std::vector<double> draw;
  std::vector<Outcome> outcome;
  /// The tick after which each outcome is counted: its own, unless results come late.
  std::vector<Count> countedAt;
};

/// From the journal, newest first.
std::vector<Decision> decisions(const Simulation& run, const DecisionFilter& filter = {});

/// Any past tick, replayed if it has left the journal. Empty if that tick sent nothing.
std::optional<DecisionDetail> decisionAt(const Simulation& run, Count tick);

inline constexpr Count driftLength = 50;

/// Newest first.
std::vector<Drift> drift(const Simulation& run, Count limit = driftLength);

/// Runs `count` ticks and lists every send.
Trace trace(Simulation& run, Count count);

}  // namespace banditscope
