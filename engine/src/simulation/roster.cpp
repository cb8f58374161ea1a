#include "banditscope/simulation/roster.hpp"

#include <algorithm>
#include <utility>

namespace banditscope {
namespace {

template <class Item>
std::size_t indexOf(const std::vector<Item>& items, std::string_view id, const std::string& noun) {
  const auto found = std::ranges::find(items, id, &Item::id);
  if (found == items.end()) {
    throw InvalidInput(noun + "Id", unknownName(noun, id));
  }
  return static_cast<std::size_t>(found - items.begin());
}

template <class T>
const T& given(std::string_view field, const std::optional<T>& value) {
  if (!value) {
    throw InvalidInput(field, isMissing());
  }
  return *value;
}

/// Returns whether the value changed.
template <class T>
bool assign(T& target, T value) {
  return std::exchange(target, value) != value;
}

}  // namespace

Roster::Roster(Campaign campaign) : campaign_(std::make_shared<Campaign>(std::move(campaign))) {
  checkCampaign(*campaign_);
  for (const Arm& arm : campaign_->arms) {
    admit(arm);
  }
  for (const LateArm& late : conditions().lateArms) {
    standings_[armIndex(late.arm)].joinsAt = static_cast<std::int64_t>(late.tick);
  }
  refreshStatuses();
}

const Conditions& Roster::conditions() const {
  static const Conditions none;
  return campaign_->conditions ? *campaign_->conditions : none;
}

void Roster::moveTo(std::int64_t tick) {
  tick_ = tick;
  refreshStatuses();
}

bool Roster::apply(const Intervention& intervention) {
  const bool changed = change(intervention);
  refreshStatuses();
  return changed;
}

bool Roster::change(const Intervention& intervention) {
  const ActionKind kind = given("kind", intervention.kind);
  switch (kind) {
    case ActionKind::gate:
      return assign(gate_, given("on", intervention.on));
    case ActionKind::archive:
    case ActionKind::restore:
      return assign(standings_[armIndex(given("armId", intervention.armId))].archived,
                    kind == ActionKind::archive);
    case ActionKind::inject: {
      const Arm& arm = given("arm", intervention.arm);
      checkNewArm(*campaign_, arm);
      ownCampaign().arms.push_back(arm);
      admit(arm);
      return true;
    }
    case ActionKind::claim:
      break;
  }
  const std::string& claimId = given("claimId", intervention.claimId);
  const std::size_t index = indexOf(campaign_->claims, claimId, "claim");
  Claim& claim = ownCampaign().claims[index];
  const bool changed = assign(claim.status, given("status", intervention.status));
  for (std::size_t arm = 0; arm < standings_.size(); ++arm) {
    const std::vector<std::string>& reliedOn = campaign_->arms[arm].claims;
    if (std::ranges::find(reliedOn, claimId) != reliedOn.end()) {
      standings_[arm].proven = unprovenClaims(reliedOn, campaign_->claims).empty();
    }
  }
  return changed;
}

Campaign& Roster::ownCampaign() {
  if (campaign_.use_count() > 1) {
    campaign_ = std::make_shared<Campaign>(*campaign_);
  }
  return *campaign_;
}

void Roster::admit(const Arm& arm) {
  standings_.push_back({.proven = unprovenClaims(arm.claims, campaign_->claims).empty()});
}

void Roster::refreshStatuses() {
  statuses_.clear();
  nextJoin_ = noTick;
  for (const auto [archived, proven, joinsAt] : standings_) {
    ArmStatus unlessArchived = proven || !gate_ ? ArmStatus::active : ArmStatus::vetoed;
    if (joinsAt > tick_) {
      unlessArchived = ArmStatus::waiting;
      nextJoin_ = std::min(nextJoin_, joinsAt);
    }
    statuses_.push_back(archived ? ArmStatus::archived : unlessArchived);
  }
}

std::vector<std::size_t> Roster::eligible() const {
  std::vector<std::size_t> arms;
  for (std::size_t arm = 0; arm < statuses_.size(); ++arm) {
    if (statuses_[arm] == ArmStatus::active) {
      arms.push_back(arm);
    }
  }
  return arms;
}

std::size_t Roster::vetoedCount() const {
  return static_cast<std::size_t>(std::ranges::count(statuses_, ArmStatus::vetoed));
}

std::size_t Roster::armIndex(std::string_view id) const {
  return indexOf(campaign_->arms, id, "arm");
}

std::size_t Roster::segmentIndex(std::string_view id) const {
  return indexOf(campaign_->segments, id, "segment");
}

}  // namespace banditscope
