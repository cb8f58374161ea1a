#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "banditscope/stats/random.hpp"
#include "stats/sampler.hpp"

namespace banditscope {

/// Finds which of several beliefs gives the highest draw, round after round, without making the
/// draws that cannot win. It is exact in distribution.
///
/// A bar is set just under the recent winning draws. A belief that seldom clears it rests: it
/// waits a geometric number of rounds for its next chance, then draws from its tail. In the rare
/// round when nothing clears the bar, the resting beliefs are drawn on condition of being under it.
/// The bar depends only on earlier rounds, so it affects speed and nothing else.
class Race {
 public:
  /// Only the `entrants`, which index `beliefs`, take part.
  Race(std::span<const Belief> beliefs, std::span<const std::size_t> entrants);

  /// Runs a round and returns the winner's index. There must be an entrant.
  [[gnu::always_inline]] std::size_t run(Random& random) {
    if (++round_ == reviewAt_) [[unlikely]] {
      review(random);
    }
    Lead lead;
    for (const std::size_t index : awake_) {
      note(lead, index, lanes_[index].sampler.odds(random));
    }
    if (round_ >= nextWake_) {
      lead = wake(lead, random);
    }
    if (lead.odds() <= bar_.odds) [[unlikely]] {
      lead = drawUnderBar(lead, random);
    }
    if (reviewAt_ - round_ >= barMemory || lead.odds() < lowestWin_) {
      lowestWin_ = lead.odds();
    }
    return lead.index;
  }

  [[gnu::always_inline]] void update(std::size_t index, const Belief& belief) {
    Lane& lane = lanes_[index];
    const Belief before = lane.sampler.belief();
    lane.sampler = BetaSampler(belief);
    if (lane.resting) {
      updateResting(index, before);
    }
  }

  /// The odds that an entrant drew in the last round; negative if they were left undrawn, and so
  /// are known only to be at most `bar()`.
  [[nodiscard]] double lastDraw(std::size_t index) const {
    const Lane& lane = lanes_[index];
    return lane.drawnIn == round_ ? lane.draw : -1;
  }

  [[nodiscard]] const Belief& belief(std::size_t index) const {
    return lanes_[index].sampler.belief();
  }

  [[nodiscard]] double bar() const { return bar_.odds; }

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
  /// The bar is the lowest winner of this many rounds, so about one round in as many is under it.
  static constexpr std::int64_t barMemory = 96;
  static constexpr std::int64_t shortestReview = 48;

  struct Lane {
    BetaSampler sampler;
    double draw = 0;
    std::int64_t drawnIn = -1;
    bool resting = false;
    /// The logit density at the bar, and how fast its logarithm falls there. Above the bar the
    /// density lies under the exponential that these describe, whose mass is height / decay.
    double height = 0;
    double decay = 0;
    /// Turns an exponential draw into a number of rounds to wait.
    double patience = 0;
    /// Its place in `resting_` and `wakeAt_`.
    std::size_t bed = 0;
  };

  struct Lead {
    /// Positive doubles are ordered as their bits are, and integers can be chosen without a branch.
    std::int64_t bits = std::bit_cast<std::int64_t>(-1.0);
    std::size_t index = 0;

    [[nodiscard]] double odds() const { return std::bit_cast<double>(bits); }
  };

  struct Bar {
    double odds = -1;
    double logit = 0;
    double rate = 0;
  };

  void note(Lead& lead, std::size_t index, double odds) {
    lanes_[index].draw = odds;
    lanes_[index].drawnIn = round_;
    const auto bits = std::bit_cast<std::int64_t>(odds);
    lead.index = bits > lead.bits ? index : lead.index;
    lead.bits = std::max(bits, lead.bits);
  }

  void review(Random& random);
  Lead wake(Lead lead, Random& random);
  Lead drawUnderBar(Lead lead, Random& random);
  void updateResting(std::size_t index, const Belief& before);
  bool fitTail(Lane& lane, double height) const;
  [[nodiscard]] double heightAtBar(const Belief& belief) const;
  [[nodiscard]] std::optional<double> tryTail(const Lane& lane, Random& random) const;

  std::vector<Lane> lanes_;
  std::vector<std::size_t> entrants_;
  std::vector<std::size_t> awake_;
  std::vector<std::size_t> resting_;
  std::vector<std::int64_t> wakeAt_;
  Bar bar_;
  double lowestWin_ = std::numeric_limits<double>::infinity();
  std::int64_t round_ = 0;
  std::int64_t reviewAt_ = shortestReview;
  std::int64_t nextWake_ = never;
};

}  // namespace banditscope
