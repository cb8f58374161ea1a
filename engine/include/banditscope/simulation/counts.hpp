#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "banditscope/checks.hpp"

namespace banditscope {

enum class Outcome : std::uint8_t { meeting, unsubscribe, miss };

constexpr auto namesOf(Outcome /*type*/) {
  return std::to_array<std::string_view>({"meeting", "unsubscribe", "miss"});
}

/// List burn above this share of sends draws a warning.
inline constexpr double defaultBurnLimit = 0.005;

struct Counts {
  Count sends = 0;
  Count meetings = 0;
  Count unsubscribes = 0;

  void add(Outcome outcome) {
    sends += 1;
    meetings += static_cast<int>(outcome == Outcome::meeting);
    unsubscribes += static_cast<int>(outcome == Outcome::unsubscribe);
  }

  Counts& operator+=(const Counts& other) {
    sends += other.sends;
    meetings += other.meetings;
    unsubscribes += other.unsubscribes;
    return *this;
  }

  bool operator==(const Counts&) const = default;
};

/// Empty when there is nothing to divide by.
inline std::optional<double> shareOf(Count part, Count whole) {
  return whole > 0 ? std::optional(part / whole) : std::nullopt;
}

}  // namespace banditscope
