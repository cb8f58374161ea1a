#include "banditscope/planning/decide/assign.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "banditscope/limits.hpp"
#include "banditscope/stats/random.hpp"
#include "planning/results.hpp"

namespace banditscope::planning {
namespace {

std::string identityOf(std::string_view id) {
  constexpr std::string_view spaces = " \t\r\n";
  id.remove_prefix(std::min(id.size(), id.find_first_not_of(spaces)));
  std::string identity(id.substr(0, id.find_last_not_of(spaces) + 1));
  for (char& letter : identity) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return identity;
}

/// A random word that depends only on the seed and the text, through its FNV-1a hash.
std::uint64_t lotFor(std::string_view text, std::uint64_t seed) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  }
  return Random(seed, Stream::decisions, hash).word();
}

/// Running totals of the arms' sends or, for an empty batch, of their shares.
std::vector<double> boundsOf(const SplitSegment& segment, const std::string& field) {
  const bool hasSends =
      std::ranges::any_of(segment.arms, [](const SplitArm& arm) { return arm.sends > 0; });
  std::vector<double> bounds;
  for (const SplitArm& arm : segment.arms) {
    const std::string armField = element(field + ".arms", bounds.size());
    require(armField + ".sends", notWhole(arm.sends, 0, limits.count));
    require(armField + ".share", outside(arm.share, 0, 1 + 1e-9));
    bounds.push_back(hasSends ? arm.sends : arm.share);
  }
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
  return bounds;
}

struct Ticket {
  std::uint64_t lot;
  std::size_t prospect;
};

struct Queue {
  std::vector<double> bounds;
  std::vector<Ticket> tickets;

  [[nodiscard]] bool isBlocked() const { return bounds.empty() || bounds.back() == 0; }
};

// Systematic sampling of people in random order: everyone has the plan's chance of each arm, and
// each arm's count is within one of its due.
void deal(Queue& queue, const SplitSegment& segment, std::uint64_t seed, Assignment& assignment) {
  std::ranges::stable_sort(queue.tickets, {}, &Ticket::lot);
  // Drawn afresh for each list, so that many short lists do not all favour one arm.
  const std::uint64_t word = Random(seed, Stream::outcomes, queue.tickets.front().lot).word();
  double position = (static_cast<double>(word >> 44U) + 0.5) * 0x1p-20;
  const double step = queue.bounds.back() / static_cast<double>(queue.tickets.size());
  std::size_t arm = 0;
  for (const Ticket& ticket : queue.tickets) {
    while (position * step >= queue.bounds[arm] && queue.bounds[arm] < queue.bounds.back()) {
      ++arm;
    }
    assignment.arms[ticket.prospect] = segment.arms[arm].id;
    position += 1;
  }
}

}  // namespace

Assignment assign(const Split& split, std::span<const Prospect> prospects,
                  const AssignOptions& options) {
  const std::uint64_t seed = checkedSeed(options.seed);
  require("plan.segments", wrongLength(split.segments.size(), 1, limits.resultRows));
  require("prospects", wrongLength(prospects.size(), 0, limits.prospects));
  Names segments;
  std::vector<Queue> queues;
  for (const SplitSegment& segment : split.segments) {
    const std::string field = element("plan.segments", queues.size());
    if (segments.add(segment.id) != queues.size()) {
      throw InvalidInput(field + ".id", "repeats the segment " + inQuotes(segment.id));
    }
    queues.push_back({.bounds = boundsOf(segment, field)});
  }

  Assignment assignment;
  assignment.arms.resize(prospects.size());
  assignment.skipped.resize(prospects.size());
  std::unordered_set<std::string> seen(prospects.size());
  for (std::size_t i = 0; i < prospects.size(); ++i) {
    const auto [identity, isNew] = seen.insert(identityOf(prospects[i].id));
    const std::optional<std::size_t> segment = segments.find(prospects[i].segment);
    if (identity->empty()) {
      assignment.skipped[i] = Skip::noId;
    } else if (!isNew) {
      assignment.skipped[i] = Skip::repeat;
    } else if (!segment) {
      assignment.skipped[i] = Skip::unknownSegment;
    } else if (queues[*segment].isBlocked()) {
      assignment.skipped[i] = Skip::blocked;
    } else {
      queues[*segment].tickets.push_back({.lot = lotFor(*identity, seed), .prospect = i});
    }
  }
  for (std::size_t i = 0; i < queues.size(); ++i) {
    if (!queues[i].tickets.empty()) {
      deal(queues[i], split.segments[i], seed, assignment);
    }
  }
  return assignment;
}

}  // namespace banditscope::planning
