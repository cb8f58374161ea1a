#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "simulation/evidence.hpp"

namespace banditscope {

/// One segment's running score.
struct Tally {
  double regret = 0;
  Count explores = 0;
  Count sends = 0;
};

/// The run as it stood at one tick.
struct Moment {
  std::int64_t tick = 0;
  Evidence evidence;
  std::vector<Tally> tallies;
  /// One segment's P(best), kept because a chart asks for the same ones on every frame.
  mutable std::size_t rankedSegment = 0;
  mutable std::vector<double> pBest;
};

/// Evenly spaced moments from the whole run, in bounded memory: the spacing doubles as it grows.
class Timeline {
 public:
  static constexpr std::int64_t mostIntervals = 128;

  /// Widens the spacing to what it will be at `tick`, so that no moment is taken only to be
  /// dropped.
  void makeRoomUntil(std::int64_t tick) {
    const std::int64_t before = spacing_;
    while (tick > spacing_ * mostIntervals) {
      spacing_ *= 2;
    }
    if (spacing_ != before) {
      std::erase_if(moments_, [this](const Moment& moment) { return !isDue(moment.tick); });
    }
  }

  [[nodiscard]] bool isDue(std::int64_t tick) const { return (tick & (spacing_ - 1)) == 0; }
  [[nodiscard]] std::int64_t nextDue(std::int64_t tick) const {
    return (tick | (spacing_ - 1)) + 1;
  }

  void add(Moment moment) { moments_.push_back(std::move(moment)); }
  [[nodiscard]] std::span<const Moment> moments() const { return moments_; }

 private:
  /// A power of two.
  std::int64_t spacing_ = 1;
  std::vector<Moment> moments_;
};

}  // namespace banditscope
