#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "banditscope/simulation/counts.hpp"
#include "banditscope/simulation/roster.hpp"
#include "banditscope/stats/belief.hpp"
#include "simulation/mean_leader.hpp"

namespace banditscope {

/// One send, with the whole segment as it stood just before.
struct JournalEntry {
  struct Standing {
    Belief belief;
    ArmStatus status = ArmStatus::active;
    /// Empty for an arm that was not eligible, or whose draw is known only to be under the bar.
    std::optional<double> odds;
  };

  Count tick = 0;
  std::size_t segment = 0;
  std::size_t arm = 0;
  std::size_t meanLeader = 0;
  Choice choice = Choice::exploit;
  Outcome outcome = Outcome::miss;
  double winningOdds = 0;
  double bar = 0;
  /// The same as before if the outcome was late.
  Belief after;
  /// The tick after which a late outcome is counted.
  std::optional<Count> countedAt;
  std::vector<Standing> arms;
  /// The served arm's P(best) after the update, kept once it has been asked for.
  mutable std::optional<double> pBestAfter;
};

/// The newest sends.
class Journal {
 public:
  static constexpr std::size_t capacity = 200;

  /// The entry to fill in. Once the journal is full it is the oldest, whose memory is reused.
  JournalEntry& append() {
    if (entries_.size() < capacity) {
      newest_ = entries_.size();
      return entries_.emplace_back();
    }
    newest_ = (newest_ + 1) % capacity;
    return entries_[newest_];
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  /// Age 0 is the newest.
  [[nodiscard]] const JournalEntry& atAge(std::size_t age) const {
    return entries_[(newest_ + capacity - age) % capacity];
  }

  /// The newest entry that matches, or null.
  template <class Predicate>
  [[nodiscard]] const JournalEntry* find(Predicate matches) const {
    for (std::size_t age = 0; age < size(); ++age) {
      if (matches(atAge(age))) {
        return &atAge(age);
      }
    }
    return nullptr;
  }

 private:
  std::vector<JournalEntry> entries_;
  std::size_t newest_ = 0;
};

}  // namespace banditscope
