#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "simulation/run_state.hpp"

namespace banditscope {

/// Evenly spaced copies of a run, from which a replay can start. Their memory is bounded: the
/// spacing doubles whenever there would be too many. Each was taken before the interventions of its
/// tick, and never changes, so copies of a run share them.
class Checkpoints {
 public:
  /// The tick at which a run that is to reach `end` should next call `keep`.
  [[nodiscard]] std::int64_t nextDue(const RunState& state, std::int64_t end) {
    if (end > roomUntil_) [[unlikely]] {
      makeRoomUntil(end, state.bytes());
    }
    return (std::max(state.ticks(), newest()) | (spacing_ - 1)) + 1;
  }

  void keep(const RunState& state) {
    if (state.bytes() <= mostBytes) {
      states_.push_back(std::make_shared<const RunState>(state));
    }
    // Injected arms make later copies larger.
    roomUntil_ = 0;
  }

  /// Null if there is none so early.
  [[nodiscard]] const RunState* latestUpTo(std::int64_t tick) const {
    const auto after = std::ranges::upper_bound(states_, tick, {}, &RunState::ticks);
    return after == states_.begin() ? nullptr : std::prev(after)->get();
  }

  void dropAfter(std::int64_t tick) {
    std::erase_if(states_, [tick](const auto& state) { return state->ticks() > tick; });
  }

 private:
  static constexpr std::size_t mostBytes = 64 << 20;
  static constexpr std::size_t mostStates = 64;

  [[nodiscard]] std::int64_t newest() const {
    return states_.empty() ? 0 : states_.back()->ticks();
  }

  void makeRoomUntil(std::int64_t end, std::size_t bytes) {
    const auto room =
        static_cast<std::int64_t>(std::clamp<std::size_t>(mostBytes / bytes, 1, mostStates));
    // A tick costs about as much as copying 100 bytes, so copying stays a few percent of a run.
    spacing_ = std::max(spacing_, static_cast<std::int64_t>(std::bit_ceil(bytes / 4)));
    while (end > spacing_ * room) {
      spacing_ *= 2;
    }
    roomUntil_ = spacing_ * room;
    std::erase_if(states_, [this](const auto& state) { return state->ticks() % spacing_ != 0; });
  }

  /// A power of two.
  std::int64_t spacing_ = 1 << 16;
  std::int64_t roomUntil_ = 0;
  std::vector<std::shared_ptr<const RunState>> states_;
};

}  // namespace banditscope
