#include "policies/planned.hpp"

#include <algorithm>
#include <cmath>

#include "banditscope/planning/decide/allocate.hpp"
#include "banditscope/planning/decide/burn.hpp"
#include "policies/highest.hpp"

namespace banditscope {
namespace {

constexpr double weeksInRun = 26;

}  // namespace

Planned::Planned(const PolicySettings& settings)
    : weekLength_(std::ceil(settings.sends / weeksInRun / settings.batch) * settings.batch) {
  for (const double share : settings.traffic) {
    weekSends_.push_back(std::max(1.0, std::round(share * weekLength_)));
  }
}

void Planned::restart(const Evidence& evidence) {
  splits_.clear();
  const std::size_t segments = evidence.segmentCount();
  const std::size_t known = data_.cells.size();
  data_.cells.resize(evidence.armCount() * segments);
  for (std::size_t i = 0; i < data_.cells.size(); ++i) {
    const Counts& counts = evidence.counts(i % segments, i / segments);
    if (i >= known || counts.sends == 0) {
      data_.cells[i] = {.segment = i % segments,
                        .arm = i / segments,
                        .sends = counts.sends,
                        .meetings = counts.meetings};
    }
  }
}

std::size_t Planned::favourite(const Evidence& evidence, std::size_t segment, Random& random) {
  if (splits_.empty()) {
    plan(evidence);
  }
  return highest(evidence.eligible(), random, [&](std::size_t arm) {
    return planned_[(arm * evidence.segmentCount()) + segment];
  });
}

/// The outcomes that have arrived since the last plan make one week.
void Planned::noteCounts(const Evidence& evidence) {
  for (planning::Cell& cell : data_.cells) {
    const Counts& counts = evidence.counts(cell.segment, cell.arm);
    if (counts.sends > cell.sends) {
      cell.weeks.push_back({.week = week_,
                            .sends = counts.sends - cell.sends,
                            .meetings = counts.meetings - cell.meetings});
    }
    cell.sends = counts.sends;
    cell.meetings = counts.meetings;
    cell.pending = evidence.pending(cell.segment, cell.arm);
  }
  ++week_;
}

/// A policy has to send something, so a segment in which every arm burns holds none.
void Planned::holdBurners(const Evidence& evidence) {
  std::vector<std::optional<Count>> unsubscribes;
  for (planning::Cell& cell : data_.cells) {
    cell.active = false;
    unsubscribes.emplace_back(evidence.counts(cell.segment, cell.arm).unsubscribes);
  }
  const auto burners = planning::findBurners(data_.cells, unsubscribes, defaultBurnLimit);
  for (std::size_t segment = 0; segment < evidence.segmentCount(); ++segment) {
    const auto cellOf = [&](std::size_t arm) { return (arm * evidence.segmentCount()) + segment; };
    const auto burns = [&](std::size_t arm) { return burners[cellOf(arm)].has_value(); };
    const bool allBurn = std::ranges::all_of(evidence.eligible(), burns);
    for (const std::size_t arm : evidence.eligible()) {
      data_.cells[cellOf(arm)].active = allBurn || !burns(arm);
    }
  }
}

void Planned::plan(const Evidence& evidence) {
  noteCounts(evidence);
  holdBurners(evidence);
  planned_ = planning::allocate(data_, weekSends_);
  std::vector<double> weights(evidence.armCount());
  for (std::size_t segment = 0; segment < evidence.segmentCount(); ++segment) {
    for (std::size_t arm = 0; arm < weights.size(); ++arm) {
      weights[arm] = planned_[(arm * evidence.segmentCount()) + segment];
    }
    splits_.emplace_back(weights);
  }
}

}  // namespace banditscope
