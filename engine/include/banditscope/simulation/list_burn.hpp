#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "banditscope/simulation/advice.hpp"
#include "banditscope/simulation/simulation.hpp"

namespace banditscope {

/// `blip`: over the limit, but chance could explain it. `sustained`: chance could not.
/// `contained`: the total is over the limit only through arms that are no longer sent.
enum class BurnLevel : std::uint8_t { blip, sustained, contained };

constexpr auto namesOf(BurnLevel /*type*/) {
  return std::to_array<std::string_view>({"blip", "sustained", "contained"});
}

struct BurnEvidence {
  Count sends = 0;
  Count unsubscribes = 0;
  double burn = 0;
  /// Of at least this many unsubscribes, if the true rate were exactly the limit.
  double chance = 1;
};

struct Burner {
  BurnEvidence base;
  std::string arm;
  /// Empty when the counts are the arm's over all segments.
  std::optional<std::string> segment;
};

struct ListBurn {
  BurnLevel level = BurnLevel::blip;
  Advice advice = Advice::keepSending;
  double limit = defaultBurnLimit;
  BurnEvidence overall;
  /// The arms that are still sent.
  BurnEvidence eligible;
  /// The eligible arm with the strongest case against it, if that case stands by itself.
  std::optional<Burner> source;
  /// The eligible arms without the source's counts.
  BurnEvidence rest;
};

/// Judges the whole campaign. Empty when there is nothing to report.
std::optional<ListBurn> listBurn(const Simulation& run);

}  // namespace banditscope
