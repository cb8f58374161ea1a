#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "banditscope/results/report.hpp"
#include "results/hashing.hpp"

namespace banditscope::results {

/// A count that is not known is NaN, which leaves any sum of it unknown too.
struct Counts {
  Count reached = 0;
  Count meetings = 0;
  Count replies = 0;
  Count positiveReplies = 0;
  Count undelivered = 0;
  Count unsubscribes = 0;

  Counts& operator+=(const Counts& other) {
    reached += other.reached;
    meetings += other.meetings;
    replies += other.replies;
    positiveReplies += other.positiveReplies;
    undelivered += other.undelivered;
    unsubscribes += other.unsubscribes;
    return *this;
  }
};

/// The outcomes whose delays are kept.
enum Response : std::uint8_t { meetingResponse, replyResponse, positiveResponse, responses };

/// What was sent to whom, by the ids of its labels.
struct Variant {
  std::uint32_t segment = 0;
  std::uint32_t arm = 0;
  /// Sixteen bits for each part.
  std::array<std::uint64_t, mostParts / 4> levels{};

  [[nodiscard]] std::uint16_t level(std::size_t part) const {
    return static_cast<std::uint16_t>(levels[part / 4] >> (part % 4 * 16));
  }
  void setLevel(std::size_t part, std::uint16_t id) {
    levels[part / 4] |= std::uint64_t{id} << (part % 4 * 16);
  }

  [[nodiscard]] bool hasParts() const { return (levels[0] | levels[1]) != 0; }
  bool operator==(const Variant& other) const {
    return segment == other.segment && arm == other.arm && levels[0] == other.levels[0] &&
           levels[1] == other.levels[1];
  }
};

/// Weeks that have a name and no date follow `undated`, by the id of their label.
constexpr Day namedWeek(std::uint32_t id) { return undated + static_cast<Day>(id); }

/// The people of one variant whom one mailbox first reached on one day.
struct Cohort {
  std::uint32_t variant = 0;
  Day day = undated;
  std::uint32_t mailbox = 0;

  bool operator==(const Cohort&) const = default;
};

/// The one grouping: a row of totals, a recipient and a person's many messages all end here.
class Tally {
 public:
  /// One arm in one segment: a row of the results.
  struct Pair {
    std::uint32_t segment = 0;
    std::uint32_t arm = 0;
    std::array<std::vector<Count>, responses> delays;
  };

  /// Throws Unreadable for more pairs than can be planned.
  std::uint32_t idOf(const Variant& variant);
  void add(const Cohort& cohort, const Counts& counts) { cohorts_[cohort] += counts; }
  void addDelay(std::uint32_t variant, Response response, Day days, Count people);

  [[nodiscard]] const Variant& variant(std::uint32_t id) const { return variants_[id]; }
  [[nodiscard]] std::uint32_t pairOf(std::uint32_t variant) const {
    return pairOfVariant_[variant];
  }
  /// In the order in which they were first met.
  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }
  [[nodiscard]] const HashMap<Cohort, Counts>& cohorts() const { return cohorts_; }

 private:
  static constexpr std::uint32_t few = 32;

  std::uint32_t findOrAdd(const Variant& variant);

  std::array<std::uint32_t, std::size_t{few} * few> plainIds_{};
  HashMap<Variant, std::uint32_t> variantIds_;
  HashMap<Variant, std::uint32_t> pairIds_;
  std::vector<Variant> variants_;
  std::vector<std::uint32_t> pairOfVariant_;
  std::vector<Pair> pairs_;
  HashMap<Cohort, Counts> cohorts_;
};

}  // namespace banditscope::results
