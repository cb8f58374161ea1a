#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "banditscope/checks.hpp"
#include "banditscope/results/identity.hpp"

namespace banditscope::planning {

struct SplitArm {
  std::string id;
  Count sends = missing;
  double share = 0;
};

struct SplitSegment {
  std::string id;
  std::vector<SplitArm> arms;
};

/// The part of a plan that an assignment needs.
struct Split {
  std::vector<SplitSegment> segments;
};

struct Prospect {
  /// An address or an id, told from others as `results::identify` does.
  std::string id;
  std::string segment;
};

enum class Skip : std::uint8_t {
  repeat,
  noId,
  unknownSegment,
  blocked,
  noAddress,
  unsubscribed,
  reached,
  bounced,
  noSends
};

constexpr auto namesOf(Skip /*type*/) {
  return std::to_array<std::string_view>({"repeat", "no-id", "unknown-segment", "blocked",
                                          "no-address", "unsubscribed", "reached", "bounced",
                                          "no-sends"});
}

/// Both lists follow the prospects; at each position exactly one of them is empty.
struct Assignment {
  std::vector<std::optional<std::string>> arms;
  std::vector<std::optional<Skip>> skipped;
};

struct AssignOptions {
  double seed = 1;
  /// The `people` of earlier results, of whom none who was mailed or has left gets an arm.
  std::vector<std::string> people;
  /// Whether an id must be an address that mail can be sent to.
  bool addresses = false;
  /// Whether a plan with no sends at all is followed by its shares.
  bool byShares = true;
};

/// Gives each person one arm at random, in the plan's proportions. Throws InvalidInput for a split
/// with impossible numbers or a repeated segment, a bad seed, or too many prospects.
Assignment assign(const Split& split, std::span<const Prospect> prospects,
                  const AssignOptions& options = {}, const results::Unicode& unicode = {});

}  // namespace banditscope::planning
