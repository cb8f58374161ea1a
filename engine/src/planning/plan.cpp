#include "banditscope/planning/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "banditscope/stats/comparison.hpp"
#include "planning/decide/explain.hpp"
#include "planning/decide/rules.hpp"
#include "planning/decide/verdict.hpp"
#include "planning/results.hpp"

namespace banditscope::planning {
namespace {

constexpr double stoppingCostSends = 1000;

Status statusOf(const PlannedArm& arm, const Ruling& ruling, bool gate) {
  if (ruling.archived) {
    return Status::archived;
  }
  if (gate && !arm.unprovenClaims.empty()) {
    return Status::vetoed;
  }
  return arm.overLimit && !ruling.released ? Status::held : Status::active;
}

/// Decides which cells may compete, and marks them so.
std::vector<PlannedArm> admit(Results& results, const PlanOptions& options) {
  const std::vector<Ruling> rulings = applyRules(results, options);
  const auto burners = findBurners(results.data.cells, results.unsubscribes, options.burnLimit);
  std::vector<PlannedArm> arms(results.data.cells.size());
  std::vector<double> pinned(results.segments.size());
  for (std::size_t i = 0; i < arms.size(); ++i) {
    Cell& cell = results.data.cells[i];
    PlannedArm& arm = arms[i];
    arm.id = results.arms[cell.arm];
    arm.unprovenClaims = unprovenClaims(rulings[i].claims, options.claims);
    if (const std::optional<Count> unsubscribes = results.unsubscribes[i]) {
      arm.burn = burnOf(*unsubscribes, cell.sends + cell.pending);
    }
    arm.overLimit = burners[i];
    arm.status = statusOf(arm, rulings[i], options.gate);
    cell.active = arm.status == Status::active;
    cell.pinned = rulings[i].pinned;
    pinned[cell.segment] += cell.active ? cell.pinned.value_or(0) : 0;
  }
  if (const auto most = std::ranges::max_element(pinned); *most > 1 + 1e-13) {
    const std::string segment = results.segments[static_cast<std::size_t>(most - pinned.begin())];
    throw InvalidInput(
        "rules", {FaultCode::sumTooLarge,
                  "must pin shares that add up to at most 1, not " + spelled(*most) +
                      ", in segment " + inQuotes(segment),
                  {.value = *most, .highest = 1, .noun = "pins in segment " + inQuotes(segment)}});
  }
  return arms;
}

void describeBeliefs(std::vector<PlannedArm>& arms, std::span<const Cell> cells,
                     const Pooled& pooled) {
  const auto reasons = findReasons(cells, pooled.estimates);
  for (std::size_t i = 0; i < arms.size(); ++i) {
    PlannedArm& arm = arms[i];
    arm.base = beliefOf(pooled.estimates[i].logOdds, pooled.estimates[i].variance);
    arm.mean = mean(arm.base);
    arm.interval = credibleInterval(arm.base);
    arm.rawRate = shareOf(cells[i].meetings, cells[i].sends);
    arm.reason = reasons[i];
  }
}

Outlook describePortions(std::vector<PlannedArm>& arms, const Field& field) {
  Outlook outlook;
  double evenRate = 0;
  double floorRate = 0;
  for (std::size_t k = 0; k < field.active.size(); ++k) {
    PlannedArm& arm = arms[field.active[k]];
    const Portion& portion = field.portions[k];
    arm.sends = portion.sends;
    arm.share = portion.share;
    arm.basis = portion.basis;
    arm.pBest = field.contest.pBest[k];
    arm.expectedLoss = std::max(0.0, field.contest.expectedBest - mean(field.rivals[k]));
    outlook.sends += arm.sends;
    outlook.expectedMeetings += arm.sends * arm.mean;
    evenRate += arm.mean / static_cast<double>(field.active.size());
    floorRate += (portion.shareWithoutFloor - portion.share) * arm.mean;
  }
  outlook.evenSplitMeetings = outlook.sends * evenRate;
  outlook.floorCost = outlook.sends * std::max(0.0, floorRate);
  return outlook;
}

void describeVerdict(PlannedSegment& segment, const Judgement& judgement, const Field& field,
                     std::span<const PlannedArm> arms) {
  const PlannedArm& first = arms[field.active[judgement.first]];
  segment.verdict = judgement.verdict;
  segment.stoppingCost = first.expectedLoss.value_or(0) * stoppingCostSends;
  segment.sendsNeeded = judgement.sendsNeeded;
  if (leaderOf(field.contest.pBest)) {
    segment.leader = first.id;
    if (judgement.second) {
      segment.runnerUp = arms[field.active[*judgement.second]].id;
    }
  }
}

/// The field's table, with empty rows and columns for the members that are not active.
std::optional<HeadToHead> beatsAmong(const Members& members, const Field& field) {
  if (members.size() > mostPairedArms) {
    return std::nullopt;
  }
  std::vector<std::size_t> places;
  for (const std::size_t cell : field.active) {
    places.push_back(static_cast<std::size_t>(std::ranges::find(members, cell) - members.begin()));
  }
  HeadToHead beats(members.size(), HeadToHead::value_type(members.size()));
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < places.size(); ++j) {
      beats[places[i]][places[j]] = field.contest.beats[i][j];
    }
  }
  return beats;
}

