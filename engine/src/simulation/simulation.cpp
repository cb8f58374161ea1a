#include "banditscope/simulation/simulation.hpp"

#include <algorithm>
#include <utility>

#include "banditscope/limits.hpp"

namespace banditscope {
namespace {

/// Tries every intervention on a copy of the roster, so that none can fail in the middle of a tick.
void rehearse(Roster roster, std::span<const Intervention> interventions) {
  require("interventions", wrongLength(interventions.size(), 0, limits.interventions));
  Count earliest = 0;
  for (std::size_t i = 0; i < interventions.size(); ++i) {
    try {
      require("tick", notWhole(interventions[i].tick, earliest, limits.ticks));
      roster.apply(interventions[i]);
    } catch (const InvalidInput& error) {
      throw InvalidInput(element("interventions", i) + "." + error.problem().field,
                         error.problem().reason);
    }
    earliest = interventions[i].tick;
  }
}

}  // namespace

Simulation::Simulation(Campaign campaign, SimulationOptions options)
    : loaded_(std::move(campaign)),
      seed_(checkedSeed(options.seed)),
      roster_(loaded_),
      trial_(roster_, seed_),
      tallies_(loaded_.segments.size()),
      interventions_(std::move(options.interventions)) {
  if (!interventions_.empty()) {
    rehearse(roster_, interventions_);
  }
  rankMeans();
  timeline_.add(now());
  applyDueInterventions();
}

template <bool journaling>
struct Simulation::Scorer : Onlooker {
  explicit Scorer(Simulation* simulation) : run(simulation) {}

  void begins(std::int64_t ticks) {
    run->vetoes_ += run->vetoesPerTick_ * static_cast<Count>(ticks);
  }

  [[gnu::always_inline]] void sent(std::int64_t tick, std::size_t segment, std::size_t arm,
                                   Outcome outcome) {
    const Choice choice = run->meanLeaders_[segment].classify(run->evidence(), arm);
    Tally& tally = run->tallies_[segment];
    tally.sends += 1;
    tally.explores += static_cast<int>(choice == Choice::explore);
    tally.regret += run->world().regret(segment, arm);
    if constexpr (journaling) {
      run->writeEntry(tick, segment, arm, choice, outcome);
    }
  }

  [[gnu::always_inline]] void learnt(std::size_t segment, std::size_t arm) {
    run->meanLeaders_[segment].update(run->evidence(), arm);
  }

  void rearranged() { run->rankMeans(); }

  Simulation* run;
};

void Simulation::tick(Count count) {
  require("count", notWhole(count, 0, limits.ticks - ticks()));
  const std::int64_t end = trial_.ticks() + static_cast<std::int64_t>(count);
  timeline_.makeRoomUntil(end);
  while (trial_.ticks() < end) {
    const std::int64_t calmUntil =
        applied_ < interventions_.size()
            ? std::min(end, static_cast<std::int64_t>(interventions_[applied_].tick))
            : end;
    const std::int64_t stop = std::min(calmUntil, timeline_.nextDue(trial_.ticks()));
    // Only the sends that can end up in the journal are written to it.
    const std::int64_t journalFrom = calmUntil - static_cast<std::int64_t>(Journal::capacity);
    trial_.runUntil(std::min(journalFrom, stop), roster_, Scorer<false>(this));
    trial_.runUntil(stop, roster_, Scorer<true>(this));
    if (timeline_.isDue(stop)) {
      timeline_.add(now());
    }
    applyDueInterventions();
  }
}

void Simulation::writeEntry(std::int64_t tick, std::size_t segment, std::size_t arm, Choice choice,
                            Outcome outcome) {
  const Race& race = trial_.experiment().policy().race(segment);
  const std::span<const ArmStatus> statuses = roster_.statuses();

  JournalEntry& entry = journal_.append();
  entry.tick = static_cast<Count>(tick);
  entry.segment = segment;
  entry.arm = arm;
  entry.choice = choice;
  entry.meanLeader = choice == Choice::exploit ? arm : meanLeaders_[segment].leader();
  entry.bar = race.bar();
  entry.arms.resize(statuses.size());
  for (std::size_t each = 0; each < statuses.size(); ++each) {
    entry.arms[each] = {.belief = evidence().belief(segment, each),
                        .status = statuses[each],
                        .odds = race.lastDraw(each)};
  }
  entry.winningOdds = entry.arms[arm].odds.value_or(0);
  entry.outcome = outcome;
  Counts after = evidence().counts(segment, arm);
  if (trial_.backlog().lags()) {
    entry.countedAt = static_cast<Count>(trial_.backlog().dueAt(tick));
  } else {
    after.add(outcome);
  }
  entry.after = evidence().beliefFrom(after);
  entry.pBestAfter.reset();
}

void Simulation::setGate(bool on) { intervene({.kind = ActionKind::gate, .on = on}); }

void Simulation::archive(const std::string& armId) {
  intervene({.kind = ActionKind::archive, .armId = armId});
}

void Simulation::restore(const std::string& armId) {
  intervene({.kind = ActionKind::restore, .armId = armId});
}

void Simulation::inject(const Arm& arm) { intervene({.kind = ActionKind::inject, .arm = arm}); }

void Simulation::setClaimStatus(const std::string& claimId, ClaimStatus status) {
  intervene({.kind = ActionKind::claim, .claimId = claimId, .status = status});
}

void Simulation::reset() { *this = Simulation(loaded_, {.seed = static_cast<double>(seed_)}); }

void Simulation::intervene(Intervention intervention) {
  require("interventions", wrongLength(applied_ + 1, 0, limits.interventions));
  if (!roster_.apply(intervention)) {
    return;
  }
  intervention.tick = ticks();
  interventions_.resize(applied_++);
  interventions_.push_back(std::move(intervention));
  followRoster();
}

void Simulation::applyDueInterventions() {
  bool changed = false;
  for (; applied_ < interventions_.size() && interventions_[applied_].tick == ticks(); ++applied_) {
    changed = roster_.apply(interventions_[applied_]) || changed;
  }
  if (changed) {
    followRoster();
  }
}

void Simulation::followRoster() {
  trial_.follow(roster_);
  rankMeans();
}

void Simulation::rankMeans() {
  vetoesPerTick_ = static_cast<Count>(roster_.vetoedCount());
  meanLeaders_.clear();
  for (std::size_t segment = 0; segment < tallies_.size(); ++segment) {
    meanLeaders_.emplace_back(evidence(), segment);
  }
}

Moment Simulation::now() const {
  return {.tick = trial_.ticks(), .evidence = evidence(), .tallies = tallies_};
}

RunRecord Simulation::record() const {
  const auto applied = std::span(interventions_).first(applied_);
  return {.campaign = loaded_,
          .seed = static_cast<double>(seed_),
          .ticks = ticks(),
          .interventions = {applied.begin(), applied.end()}};
}

}  // namespace banditscope
