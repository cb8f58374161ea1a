#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "banditscope/simulation/roster.hpp"
#include "policies/thompson.hpp"
#include "simulation/journal.hpp"
#include "simulation/mean_leader.hpp"
#include "simulation/timeline.hpp"
#include "simulation/trial.hpp"

namespace banditscope {

struct SimulationOptions {
  double seed = 1;
  /// Applied as the run reaches each one's tick. Intervening by hand drops those still to come.
  std::vector<Intervention> interventions;
};

/// All that is needed to repeat a run.
struct RunRecord {
  Campaign campaign;
  double seed = 1;
  Count ticks = 0;
  std::vector<Intervention> interventions;
};

/// Thompson sampling against a hidden truth. Every call that throws InvalidInput leaves the run as
/// it was. To read a run, see snapshot.hpp, decisions.hpp and history.hpp.
class Simulation {
 public:
  explicit Simulation(Campaign campaign, SimulationOptions options = {});

  /// The run is the same however its ticks are split into calls.
  void tick(Count count = 1);

  void setGate(bool on);
  void archive(const std::string& armId);
  void restore(const std::string& armId);
  void inject(const Arm& arm);
  void setClaimStatus(const std::string& claimId, ClaimStatus status);

  /// Back to the campaign as loaded, with the same seed and no interventions.
  void reset();

  [[nodiscard]] RunRecord record() const;

  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  [[nodiscard]] Count ticks() const { return static_cast<Count>(trial_.ticks()); }
  [[nodiscard]] Count vetoes() const { return vetoes_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  [[nodiscard]] const Evidence& evidence() const { return trial_.evidence(); }
  [[nodiscard]] const World& world() const { return trial_.world(); }
  [[nodiscard]] std::span<const Tally> tallies() const { return tallies_; }
  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] Moment now() const;

 private:
  template <bool journaling>
  struct Scorer;

  void intervene(Intervention intervention);
  void applyDueInterventions();
  void followRoster();
  void rankMeans();
  void writeEntry(std::int64_t tick, std::size_t segment, std::size_t arm, Choice choice,
                  Outcome outcome);

  Campaign loaded_;
  std::uint64_t seed_;
  Roster roster_;
  Trial<Thompson> trial_;
  std::vector<MeanLeader> meanLeaders_;
  std::vector<Tally> tallies_;
  std::vector<Intervention> interventions_;
  std::size_t applied_ = 0;
  Count vetoes_ = 0;
  Count vetoesPerTick_ = 0;
  Journal journal_;
  Timeline timeline_;
};

}  // namespace banditscope
