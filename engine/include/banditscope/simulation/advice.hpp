#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace banditscope {

/// The least destructive response to a situation.
enum class Advice : std::uint8_t { keepSending, keepGate, turnGateOn, archive, pause, redesign };

constexpr auto namesOf(Advice /*type*/) {
  return std::to_array<std::string_view>(
      {"keep-sending", "keep-gate", "turn-gate-on", "archive", "pause", "redesign"});
}

}  // namespace banditscope
