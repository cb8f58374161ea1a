#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "banditscope/simulation/campaign.hpp"
#include "banditscope/study/result.hpp"

namespace banditscope {

std::vector<std::string> policyIds();

struct StudyOptions {
  std::vector<std::string> policies{"even", "ucb1", "thompson"};
  /// The ticks of each run.
  Count sends = 10'000;
  Count runs = 1'000;
  double seed = 1;
  double epsilon = 0.1;
  double testShare = 0.2;
  /// By default, a fifth of an average segment's sends.
  std::optional<Count> memory;
  /// Whether to run one policy with the Gate off as well, if the Gate blocks an arm.
  bool gateCost = true;
};

/// The runs from `from` up to, but not including, `to`, as numbers that only `Study::add` reads.
struct StudyPart {
  std::size_t from = 0;
  std::size_t to = 0;
  std::vector<double> numbers;
};

struct StudyDesign;

/// A study in pieces, for sharing among threads: any copy of it can perform any runs, and one adds
/// them up. It takes them in order of run, so the result never depends on how they were shared.
class Study {
 public:
  /// Throws InvalidInput for a campaign or options that cannot be run.
  Study(Campaign campaign, const StudyOptions& options);
  explicit Study(StudyDesign design);
  Study(Study&& other) noexcept;
  Study& operator=(Study&& other) noexcept;
  ~Study();

  /// Works on the runs from `from` to `to` for at most `ticks` ticks, and returns those that it
  /// finished, perhaps none. A call that starts where that part ends carries on from there.
  StudyPart perform(std::size_t from, std::size_t to, Count ticks);

  /// Parts may come in any order, but may not overlap.
  void add(StudyPart part);

  /// Performs and adds every run, on this thread. No part may have been added.
  StudyResult performAll();

  /// Covers the runs before the first that is missing; empty if there are none.
  [[nodiscard]] std::optional<StudyResult> result() const;
  [[nodiscard]] std::vector<RunColumns> runs() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A whole study, on this thread.
StudyResult study(Campaign campaign, const StudyOptions& options = {});

}  // namespace banditscope
