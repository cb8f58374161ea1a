#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "banditscope/study/attempt.hpp"
#include "banditscope/study/design.hpp"
#include "banditscope/study/ledger.hpp"
#include "banditscope/study/result.hpp"

namespace banditscope {

/// The runs from `from` up to, but not including, `to`, as numbers that only `Study::add` reads.
struct StudyPart {
  std::size_t from = 0;
  std::size_t to = 0;
  std::vector<double> numbers;
};

/// A study in pieces, for sharing among threads: any copy of it can perform any runs, and one adds
/// them up. It takes them in order of run, so the result never depends on how they were shared.
class Study {
 public:
  /// Throws InvalidInput for a campaign or options that cannot be run.
  Study(Campaign campaign, const StudyOptions& options);

  /// Works on the runs from `from` to `to` for at most `ticks` ticks, and returns those that it
  /// finished, perhaps none. A call that starts where that part ends carries on from there.
  StudyPart perform(std::size_t from, std::size_t to, Count ticks);

  /// Parts may come in any order, but may not overlap.
  void add(StudyPart part);

  /// Covers the runs before the first that is missing; empty if there are none.
  [[nodiscard]] std::optional<StudyResult> result() const;
  [[nodiscard]] std::vector<RunColumns> runs() const;

 private:
  /// How far the run in hand has got.
  struct Progress {
    std::size_t run = 0;
    std::size_t entrant = 0;
    std::size_t checkpoint = 0;
    std::unique_ptr<Attempt> attempt;
    std::vector<double> numbers;
  };

  /// Returns the ticks that it ran.
  std::int64_t advance(std::int64_t mostTicks);
  [[nodiscard]] std::size_t added() const { return ledgers_.front().scores.size(); }

  Roster roster_;
  StudyDesign design_;
  Progress progress_;
  std::vector<Ledger> ledgers_;
  /// Parts that came before their turn, by first run.
  std::map<std::size_t, StudyPart> early_;
};

/// A whole study, on this thread.
StudyResult study(Campaign campaign, const StudyOptions& options = {});

}  // namespace banditscope
