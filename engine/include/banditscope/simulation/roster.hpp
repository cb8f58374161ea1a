#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "banditscope/simulation/campaign.hpp"

namespace banditscope {

/// The tick of something that will not happen.
inline constexpr std::int64_t noTick = std::numeric_limits<std::int64_t>::max();

/// A waiting arm has not joined yet.
enum class ArmStatus : std::uint8_t { active, vetoed, archived, waiting };

constexpr auto namesOf(ArmStatus /*type*/) {
  return std::to_array<std::string_view>({"active", "vetoed", "archived", "waiting"});
}

enum class ActionKind : std::uint8_t { gate, archive, restore, inject, claim };

constexpr auto namesOf(ActionKind /*type*/) {
  return std::to_array<std::string_view>({"gate", "archive", "restore", "inject", "claim"});
}

/// An action taken when exactly `tick` ticks had run. Each kind uses only its own fields.
struct Intervention {
  Count tick = missing;
  std::optional<ActionKind> kind;
  std::optional<bool> on;
  std::optional<std::string> armId;
  std::optional<Arm> arm;
  std::optional<std::string> claimId;
  std::optional<ClaimStatus> status;
};

/// A campaign as it stands, and which of its arms may compete. Copies share the campaign until
/// one changes it, so they are cheap.
class Roster {
 public:
  /// Throws InvalidInput for a campaign that cannot be run.
  explicit Roster(Campaign campaign);

  /// Returns whether anything changed. Throws InvalidInput for an action that cannot be taken.
  bool apply(const Intervention& intervention);

  /// Sets the number of ticks that have run, which decides whether late arms have joined.
  void moveTo(std::int64_t tick);
  [[nodiscard]] std::int64_t nextJoin() const { return nextJoin_; }

  [[nodiscard]] const Campaign& campaign() const { return *campaign_; }
  [[nodiscard]] const Conditions& conditions() const;
  [[nodiscard]] bool gate() const { return gate_; }
  [[nodiscard]] std::span<const ArmStatus> statuses() const { return statuses_; }
  [[nodiscard]] std::vector<std::size_t> eligible() const;
  [[nodiscard]] std::size_t vetoedCount() const;

  /// These throw InvalidInput for an id that the campaign lacks.
  [[nodiscard]] std::size_t armIndex(std::string_view id) const;
  [[nodiscard]] std::size_t segmentIndex(std::string_view id) const;

 private:
  bool change(const Intervention& intervention);
  Campaign& ownCampaign();
  void admit(const Arm& arm);
  void refreshStatuses();

  struct Standing {
    bool archived = false;
    bool proven = true;
    std::int64_t joinsAt = 0;
  };

  std::shared_ptr<Campaign> campaign_;
  bool gate_ = true;
  std::int64_t tick_ = 0;
  std::int64_t nextJoin_ = noTick;
  std::vector<Standing> standings_;
  std::vector<ArmStatus> statuses_;
};

}  // namespace banditscope
