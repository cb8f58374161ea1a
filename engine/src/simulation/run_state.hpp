#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "banditscope/simulation/decisions.hpp"
#include "policies/thompson.hpp"
#include "simulation/journal.hpp"
#include "simulation/mean_leader.hpp"
#include "simulation/timeline.hpp"
#include "simulation/trial.hpp"

namespace banditscope {

/// A simulation as it stands at one tick: a trial with Thompson sampling, its score, its newest
/// sends and its history. A copy carries on exactly as the original would.
class RunState {
 public:
  /// The roster must stand at tick 0.
  RunState(Roster roster, std::uint64_t seed);

  void runUntil(std::int64_t end);

  /// Returns whether anything changed. Throws InvalidInput for an action that cannot be taken.
  bool apply(const Intervention& intervention);

  /// Applies those of one tick together. None may fail.
  void applyAll(std::span<const Intervention> interventions);

  [[nodiscard]] std::int64_t ticks() const { return trial_.ticks(); }
  [[nodiscard]] Count vetoes() const { return vetoes_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const Evidence& evidence() const { return trial_.evidence(); }
  [[nodiscard]] const World& world() const { return trial_.world(); }
  [[nodiscard]] const Backlog& backlog() const { return trial_.backlog(); }
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }

  /// Roughly the most memory that a copy takes with today's arms.
  [[nodiscard]] std::size_t bytes() const;

 private:
  template <bool journaling>
  struct Scorer;

  void followRoster();
  void rankMeans();
  void writeEntry(std::int64_t tick, std::size_t segment, std::size_t arm, Choice choice,
                  Outcome outcome);

  Roster roster_;
  Trial<Thompson> trial_;
  std::vector<MeanLeader> meanLeaders_;
  std::vector<Tally> tallies_;
  Count vetoes_ = 0;
  Count vetoesPerTick_ = 0;
  Journal journal_;
  Timeline timeline_;
};

DecisionDetail detailOf(const Simulation& run, const JournalEntry& entry);

}  // namespace banditscope
