#include "banditscope/study/study.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "banditscope/limits.hpp"

namespace banditscope {
namespace {

/// In a part, each entrant of each run has its regret at every checkpoint, then its score.
using PackedScore = std::array<double, sizeof(Score) / sizeof(double)>;
constexpr std::size_t scoreLength = std::tuple_size_v<PackedScore>;

void checkRange(std::size_t from, std::size_t to, std::size_t runs) {
  require("to", outside(static_cast<double>(to), 0, static_cast<double>(runs)));
  require("from", outside(static_cast<double>(from), 0, static_cast<double>(to)));
}

/// A change just after the last send touches no run, and must not decide which arm was best in it.
Campaign withNoChangeAt(Count end, Campaign campaign) {
  if (campaign.conditions) {
    for (Shift& shift : campaign.conditions->shifts) {
      shift.tick += shift.tick == end ? 1 : 0;
    }
    for (LateArm& late : campaign.conditions->lateArms) {
      late.tick += late.tick == end ? 1 : 0;
    }
  }
  return campaign;
}

}  // namespace

Study::Study(Campaign campaign, const StudyOptions& options)
    : roster_(withNoChangeAt(options.sends, std::move(campaign))),
      design_(roster_, options),
      ledgers_(design_.entrants.size()) {}

StudyPart Study::perform(std::size_t from, std::size_t to, Count ticks) {
  checkRange(from, to, design_.runs);
  require("ticks", notWhole(ticks, 1, limits.studyTotal));
  if (progress_.run != from) {
    progress_ = {.run = from};
  }
  StudyPart part{.from = from, .to = from};
  for (auto left = static_cast<std::int64_t>(ticks); left > 0 && part.to < to;) {
    left -= advance(left);
    if (progress_.entrant == design_.entrants.size()) {
      part.numbers.insert(part.numbers.end(), progress_.numbers.begin(), progress_.numbers.end());
      progress_ = {.run = ++part.to};
    }
  }
  return part;
}

std::int64_t Study::advance(std::int64_t mostTicks) {
  auto& [run, entrant, checkpoint, attempt, numbers] = progress_;
  if (!attempt) {
    roster_.apply({.kind = ActionKind::gate, .on = design_.entrants[entrant].gate});
    roster_.moveTo(0);
    attempt = startAttempt(design_.entrants[entrant].policy, roster_, design_.firstSeed + run,
                           design_.settings);
  }
  const std::int64_t due = design_.checkpoints[checkpoint];
  const std::int64_t ticks = std::min(mostTicks, due - attempt->ticks());
  attempt->runUntil(attempt->ticks() + ticks, roster_);
  if (attempt->ticks() == due) {
    numbers.push_back(attempt->regret());
    ++checkpoint;
  }
  if (checkpoint == design_.checkpoints.size()) {
    const auto score = std::bit_cast<PackedScore>(attempt->finish());
    numbers.insert(numbers.end(), score.begin(), score.end());
    attempt.reset();
    checkpoint = 0;
    ++entrant;
  }
  return ticks;
}

void Study::add(StudyPart part) {
  const std::size_t points = design_.checkpoints.size();
  checkRange(part.from, part.to, design_.runs);
  const std::size_t length = (part.to - part.from) * ledgers_.size() * (points + scoreLength);
  require("numbers", wrongLength(part.numbers.size(), length, length));
  if (part.from == part.to) {
    return;
  }
  const auto next = early_.lower_bound(part.to);
  if (part.from < (next == early_.begin() ? added() : std::prev(next)->second.to)) {
    throw InvalidInput("from", "starts a part with runs that have already been added");
  }
  const std::size_t from = part.from;
  early_.emplace(from, std::move(part));

  while (const auto due = early_.extract(added())) {
    for (std::span<const double> rest = due.mapped().numbers; !rest.empty();) {
      for (Ledger& ledger : ledgers_) {
        PackedScore score{};
        std::ranges::copy(rest.subspan(points, scoreLength), score.begin());
        ledger.add(std::bit_cast<Score>(score), rest.first(points));
        rest = rest.subspan(points + scoreLength);
      }
    }
  }
}

std::optional<StudyResult> Study::result() const {
  return added() > 0 ? std::optional(summarise(design_, ledgers_)) : std::nullopt;
}

std::vector<RunColumns> Study::runs() const {
  std::vector<RunColumns> policies;
  policies.reserve(design_.askedFor);
  for (std::size_t i = 0; i < design_.askedFor; ++i) {
    policies.push_back(columnsOf(design_.entrants[i], ledgers_[i]));
  }
  return policies;
}

StudyResult study(Campaign campaign, const StudyOptions& options) {
  Study whole(std::move(campaign), options);
  for (std::size_t run = 0; run < static_cast<std::size_t>(options.runs); ++run) {
    whole.add(whole.perform(run, run + 1, limits.studyTotal));
  }
  return whole.result().value_or(StudyResult{});
}

}  // namespace banditscope
