#include "planning/decide/rules.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "banditscope/limits.hpp"

namespace banditscope::planning {
namespace {

Names readClaims(std::span<const Claim> claims) {
  require("claims", wrongLength(claims.size(), 0, limits.claims));
  Names ids;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const std::string field = element("claims", i) + ".id";
    require(field, blankOrTooLong(claims[i].id, limits.nameLength));
    if (ids.add(claims[i].id) != i) {
      throw InvalidInput(field, alreadyUsed(claims[i].id));
    }
  }
  return ids;
}

void check(const ArmRule& rule, const std::string& field, const Names& claims) {
  require(field + ".pinned", outside(rule.pinned.value_or(0), 0, 1));
  if (rule.claims) {
    require(field + ".claims", wrongLength(rule.claims->size(), 0, limits.claims));
    for (std::size_t i = 0; i < rule.claims->size(); ++i) {
      std::ignore = claims.at((*rule.claims)[i], element(field + ".claims", i), "claim");
    }
  }
}

void overlay(Ruling& ruling, const ArmRule& rule) {
  if (rule.claims) {
    ruling.claims = *rule.claims;
  }
  ruling.archived = rule.archived.value_or(ruling.archived);
  ruling.released = rule.released.value_or(ruling.released);
  ruling.pinned = rule.pinned ? rule.pinned : ruling.pinned;
}

}  // namespace

std::vector<Ruling> applyRules(const Results& results, const PlanOptions& options) {
  require("rules", wrongLength(options.rules.size(), 0, limits.resultRows));
  const Names claims = readClaims(options.claims);
  std::vector<Ruling> byArm(results.arms.size());
  std::multimap<std::pair<std::size_t, std::size_t>, const ArmRule*> byCell;
  for (std::size_t i = 0; i < options.rules.size(); ++i) {
    const ArmRule& rule = options.rules[i];
    const std::string field = element("rules", i);
    const std::size_t arm = results.arms.at(rule.arm, field + ".arm", "arm");
    check(rule, field, claims);
    if (rule.segment) {
      byCell.emplace(
          std::pair(results.segments.at(*rule.segment, field + ".segment", "segment"), arm), &rule);
    } else {
      overlay(byArm[arm], rule);
    }
  }
  std::vector<Ruling> rulings;
  for (const Cell& cell : results.data.cells) {
    rulings.push_back(byArm[cell.arm]);
    for (auto [entry, end] = byCell.equal_range({cell.segment, cell.arm}); entry != end; ++entry) {
      overlay(rulings.back(), *entry->second);
    }
  }
  return rulings;
}

}  // namespace banditscope::planning
