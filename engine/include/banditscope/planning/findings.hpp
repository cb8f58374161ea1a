#pragma once

// These types are the JavaScript API's, field for field: bindings/types/findings.ts describes them.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "banditscope/stats/belief.hpp"

namespace banditscope::planning {

enum class Verdict : std::uint8_t { tooEarly, keepTesting, winner, tied, blocked };

constexpr auto namesOf(Verdict /*type*/) {
  return std::to_array<std::string_view>(
      {"too-early", "keep-testing", "winner", "tied", "blocked"});
}

/// What stands between the results and a winner or a tie.
enum class Missing : std::uint8_t {
  outcomes,
  sends,
  ownResults,
  sideBySide,
  moreWeeks,
  steadyWeeks,
  soundDelivery,
  sharedArms
};

constexpr auto namesOf(Missing /*type*/) {
  return std::to_array<std::string_view>({"outcomes", "sends", "own-results", "side-by-side",
                                          "more-weeks", "steady-weeks", "sound-delivery",
                                          "shared-arms"});
}

enum class Confidence : std::uint8_t { unclear, likely, veryLikely };

constexpr auto namesOf(Confidence /*type*/) {
  return std::to_array<std::string_view>({"unclear", "likely", "very-likely"});
}

constexpr Confidence confidenceIn(double pBest) {
  if (pBest >= 0.95) {
    return Confidence::veryLikely;
  }
  return pBest >= 0.7 ? Confidence::likely : Confidence::unclear;
}

struct Margin {
  double lift = 1;
  Interval interval{};
};

struct Judgement {
  Verdict verdict = Verdict::blocked;
  std::optional<std::string> leader;
  std::optional<std::string> runnerUp;
  Confidence confidence = Confidence::unclear;
  std::optional<Margin> margin;
  std::optional<Missing> missing;
  std::optional<std::string> against;
  bool singleBatch = false;
  std::optional<Count> sendsNeeded;
  std::optional<double> weeksNeeded;
};

struct OverallArm {
  std::string id;
  double mean = 0;
  Interval interval{};
  double pBest = 0;
};

struct Overall {
  Judgement base;
  std::vector<OverallArm> arms;
  std::vector<std::string> exceptions;
};

struct PartLevel {
  std::string id;
  Margin base;
  double pBest = 0;
};

struct PlannedPart {
  std::string name;
  std::optional<std::string> leader;
  Confidence confidence = Confidence::unclear;
  std::vector<PartLevel> levels;
};

struct Gain {
  double mean = 0;
  Interval interval{};
};

enum class CheckKind : std::uint8_t {
  mailbox,
  week,
  delivery,
  wear,
  unsteady,
  noOverlap,
  listBurn
};

constexpr auto namesOf(CheckKind /*type*/) {
  return std::to_array<std::string_view>(
      {"mailbox", "week", "delivery", "wear", "unsteady", "no-overlap", "list-burn"});
}

enum class Measure : std::uint8_t { meetings, replies, delivered, unsubscribes };

constexpr auto namesOf(Measure /*type*/) {
  return std::to_array<std::string_view>({"meetings", "replies", "delivered", "unsubscribes"});
}

struct Check {
  CheckKind kind = CheckKind::mailbox;
  std::string subject;
  Measure measure = Measure::meetings;
  Count count = 0;
  Count people = 0;
  double observed = 0;
  double expected = 0;
  std::vector<std::string> weeks;
  std::vector<std::string> segments;
  std::optional<std::string> arm;
  bool ongoing = true;
  bool leftOut = false;
  double cost = 0;
};

struct SegmentYield {
  std::string id;
  double rate = 0;
  Interval interval{};
};

struct ArmTrend {
  std::string id;
  std::vector<Count> reached;
  std::vector<Count> meetings;
  std::vector<std::optional<double>> rate;
};

struct Trends {
  std::vector<std::string> weeks;
  std::vector<ArmTrend> arms;
};

}  // namespace banditscope::planning
