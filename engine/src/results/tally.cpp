#include "results/tally.hpp"

#include <algorithm>

#include "banditscope/limits.hpp"

namespace banditscope::results {

std::uint32_t Tally::idOf(const Variant& variant) {
  // Most files have few segments and arms and no parts, and need no hashing.
  if (variant.segment < few && variant.arm < few && !variant.hasParts()) {
    std::uint32_t& idPlusOne = plainIds_[variant.segment * few + variant.arm];
    if (idPlusOne == 0) {
      idPlusOne = findOrAdd(variant) + 1;
    }
    return idPlusOne - 1;
  }
  return findOrAdd(variant);
}

[[gnu::noinline]] std::uint32_t Tally::findOrAdd(const Variant& variant) {
  if (const auto known = variantIds_.find(variant); known != variantIds_.end()) {
    return known->second;
  }
  const auto [pair, isNew] =
      pairIds_.try_emplace({.segment = variant.segment, .arm = variant.arm}, pairs_.size());
  if (isNew) {
    if (pairs_.size() == limits.resultRows) {
      throw Unreadable({.cause = Cause::manyPairs, .most = static_cast<Count>(limits.resultRows)});
    }
    pairs_.push_back({.segment = variant.segment, .arm = variant.arm});
  }
  pairOfVariant_.push_back(pair->second);
  variants_.push_back(variant);
  return variantIds_[variant] = static_cast<std::uint32_t>(variants_.size() - 1);
}

void Tally::addDelay(std::uint32_t variant, Response response, Day days, Count people) {
  // A longer one says nothing of a campaign's pace, and would make a long list of zeros.
  constexpr Day longestDelay = 366;
  if (days > longestDelay) {
    return;
  }
  std::vector<Count>& delays = pairs_[pairOf(variant)].delays[response];
  const auto entry = static_cast<std::size_t>(days);
  delays.resize(std::max(delays.size(), entry + 1));
  delays[entry] += people;
}

}  // namespace banditscope::results
