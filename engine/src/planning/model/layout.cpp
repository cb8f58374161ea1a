#include "planning/model/layout.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "planning/decide/ordering.hpp"
#include "planning/model/base_rates.hpp"

namespace banditscope::planning {
namespace {

/// A group costs the cube of its shared arms, so this bound keeps the whole linear in the cells.
constexpr std::size_t mostSharedArms = 100;

/// A union-find over segments that counts the shared arms of each set.
class Partition {
 public:
  explicit Partition(std::size_t segments) : parent_(segments), arms_(segments) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  std::size_t root(std::size_t segment) {
    while (parent_[segment] != segment) {
      segment = parent_[segment] = parent_[parent_[segment]];
    }
    return segment;
  }

  /// Joins the segments of an arm's cells, unless that would make too large a group.
  bool share(std::span<const Cell> cells, const Members& members) {
    std::vector<std::size_t> roots;
    for (const std::size_t cell : members) {
      roots.push_back(root(cells[cell].segment));
    }
    std::ranges::sort(roots);
    roots.erase(std::ranges::unique(roots).begin(), roots.end());
    std::size_t arms = 1;
    for (const std::size_t joined : roots) {
      arms += arms_[joined];
    }
    if (arms > mostSharedArms) {
      return false;
    }
    for (const std::size_t joined : roots) {
      parent_[joined] = roots.front();
    }
    arms_[roots.front()] = arms;
    return true;
  }

 private:
  std::vector<std::size_t> parent_;
  std::vector<std::size_t> arms_;
};

/// By arm. Where not all can be shared, those with the most sends come first.
std::vector<bool> shareArms(std::span<const Cell> cells, Partition& partition) {
  const std::vector<Members> arms = membersBy(cells, &Cell::arm);
  std::vector<Count> sends(arms.size());
  for (const Cell& cell : cells) {
    sends[cell.arm] += cell.sends;
  }
  std::vector<bool> shared(arms.size());
  for (const std::size_t arm : descendingOrder(sends)) {
    shared[arm] = arms[arm].size() > 1 && partition.share(cells, arms[arm]);
  }
  return shared;
}

/// The shared arms and the weeks that some cells touch, numbered in that order.
class TermIndex {
 public:
  TermIndex(std::span<const Cell> cells, const Members& members, const std::vector<bool>& shared) {
    for (const std::size_t i : members) {
      if (shared[cells[i].arm]) {
        arms_.emplace(cells[i].arm, 0);
      }
      for (const WeekCounts& week : cells[i].weeks) {
        if (week.sends > 0) {
          weeks_.emplace(week.week, 0);
        }
      }
    }
    std::size_t next = 0;
    for (Positions* positions : {&arms_, &weeks_}) {
      for (auto& entry : *positions) {
        entry.second = next++;
      }
    }
  }

  using Positions = std::map<std::size_t, std::size_t>;
  [[nodiscard]] const Positions& arms() const { return arms_; }
  [[nodiscard]] const Positions& weeks() const { return weeks_; }

 private:
  Positions arms_;
  Positions weeks_;
};

/// A first guess at a rate: the counts, with a few meetings' worth of the wider rate mixed in.
double leanOn(double wider, Count sends, Count meetings) {
  const double borrowed = 8 / (wider * (1 - wider));
  return std::clamp((meetings + (borrowed * wider)) / (sends + borrowed), 1e-12, 1 - 1e-12);
}

std::vector<Observation> observationsOf(const Cell& cell, const TermIndex& slots, double baseRate) {
  const double rate = leanOn(baseRate, cell.sends, cell.meetings);
  std::vector<Observation> observations;
  observations.reserve(cell.weeks.size() + 1);
  Observation undated{.sends = cell.sends, .meetings = cell.meetings};
  for (const auto& [week, sends, meetings] : cell.weeks) {
    if (sends > 0) {
      observations.push_back(
          {.weekSlot = slots.weeks().at(week), .sends = sends, .meetings = meetings});
      undated.sends -= sends;
      undated.meetings -= meetings;
    }
  }
  if (undated.sends > 0) {
    observations.push_back(undated);
  }
  for (Observation& observation : observations) {
    observation.anchor = observation.fittedLogOdds = logOddsOf(
        observations.size() == 1 ? rate : leanOn(rate, observation.sends, observation.meetings));
  }
  return observations;
}

SegmentModel segmentOf(std::span<const Cell> cells, const Members& members, const TermIndex& slots,
                       const TermIndex& terms, const BaseRate& base) {
  SegmentModel segment{.armSlots = slots.arms().size(), .basePrior = base.prior};
  for (const auto& entry : slots.arms()) {
    segment.terms.push_back(terms.arms().at(entry.first));
  }
  for (const auto& entry : slots.weeks()) {
    segment.terms.push_back(terms.weeks().at(entry.first));
  }
  segment.cells.reserve(members.size());
  for (const std::size_t i : members) {
    const auto slot = slots.arms().find(cells[i].arm);
    segment.cells.push_back(
        {.cell = i,
         .armSlot = slot == slots.arms().end() ? std::nullopt : std::optional(slot->second),
         .observations = observationsOf(cells[i], slots, base.observed)});
  }
  return segment;
}

}  // namespace

std::vector<Group> layOut(std::span<const Cell> cells) {
  const std::vector<Members> segments = membersBy(cells, &Cell::segment);
  const std::vector<BaseRate> bases = baseRates(cells, segments);
  Partition partition(segments.size());
  const std::vector<bool> shared = shareArms(cells, partition);

  std::vector<Members> cellsByRoot(segments.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    cellsByRoot[partition.root(cells[i].segment)].push_back(i);
  }
  std::vector<Group> groups;
  for (const Members& members : cellsByRoot) {
    if (members.empty()) {
      continue;
    }
    const TermIndex terms(cells, members, shared);
    Group& group = groups.emplace_back();
    group.arms = terms.arms().size();
    group.terms.resize(group.arms + terms.weeks().size());
    for (const auto& entry : terms.weeks()) {
      group.weeks.push_back(entry.first);
    }
    for (const std::size_t i : members) {
      const std::size_t number = cells[i].segment;
      if (const Members& own = segments[number]; own.front() == i) {
        group.segments.push_back(
            segmentOf(cells, own, TermIndex(cells, own, shared), terms, bases[number]));
      }
    }
  }
  return groups;
}

}  // namespace banditscope::planning
