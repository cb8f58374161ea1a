#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "banditscope/simulation/roster.hpp"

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

class RunState;

/// Thompson sampling against a hidden truth. Every call that throws InvalidInput leaves the run as
/// it was. A copy is independent. To read a run, see snapshot.hpp, decisions.hpp and history.hpp.
class Simulation {
 public:
  explicit Simulation(Campaign campaign, SimulationOptions options = {});
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(const Simulation& other);
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// The run is the same however its ticks are split into calls.
  void tick(Count count = 1);

  /// Goes back or forward to a tick, by replaying from `replayStart(tick)`. The interventions after
  /// it are then still to come.
  void seek(Count tick);

  /// The latest tick up to this one that `seek` reaches without replaying.
  [[nodiscard]] Count replayStart(Count tick) const;

  void setGate(bool on);
  void archive(const std::string& armId);
  void restore(const std::string& armId);
  void inject(const Arm& arm);
  void setClaimStatus(const std::string& claimId, ClaimStatus status);

  /// Back to the campaign as loaded, with the same seed and no interventions.
  void reset();

  [[nodiscard]] RunRecord record() const;

  [[nodiscard]] std::uint64_t seed() const;
  [[nodiscard]] Count ticks() const;
  [[nodiscard]] const Roster& roster() const;

  /// For the engine's own readers: the type is not public.
  [[nodiscard]] const RunState& state() const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace banditscope
