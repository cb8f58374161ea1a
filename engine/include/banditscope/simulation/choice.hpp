#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace banditscope {

/// Serving an arm that has the highest mean, or is level with it, exploits.
enum class Choice : std::uint8_t { exploit, explore };

constexpr auto namesOf(Choice /*type*/) {
  return std::to_array<std::string_view>({"exploit", "explore"});
}

}  // namespace banditscope
