#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "banditscope/checks.hpp"
#include "banditscope/simulation/conditions.hpp"
#include "banditscope/simulation/counts.hpp"
#include "banditscope/simulation/gate.hpp"
#include "banditscope/stats/belief.hpp"

namespace banditscope {

struct Segment {
  std::string id;
  double weight = 1;
};

/// The hidden chances of each outcome of one send.
struct Rates {
  double meeting = missing;
  double unsubscribe = 0;
};

struct Arm {
  std::string id;
  std::string name;
  std::string copy;
  std::vector<std::string> claims;
  /// Both by segment id.
  std::map<std::string, Rates> truth;
  std::map<std::string, Counts> observed;
};

struct Campaign {
  double version = 1;
  std::string name;
  std::string description;
  std::string reward = "meeting";
  std::vector<Segment> segments;
  std::vector<Claim> claims;
  std::vector<Arm> arms;
  Belief prior{.alpha = 1, .beta = 1};
  double unsubscribeWeight = 3;
  std::optional<Conditions> conditions;
};

/// Everything wrong with a campaign, by field; empty when it can be run.
std::vector<Problem> problemsOf(const Campaign& campaign);

/// Throws InvalidInput for the first problem.
void checkCampaign(const Campaign& campaign);

/// Throws InvalidInput unless `arm` could join the campaign.
void checkNewArm(const Campaign& campaign, const Arm& arm);

}  // namespace banditscope