Pooling describePooling(const Results& results, const Pooled& pooled) {
  Counts all;
  for (const Cell& cell : results.data.cells) {
    all += {.sends = cell.sends, .meetings = cell.meetings};
  }
  const double usualRate = (all.meetings + 0.5) / (all.sends + 1);
  Pooling pooling{.likeness = pooled.likeness, .shared = pooled.shared};
  for (std::size_t week = 0; week < results.weeks.size(); ++week) {
    const double effect = week < pooled.weekEffects.size() ? pooled.weekEffects[week] : 0;
    pooling.weeks.push_back({.start = results.weeks[week],
                             .factor = rateOf(logOddsOf(usualRate) + effect) / usualRate});
  }
  return pooling;
}

void add(Outlook& total, const Outlook& part) {
  total.sends += part.sends;
  total.expectedMeetings += part.expectedMeetings;
  total.evenSplitMeetings += part.evenSplitMeetings;
  total.floorCost += part.floorCost;
}

}  // namespace

Plan plan(std::span<const ResultRow> rows, const PlanOptions& options) {
  Results results = readRows(rows);
  const std::vector<Count> batches = readBatches(results, options);
  require("floor", outside(options.floor, 0, 1));
  require("burnLimit", outside(options.burnLimit, 0, 1));
  std::vector<PlannedArm> arms = admit(results, options);

  const std::span<const Cell> cells = results.data.cells;
  const Pooled pooled = pool(results.data);
  const std::vector<Field> fields = divideBatches(
      cells, pooled, batches, {.goal = options.goal, .floor = options.floor}, Pairs::include);
  const auto contests = static_cast<double>(
      std::ranges::count_if(fields, [](const Field& field) { return field.active.size() > 1; }));
  describeBeliefs(arms, cells, pooled);

  Plan result{.goal = options.goal,
              .floor = options.floor,
              .burnLimit = options.burnLimit,
              .reversals = findReversals(results),
              .pooling = describePooling(results, pooled)};
  for (const Members& members : segmentsInRowOrder(results)) {
    const std::size_t number = cells[members.front()].segment;
    const Field& field = fields[number];
    PlannedSegment segment{.id = results.segments[number],
                           .base = describePortions(arms, field),
                           .beats = beatsAmong(members, field)};
    if (!field.active.empty()) {
      describeVerdict(segment, judge(field, cells, pooled.estimates, contests), field, arms);
    }
    segment.arms.reserve(members.size());
    for (const std::size_t i : members) {
      segment.arms.push_back(std::move(arms[i]));
    }
    add(result.base, segment.base);
    result.segments.push_back(std::move(segment));
  }
  return result;
}

}  // namespace banditscope::planning
