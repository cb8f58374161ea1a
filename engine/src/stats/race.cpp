#include "stats/race.hpp"

#include <algorithm>
#include <cmath>

#include "stats/logit_density.hpp"

namespace banditscope {
namespace {

/// Waking costs several plain draws, so a belief that would wake more often than this stays awake.
constexpr double mostRestless = 0.15;

/// Marks a resting belief whose wait must be drawn again. The wait has no memory, so that is free
/// of bias whenever it is decided without looking at the old one.
constexpr std::int64_t unscheduled = -1;

constexpr std::int64_t longestReview = 4096;

std::int64_t roundsToWait(double patience, Random& random) {
  // Any wait past the next review is as good as never.
  const double rounds = drawExponential(random) * patience;
  return rounds < longestReview ? static_cast<std::int32_t>(rounds) : longestReview;
}

}  // namespace

Race::Race(std::span<const Belief> beliefs, std::span<const std::size_t> entrants)
    : entrants_(entrants.begin(), entrants.end()), awake_(entrants_) {
  lanes_.reserve(beliefs.size());
  for (const Belief& belief : beliefs) {
    lanes_.push_back({.sampler = BetaSampler(belief)});
  }
}

void Race::review(Random& random) {
  // Beliefs move more slowly as evidence grows, so reviews can be rarer.
  reviewAt_ = round_ + std::clamp(round_ / 4, shortestReview, longestReview);
  const double odds = std::clamp(lowestWin_, 1e-100, 1e6);
  bar_ = {.odds = odds, .logit = std::log(odds), .rate = rateFromOdds(odds)};
  lowestWin_ = std::numeric_limits<double>::infinity();
  awake_.clear();
  resting_.clear();
  wakeAt_.clear();
  nextWake_ = never;
  for (const std::size_t index : entrants_) {
    Lane& lane = lanes_[index];
    const Belief& belief = lane.sampler.belief();
    lane.resting = mean(belief) < bar_.rate && fitTail(lane, heightAtBar(belief));
    if (lane.resting) {
      lane.bed = resting_.size();
      resting_.push_back(index);
      wakeAt_.push_back(round_ + roundsToWait(lane.patience, random));
      nextWake_ = std::min(nextWake_, wakeAt_.back());
    } else {
      awake_.push_back(index);
    }
  }
}

double Race::heightAtBar(const Belief& belief) const {
  return std::exp(LogitDensity(belief).logAt(bar_.logit));
}

/// Returns whether the lane is worth resting.
bool Race::fitTail(Lane& lane, double height) const {
  const auto [alpha, beta] = lane.sampler.belief();
  lane.height = height;
  lane.decay = ((alpha + beta) * bar_.rate) - alpha;
  // With β under 1 the tail is long enough to overflow tryTail.
  if (beta < 1 || height >= mostRestless * lane.decay) {
    return false;
  }
  lane.patience = -1 / std::log1p(-height / lane.decay);
  return true;
}

/// Proposes from the exponential and accepts by the true density. A refusal means that the belief
/// was under the bar after all.
std::optional<double> Race::tryTail(const Lane& lane, Random& random) const {
  const auto [alpha, beta] = lane.sampler.belief();
  const double step = drawExponential(random) / lane.decay;
  const double rise = std::expm1(step);
  const double shortfall = (alpha + beta) * (std::log1p(bar_.rate * rise) - (bar_.rate * step));
  if (drawExponential(random) > shortfall) {
    return bar_.odds * (1 + rise);
  }
  return std::nullopt;
}

Race::Lead Race::wake(Lead lead, Random& random) {
  std::int64_t next = never;
  for (std::size_t bed = 0; bed < wakeAt_.size(); ++bed) {
    std::int64_t& wakeAt = wakeAt_[bed];
    if (wakeAt <= round_) [[unlikely]] {
      const Lane& lane = lanes_[resting_[bed]];
      if (wakeAt == unscheduled) {
        wakeAt = round_ + roundsToWait(lane.patience, random);
      }
      if (wakeAt == round_) {
        if (const std::optional<double> odds = tryTail(lane, random)) {
          note(lead, resting_[bed], *odds);
        }
        wakeAt += 1 + roundsToWait(lane.patience, random);
      }
    }
    next = std::min(next, wakeAt);
  }
  nextWake_ = next;
  return lead;
}

Race::Lead Race::drawUnderBar(Lead lead, Random& random) {
  for (const std::size_t index : resting_) {
    if (lanes_[index].drawnIn != round_) {
      note(lead, index, lanes_[index].sampler.oddsBelow(bar_.odds, random));
    }
  }
  return lead;
}

void Race::updateResting(std::size_t index, const Belief& before) {
  Lane& lane = lanes_[index];
  const Belief& after = lane.sampler.belief();
  // After a miss, B(α, β + 1) = B(α, β) β / (α + β) gives the new height with no logarithm.
  const bool missed = after.alpha == before.alpha && after.beta == before.beta + 1;
  const double height =
      missed ? lane.height * (before.alpha + before.beta) / (before.beta * (1 + bar_.odds))
             : heightAtBar(after);
  if (fitTail(lane, height)) {
    wakeAt_[lane.bed] = unscheduled;
    nextWake_ = unscheduled;
    return;
  }
  lane.resting = false;
  awake_.push_back(index);
  lanes_[resting_.back()].bed = lane.bed;
  resting_[lane.bed] = resting_.back();
  wakeAt_[lane.bed] = wakeAt_.back();
  resting_.pop_back();
  wakeAt_.pop_back();
}

}  // namespace banditscope
