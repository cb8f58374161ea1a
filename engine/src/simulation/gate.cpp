#include "banditscope/simulation/gate.hpp"

#include <algorithm>

namespace banditscope {

std::vector<std::string> unprovenClaims(std::span<const std::string> reliedOn,
                                        std::span<const Claim> claims) {
  std::vector<std::string> unproven;
  for (const std::string& id : reliedOn) {
    const auto claim = std::ranges::find(claims, id, &Claim::id);
    if (claim == claims.end() || claim->status != ClaimStatus::verified) {
      unproven.push_back(id);
    }
  }
  return unproven;
}

}  // namespace banditscope
