#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace banditscope {

enum class ClaimStatus : std::uint8_t { verified, unverified, refuted };

constexpr auto namesOf(ClaimStatus /*type*/) {
  return std::to_array<std::string_view>({"verified", "unverified", "refuted"});
}

struct Claim {
  std::string id;
  std::string text;
  ClaimStatus status = ClaimStatus::unverified;
  std::string evidence;
};

/// Those of an arm's claims that are not verified. The Gate blocks an arm that has any.
std::vector<std::string> unprovenClaims(std::span<const std::string> reliedOn,
                                        std::span<const Claim> claims);

}  // namespace banditscope
